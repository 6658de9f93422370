"""A plan is stored data. The files in frozen/ must open in every later release, so they are never written anew."""

import tomllib
from pathlib import Path

import pytest

from linclass.plans.preparing import plan_job
from linclass.rendering.job import RenderJob
from linclass.rendering.look import Look
from linclass.results import Observer
from linclass.subjects import subject_of
from linclass_scenes.stories.topics import TOPICS

FROZEN = Path(__file__).with_name("frozen")
STORIES = tomllib.loads((FROZEN / "beat-names.toml").read_text(encoding="utf-8"))["story"]


def job_of(name):
    return plan_job(FROZEN / name, ".mp4", {}, Observer())[0]


@pytest.mark.parametrize("story", STORIES, ids=lambda story: f"{story['topic']}-{story['data']}")
def test_every_beat_keeps_its_name_and_no_two_share_one(story):
    options = dict(story)
    topic, pinned = options.pop("topic"), options.pop("beats").split()
    subject = subject_of(topic, options.pop("data"), None, options, "bian", Observer())
    look = Look(quiz=TOPICS[topic].has_quiz and "scheme" not in story)
    job = RenderJob(topic, subject.shown, look, ".mp4", subject.own)
    names = [beat.name for beat in job.story()]
    assert [name for name in names if name in pinned] == pinned
    assert len(set(names)) == len(names) and not any("/" in name or "+" in name for name in names)


def test_a_plan_as_it_was_written_finds_all_its_beats():
    plan, job = tomllib.loads((FROZEN / "format-1-written.toml").read_text("utf-8")), job_of("format-1-written.toml")
    parts = zip(("region", "perceptron", "overlap"), plan["part"], strict=True)
    written = {*plan["beats"], *(f"{name}/{beat}" for name, part in parts for beat in part["beats"])}
    assert len(written) > 40 and written <= {beat.name for beat in job.beats()}


def test_a_plan_with_every_key_means_what_it_did():
    job, unused = job_of("format-1-edited.toml"), []
    beats = {beat.name: beat for beat in job.timed_beats(unused.append)}
    first, second, third = (chapter.subject for chapter in job.lesson.chapters)
    assert not unused
    assert (job.look.book, job.look.colours.first, job.look.colours.background) == ("tou", "#003d7c", "#ffffff")
    assert (job.look.byline.author, job.look.byline.logo.width) == ("School of Engineering", 960)
    assert (first.path[0].tolist(), first.settings.rate, first.dataset.classes) == ([3, 1, 2], 0.5, ("b", "a"))
    assert (second.separable, len(third.dataset)) == (False, 3)
    assert beats["contents"].caption.plain == "Welcome."
    assert beats["perceptron/question"].caption.plain == "Can wᵀxᵢ > 0 be learnt for $5?"
    assert beats["perceptron/question"].chapter.plain == "Learning w"
    assert beats["perceptron/start+2"].caption.plain == "Really anywhere." and beats["perceptron/start+2"].hold > 12.5
    assert {"perceptron/update-1", "perceptron/update-4", "overlap/other-data", "perceptron-2/ask-sample-1"} <= {*beats}
    skipped = "perceptron/title", "perceptron/update-2", "perceptron/update-3", "perceptron-2/answer-weights-1"
    assert not {*skipped} & {*beats}


def test_every_topic_has_its_names_pinned():
    assert {story["topic"] for story in STORIES} == set(TOPICS)
