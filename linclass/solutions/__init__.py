"""Worked solutions: one document for each trace, shown in a terminal, in a notebook or on paper."""

from math import inf

from linclass.solutions.forms import terminal
from linclass.solutions.outcome import outcome_sentence
from linclass.solutions.solution import solution
from linclass.solutions.writer import Writer
from linclass_core import AnyTrace
from linclass_scenes.words.script import Script

__all__ = ["as_html", "as_text", "outcome_sentence"]


def as_text(trace: AnyTrace, script: Script, *, full: bool = False, width: int | None = None) -> str:
    """The solution for a terminal. A long run shows only its beginning and end, unless `full` is set."""
    return terminal.render(solution(trace, Writer(script, full)), width or inf)


def as_html(trace: AnyTrace, script: Script) -> str:
    from linclass.solutions.forms import notebook

    return notebook.render(solution(trace, Writer(script)), script.lang)
