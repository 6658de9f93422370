"""What every method's `Step` starts from, and the compact form in which a trace keeps them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, ClassVar, Protocol, TypeVar, overload

from linclass_core.numerics.arrays import Matrix, Vector, read_only


@dataclass(eq=False)
class BaseStep:
    """The weights after one step. Those that come from a trace know its data, and hold read-only arrays."""

    weights: Vector
    pocket: int | None = field(default=None, kw_only=True)
    """For a run that keeps its best weights, the step that they are from. They are the result if it is cut short."""
    dataset: Any = field(init=False, repr=False)
    derived: ClassVar[tuple[str, ...]] = ("margins",)
    """What follows from the fields and the data, with a number for each sample."""

    @classmethod
    def names(cls) -> tuple[str, ...]:
        """What a solver gives for each step, beside the weights."""
        return tuple(each.name for each in fields(cls) if each.init and each.name != "weights")

    @cached_property
    def margins(self) -> Vector:
        """Ya; for a machine, each sample's own score less its highest rival's."""
        margins: Vector = self.dataset.margins(self.weights)
        return read_only(margins)


@dataclass(eq=False)
class TargetStep(BaseStep):
    """A step of a method that aims each margin at a target."""

    target_margins: Vector
    """b"""
    derived = ("margins", "errors")

    @cached_property
    def errors(self) -> Vector:
        """e = Ya − b"""
        errors: Vector = self.dataset.errors(self.weights, self.target_margins)
        return read_only(errors)


class Column(Protocol):
    """One field's value at each step."""

    def __getitem__(self, step: int, /) -> Any: ...


StepT = TypeVar("StepT", bound=BaseStep)


@dataclass(frozen=True, eq=False)
class Steps(Sequence[StepT]):
    """A run may have a million steps, so each field is kept as a column and a step is put together on demand."""

    kind: type[StepT]
    dataset: Any
    path: Matrix
    columns: Mapping[str, Column]

    def __len__(self) -> int:
        return len(self.path)

    @overload
    def __getitem__(self, index: int) -> StepT: ...
    @overload
    def __getitem__(self, index: slice) -> list[StepT]: ...
    def __getitem__(self, index: int | slice) -> StepT | list[StepT]:
        numbers = range(len(self))
        if isinstance(index, slice):
            return [self[number] for number in numbers[index]]
        number = numbers[index]
        step = self.kind(self.path[number], **{name: column[number] for name, column in self.columns.items()})
        step.dataset = self.dataset
        return step

    def result_step(self, is_cut_short: bool) -> int:
        last = len(self) - 1
        kept: int | None = self.columns["pocket"][last]
        return kept if is_cut_short and kept is not None else last
