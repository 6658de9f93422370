"""Templates, and our words and formulas as HTML."""

import re
from collections.abc import Iterator

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from linclass_scenes.views.theme import Theme
from linclass_scenes.words.text import Math, Text, Tone

_LOWERED, _RAISED = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₚₛ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ᵀ"
_LEVEL = str.maketrans(_LOWERED + _RAISED, "0123456789ijps0123456789−+T")
_PARTS = re.compile(
    f"(?P<sub>[{_LOWERED}]+|(?<=S)w)|(?P<sup>[{_RAISED}]+)|max|min|exp|ln|(?P<i>[A-Za-zα-ωŵ][\u0302\u0303]?)|."
)
_WORDS = re.compile(r'#"((?:[^"\\]|\\.)*)";')
"""How `Text.of` puts words into markup."""


def templates(package: str) -> Environment:
    """A package's templates, which may include the shared ones."""
    found = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("linclass.web")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    found.filters.update(as_html=as_html, variables=variables)
    return found


def variables(theme: Theme) -> str:
    """CSS declarations of a theme's colours."""
    colours = " ".join(f"--{tone.name.lower()}: {colour};" for tone, colour in theme.colours.items())
    return f"color-scheme: {'dark' if theme.is_dark else 'light'}; {colours}"


def as_html(text: Text | Math, tone: Tone | None = None) -> Markup:
    """Words as they are, and formulas in a book's type. All of it is escaped."""
    html = Markup().join(_pieces(text.text if isinstance(text, Math) else text))
    return Markup('<span style="color: var(--{})">{}</span>').format(tone.name.lower(), html) if tone else html


def _pieces(text: Text) -> Iterator[Markup]:
    """Whatever stands between the words is a formula."""
    rest, has_samples = text.plain, "bold(x)_" in text.markup
    for quoted in _WORDS.findall(text.markup):
        before, words, after = rest.partition(re.sub(r"\\(.)", r"\1", quoted))
        if words:
            yield _formula(before, has_samples) + escape(words)
            rest = after
    yield _formula(rest, has_samples)


def _formula(plain: str, has_samples: bool) -> Markup:
    """A sample's x is bold, to tell it from the feature with the same number."""
    parts = []
    for found in _PARTS.finditer(plain):
        inner = str(escape(found[0].translate(_LEVEL)))
        if found.lastgroup == "sub":
            inner = re.sub("[a-z]+", r"<i>\g<0></i>", inner)
        if has_samples and inner == "x" and re.match(f"[{_LOWERED}]", plain[found.end() :]):
            inner = "<b>x</b>"
        if inner == "·":
            inner = '<span class="dot">·</span>'
        parts.append(f"<{found.lastgroup}>{inner}</{found.lastgroup}>" if found.lastgroup else inner)
    return Markup(f'<span class="math">{"".join(parts)}</span>' if parts else "")
