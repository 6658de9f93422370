"""What marking finds."""

from dataclasses import dataclass

from linclass_core.analysis.marking.model import Convention, State
from linclass_core.analysis.marking.procedure import Procedure
from linclass_core.numerics.arrays import Vector


@dataclass(frozen=True)
class Cause:
    name: str
    samples: tuple[int, ...] = ()
    """Those that it concerns, from 0."""
    entries: tuple[int, ...] = ()
    """The places in the student's row that it concerns, from 0."""
    value: float = 0.0


@dataclass(frozen=True, eq=False)
class Slip:
    kind: str
    """A wrong "row", an end that is too "early" or too "late", or a wrong "result" that came without steps."""
    step: int | None
    line: int
    cause: Cause
    written: Vector
    """The row at fault, or the last one, as the student has it."""
    before: State | None = None
    expected: State | None = None
    written_targets: Vector | None = None
    """Ho-Kashyap's b, if that is what is wrong."""
    is_everywhere: bool = False
    """Whether a program with this bug gives every row."""
    is_alone: bool = False
    """Whether there are later rows, and none of them adds a slip."""


@dataclass(frozen=True, eq=False)
class Verdict:
    procedure: Procedure
    conventions: tuple[Convention, ...] = ()
    slip: Slip | None = None
    steps: int | None = None
    """How many were followed. None for a result alone."""
    notes: tuple[str, ...] = ()
    surprise: float = 0.0
    """By which to choose between two readings of one file."""
