"""Linear classifiers in plain numpy, each run recorded as a trace."""

from linclass_core.builtin import BUILTIN
from linclass_core.dataset import Dataset
from linclass_core.errors import InputError
from linclass_core.method import Outcome
from linclass_core.methods import METHODS
from linclass_core.separability import Overlap, Separator, certify
from linclass_core.settings import Settings
from linclass_core.solving import fit, record
from linclass_core.trace import Trace
from linclass_core.trace_format import from_json, to_json

__all__ = [
    "BUILTIN",
    "METHODS",
    "Dataset",
    "InputError",
    "Outcome",
    "Overlap",
    "Separator",
    "Settings",
    "Trace",
    "certify",
    "fit",
    "from_json",
    "record",
    "to_json",
]
