"""What keeps the methods fast, and their numbers equal to those worked by hand."""
