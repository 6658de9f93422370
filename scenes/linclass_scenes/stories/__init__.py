"""One storyboard for each topic: a trace goes in and beats come out. Nothing here imports Manim."""
