"""What a run should hold, and the parts of a file that were found to hold it."""

from dataclasses import dataclass, field

from linclass.marking.tokens import Field
from linclass_core import InputError
from linclass_core.analysis.marking.written import NamedBias


@dataclass(frozen=True)
class Shape:
    """What a run should hold."""

    sizes: tuple[int, ...]
    """How many weights one function may have, the usual number first."""
    functions: int = 1
    targets: int = 0
    """The length of b, for a method that changes it."""

    @property
    def wanted(self) -> str:
        each = f"{self.sizes[0]} weights"
        return each if self.functions == 1 else f"{self.functions} functions of {each}"


@dataclass
class Columns:
    """One way to read a file."""

    weights: list[Field] = field(default_factory=list)
    targets: list[Field] = field(default_factory=list)
    steps: dict[int, float] = field(default_factory=dict)
    """The student's number for the step on each line."""
    bias: NamedBias | None = None
    is_guess: bool = False
    """Whether other columns could as well be the weights."""


def counted(row: Field) -> str:
    return "1 number" if len(row.numbers) == 1 else f"{len(row.numbers):,} numbers"


def wrong_width(row: Field, shape: Shape) -> InputError:
    lacks_bias = len(row.numbers) == max(shape.sizes) - 1
    hint = "if the run has no bias, give --no-bias" if lacks_bias else "check DATA and its options"
    return InputError(f"Line {row.line} has {counted(row)}, but this data needs {shape.wanted}; {hint}.")
