"""Cells as a dataset. Where one reading is possible it is taken; where two are, the error names an option."""
