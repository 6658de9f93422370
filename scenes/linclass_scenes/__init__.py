"""Manim scenes that play a trace. Only `panels` and `scenes` import Manim."""
