"""The perceptron: find a mistake, add it, and watch the weights walk into the solution region."""
