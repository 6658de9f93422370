"""Works out a formula from its plain form, as a student would. It shares no code with the product."""

import re
from fractions import Fraction

import numpy as np

_LEVEL = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")
NUMBER = r"\d+(?:\.\d+)?(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?"


def exactly(plain):
    """One printed number or fraction."""
    return Fraction(plain.translate(_LEVEL).replace("×10", "e"))


def last_place(plain):
    mantissa, _, power = plain.translate(_LEVEL).partition("×10")
    return Fraction(10) ** (int(power or 0) - len(mantissa.partition(".")[2]))


def vector(plain):
    """The last bracketed list in a text."""
    return [exactly(entry) for entry in re.findall(r"\(([^()]*,[^()]*)\)", plain)[-1].split(", ")]


def reckon(plain, symbols=None, number=float):
    """The value of an expression. Symbols are matched longest first, and things side by side are multiplied."""
    symbols = {"ln": np.log, "√": np.sqrt, **(symbols or {})}
    names = "|".join(map(re.escape, sorted(symbols, key=len, reverse=True)))
    tokens = re.findall(rf"{names}|{NUMBER}|⁻¹|\S", plain)

    def peek():
        return tokens[0] if tokens else None

    def total(closer=None):
        value = -product(closer, skip=True) if peek() == "−" else product(closer)
        while peek() in ("+", "−"):
            value = value + product(closer, skip=True) if peek() == "+" else value - product(closer, skip=True)
        return value

    def product(closer, skip=False):
        if skip:
            tokens.pop(0)
        value = power()
        while peek() not in (None, "+", "−", ")", closer):
            operator = tokens.pop(0) if peek() in ("/", "·") else "·"
            other = power()
            if operator == "/":
                value = value / other
            else:
                value = value @ other if np.ndim(value) and np.ndim(other) else value * other
        return value

    def power():
        value = atom()
        while peek() in ("ᵀ", "²", "⁻¹", "⁺"):
            value = {"ᵀ": np.transpose, "²": lambda v: v * v, "⁻¹": np.linalg.inv, "⁺": np.linalg.pinv}[tokens.pop(0)](
                value
            )
        return value

    def atom():
        token = tokens.pop(0)
        if token in "(|‖":
            closer = ")" if token == "(" else token
            value = total(closer)
            assert tokens.pop(0) == closer
            return abs(value) if token == "|" else np.linalg.norm(value) if token == "‖" else value
        if token in symbols:
            return symbols[token](atom()) if callable(symbols[token]) else symbols[token]
        return number(exactly(token))

    value = total()
    assert not tokens, plain
    return value
