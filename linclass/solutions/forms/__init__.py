"""A worked solution in a terminal, in a notebook, on paper and in files."""
