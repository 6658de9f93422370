"""Captions with formulas, as lecturers type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linclass.exports.narration.pronunciation import spoken
from linclass_core import InputError
from linclass_scenes.drawing.lettering import lettering_of
from linclass_scenes.drawing.typeset import typeset
from linclass_scenes.views.shot import captioned
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text
from linclass_scenes.words.typed_caption import read_caption
from linclass_scenes.words.typed_formula import COMMANDS


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (r"$a \leftarrow a+\rho y_k$", "a ← a + ρyₖ"),
        ("$a\\leftarrow a+\rho y_k$", "a ← a + ρyₖ"),
        ("$\beta\times\frac12 x\neq 0$", "β × (1/2)x ≠ 0"),
        (r"$\frac{1}{2}\|w\|^2$", "(1/2)‖w‖²"),
        (r"$\frac{a+b}{2c}$", "(a + b)/(2c)"),
        (r"$ S_w^{-1}(m_1-m_2) $", "S_w⁻¹(m₁ − m₂)"),
        (r"$$\mathbf{w}^\top x >= -1$$", "wᵀx ≥ −1"),
        (r"$e^{-\gamma x}$ or $\sqrt{k R^2}$", "e^(−γx) or √(kR²)"),
        (r"$ŵᵀx̂ᵢ ≤ 0 \text{ if } y\in\{1,-1\}$", "w\u0302ᵀx̂ᵢ ≤ 0 if y ∈ {1, −1}"),
        ("价格$5，而$x_1$是特征", "价格$5，而x₁是特征"),
        (r"$5, $2x$ and \$y\$", "$5, 2x and $y$"),
        ("Two\nlines", "Two lines"),
    ],
)
def test_a_formula_is_typeset_and_has_a_plain_form(typed, plain):
    text = read_caption(typed)
    assert text.plain == plain and typeset(text.markup).glyphs


@pytest.mark.parametrize(
    "words",
    ["$5 and $6", "US$5-$6", "5$ or 6$", "5 $ or 6 $", "$6, or 5$", "$", '#read("a") *b* _c_ <d> @e \\f // g /* h'],
)
def test_prices_and_markup_stay_text(words):
    assert read_caption(words) == Text.of(words)


def test_every_command_draws_and_none_draws_an_empty_box():
    box = {glyph.name for glyph in typeset("\U0010fffd").glyphs}
    for name in COMMANDS:
        drawn = {glyph.name for glyph in typeset(read_caption(f"$\\{name}{{x}}{{y}}$").markup).glyphs}
        assert drawn and not drawn & box, name


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text('#&@;:,.()[]<"/=xy', min_size=1, max_size=10).filter(lambda source: "<=" not in source))
def test_each_character_of_a_formula_is_drawn_and_none_is_a_command(source):
    assert len(typeset(read_caption(f"${source}$").markup).glyphs) == len(source)


PIECES = [*"$${}^_ 1x'|\\\"#,;-\u0302ᵀ好", r"\frac", r"\text{", r"\hat", r"\left", r"\sqrt", r"\bm", r"\,", "#panic()"]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_whatever_is_typed_is_drawn_and_spoken_or_refused(source):
    try:
        text = read_caption(f"A ${source}$")
    except InputError as error:
        assert str(error).startswith("In $")
    else:
        assert typeset(text.markup).glyphs and spoken(text, Script()).startswith("A")


def test_deep_nesting_is_refused():
    with pytest.raises(InputError, match="nest"):
        read_caption("$" + "{" * 400 + "x" + "}" * 400 + "$")


def test_the_voice_reads_a_formula_as_words():
    said = spoken(read_caption(r"Is a $\tilde m_1 \neq a^T y$ a fact?"), Script())
    assert said == "Is a m tilde 1 is not eigh transpose y a fact?"


def test_a_long_caption_keeps_to_two_lines_inside_the_frame():
    plot = captioned(Text.of("A sentence of some length goes here. " * 8))["caption"]
    covered = lettering_of(plot.marks["caption"], plot).padded()
    assert covered.x0 >= 55 and covered.x1 <= 1865 and covered.y0 > 990 and covered.y1 < 1070
