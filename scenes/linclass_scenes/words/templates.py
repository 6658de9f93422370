"""A formula is written once, as it prints in plain text. Its Typst code is derived from that."""

import re
from functools import cache

from linclass_scenes.words.text import Math

_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉ᵢⱼₚₛ", "0123456789ijps")
_TYPST = {
    "‖(.+?)‖": r" norm(\1)",
    r"\|(.+?)\|": r" abs(\1)",
    r"√\(": " sqrt(",
    "m̃": " tilde(m)",
    "ᵀ": "^T ",
    "⁻¹": "^(-1) ",
    "⁺": "^+ ",
    "²": "^2 ",
    "·": " dot ",
    "Σ": " sum",
}


def fill(template: str, *values: Math, **named: Math) -> Math:
    """A template such as "{a}ᵀ{y} = {}", with its blanks filled. Two spaces make a wide one."""
    plain = template.format(*(value.plain for value in values), **{key: value.plain for key, value in named.items()})
    code = _typst(template).format(*(value.code for value in values), **{key: v.code for key, v in named.items()})
    return Math(code.strip(), plain)


@cache
def _typst(template: str) -> str:
    code = template.replace("  ", " quad ")
    for pattern, replacement in _TYPST.items():
        code = re.sub(pattern, replacement, code)
    code = re.sub("[₀-₉ᵢⱼₚₛ]+", lambda found: f"_({' '.join(found[0].translate(_LOWERED))}) ", code)
    return re.sub(r"(\{\w*\})", r" \1 ", code)
