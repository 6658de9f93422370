import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from awkward import AWKWARD
from linclass.rendering.job import RenderJob
from linclass.rendering.look import Look
from linclass_scenes.stories.topics import EMBLEMS, PARTS, TOPICS
from linclass_scenes.timeline.pacing import Passage, pace
from linclass_scenes.timeline.timing import reading_time
from linclass_scenes.words.script import Script

seeded = settings(derandomize=True, deadline=None, max_examples=150)


def film(topic, data=None, options=None, **look):
    return RenderJob(topic, data and AWKWARD[data](), Look(**look), ".mp4", options or {}).film()


@seeded
@given(st.integers(0, 10**6), st.lists(st.integers(0, 50), max_size=5), st.lists(st.integers(0, 10**6), max_size=2))
def test_passages_cover_every_step_once(last, slow, pauses):
    passages = list(pace(last, slow, pauses))
    assert [p.start for p in passages] + [last] == [0] + [p.end for p in passages]
    assert {p.end for p in passages if p.is_slow} == {k for k in slow if 0 < k <= last}
    assert all(p.count == 1 for p in passages if p.is_slow)


@seeded
@given(st.integers(0, 5000), st.integers(1, 10**6), st.integers(1, 60))
def test_keyframes_rise_from_start_to_end(start, count, most):
    keys = Passage(start, start + count).keyframes(most)
    assert (keys[0], keys[-1], len(keys)) == (start, start + count, min(count, most) + 1)
    assert (np.diff(keys) > 0).all()


@pytest.mark.parametrize(
    ("topic", "data"),
    [(topic, data) for topic in TOPICS for data in (None, "two samples", "overlap") if topic != "classes" or not data],
)
def test_a_topic_runs_half_a_minute_to_two_and_a_half_and_captions_can_be_read(topic, data):
    made = film(topic, data)
    assert 30 <= made.seconds <= 150
    assert all(cue.beat.duration >= 0.95 * reading_time(cue.beat.caption, Script()) for cue in made.cues)


@pytest.mark.parametrize("duration", [1, 5, 20, 45.5, 600])
def test_duration_sets_the_length_and_keeps_the_ending(duration):
    made = film("perceptron", duration=duration)
    assert made.seconds == pytest.approx(duration, abs=1 / 30)
    assert made.cues[-1].beat.step == 33


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("data", [None, "people"])
def test_the_lecture_runs_about_a_quarter_of_an_hour_in_chapters(lang, data):
    made = film("lecture", data, lang=lang)
    assert 720 <= made.seconds <= 1080
    assert [title for *_, title in made.chapters][1:-1] == [
        Script(lang)(f"lecture_titles.{part}").plain for part in PARTS
    ]


def test_a_part_that_needs_other_data_says_so():
    def captions(data, part):
        return " ".join(cue.beat.caption.plain for cue in film("lecture", data, {"parts": [part]}).cues)

    assert "built-in set “overlap”" in captions("people", "overlap")
    assert "built-in set “outliers”" in captions("xor", "ho-kashyap")
    assert "built-in set “textbook”" in captions("overlap", "perceptron")
    assert "Standardized, it needs only" in captions("people", "perceptron")
    assert "built-in" not in captions("people", "ho-kashyap")


def test_the_lecture_explains_nothing_twice():
    def names(parts):
        return [cue.beat.name.split("/")[-1] for cue in film("lecture", None, {"parts": parts}).cues]

    assert [names(list(PARTS)).count(name) for name in ("normalize", "posts", "overlap")] == [0, 1, 1]
    assert [names(["perceptron", "ho-kashyap"]).count(name) for name in ("normalize", "posts")] == [1, 1]


def test_a_beats_name_is_the_same_in_every_language_and_book():
    def names(topic, **look):
        return [beat.name for beat in RenderJob(topic, None, Look(**look), ".mp4").beats()]

    assert names("perceptron")[:7] == ["question", "augment", "normalize", "vectors", "start", "test-1", "update-1"]
    assert all(names(topic) == names(topic, lang="zh", book="li-hang") for topic in TOPICS)


def test_each_title_card_and_the_contents_show_a_picture_from_that_part():
    beats = {beat.name: beat for beat in RenderJob("lecture", None, Look(), ".mp4").beats()}
    for number, part in enumerate(PARTS, 1):
        last = [name for name in beats if name.startswith(f"{part}/")][-1]
        plots = beats[f"{part}/{EMBLEMS[part]}" if part in EMBLEMS else last].shot.plots.values()
        for small in (
            beats[f"{part}/title"].shot.plots[f"emblem {number}"],
            beats["contents"].shot.plots[f"part {number}"],
        ):
            (source,) = [plot for plot in plots if plot.window == small.window]
            assert small.marks and small.marks.keys() < source.marks.keys()
            assert small.box.width / small.box.height == pytest.approx(source.box.width / source.box.height)


def test_the_contents_put_three_parts_in_one_row():
    job = RenderJob("lecture", None, Look(), ".mp4", {"parts": ["region", "svm", "lift"]})
    plots = job.beats()[0].shot.plots
    assert [plots[f"part {number}"].box.centre[1] for number in (1, 2, 3)] == pytest.approx([547] * 3)
