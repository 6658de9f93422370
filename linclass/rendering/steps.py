"""Steps as people list them: 3, 1-5,12 or all."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral

from linclass_core.options import MAX_STEPS, require

WORDS = {"all": (range(MAX_STEPS + 1),), "none": ()}


@dataclass(frozen=True)
class Steps:
    spans: tuple[range, ...]
    is_open: bool = False
    """Whether it goes on to the end of the run, wherever that is."""

    @classmethod
    def of(cls, name: str, value: object) -> "Steps":
        """From the value of the option `name`: text, a number, or a sequence of those."""
        if isinstance(value, str) and (word := value.strip().lower()) in WORDS:
            return cls(WORDS[word], is_open=word == "all")
        items = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        return cls(tuple(span for item in items for span in _spans(name, item)))

    def __contains__(self, step: object) -> bool:
        return any(step in span for span in self.spans)

    @property
    def last(self) -> int:
        """The highest step that it names."""
        return 0 if self.is_open else max((span[-1] for span in self.spans), default=0)

    @property
    def is_several(self) -> bool:
        return self.is_open or any(span[0] != self.last for span in self.spans)

    def up_to(self, last: int) -> list[int]:
        return sorted({step for span in set(self.spans) for step in range(span.start, min(span.stop, last + 1))})


def _spans(name: str, item: object) -> Iterable[range]:
    rule = f"takes steps from 0 to {MAX_STEPS:,}, such as 3 or 1-5,12 or all, not {item!r:.60}"
    require(isinstance(item, str | Integral), name, rule)
    text = re.sub(r"\s*[-–—−~]\s*", "-", unicodedata.normalize("NFKC", str(item)).strip(" ,"))
    for piece in re.split(r"[,、\s]+", text):
        found = re.fullmatch(r"(\d{1,7})(?:-(\d{1,7}))?", piece)
        require(found, name, rule)
        assert found
        first, last = int(found[1]), int(found[2] or found[1])
        require(first <= last <= MAX_STEPS, name, rule)
        yield range(first, last + 1)
