"""Questions with lettered choices."""

from collections.abc import Sequence
from dataclasses import replace

from linclass_core.geometry.plane import Rectangle
from linclass_core.numerics.arrays import Vector
from linclass_scenes.stories.board import Board
from linclass_scenes.timeline.beat import Beat, Question
from linclass_scenes.views.marks import Marks, Note
from linclass_scenes.views.shot import Shot, overlay
from linclass_scenes.words import numbers, rules
from linclass_scenes.words.text import Math, Text, Tone

LONGEST_GIVEN = 8
"""The most entries of a vector that a question spells out."""


def ask(
    board: Board,
    name: str,
    prompt: Text,
    shot: Shot,
    box: Rectangle,
    *,
    right: Text,
    wrong: Sequence[tuple[Text, Text]],
    why: Text,
    given: Sequence[Text],
    step: int,
    avoid: int | None = None,
) -> list[Beat]:
    """The question and its answer, with the choices in a box that the shot leaves free; nothing without a choice.

    Each `wrong` choice comes with the reason why it is wrong. The answer does not take the place to `avoid`.
    """
    why_not: dict[Text, Text] = {}
    for choice, reason in wrong:
        if choice != right:
            why_not.setdefault(choice, reason)
    choices = list(why_not)[:2]
    if not choices:
        return []
    answer = sum(map(ord, why.plain)) % (len(choices) + 1)
    if answer == avoid:
        answer = (answer + 1) % (len(choices) + 1)
    choices.insert(answer, right)

    def with_choices(marked: bool) -> Shot:
        marks: Marks = {}
        for k, choice in enumerate(choices):
            x, y = box.x0 + 20.0, float(box.centre[1] + 92 * (k - (len(choices) - 1) / 2))
            tone, opacity = (Tone.REGION, 1.0) if marked and k == answer else (Tone.TEXT, 0.35 if marked else 1.0)
            letter = Text.of("ABC"[k]).bold
            marks[f"letter {k}"] = Note(letter, offset=(x, y), align=0, size=40, tone=tone, opacity=opacity)
            marks[f"choice {k}"] = Note(
                choice, offset=(x + 56, y), align=0, size=40, room=box.width - 80, tone=tone, opacity=opacity
            )
        return replace(shot, plots=shot.plots | {"choices": overlay(marks)})

    asked = board.beat(f"ask-{name}", prompt, with_choices(False), step=step)
    told = board.beat(f"answer-{name}", board.say("quiz.answer", letter="ABC"[answer]), with_choices(True), step=step)
    question = Question(tuple(choices), answer, why, tuple(map(why_not.get, choices)), tuple(given))
    return [replace(asked, question=question), told]


def vectors_given(board: Board, step: int | str, weights: Vector, samples: Sequence[int]) -> list[Text]:
    """The weights and these samples; or, where they are too long to multiply by hand, the samples' margins."""
    dataset, notation = board.dataset, board.notation
    if len(weights) > LONGEST_GIVEN:
        margins = dataset.margins(weights)
        return [rules.stated(notation.score(step, i), margins[i], notation).text for i in samples]
    return [
        board.printed(weights).stated(notation.a(step)).text,
        *(vector_given(board, notation.y(i), dataset.normalized[i]) for i in samples),
    ]


def vector_given(board: Board, name: Math, values: Vector) -> Text:
    return board.math("{} {} {}", name, numbers.equals(values), board.notation.vector(values, LONGEST_GIVEN)).text
