"""The Manim mobject that shows plots."""
