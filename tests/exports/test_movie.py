from dataclasses import replace

import av
import numpy as np
import pytest

import linclass
from exports.listening import loud_times
from linclass.exports.formats import write_movie
from linclass.exports.subtitles import WORD_JOINER, subtitles
from linclass_scenes.timeline.film import Film
from linclass_scenes.words.text import Text

AWKWARD = r"<b>&amp; 1 --> 2 {\an8} \N 甲"


def check_video(path, chapters, frames, fps):
    with av.open(str(path)) as container:
        marks = [(float(mark["start"] * mark["time_base"]), mark["metadata"]["title"]) for mark in container.chapters()]
        decoded = [
            (frame.time, frame.format.name, frame.colorspace, frame.color_range) for frame in container.decode(video=0)
        ]
        tags = container.streams.video[0].codec_context
        assert (tags.color_primaries, tags.color_trc, container.streams.video[0].guessed_rate) == (1, 1, fps)
    assert len(marks) > 1
    assert marks == [(pytest.approx(start, abs=1e-3), title) for start, title in chapters]
    assert [frame[0] for frame in decoded] == pytest.approx(np.arange(frames) / fps, abs=1e-3)
    assert {frame[1:] for frame in decoded} == {("yuv420p", 1, 1)}


def test_an_mp4_keeps_its_chapters_pace_and_colours_and_has_its_index_first(beeping, tmp_path):
    film, path = beeping.film, tmp_path / "film.mp4"
    write_movie(beeping, path)
    check_video(path, [(start, title) for start, _, title in film.chapters], film.frames, film.fps)
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")

    loud = loud_times(str(path))
    onsets = loud[np.diff(loud, prepend=-1) > 0.2]
    assert onsets == pytest.approx([film.span(cue)[0] for cue in film.cues], abs=0.02)


def test_a_webm_lecture_has_chapters_and_subtitles_beside_it(tmp_path):
    options = {"parts": ["vectors"], "quality": "draft", "fps": 2, "lang": "zh", "subtitles": "vtt"}
    result = linclass.lecture(tmp_path / "课.webm", **options)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["课.vtt", "课.webm"]
    check_video(result.path, result.chapters, round(2 * result.seconds), 2)
    *_, (_, end, caption) = read_subtitles(tmp_path / "课.vtt")
    assert (end, caption) == (result.seconds, result.outcome)


def read_subtitles(path):
    """As FFmpeg understands them."""
    with av.open(str(path)) as container:
        return [
            (float(p.pts * p.time_base), float((p.pts + p.duration) * p.time_base), p.decode()[0].dialogue.decode())
            for p in container.demux()
            if p.size
        ]


@pytest.mark.parametrize("suffix", [".srt", ".vtt"])
def test_subtitles_follow_the_cues_past_an_hour(footage, tmp_path, suffix):
    beats = [cue.beat for cue in footage.film.cues]
    film = Film.of([replace(beats[0], hold=3601.0), *beats], 30)
    (path := tmp_path / f"film{suffix}").write_text(subtitles(film, suffix), encoding="utf-8")
    cues = read_subtitles(path)
    assert np.array([cue[:2] for cue in cues]) == pytest.approx(np.array(list(map(film.span, film.cues))), abs=1e-3)
    assert [cue[2] for cue in cues] == [cue.beat.caption.plain for cue in film.cues]


def test_markup_in_a_caption_stays_text(footage, tmp_path):
    film = Film.of([replace(footage.film.cues[0].beat, caption=Text.of(AWKWARD))], 30)
    assert subtitles(film, ".vtt").splitlines()[4] == r"&lt;b&gt;&amp;amp; 1 --&gt; 2 {\an8} \N 甲"
    (path := tmp_path / "film.srt").write_text(subtitles(film, ".srt"), encoding="utf-8")
    [(_, _, caption)] = read_subtitles(path)
    assert caption.replace(WORD_JOINER, "") == r"<b>&amp; 1 --> 2 ｛\an8｝ \N 甲"
    assert subtitles(film, ".srt").count("-->") == 1
