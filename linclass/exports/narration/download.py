"""A voice from the Piper project's collection, checked against the checksums that it publishes."""

import hashlib
import json
import os
import shutil
import tempfile
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from urllib.request import urlopen

from linclass_core import InputError

HUB = "https://huggingface.co"
PATIENCE = 60
"""Seconds to wait for a server that has gone quiet."""


def download_voice(voice: str, folder: Path, example: str) -> None:
    """The folder appears only once it holds the model and its settings, both as they were published."""
    collection = os.environ.get("HF_ENDPOINT", HUB).rstrip("/") + "/rhasspy/piper-voices/resolve/main"
    try:
        checksums = _published_checksums(collection, voice)
        if not checksums:
            raise InputError(f"There is no voice {voice} to download; try {example}.")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
            arriving = Path(scratch, voice)
            arriving.mkdir()
            for path, checksum in checksums.items():
                _fetch(f"{collection}/{path}", arriving / path.name, checksum)
            arriving.rename(folder)
    except InputError:
        raise
    except (OSError, HTTPException, ValueError) as error:
        if not folder.exists():  # If it does, another run got there first.
            why = getattr(error, "reason", error)
            raise InputError(f"Cannot download the voice {voice} ({why}). Try again, or give an .onnx file.") from None


def _published_checksums(collection: str, voice: str) -> dict[PurePosixPath, str]:
    """The MD5 of the voice's model and of its settings, by their paths in the collection."""
    with urlopen(f"{collection}/voices.json", timeout=PATIENCE) as reply:
        listing = reply.read()
    try:
        files = json.loads(listing).get(voice, {"files": {}})["files"]
        checksums = {PurePosixPath(path): about["md5_digest"] for path, about in files.items()}
    except (ValueError, LookupError, AttributeError, TypeError):
        raise ValueError("the list of voices arrived damaged") from None
    return {path: md5 for path, md5 in checksums.items() if path.name in (f"{voice}.onnx", f"{voice}.onnx.json")}


def _fetch(address: str, path: Path, checksum: str) -> None:
    with urlopen(address, timeout=PATIENCE) as reply, path.open("w+b") as file:
        shutil.copyfileobj(reply, file)
        file.seek(0)
        digest = hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False))
    if digest.hexdigest() != checksum:
        raise ValueError(f"{path.name} does not match its published checksum")
