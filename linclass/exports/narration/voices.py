"""Piper voices: a local file, or a name that is downloaded once."""

import json
import os
import re
import shutil
import tempfile
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import onnxruntime  # type: ignore[import-untyped, import-not-found, unused-ignore]
from piper import PiperConfig, PiperVoice
from platformdirs import user_cache_path

from linclass_core import InputError
from linclass_core.options import require
from linclass_scenes.words.script import phrases

HUB = "https://huggingface.co"
PATIENCE = 60
"""Seconds to wait for a server that has gone quiet."""
_NAME = re.compile(r"([a-z]{2,3})_([A-Z]{2})-(\w+)-(\w+)")


def load_voice(voice: str, lang: str) -> PiperVoice:
    if voice.lower().endswith(".onnx"):
        return _from_file(Path(voice).expanduser(), lang)
    name = _NAME.fullmatch(voice)
    if not name:
        raise InputError(f"--voice takes an .onnx file or a name such as {_example(lang)}, not {voice!r}.")
    family, region, speaker, quality = name.groups()
    _check_language(voice, family, lang)
    folder = cache_folder() / voice
    if not folder.exists():
        hub = os.environ.get("HF_ENDPOINT", HUB).rstrip("/")
        place = f"rhasspy/piper-voices/resolve/main/{family}/{family}_{region}/{speaker}/{quality}"
        _download(f"{hub}/{place}", folder, lang)
    return _from_file(folder / f"{voice}.onnx", lang)


def cache_folder() -> Path:
    return user_cache_path("linclass", appauthor=False) / "voices"


def _example(lang: str) -> str:
    return str(phrases(lang)["speech"]["voice"])


def _check_language(voice: str, code: str, lang: str) -> None:
    fits = re.split("[-_]", code)[0] in phrases(lang)["speech"]["voice_languages"]
    require(fits, "voice", f"{voice} speaks {code}, but --lang is {lang}; change --lang, or try {_example(lang)}")


def _from_file(model: Path, lang: str) -> PiperVoice:
    settings = model.with_name(f"{model.name}.json")
    require(model.is_file(), "voice", f"names {model}, which is not a file")
    require(settings.is_file(), "voice", f"needs {settings.name} beside {model}")
    # Several captions side by side, on a thread each, take less work than one caption on several threads.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # Planning memory ahead only wastes it when every sentence has its own length.
    try:
        config = json.loads(settings.read_bytes())
        code = config.get("language", {}).get("code") or config["espeak"]["voice"]
        session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        voice = PiperVoice(session, PiperConfig.from_dict(config), download_dir=cache_folder())
    except Exception:  # onnxruntime's errors share no narrower class.
        raise InputError(f"Cannot read {model} and its .json as a Piper voice; get both files again.") from None
    _check_language(model.name, code, lang)
    return voice


def _download(address: str, folder: Path, lang: str) -> None:
    """The folder appears only once it holds a voice that works."""
    voice = folder.name
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
            arriving = Path(scratch, voice)
            arriving.mkdir()
            for name in (f"{voice}.onnx.json", f"{voice}.onnx"):
                with urlopen(f"{address}/{name}", timeout=PATIENCE) as reply, (arriving / name).open("wb") as file:
                    shutil.copyfileobj(reply, file)
            _from_file(arriving / f"{voice}.onnx", lang)
            arriving.rename(folder)
    except (OSError, HTTPException, ValueError, InputError) as error:
        if folder.exists():  # Another run got there first.
            return
        if isinstance(error, HTTPError) and error.code == 404:
            raise InputError(f"There is no voice {voice} to download; try {_example(lang)}.") from None
        why = "it arrived damaged" if isinstance(error, InputError) else getattr(error, "reason", error)
        raise InputError(f"Cannot download the voice {voice} ({why}). Try again, or give an .onnx file.") from None
