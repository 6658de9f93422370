"""The middle of a worked solution: one file for each method."""
