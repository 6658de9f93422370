"""Questions with lettered choices."""

from dataclasses import replace

from linclass_core.geometry.plane import Rectangle
from linclass_scenes.stories.board import Board
from linclass_scenes.timeline.beat import Beat, Question
from linclass_scenes.views.marks import Marks, Note
from linclass_scenes.views.shot import Shot, overlay
from linclass_scenes.words.text import Text, Tone


def ask(
    board: Board,
    name: str,
    prompt: Text,
    shot: Shot,
    box: Rectangle,
    *,
    right: Text,
    wrong: list[Text],
    why: Text,
    step: int,
) -> list[Beat]:
    """The question and its answer, with the choices in a box that the shot leaves free; nothing without a choice."""
    choices = list(dict.fromkeys(choice for choice in wrong if choice != right))[:2]
    if not choices:
        return []
    answer = sum(map(ord, why.plain)) % (len(choices) + 1)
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
    return [replace(asked, question=Question(tuple(choices), answer, why)), told]
