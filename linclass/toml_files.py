"""The TOML files that people write by hand: plans and themes."""

import codecs
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from linclass_core import InputError

MAX_BYTES = 2_000_000


def read_toml(path: Path, kind: str) -> dict[str, Any]:
    """`kind` says what the file is, for errors."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read the {kind} {path}: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES // 10**6} MB, which is too large for a {kind}.")
    # Notepad and PowerShell start a file with a byte order mark.
    encoding = "utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        text = content.decode(encoding)
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise InputError(f"The {kind} {path} is not UTF-8 text; save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"The {kind} {path} is not valid TOML: {error}.{_advice(text, str(error))}") from None
    except (RecursionError, ValueError):
        raise InputError(f"The {kind} {path} holds a value that is too long or too deeply nested.") from None


def _advice(text: str, error: str) -> str:
    """The line at fault, and the cure for the slips that are easiest to make."""
    found = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(found[1]) - 1].strip() if found else text.strip().rpartition("\n")[2]
    if re.search(r'=\s*\[?\s*".*\\', line):
        cure = " Text with a backslash goes in single quotes, as in '$\\rho$' or 'C:\\data.csv'."
    elif re.search(r"=\s*[“”‘’]|^[^=]*＝", line):
        cure = ' Use the plain signs " and =.'
    elif re.search(r"=\s*(True|False|TRUE|FALSE|yes|no)$", line):
        cure = " Write true or false."
    elif re.search(r"""=\s*[^\s"'\[{]""", line) and "overwrite" not in error:
        cure = " Text goes in quotes."
    else:
        cure = ""
    return f" The line is {line[:80]!r}.{cure}"


def nearest(name: str, names: Iterable[str]) -> str:
    """A sentence that suggests the name that was probably meant, or nothing."""
    from difflib import get_close_matches

    return "".join(f" Did you mean {near!r}?" for near in get_close_matches(name[:100].lower(), list(names), 1))


def check_keys(table: Mapping[str, Any], known: Iterable[str]) -> None:
    names = list(known)
    for key in table:
        if key not in names:
            raise InputError(f"There is no key {key!r:.60}." + (nearest(key, names) or f" Use {', '.join(names)}."))
