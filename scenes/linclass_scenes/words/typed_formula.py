"""A formula as a lecturer types it, in LaTeX's notation.

It is parsed here, and Typst's code is put together from fixed names, escaped characters and quoted strings. So none of
what was typed can act as code.
"""

import re
import unicodedata
from collections import deque
from difflib import get_close_matches

from linclass_core import InputError
from linclass_scenes.words.symbols import ACCENTS, FUNCTIONS, LOWERED, RAISED, RELATIONS, SYMBOLS
from linclass_scenes.words.text import Math, printable, quoted

STYLES = {
    **dict.fromkeys(("boldsymbol", "bm"), "bold({})"),
    **{"mathbf": "bold(upright({}))", "mathrm": "upright({})", "mathit": "italic({})", "mathsf": "sans({})"},
    **{"mathbb": "bb({})", "mathcal": "cal({})"},
}
WORDS = ("text", "textrm", "mbox")
NAMED_FUNCTIONS = (*FUNCTIONS, "sgn", "sign", "argmax", "argmin")
FRACTIONS = ("frac", "dfrac", "tfrac")
SPACES = {",": "thin", ":": "med", ";": "thick", " ": "med", "quad": "quad", "qquad": "wide"}
IGNORED = ("!", "displaystyle", "textstyle", "limits", "nolimits")
SIZES = ("left", "right", "big", "Big", "bigl", "bigr", "Bigl", "Bigr")
"""A caption is one line high, so brackets keep their size."""
COMMANDS = (*SYMBOLS, *ACCENTS, *STYLES, *WORDS, *NAMED_FUNCTIONS, *FRACTIONS, *SPACES, *SIZES, "sqrt", "operatorname")
DEEPEST = 12

_EMPTY = Math('""', "")
_AS_MEANT = {"-": "−", "*": "∗", "'": "′", "·": "⋅", "||": "‖", "<=": "≤", ">=": "≥", "Σ": "∑"}
_AS_PRINTED = str.maketrans({"∗": "*", "⋅": "·", "∑": "Σ", "ϵ": "ε", "ϕ": "φ"})
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|[0-9]+(?:\.[0-9]+)?|\|\||[<>]=|.", re.S)


def parse(source: str) -> Math:
    formula = _Parser(source).sequence(in_braces=False)
    return Math(formula.code, " ".join(formula.plain.translate(_AS_PRINTED).split()))


class _Parser:
    def __init__(self, source: str) -> None:
        self._tokens = deque(_TOKEN.findall(printable(source)))
        self._depth = 0

    def _peek(self) -> str:
        """The next token, or nothing at the end. Spaces mean nothing in a formula."""
        while self._tokens and self._tokens[0].isspace():
            self._tokens.popleft()
        return self._tokens[0] if self._tokens else ""

    def sequence(self, in_braces: bool) -> Math:
        terms: list[Math] = []
        while self._peek() not in ("", "}"):
            terms.append(self._term())
        if bool(self._tokens) != in_braces:
            raise InputError("A { is never closed." if in_braces else "A } closes nothing; for the sign, write \\}.")
        if in_braces:
            self._tokens.popleft()
        return Math(" ".join(term.code for term in terms), _spaced(terms)) if terms else _EMPTY

    def _term(self) -> Math:
        """A symbol or a group, with its accent, subscript and superscript."""
        base = _EMPTY if self._peek() in ("^", "_") else self._atom()
        if self._peek() in ACCENTS.values():
            base = _accented(base, self._tokens.popleft())
        scripts: dict[str, Math] = {}
        while (token := self._peek()) in ("^", "_", *RAISED.values(), *LOWERED.values()):
            corner = "t" if token == "^" or token in RAISED.values() else "b"
            if corner in scripts:
                raise InputError("A symbol has two subscripts or two superscripts; group them with braces.")
            if token in ("^", "_"):
                scripts[corner] = self._argument(self._tokens.popleft())
            else:
                scripts[corner] = self._small_characters(RAISED if corner == "t" else LOWERED)
        return _attached(base, scripts)

    def _small_characters(self, table: dict[str, str]) -> Math:
        """A script that was typed as it prints, as in aᵀyᵢ."""
        usual, found = {small: character for character, small in table.items()}, ""
        while self._peek() in usual:
            found += usual[self._tokens.popleft()]
        return parse(found)

    def _argument(self, owner: str) -> Math:
        token = self._peek()
        if token in ("", "}", "^", "_"):
            raise InputError(f"{owner} needs something after it.")
        if len(token) > 1 and token[0].isdigit() and owner not in ("^", "_"):
            # \frac12 is a half.
            self._tokens.popleft()
            self._tokens.extendleft((token[1:], token[0]))
        return self._atom()

    def _atom(self) -> Math:
        token = self._tokens.popleft()
        self._depth += 1
        if self._depth > DEEPEST:
            raise InputError(f"A formula may nest {DEEPEST} deep at most.")
        if token == "{":
            atom = self.sequence(in_braces=True)
        elif token.startswith("\\"):
            atom = self._command(token[1:])
        else:
            atom = Math("med", " ") if token == "~" else _character(_AS_MEANT.get(token, token))
        self._depth -= 1
        return atom

    def _command(self, name: str) -> Math:
        owner = f"\\{name}"
        if name in SYMBOLS:
            return _character(SYMBOLS[name])
        if name in ("{", "}", "$", "%", "&", "#", "_", "|"):
            return _character("‖" if name == "|" else name)
        if name in SPACES:
            return Math(SPACES[name], " ")
        if name in SIZES and self._peek() == ".":
            self._tokens.popleft()
        if name in IGNORED or name in SIZES:
            return _EMPTY
        if name in ACCENTS:
            return _accented(self._argument(owner), ACCENTS[name])
        if name in STYLES:
            inner = self._argument(owner)
            return Math(STYLES[name].format(inner.code), inner.plain)
        if name in WORDS:
            words = self._words(owner)
            return Math(_unspaced(quoted(words)), words)
        if name in NAMED_FUNCTIONS or name == "operatorname":
            words = self._words(owner) if name == "operatorname" else name
            return Math(f"op({quoted(words)})", words)
        if name in FRACTIONS:
            above, below = self._argument(owner), self._argument(owner)
            return Math(f'frac({above.code}, {below.code}, style: "vertical")', f"{_grouped(above)}/{_grouped(below)}")
        if name == "sqrt":
            if self._peek() == "[":
                raise InputError("\\sqrt takes no degree here; write a power such as x^{1/3}.")
            inner = self._argument(owner)
            return Math(f"sqrt({inner.code})", f"√{_grouped(inner)}")
        near = "".join(f" Did you mean \\{other}?" for other in get_close_matches(name, COMMANDS, 1, 0.7))
        raise InputError(f"{owner} is not a command that captions know.{near}")

    def _words(self, owner: str) -> str:
        if self._peek() != "{" or "}" not in self._tokens:
            raise InputError(f"{owner} needs its words in braces.")
        self._tokens.popleft()
        return re.sub(r"\\(\W|_)", r"\1", "".join(iter(self._tokens.popleft, "}")))


