"""A caption as a person would read it out. The words themselves are in the language files."""

import re
import unicodedata

from linclass_scenes.words.script import Script, phrases
from linclass_scenes.words.text import Text

_LITERAL = re.compile(r'#"((?:[^"\\]|\\.)*)";')
_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_TOKEN = re.compile(rf"{_NUMBER}|[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+|[₀-₉]+|‖[^‖]+‖|[a-z]{{3,}}|[^\W\d_][\u0302-\u0304]?|\S")
_ACCENTS = {"\u0302": "speech.hat", "\u0303": "speech.tilde", "\u0304": "speech.bar"}


def spoken(text: Text, script: Script) -> str:
    said = "".join(
        _formula(piece, script) if is_formula else _prose(piece, script) for piece, is_formula in _pieces(text)
    )
    for pattern, respelling in phrases(script.lang, "speech")["respellings"]:
        said = re.sub(pattern, respelling, said)
    return re.sub(r" (?=[,.;:?!])", "", " ".join(said.split()))


def _pieces(text: Text) -> list[tuple[str, bool]]:
    """The plain text in pieces, and whether each is a formula. Only the markup can tell the letter a from the word."""
    groups = []
    for number, part in enumerate(_LITERAL.split(text.markup)):
        if number % 2:
            groups.append((re.escape(re.sub(r"\\(.)", r"\1", part)), False))
        elif "$" in part:
            groups.append((".+?", True))
    found = re.fullmatch("".join(f"({pattern})" for pattern, _ in groups), text.plain)
    if not found:
        return [(text.plain, False)]
    return [(piece, is_formula) for piece, (_, is_formula) in zip(found.groups(), groups, strict=True)]


def _prose(words: str, script: Script) -> str:
    """Words stay as they are, but for the numbers and signs among them."""
    signs = "".join(re.escape(sign) for sign in phrases(script.lang, "speech_symbols") if not sign.isalpha())
    return re.sub(rf"{_NUMBER}|[{signs}]", lambda found: _formula(found[0], script), words)


def _formula(plain: str, script: Script) -> str:
    return " " + " ".join(_token(token, script) for token in _TOKEN.findall(plain)) + " "


def _token(token: str, script: Script) -> str:
    symbols: dict[str, str] = phrases(script.lang, "speech_symbols")
    if token in symbols:
        return symbols[token]
    if re.fullmatch(_NUMBER, token):
        whole, _, decimals = token.replace(",", "").partition(".")
        return script("speech.decimal", whole=whole, digits=" ".join(decimals)).plain if decimals else whole
    if len(token) > 2 and token[0] == "‖":
        return script("speech.length", of=_formula(token[1:-1], script)).plain
    level = unicodedata.normalize("NFKD", token)
    if unicodedata.name(token[0], "").startswith("SUPERSCRIPT"):
        return script("speech.power", exponent=_formula(level, script)).plain
    if len(level) > 1 and level[-1] in _ACCENTS:
        return script(_ACCENTS[level[-1]], letter=_formula(level[:-1], script)).plain
    # A subscript is read like any other letter or number: "y i".
    return symbols.get(level, level)
