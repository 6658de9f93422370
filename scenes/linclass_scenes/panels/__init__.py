"""Plots as Manim mobjects."""
