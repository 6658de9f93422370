"""From a job to one clip for each beat. Only the worker processes import Manim."""
