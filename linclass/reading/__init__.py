"""Data as people bring it, turned into a dataset of two classes or several.

`formats` turns bytes into cells. `inference` finds the samples, the label and the features among them,
in the same way for every format.
"""

from linclass.reading.datasets import read_dataset
from linclass.reading.files import read_files
from linclass.reading.held_out import with_test
from linclass.reading.inference.selection import Reading
from linclass.reading.memory import read_arrays

__all__ = ["Reading", "read_arrays", "read_dataset", "read_files", "with_test"]
