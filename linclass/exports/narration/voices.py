"""Piper voices: a local file, or a name that is downloaded once."""

import json
import re
from collections.abc import Callable
from pathlib import Path

import onnxruntime  # type: ignore[import-untyped, import-not-found, unused-ignore]
from piper import PiperConfig, PiperVoice
from platformdirs import user_cache_path

from linclass.exports.narration.download import download_voice
from linclass.memory import tells_of_no_memory
from linclass_core import InputError
from linclass_core.options import require
from linclass_scenes.words.script import phrases

_NAME = re.compile(r"(?P<language>[a-z]{2,3})_[A-Z]{2}-\w+-\w+")


def load_voice(voice: str, lang: str, note: Callable[[str], object] = lambda _: None) -> PiperVoice:
    if voice.lower().endswith(".onnx"):
        return _from_file(Path(voice).expanduser(), lang)
    name = _NAME.fullmatch(voice)
    if not name:
        raise InputError(f"--voice takes an .onnx file or a name such as {_example(lang)}, not {voice!r}.")
    _check_language(voice, name["language"], lang)
    folder = cache_folder() / voice
    if not folder.exists():
        download_voice(voice, folder, _example(lang))
        note(f"Saved the voice in {folder}")
    return _from_file(folder / f"{voice}.onnx", lang)


def cache_folder() -> Path:
    return user_cache_path("linclass", appauthor=False) / "voices"


def _example(lang: str) -> str:
    return str(phrases(lang, "speech")["voice"])


def _check_language(voice: str, code: str, lang: str) -> None:
    fits = re.split("[-_]", code)[0] in phrases(lang, "speech")["voice_languages"]
    require(fits, "voice", f"{voice} speaks {code}, but --lang is {lang}; change --lang, or try {_example(lang)}")


def _from_file(model: Path, lang: str) -> PiperVoice:
    settings = model.with_name(f"{model.name}.json")
    require(model.is_file(), "voice", f"names {model}, which is not a file")
    require(settings.is_file(), "voice", f"needs {settings.name} beside {model}")
    onnxruntime.disable_telemetry_events()  # For Windows, and for a program that had loaded it already.
    # Several captions side by side, on a thread each, take less work than one caption on several threads.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # Planning memory ahead only wastes it when every sentence has its own length.
    try:
        config = json.loads(settings.read_bytes())
        code = config.get("language", {}).get("code") or config["espeak"]["voice"]
        session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        voice = PiperVoice(session, PiperConfig.from_dict(config), download_dir=cache_folder())
    except Exception as error:  # onnxruntime's errors share no narrower class.
        if isinstance(error, MemoryError) or tells_of_no_memory(str(error)):
            raise MemoryError from error
        raise InputError(f"Cannot read {model} and its .json as a Piper voice; get both files again.") from None
    _check_language(model.name, code, lang)
    return voice
