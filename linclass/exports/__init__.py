"""One module for each kind of output. Each has `write(footage, path)`."""
