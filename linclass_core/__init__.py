"""Linear classifiers in plain numpy, each run recorded as a trace."""

from linclass_core.analysis.separability import Balance, Overlap, Separator, certify
from linclass_core.data.builtin import BUILTIN
from linclass_core.data.dataset import Dataset
from linclass_core.data.multi import AnyDataset, MultiDataset
from linclass_core.driver import fit, record
from linclass_core.errors import InputError
from linclass_core.kernel_trace import KernelTrace
from linclass_core.method import Outcome
from linclass_core.methods import METHODS
from linclass_core.scheme_trace import Recorded, SchemeTrace
from linclass_core.trace import AnyTrace, BaseTrace, MachineTrace, Trace
from linclass_core.trace_format import to_json
from linclass_core.trace_loading import from_json
from linclass_core.verification import verify

__all__ = [
    "BUILTIN",
    "METHODS",
    "AnyDataset",
    "AnyTrace",
    "Balance",
    "BaseTrace",
    "Dataset",
    "InputError",
    "KernelTrace",
    "MachineTrace",
    "MultiDataset",
    "Outcome",
    "Overlap",
    "Recorded",
    "SchemeTrace",
    "Separator",
    "Trace",
    "certify",
    "fit",
    "from_json",
    "record",
    "to_json",
    "verify",
]
