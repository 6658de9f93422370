"""Files appear whole and together, or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from linclass_core import InputError


@contextmanager
def staged(output: Path, *side_files: Path, inputs: Sequence[Path] = ()) -> Iterator[list[Path]]:
    """A draft to write for the output and for each side file. On success the drafts take their places.

    Each draft is alone in a scratch folder beside its file, wherever a link puts that, so a rename finishes it.
    """
    import tempfile

    targets = [output, *side_files]
    check_targets(output, *side_files, inputs=inputs)
    with ExitStack() as folders:
        drafts = []
        for target in targets:
            with _writing(target):
                # A folder that cannot be removed must not turn a finished file into an error.
                folder = tempfile.TemporaryDirectory(
                    prefix=".linclass-", dir=target.resolve().parent, ignore_cleanup_errors=True
                )
            drafts.append(Path(folders.enter_context(folder), f"draft{target.suffix.lower()}"))
        with _writing(output):
            yield drafts
        check_targets(output, *side_files, inputs=inputs)  # Minutes may have passed.
        _put_in_place(drafts, targets)


def write_new(output: Path, text: str) -> None:
    """A file of this name is never replaced, even one that has only just appeared."""
    with _writing(output):
        output.touch(exist_ok=False)
    try:
        with staged(output) as [draft]:
            draft.write_text(text, encoding="utf-8")
    except BaseException:
        output.unlink()
        raise


def check_targets(output: Path, *side_files: Path, inputs: Sequence[Path] = ()) -> None:
    """Refuse to replace what should stay. The user did not name the side files, so they go only with the output."""
    targets = [output, *side_files]
    existing = [target for target in targets if _exists(target)]
    for target in existing:
        if not target.is_file():
            raise InputError(f"{target} is not a file that can be replaced; give -o another name.")
        if any(source.exists() and target.samefile(source) for source in inputs):
            raise InputError(f"The output {target} would overwrite the input; give -o another name.")
        if not os.access(target, os.W_OK):
            raise InputError(f"{target} is read-only; give -o another name.")
        if output not in existing:
            raise InputError(f"Writing {output} would also replace {target}; move that file, or give -o another name.")
    if len({target.resolve() for target in targets}) < len(targets):
        raise InputError(f"{' and '.join(map(str, targets))} are links to one file; give -o another name.")


def _exists(target: Path) -> bool:
    """Unlike `Path.exists`, this does not take a loop of links for a free name."""
    with _writing(target):
        try:
            target.stat()
        except FileNotFoundError:
            return False
    return True


def _put_in_place(drafts: list[Path], targets: list[Path]) -> None:
    """The output goes last. If it cannot, as when a viewer has locked it, the side files go back to what they were."""
    with ExitStack() as undo:
        for draft, target in zip(drafts[1:], targets[1:], strict=True):
            with _writing(target):
                place = target.resolve()
                earlier = shutil.copy2(place, draft.with_name("earlier")) if place.exists() else None
                _replace(draft, place)
            if earlier:
                undo.callback(os.replace, earlier, place)
            else:
                undo.callback(place.unlink)
        with _writing(targets[0]):
            _replace(drafts[0], targets[0].resolve())
        undo.pop_all()


def _replace(draft: Path, place: Path) -> None:
    if place.exists():
        shutil.copymode(place, draft)
    draft.replace(place)


@contextmanager
def _writing(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.ENOMEM:
            raise MemoryError from error
        raise InputError(f"Cannot write {target}: {error.strerror or error}. Give -o another place.") from None
