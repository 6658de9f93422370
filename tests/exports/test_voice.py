import hashlib
import json
import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from types import SimpleNamespace

import av
import numpy as np
import pytest

import linclass
from exports.listening import loud_times
from filming import linclass as run_linclass
from linclass.exports.narration.pronunciation import spoken
from linclass_core import InputError
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text

voices = pytest.importorskip("linclass.exports.narration.voices")

REAL = "en_US-ljspeech-medium"
MODEL = "en/en_GB/test/low/en_GB-test-low.onnx"
SETTINGS = {
    "audio": {"sample_rate": 22_050},
    "espeak": {"voice": "en-us"},
    "num_symbols": 1,
    "num_speakers": 1,
    "phoneme_id_map": {},
}


def test_a_real_voice_speaks_each_caption_and_the_picture_waits(tmp_path):
    try:
        voice = voices.load_voice(REAL, "en")
    except InputError as error:
        if "download" not in str(error):
            raise
        pytest.skip(str(error))
    script = Script()
    [phonemes] = voice.phonemize(spoken(Text.of("Is ") + script.notation.a().text + Text.of(" a line?"), script))
    assert "".join(phonemes).count("eɪ") == 1

    path = tmp_path / "film.webm"
    options = {"quality": "draft", "fps": 2, "subtitles": "srt"}
    result = linclass.render("vectors", path, "line", voice=REAL, **options)
    with av.open(str(path)) as film, av.open(str(path.with_suffix(".srt"))) as captions:
        assert film.streams.audio[0].codec_context.codec.canonical_name == "opus"
        assert film.duration / av.time_base == pytest.approx(result.seconds, abs=0.05)
        starts = [float(packet.pts * packet.time_base) for packet in captions.demux() if packet.size]
    loud = loud_times(str(path))
    for start, end in zip(starts, [*starts[1:], result.seconds], strict=True):
        said = loud[(start <= loud) & (loud < end)]
        assert start + 0.15 < said[0] < start + 1
        assert np.ptp(said) > 0.5 and said[-1] < end - 0.25


def test_without_the_extra_one_line_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    for module in ("speaker", "voices"):
        monkeypatch.delitem(sys.modules, f"linclass.exports.narration.{module}", raising=False)
    with pytest.raises(InputError, match=r'^.*pip install "\.\[voice\]"$'):
        linclass.render("vectors", tmp_path / "film.mp4", voice=REAL, workers=1)
    assert not list(tmp_path.iterdir())


def test_onnxruntime_never_loads_with_its_telemetry_on(tmp_path):
    """The import is refused here, so that nothing is reported even if this test fails."""
    (tmp_path / "onnxruntime.py").write_text("import os\nraise SystemExit(os.environ.get('ORT_DISABLE_TELEMETRY'))")
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    done = run_linclass("render", "vectors", "--voice", REAL, "--workers", 1, cwd=tmp_path, env=environment)
    assert done.stderr.splitlines()[-1] == "1"


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A stand-in for the model hub, with one voice whose model is not a model: its files, and what it is asked for."""
    files = {MODEL: b"not a model", f"{MODEL}.json": json.dumps(SETTINGS).encode(), "en/MODEL_CARD": b""}
    listed = {path: {"md5_digest": hashlib.md5(data).hexdigest()} for path, data in files.items()}
    files["voices.json"] = json.dumps({"en_GB-test-low": {"files": listed}}).encode()
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path.removeprefix("/rhasspy/piper-voices/resolve/main/"))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(files[asked[-1]])

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(voices, "cache_folder", lambda: tmp_path / "cache")
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield SimpleNamespace(files=files, asked=asked)
        server.shutdown()


@pytest.fixture
def any_model_loads(monkeypatch):
    monkeypatch.setattr(voices.onnxruntime, "InferenceSession", lambda *_, **__: None)


def test_a_voice_is_downloaded_once_and_its_place_is_told(hub, any_model_loads, tmp_path):
    notes = []
    for _ in range(2):
        assert voices.load_voice("en_GB-test-low", "en", notes.append).config.sample_rate == 22_050
    assert hub.asked == ["voices.json", MODEL, f"{MODEL}.json"]
    assert notes == [f"Saved the voice in {tmp_path / 'cache' / 'en_GB-test-low'}"]


@pytest.mark.parametrize(
    ("path", "message"),
    [(MODEL, "published checksum"), (f"{MODEL}.json", "published checksum"), ("voices.json", "list of voices")],
)
def test_a_download_that_differs_from_what_was_published_is_not_kept(hub, any_model_loads, tmp_path, path, message):
    hub.files[path] = hub.files[path][:-1]
    with pytest.raises(InputError, match=message):
        voices.load_voice("en_GB-test-low", "en")
    assert not list(tmp_path.glob("cache/*"))


def test_a_file_that_is_not_a_model_is_an_error(tmp_path):
    (tmp_path / "mine.onnx").write_text("not a model")
    (tmp_path / "mine.onnx.json").write_text(json.dumps(SETTINGS))
    with pytest.raises(InputError, match="get both files again"):
        voices.load_voice(str(tmp_path / "mine.onnx"), "en")


@pytest.mark.parametrize(
    ("voice", "lang", "message"),
    [
        ("en_GB-nobody-low", "en", "no voice en_GB-nobody-low"),
        ("en_GB-test-low", "zh", "speaks en, but --lang is zh"),
        ("female", "en", "an .onnx file or a name such as"),
        ("", "en", "an .onnx file or a name such as"),
        ("missing.onnx", "en", "not a file"),
    ],
)
def test_a_voice_that_cannot_be_used_is_an_error_and_is_not_kept(hub, tmp_path, voice, lang, message):
    with pytest.raises(InputError, match=message):
        voices.load_voice(voice, lang)
    assert not list(tmp_path.glob("cache/*"))


def test_a_local_voice_needs_its_settings_and_the_right_language(tmp_path, any_model_loads):
    (model := tmp_path / "mine.onnx").touch()
    with pytest.raises(InputError, match=r"needs mine\.onnx\.json beside"):
        voices.load_voice(str(model), "en")
    (tmp_path / "mine.onnx.json").write_text(json.dumps(SETTINGS))
    assert voices.load_voice(str(model), "en")
    with pytest.raises(InputError, match="speaks en-us, but --lang is zh"):
        voices.load_voice(str(model), "zh")
