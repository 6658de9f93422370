"""Marks as paths in the frame: shapes, text, labels and depth. Nothing here imports Manim."""
