"""Colours, languages and typesetting."""

import tomllib
from itertools import combinations
from pathlib import Path
from string import Formatter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor

from linclass_core import InputError
from linclass_scenes.drawing.typeset import check_glyphs, typeset
from linclass_scenes.views.theme import THEMES
from linclass_scenes.words import script
from linclass_scenes.words.script import LANGUAGES, phrases, sections
from linclass_scenes.words.text import Text, Tone


def contrast(first, second):
    """WCAG 2's ratio."""
    levels = np.array([first, second]) / 255
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    dark, light = sorted(linear @ (0.2126, 0.7152, 0.0722))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("theme", THEMES)
def test_text_ticks_and_formulas_stand_out_on_every_surface(theme):
    colour = {tone: np.array(ImageColor.getrgb(value)) for tone, value in THEMES[theme].colours.items()}
    panel = colour[Tone.PANEL]
    tints = [panel + 0.13 * (colour[tone] - panel) for tone in (Tone.FIRST, Tone.SECOND, Tone.REGION)]
    for tone in (tone for tone in Tone if tone < Tone.DIM):
        assert min(contrast(colour[tone], surface) for surface in (colour[Tone.BACKGROUND], panel)) >= 4.5, tone
        # Text on a tint is 26 px or more, which WCAG counts as large.
        assert min(contrast(colour[tone], tint) for tint in tints) >= 3, tone
        # Only large labels are written on the globe, and none is red.
        assert (
            tone == Tone.MISTAKE or min(contrast(colour[tone], colour[end]) for end in (Tone.GLOBE, Tone.SHADE)) >= 3
        ), tone
    assert contrast(colour[Tone.DIM], panel) >= 3
    assert min(contrast(colour[tone], panel) for tone in Tone if tone >= Tone.CLASS_3) >= 4.5


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_ten_classes_differ_from_each_other_and_from_weights_solutions_and_mistakes(theme):
    tones = [tone for tone in Tone if Tone.FIRST <= tone <= Tone.MISTAKE or tone >= Tone.CLASS_3]
    row = Image.new("RGB", (len(tones), 1))
    row.putdata([ImageColor.getrgb(THEMES[theme].colours[tone]) for tone in tones])
    lightness, a, b = (np.array(band, dtype=float)[0] for band in row.convert("LAB").split())
    places = np.column_stack([lightness / 2.55, a, b])
    assert min(np.linalg.norm(one - other) for one, other in combinations(places, 2)) > 20


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_language_has_every_phrase_and_its_glyphs(lang):
    def blanks(phrase):
        forms = phrase.values() if isinstance(phrase, dict) else [phrase]
        return {blank for form in forms for _, blank, _, _ in Formatter().parse(str(form)) if blank}

    whole = tomllib.loads((Path(script.__file__).with_name("languages") / f"{lang}.toml").read_text(encoding="utf-8"))
    assert {section: phrases(lang, section) for section in sections(lang)} == whole
    for section in sections("en"):
        english = phrases("en", section)
        if section not in ("speech", "speech_symbols", "language"):
            assert phrases(lang, section).keys() == english.keys()
            for name, phrase in english.items():
                assert blanks(phrases(lang, section)[name]) <= blanks(phrase) | {"count"}, name
                check_glyphs(str(phrases(lang, section)[name]))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text("$#_*`<>@[]\\\"'/=-~.x1", min_size=1, max_size=12))
def test_markup_is_shown_as_typed(name):
    """Each character gives its own outline: none is swallowed or read as a command."""

    def size(text):
        return sum(len(curves) for curves in typeset(Text.of(text).markup).curves.values())

    assert size(name) == sum(map(size, name))


def test_a_missing_glyph_is_an_error_that_names_a_font():
    with pytest.raises(InputError, match=r"U\+18B00.*install Noto"):
        check_glyphs("a\U00018b00")
