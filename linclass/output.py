"""Files appear whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from linclass_core import InputError


@contextmanager
def staged(*targets: Path, inputs: Sequence[Path] = ()) -> Iterator[Path]:
    """A scratch folder in which to write each target under its own name. On success they replace the targets.

    The folder is beside the targets, which share a folder, so that the last move cannot fail halfway.
    """
    try:
        for target in filter(Path.exists, targets):
            _check_replaceable(target, inputs)
        with tempfile.TemporaryDirectory(prefix=".linclass-", dir=targets[0].resolve().parent) as scratch:
            yield Path(scratch)
            for target in targets:
                finished = Path(scratch, target.name)
                if target.exists():
                    shutil.copymode(target, finished)
                finished.replace(target.resolve())
    except OSError as error:
        raise InputError(f"Cannot write {targets[0]}: {error.strerror or error}. Give -o another place.") from None


def _check_replaceable(target: Path, inputs: Sequence[Path]) -> None:
    if not target.is_file():
        raise InputError(f"{target} is not a file that can be replaced; give -o a file name.")
    if any(source.exists() and target.samefile(source) for source in inputs):
        raise InputError(f"The output {target} would overwrite the input; give -o another name.")
    if not os.access(target, os.W_OK):
        raise InputError(f"{target} is read-only; give -o another name.")
