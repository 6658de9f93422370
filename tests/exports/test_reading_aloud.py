import re

import pytest

from linclass.exports.narration.pronunciation import spoken
from linclass.rendering.job import RenderJob
from linclass.rendering.look import Look
from linclass_scenes.words.notation import BOOKS
from linclass_scenes.words.numbers import number
from linclass_scenes.words.script import LANGUAGES, Script, phrases
from linclass_scenes.words.text import Math, Text

SYMBOLS = {name: symbol.text for name, symbol in BOOKS["bian"].symbols.items()}


@pytest.mark.parametrize(
    ("text", "english", "chinese"),
    [
        (SYMBOLS["score"], "eigh transpose y i", "A 转置 y i"),
        (SYMBOLS["Ya"], "Y eigh", "Y A"),
        (SYMBOLS["Sw"], "S w", "S w"),
        (BOOKS["li-hang"].a().text, "w hat", "w 帽"),
        (BOOKS["bian"].y(11).text, "y 12", "y 12"),
        (Math("b / norm(y)", "b/‖y‖").text, "b over the length of y", "b 除以 y 的长度"),
        (Math("3 - 1", "3 − 1").text, "3 minus 1", "3 减 1"),
        (Text.of("−0.5"), "minus 0 point 5", "负 0 点 5"),
        (number(1.2e-6).text, "1 point 2 times 10 to the power minus 6", "1 点 2 乘 10 的 负 6 次方"),
        (Text.of("2,298"), "2298", "2298"),
        (Text.of("10,050, 20,000"), "10050, 20000", "1 万 零 50, 两万"),
        (Text.of("LMS"), "L M S", "L M S"),
    ],
)
def test_symbols_and_numbers_become_words(text, english, chinese):
    assert [spoken(text, Script(lang)) for lang in ("en", "zh")] == [english, chinese]


def test_the_letter_a_is_told_from_the_article():
    text = Text.of('Is a "$\\" a ') + SYMBOLS["a"] + Text.of(" a solution?")
    assert spoken(text, Script()) == 'Is a "$\\" a eigh a solution?'


@pytest.mark.parametrize(("lang", "book"), [("en", "bian"), ("en", "li-hang"), ("zh", "tou")])
def test_no_symbol_of_the_lecture_reaches_the_voice(lang, book):
    look = Look(lang=lang, book=book, quiz=True)
    for beat in RenderJob("lecture", None, look, ".mp4").beats():
        assert re.fullmatch(
            r"""[A-Za-z0-9\u4e00-\u9fff ,.:;?!'"“”()，。：；？！、（）-]+""", spoken(beat.caption, look.script)
        )


@pytest.mark.parametrize("section", ["page", "slides", "speech", "speech_symbols"])
def test_every_language_has_every_word(section):
    assert len({frozenset(phrases(lang, section)) for lang in LANGUAGES}) == 1
