"""What a story writes with: its words, its panels, and the making of beats."""

from dataclasses import dataclass, replace

from linclass_core import Dataset
from linclass_core.numerics.arrays import Vector
from linclass_core.geometry.projection import Flat
from linclass_scenes.stories.beat import Beat, Glide, Motion, Question
from linclass_scenes.stories.pacing import Moment
from linclass_scenes.views.charts import SampleCharts
from linclass_scenes.views.feature_space import FeatureSpace
from linclass_scenes.views.shot import Plots, Shot
from linclass_scenes.words import names
from linclass_scenes.words.numbers import abbreviated, bracketed, equals, steady
from linclass_scenes.words.script import Script, phrases
from linclass_scenes.words.text import Text, Tone, formula

THINKING_TIME = 4.0


@dataclass(frozen=True)
class Telling:
    """How to tell a story."""

    script: Script
    quiz: bool = False
    dwell: int | None = None
    """A step at which the story must pause."""
    recap: bool = False
    """Whether the method has just been explained, so that its first steps need not be."""
    proves: bool = True
    """Whether to show the proof that classes overlap. A lecture shows it once."""


def reading_time(caption: Text, script: Script) -> float:
    return float(0.7 + len(caption.plain) / phrases(script.lang)["language"]["characters_per_second"])


class Board:
    def __init__(self, topic: str, dataset: Dataset, telling: Telling) -> None:
        self.dataset, self.telling, self.script = dataset, telling, telling.script
        self.notation = telling.script.notation
        self.space, self.charts = FeatureSpace(dataset, self.script), SampleCharts(dataset, self.script)
        self._title, self._legend = self.script(f"topic.{topic}"), names.legend(dataset, self.script)
        self._line = self.script(f"boundary.in_{min(dataset.dimension, 3)}")
        self._latest = Shot()

    def say(self, key: str, **values: object) -> Text:
        """A phrase, in which {line} is what a boundary is called for this many features."""
        return self.script(key, line=self._line, **values)

    def draw_flat(self, flat: Flat) -> None:
        """From now on, feature space is this plane, with true angles."""
        dataset, title = flat.dataset, None
        if self.dataset.dimension > 2:
            dataset = replace(dataset, features=(self.say("axis.across").plain, self.say("axis.along").plain))
            title = self.say("panel.flat", count=self.dataset.dimension)
        self.space = FeatureSpace(dataset, self.script, title, true_angles=True)

    def shot(self, plots: Plots, *formulas: str | Text | None, counter: Text | None = None) -> Shot:
        lines = tuple(formula(line) if isinstance(line, str) else line and line.scaled(0.84) for line in formulas)
        return Shot(dict(plots), lines, self._title, self._legend, counter)

    def beat(
        self,
        caption: Text,
        *moves: Shot | Glide | Motion,
        step: int | None = None,
        weights: Vector | None = None,
        aside: bool = False,
        linger: float = 0.0,
    ) -> Beat:
        """Glide to each shot and follow each motion in turn, then pause until all has been read."""
        played: list[Glide | Motion] = []
        before = self._latest
        for previous, move in zip([None, *moves], moves, strict=False):
            if isinstance(move, Motion):
                played += [self._glide(move.shot_at(0.0), 0.5), move]
                self._latest = move.shot_at(1.0)
            elif isinstance(move, Glide):
                played.append(move)
                self._latest = move.shot
            else:
                played.append(self._glide(move, 0.35 if isinstance(previous, Motion | Glide) else 0.7))
        shot, moving = self._latest, sum(move.seconds for move in played)
        reading = reading_time(caption, self.script)
        sums = 0.5 * len({line for line in shot.formulas if line} - set(before.formulas))
        printed = None if weights is None else self.notation.vector(weights).text
        return Beat(
            caption, tuple(played), shot, max(reading - moving, 0.7) + sums + linger, step, printed, aside=aside
        )

    def _glide(self, shot: Shot, seconds: float) -> Glide:
        """Panels that come, go or change places take longer."""
        before, self._latest = self._latest, shot
        same = {name: plot.box for name, plot in before.plots.items()} == {n: p.box for n, p in shot.plots.items()}
        return Glide(shot, seconds if same else 1.2)

    def ask(self, prompt: Text, shot: Shot, right: Text, wrong: list[Text], why: Text, step: int) -> list[Beat]:
        """A question with lettered choices, if this is a quiz and there is something to choose from."""
        choices = list(dict.fromkeys(choice for choice in wrong if choice != right))[:2]
        if not self.telling.quiz or not choices:
            return []
        answer = sum(map(ord, why.plain)) % (len(choices) + 1)
        choices.insert(answer, right)

        def with_choices(marked: bool) -> Shot:
            line = Text("", "")
            for k, choice in enumerate(choices):
                entry = Text.of("ABC"[k]).bold + Text("#h(0.5em);", " ") + choice
                entry = entry.toned(Tone.REGION if k == answer else Tone.DIM) if marked else entry
                line += Text("#h(1.6em);" * bool(k), "  ") + entry
            return replace(shot, formulas=(*[*shot.formulas, None][:1], line))

        asked = self.beat(prompt, with_choices(False), step=step, linger=THINKING_TIME)
        told = self.beat(self.say("quiz.answer", letter="ABC"[answer]), with_choices(True), step=step)
        return [replace(asked, question=Question(tuple(choices), answer, why)), told]

    def weights_line(self, weights: Vector, step: int | str | None = None) -> str:
        return f"{self.notation.a(step)} {equals(weights)} {self.notation.vector(weights, 7)}"

    def readout(self, moment: Moment, largest: Vector) -> str:
        """The weights of the nearer step: in full at a pause, else with every digit in a fixed place."""
        weights = moment.trace.path[moment.step]
        if moment.is_settled:
            return self.weights_line(weights, moment.step)
        pairs = zip(self.notation.ordered(weights), self.notation.ordered(largest), strict=True)
        return f"{self.notation.a()} approx {bracketed(abbreviated([steady(*pair) for pair in pairs], 6))}"
