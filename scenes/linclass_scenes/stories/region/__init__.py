"""The solution region: each sample cuts weight space in half, and the solutions are what is left."""
