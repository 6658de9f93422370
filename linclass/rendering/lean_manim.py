"""Imports Manim for a worker: without the user's settings, and without the libraries that our scenes never call."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

UNUSED = "scipy.spatial.transform", "networkx", "bs4"
"""They serve Manim's rotations, graphs and code listings, and would take half the time of its import and 45 MB."""


class _StandIn(ModuleType):
    """Any name can be imported from it, and none can be called."""

    def __getattr__(self, name: str) -> "_StandIn":
        if name.startswith("__"):  # Tools that walk through all modules ask for `__file__` and the like.
            raise AttributeError(name)
        return self


def import_manim() -> None:
    # Where IPython is installed, Manim would load it only to find that this is no notebook.
    sys.modules["IPython"] = None  # type: ignore[assignment]
    sys.modules.update({name: _StandIn(name) for name in UNUSED})
    with _without_home():
        import manim  # noqa: F401
    for name in UNUSED:
        del sys.modules[name]


@contextmanager
def _without_home() -> Iterator[None]:
    """Manim reads the user's own manim.cfg as it is imported, and has no switch against that. Fonts need the home."""
    environment = dict(os.environ)
    os.environ.update(HOME=os.devnull, USERPROFILE=os.devnull)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(environment)
