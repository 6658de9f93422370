"""Several classes: linear machines, the schemes of two-class runs, and the three side by side."""
