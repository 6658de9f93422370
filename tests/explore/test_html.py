"""Words and formulas as HTML."""

import html
import re

from hypothesis import given
from hypothesis import strategies as st

from core.cases import seeded
from linclass.web.html import as_html
from linclass_scenes.words.notation import BOOKS, sample_symbol
from linclass_scenes.words.text import Text


@seeded(100)
@given(st.text('<>&"\\#;$ab/ 猫', max_size=12))
def test_a_users_words_stay_text(words):
    written = as_html(Text.of(words) + BOOKS["bian"].a(3).text + Text.of(words))
    assert set(re.findall("<(.*?)>", written)) == {'span class="math"', "/span", "i", "/i"}
    assert html.unescape(re.sub("<.*?>", "", written)) == f"{words}a(3){words}"


def test_a_formula_has_its_indices_lowered_and_a_sample_in_bold():
    written = as_html(BOOKS["bian"].math("K(x, {})ᵀ < 0", sample_symbol(11)))
    assert "<i>K</i>(<i>x</i>, <i><b>x</b></i><sub>12</sub>)<sup>T</sup> &lt; 0" in written
