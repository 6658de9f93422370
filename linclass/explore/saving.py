"""Files that leave the page or are dropped on it, and the commands that make the same ones."""

import csv
import io
import re
import shlex
import warnings
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from linclass import api, sources
from linclass.explore.background import report
from linclass.explore.fields import Fields, as_typed
from linclass.explore.setup import Setup
from linclass.results import Observer
from linclass_core import AnyDataset, InputError

DATA_FILE = "explored.csv"
FIGURES = ("png", "svg")
KINDS = ("csv", *FIGURES, "mp4", "gif", "pptx", "html")
_FORMULA = re.compile(r"\s*[=@]|\s*[-+](?![\d.]+$)")
"""How a cell starts that a spreadsheet would evaluate."""


def as_csv(setup: Setup) -> bytes:
    """With a byte order mark, without which Excel garbles Chinese names."""
    text, names = io.StringIO(), _class_names(setup.data)
    writer = csv.writer(text)
    writer.writerow([*("'" + name if _FORMULA.match(name) else name for name in setup.data.features), "class"])
    for sample, kind in zip(setup.data.samples.tolist(), setup.classes, strict=True):
        writer.writerow([*map(as_typed, sample), names[kind]])
    return text.getvalue().encode("utf-8-sig")


def _class_names(data: AnyDataset) -> tuple[str, ...]:
    """Numbers in place of names that --classes or a spreadsheet would misread."""
    is_awkward = any(_FORMULA.match(name) or re.search(r"[,，]|^rest$|^\?$", name) for name in data.classes)
    return tuple(str(k + 1) for k in range(len(data.classes))) if is_awkward else data.classes


def reading_options(setup: Setup, path: Path) -> dict[str, Any]:
    """Write the data, and find the fewest options with which it is read back as it is."""
    path.write_bytes(as_csv(setup))
    size, ordered = setup.data.dimension, {"classes": _class_names(setup.data)}
    everything = {"header": True, "transpose": False, "label": str(size + 1), "features": (f"1-{size}",), **ordered}
    for options in {}, ordered:
        try:
            with warnings.catch_warnings(action="ignore"):
                found = sources.load(path, **options).dataset
        except InputError:
            continue
        if np.array_equal(found.samples, setup.data.samples) and np.array_equal(found.labels, setup.data.labels):
            return options
    return everything


@dataclass(frozen=True)
class Order:
    """A file to make."""

    setup: Setup
    kind: str
    look: dict[str, Any]
    """The options for its words and colours that are not the defaults."""

    @property
    def name(self) -> str:
        return DATA_FILE if self.kind == "csv" else f"{self.setup.method}.{self.kind}"

    @property
    def options(self) -> dict[str, Any]:
        step = {"step": str(self.setup.step)} if self.kind in FIGURES and self.setup.step is not None else {}
        return {**self.setup.options, **self.look, **step}

    def command(self, fields: Fields, folder: Path) -> str:
        """For the data, the command that opens it here again."""
        setup, is_data = self.setup, self.kind == "csv"
        source, options = setup.source, self.options
        if is_data or not source:
            source, options = (DATA_FILE,), reading_options(setup, folder / DATA_FILE) | options
        words = [word for name, value in options.items() for word in fields[name].words(value)]
        if is_data:
            return shlex.join(["linclass", "explore", *source, "--method", setup.method, *words])
        return shlex.join(["linclass", "render", setup.method, *source, *words, "-o", self.name])


def make(order: Order, path: Path) -> None:
    """In the background."""
    observer = Observer(progress=lambda done, total: report(done / total))
    api.render(order.setup.method, path, order.setup.data, observer=observer, **order.options)


def read(content: bytes, options: dict[str, Any], folder: Path) -> tuple[AnyDataset, str]:
    """A dropped file's data, and a note on what was read. The reader goes by content, so the name is our own."""
    (folder / "file").write_bytes(content)
    with chdir(folder), warnings.catch_warnings(action="ignore"):
        loaded = sources.load("file", **options)
    return loaded.dataset, loaded.note
