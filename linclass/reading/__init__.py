"""Data as people bring it, turned into a `Dataset`.

Each form of file has a reader that gives a `Table` of columns and decides nothing about them.
`selection` then finds the label and the features, in the same way for every form.
"""

from linclass.reading.files import read_files
from linclass.reading.inference.selection import Reading
from linclass.reading.memory import read_arrays

__all__ = ["Reading", "read_arrays", "read_files"]
