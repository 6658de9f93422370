"""Values with commas between them, as people type them: in brackets, or with Chinese commas and minus signs."""

import re
import unicodedata


def typed_names(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in re.split("[,，]", text))


def typed_numbers(text: str, kind: type) -> tuple[float, ...]:
    """A ValueError if they are not all of this kind."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").strip("()[] ")
    return tuple(map(kind, re.split(r"\s*,\s*|\s+", text)))
