"""Every question can be answered from what it gives, and every wrong choice has a reason of its own."""

import re

import numpy as np
import pytest

from linclass_core import BUILTIN, record
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.catalogue import tell
from linclass_scenes.words.script import LANGUAGES, Script


def asked(method, data, lang="en"):
    trace = record(method, BUILTIN[data].load())
    return trace, [beat for beat in tell(method, trace, StoryOptions(Script(lang), quiz=True)) if beat.question]


def values(text):
    return np.array(re.findall(r"-?[\d.]+", re.split("[=≈]", text.plain)[-1].replace("−", "-")), dtype=float)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("method", "data"), [("perceptron", "textbook"), ("ho-kashyap", "outliers"), ("lms", "six")])
def test_each_wrong_choice_has_its_own_reason(method, data, lang):
    _, beats = asked(method, data, lang)
    assert beats
    for question in (beat.question for beat in beats):
        reasons = [reason or question.why for reason in question.why_not]
        assert question.why_not[question.answer] is None
        assert len(set(reasons)) == len(question.choices)


@pytest.mark.parametrize("data", ["textbook", "six", "overlap", "outliers", "li-hang"])
def test_lms_answers_vary_and_follow_from_the_given_numbers(data):
    _, beats = asked("lms", data)
    answers = [beat.question.choices[beat.question.answer] for beat in beats]
    assert len(set(answers)) == len(answers) >= 2
    assert len({beat.question.answer for beat in beats}) >= 2
    for beat, answer in zip(beats, answers, strict=True):
        a, y, (b,), *rate = map(values, beat.question.given)
        if rate:
            assert values(answer) == pytest.approx(rate[0] * (b - a @ y), rel=0.01)
        else:
            assert answer.plain == ("raise it" if a @ y < b else "lower it")


def test_the_usual_lms_quiz_has_a_step_that_lowers_a_margin():
    _, beats = asked("lms", "textbook")
    assert "lower it" in [beat.question.choices[beat.question.answer].plain for beat in beats]


def test_the_perceptrons_answers_follow_from_the_given_numbers():
    _, beats = asked("perceptron", "textbook")
    for question in (beat.question for beat in beats):
        (a, *samples), answer = map(values, question.given), question.choices[question.answer]
        if answer.plain.startswith("sample"):
            numbers = sorted(int(values(choice)[0]) for choice in question.choices)
            assert a @ samples[numbers.index(values(answer)[0])] <= 0
        else:
            assert values(answer) == pytest.approx(a + samples[0])
