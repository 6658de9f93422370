"""From beats to video files. Only the worker processes import Manim."""
