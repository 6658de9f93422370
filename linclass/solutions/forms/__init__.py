"""A worked solution in a terminal, in a notebook and on paper."""
