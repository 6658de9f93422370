"""One module for each kind of output, with `write(footage, path)`, and the parts that they share."""
