"""Files appear whole or not at all."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from linclass_core import InputError


@contextmanager
def staged(*targets: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """A scratch folder in which to write each target under its own name. On success they replace the targets.

    The folder is beside the targets, which share a folder, so that the last move cannot fail halfway.
    """
    for target in targets:
        if target.exists() and not target.is_file():
            raise InputError(f"{target} is not a file that can be replaced; give -o a file name.")
        if target.exists() and any(source.exists() and target.samefile(source) for source in inputs):
            raise InputError(f"The output {target} would overwrite the input; give -o another name.")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"{target} is read-only; give -o another name.")
    try:
        with tempfile.TemporaryDirectory(prefix=".linclass-", dir=targets[0].parent) as scratch:
            yield Path(scratch)
            for target in targets:
                Path(scratch, target.name).replace(target)
    except OSError as error:
        reason = error.strerror or error
        raise InputError(f"Cannot write {targets[0]}: {reason}. Give -o a path in a writable folder.") from None
