"""A beat: one caption, what moves while it shows, and the shot on which it pauses."""

from collections.abc import Callable
from dataclasses import dataclass

from linclass_core import Recorded
from linclass_scenes.views.shot import Shot
from linclass_scenes.words.text import Text


@dataclass(frozen=True, eq=False)
class Glide:
    """Go to a shot from whatever is on screen; in no time, it is a cut."""

    shot: Shot
    seconds: float = 1.0


@dataclass(frozen=True, eq=False)
class Motion:
    """Show `shot_at(t)` as t goes from 0 to 1."""

    shot_at: Callable[[float], Shot]
    seconds: float
    lead: float = 0.3
    """Over this part of it, whatever on screen differs from its start glides into place."""

    @property
    def shot(self) -> Shot:
        return self.shot_at(1.0)


@dataclass(frozen=True)
class Question:
    """The beat's caption asks it."""

    choices: tuple[Text, ...]
    answer: int
    why: Text
    """Why the answer is right."""
    why_not: tuple[Text | None, ...] = ()
    """For each choice but the answer, why it is wrong."""
    given: tuple[Text, ...] = ()
    """The numbers from which the answer follows, for those who cannot read them off the picture."""


@dataclass(frozen=True, eq=False)
class Beat:
    name: str
    """The same in every language and book, and for all data that leads to this beat: "question", "update-2"."""
    caption: Text
    moves: tuple[Glide | Motion, ...]
    linger: float = 0.0
    """Seconds for the picture, beyond those for reading the caption."""
    hold: float = 0.0
    """Seconds of stillness after the moves. `timing` sets it once the story is told."""
    step: int | None = None
    """The step of the run that `shot` shows."""
    weights: Text | None = None
    """That step's weights, as printed."""
    question: Question | None = None
    aside: bool = False
    """Whether a short film may leave it out."""
    chapter: Text | None = None
    """The title of the chapter that starts here."""
    trace: Recorded | None = None
    """The run that the story is about at this point."""

    @property
    def shot(self) -> Shot:
        """What is on screen at the end."""
        return self.moves[-1].shot

    @property
    def moving(self) -> float:
        return sum(move.seconds for move in self.moves)

    @property
    def duration(self) -> float:
        return self.moving + self.hold