def _character(symbol: str) -> Math:
    """Or a number. Anything but a Latin letter or a digit is written by its code point, so it has no other meaning."""
    if re.fullmatch(r"[A-Za-z]|[0-9]+(\.[0-9]+)?", symbol):
        return Math(symbol, symbol)
    letter, *marks = list(unicodedata.normalize("NFD", symbol))
    if letter.isalpha() and len(marks) == 1 and marks[0] in ACCENTS.values():
        return _accented(_character(letter), marks[0])
    code = "".join(f"\\u{{{ord(character):x}}}" for character in symbol)
    return Math(_unspaced(code) if symbol in ("|", "‖") else code, symbol)


def _unspaced(code: str) -> str:
    """Typst would keep the spaces that stand around it in the code."""
    return f'class("normal", {code})'


def _accented(base: Math, accent: str) -> Math:
    is_long_bar = accent == ACCENTS["bar"] and _grouped(base) != base.plain
    code = f"overline({base.code})" if is_long_bar else f"accent({base.code}, {quoted(accent)})"
    return Math(code, _grouped(base) + accent)


def _attached(base: Math, scripts: dict[str, Math]) -> Math:
    if not scripts:
        return base
    plain = base.plain
    for corner, sign, small in ("b", "_", LOWERED), ("t", "^", RAISED | {"⊤": "ᵀ", "∗": "*", "′": "′", "∘": "°"}):
        if corner in scripts:
            tight = scripts[corner].plain.replace(" ", "")
            fits = all(character in small for character in tight)
            plain += "".join(map(small.__getitem__, tight)) if fits else sign + _grouped(scripts[corner])
    corners = "".join(f", {corner}: {script.code}" for corner, script in scripts.items())
    return Math(f"attach({base.code}{corners})", plain)


def _grouped(part: Math) -> str:
    """Its plain text, in brackets unless it is one number, one symbol or one length."""
    level = "".join(c for c in part.plain.strip() if c not in (*RAISED.values(), *LOWERED.values(), *ACCENTS.values()))
    is_single = len(level) == 1 or re.fullmatch(r"[0-9.]+|‖[^‖]+‖|\([^()]+\)", level)
    return part.plain.strip() if is_single else f"({part.plain.strip()})"


def _spaced(terms: list[Math]) -> str:
    """Plain text, with spaces around relations and signs, as the films' own captions have them."""
    shown, text = [term for term in terms if term.plain], ""
    relations, signs = {"=", *RELATIONS.values()}, {"+", "−", "±", "×"}
    for k, term in enumerate(shown):
        before = shown[k - 1].plain if k else "("
        after = shown[k + 1].plain if k + 1 < len(shown) else ")"
        is_binary = term.plain in signs and before not in {*relations, *signs, "(", "[", "{", ",", "/"}
        if term.plain in relations or is_binary:
            text += f" {term.plain} "
        elif term.plain == "," or (re.match(r"(attach\()?op\(", term.code) and after not in "(["):
            text += f"{term.plain} "
        elif term.code.startswith("frac(") and (after[0].isalnum() or after[0] in "(‖|∑" or before[-1].isdigit()):
            # 1/2‖w‖ would read as 1/(2‖w‖).
            text += f"({term.plain})"
        elif re.search(r"[_^]\w+$", term.plain) and after[0].isalnum():
            text += f"{term.plain} "
        else:
            text += term.plain
    return text
