"""Numbers, notations and phrases."""

import re
from string import Formatter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cases import seeded
from linclass_core import Dataset, InputError
from linclass_scenes.drawing.typeset import typeset
from linclass_scenes.words import numbers
from linclass_scenes.words.arithmetic import as_printed
from linclass_scenes.words.names import legend, shortened
from linclass_scenes.words.notation import BOOKS
from linclass_scenes.words.script import LANGUAGES, Script, phrases
from linclass_scenes.words.text import Text


def read(plain):
    return float(plain.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")).replace("×10", "e"))


@pytest.mark.parametrize(
    ("value", "plain", "sign"),
    [
        (0.0, "0", "="),
        (-0.0, "0", "="),
        (100.0, "100", "="),
        (-10.2, "−10.2", "="),
        (0.1 + 0.2, "0.3", "="),
        (1000000.1, "1000000.1", "="),
        (0.078125, "0.078125", "="),
        (2 / 3, "0.6667", "≈"),
        (123456.789, "123457", "≈"),
        (0.999999999, "1", "≈"),
        (-1e-7, "−1×10⁻⁷", "="),
        (1e12 / 3, "3.333×10¹¹", "≈"),
    ],
)
def test_numbers(value, plain, sign):
    assert (numbers.number(value).plain, numbers.equals(value).plain) == (plain, sign)


@seeded(300)
@given(st.floats(-1e60, 1e60, allow_subnormal=False) | st.integers(-(10**7), 10**7).map(lambda n: n / 1000))
def test_a_printed_number_is_the_value_to_the_accuracy_it_claims(value):
    accuracy = 2e-13 if numbers.equals(value).plain == "=" else 5e-4
    assert read(numbers.number(value).plain) == pytest.approx(value, rel=accuracy, abs=0)


def test_a_negative_factor_has_brackets():
    assert [numbers.factor(value).plain for value in (-2, 2, -0.0)] == ["(−2)", "2", "0"]


def test_a_long_vector_keeps_its_last_entry():
    assert [numbers.vector(np.arange(1.0, size + 1)).plain for size in (5, 6, 900)] == [
        "(1, 2, 3, 4, 5)",
        "(1, 2, 3, …, 6)",
        "(1, 2, 3, …, 900)",
    ]


@pytest.mark.parametrize("largest", [1e-7, 0.08, 1.5, 300, 1e9])
@pytest.mark.parametrize("share", [-1, 1e-32, 1.3e-4, 0.5])
def test_a_changing_number_stays_on_one_line(largest, share):
    outlines = typeset(numbers.steady(share * largest, largest).text.markup)
    assert outlines.bottom - outlines.top < 1.1


def test_a_rounded_sum_blanks_no_whole_digit():
    shown = as_printed(np.divide, 3120.4 / 1.00041, 3120.4, 1.00041)
    assert round(shown.terms[0] / shown.terms[1]) == shown.result == 3119


def test_a_changing_number_never_shows_a_false_zero():
    assert read(numbers.steady(-0.0004, 50).plain) == -0.0004


@pytest.mark.parametrize(
    ("book", "score", "rate", "weights", "bias"),
    [
        ("bian", "aᵀy₃", "ρ", "(−3, 1, 2)", "a₀"),
        ("duda", "aᵀy₃", "η", "(−3, 1, 2)", "a₀"),
        ("tou", "wᵀx₃", "c", "(1, 2, −3)", "w₃"),
        ("li-hang", "y₃(w·x₃ + b)", "η", "(1, 2, −3)", "b"),
    ],
)
def test_books(book, score, rate, weights, bias):
    notation, a = BOOKS[book], np.array([-3.0, 1, 2])
    shown = notation.score(index=2), notation.rho, notation.vector(a), notation.component(0, 2)
    assert [symbol.plain for symbol in shown] == [score, rate, weights, bias]
    assert notation.bias_first(notation.ordered(a)).tolist() == a.tolist()


def test_words_are_never_markup_or_control_characters():
    assert Text.of('"#let\\\x1b\n') == Text('#"\\"#let\\\\  ";', '"#let\\  ')


def test_phrases_count_and_do_not_expand_what_fills_them():
    say = Script()
    assert [say("table.samples", count=n).plain for n in (1, 12345)] == ["1 sample", "12,345 samples"]
    assert say("table.features", names="{a}").plain == "Features: {a}."


@pytest.mark.parametrize("option", ["lang", "book"])
def test_an_unknown_language_or_book_names_its_option(option):
    with pytest.raises(InputError, match=f"--{option}"):
        Script(**{option: "other"})


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("section", ["table", "outcome", "outcome_converged", "worksheet"])
def test_written_phrases_have_the_same_blanks_and_options_in_every_language(lang, section):
    def blanks(phrase):
        template = phrase["other"] if isinstance(phrase, dict) else phrase
        return {blank for _, blank, _, _ in Formatter().parse(template) if blank}, re.findall("--[a-z-]+", template)

    english, translated = ({k: blanks(v) for k, v in phrases(code, section).items()} for code in ("en", lang))
    assert translated == english


@seeded(200)
@given(
    st.text("ab 类W", max_size=60), st.text("ab 类", max_size=30), st.text("ab 类", max_size=30), st.integers(14, 40)
)
def test_shortened_names_stay_distinct(shared, first, second, most):
    names = shared + first, shared + second
    short = [shortened(names, index, most).plain for index in (0, 1)]
    assert (short[0] == short[1]) == (names[0] == names[1])
    assert all(len(name) <= most for name in short)


def test_long_names_keep_the_part_that_differs():
    names = [f"Patients with a confirmed diagnosis of type {k} diabetes" for k in (1, 2)]
    assert shortened(names, 1, 24).plain == "Patient…type 2 diabetes"


def test_names_that_run_right_to_left_keep_their_places_in_the_legend():
    def places(names):
        """Of the two class markers, and of the letters of each name."""
        dataset = Dataset([[0], [1]], [1, -1], names)
        glyphs = typeset(legend(dataset, Script()).markup).glyphs
        markers = [glyph.curves[:, 0].mean() for glyph in glyphs if glyph.tone]
        own = [{glyph.name for glyph in typeset(Text.of(name).markup).glyphs} for name in names]
        return markers, [[glyph.curves[:, 0].mean() for glyph in glyphs if glyph.name in letters] for letters in own]

    (circle, square), (first, second) = places(("אבג", "דהו"))
    assert circle < min(first) <= max(first) < square < min(second)
    assert legend(Dataset([[0], [1]], [1, -1], ("ذكر", "b")), Script()).plain.startswith("● class 1: \u2068ذكر\u2069 ")
