import re
import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pptx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

import linclass
from linclass.plans.format import BEAT_KEYS, OPTION_KEYS, PART_KEYS, TOP_KEYS
from linclass.plans.preparing import plan_job
from linclass.rendering.job import RenderJob
from linclass.rendering.look import Look
from linclass.results import Observer
from linclass_scenes.timeline.timing import length

PART = '[[part]]\ntopic = "perceptron"\ndata = "li-hang"\n'
QUESTION = PART + "[part.beats.question]\n"


def job_of(text=None, path="plan.toml", **look):
    if text is not None:
        Path(path).write_text(text, encoding="utf-8")
    return plan_job(Path(path), ".mp4", look, Observer())[0]


def said(beats):
    return [(beat.caption.plain, beat.duration, beat.chapter) for beat in beats]


@pytest.mark.parametrize(("data", "look"), [(None, {}), ("data.csv", {"quiz": True}), ("three", {"lang": "zh"})])
def test_an_unedited_plan_is_the_lecture_and_lists_its_every_beat(desk, data, look):
    text = linclass.plan("lecture", "plan.toml", data, **look).read_text(encoding="utf-8")
    beats = job_of().beats()
    assert said(beats) == said(RenderJob("lecture", data and linclass.load(data), Look(**look), ".mp4").beats())
    comments = re.findall(r"^\[.*beats\..*\]\n# (.*)$", text, re.M)
    assert sorted(comments) == sorted(beat.caption.plain for beat in beats)
    assert not any(table for part in tomllib.loads(text)["part"] for table in part["beats"].values())


def test_a_plan_keeps_its_options_and_finds_its_files_from_anywhere(desk, monkeypatch):
    (desk / "week 5").mkdir()
    options = {"start": np.array([1.0, 2, 0.5]), "rule": "batch", "book": "tou", "classes": ("b", "a")}
    linclass.plan("perceptron", "week 5/plan.toml", "data.csv", logo="logo.svg", title='"A" \\ 类', **options)
    expected = linclass.solve("perceptron", "data.csv", **options)
    monkeypatch.chdir(desk.parent)
    job = job_of(path=desk / "week 5/plan.toml", book="duda")
    assert job.subject.path.tolist() == expected.path.tolist()
    assert (job.look.book, job.look.byline.title, job.look.byline.logo.width) == ("duda", '"A" \\ 类', 960)


def test_names_in_the_data_stay_inside_the_comments(desk):
    (desk / "odd.csv").write_text('x,"y\nskip = true",c\n1,2,"a\n[[part]]"\n3,1,$b\\\n0,2,"a\n[[part]]"\n4,0,$b\\\n')
    plan = tomllib.loads(linclass.plan("fisher", "plan.toml", "odd.csv").read_text(encoding="utf-8"))
    assert len(plan["part"]) == 1 and not any(plan["part"][0]["beats"].values())


def test_neither_a_plan_nor_what_it_reads_is_ever_replaced(desk):
    before = {path: path.read_bytes() for path in desk.iterdir()}
    with pytest.raises(linclass.InputError, match="never replaced"):
        linclass.plan("region", "format-1-edited.toml")
    with pytest.raises(linclass.InputError, match="overwrite the input"):
        linclass.render(plan="format-1-edited.toml", output="logo.svg")
    with pytest.raises(linclass.InputError, match="must be in a file"):
        linclass.plan("fisher", "new.toml", [[1], [2]], [1, -1])
    assert {path: path.read_bytes() for path in desk.iterdir()} == before


def test_beats_are_timed_after_the_edits(desk):
    plain, held, wordy = (
        job_of(QUESTION + edit).timed_beats()[0] for edit in ("", "hold = 7", f'caption = "{"word " * 40}"')
    )
    assert held.duration == pytest.approx(plain.duration + 7)
    assert wordy.duration > 200 / 19 > plain.duration


def test_a_hold_adds_to_the_pause_that_a_beat_already_has(desk):
    plain, held = (job_of(PART + "[part.beats.answer]\n" + edit).timed_beats()[-1] for edit in ("", "hold = 7"))
    assert plain.linger and held.duration == pytest.approx(plain.duration + 7)


def test_no_limit_of_length_drops_or_hurries_a_beat(desk):
    job = job_of(
        '[[part]]\ntopic = "perceptron"\nshow = "1-3"\n[part.beats.start]\nhold = 600\n'
        + 4 * (QUESTION + "hold = 550\n")
    )
    beats = job.timed_beats()
    assert length(beats) > 45 * 60 and any(beat.aside for beat in beats)
    assert [beat.name for beat in beats] == [beat.name for beat in job.story()]
    assert all(beat.moving >= told.moving for beat, told in zip(beats, job.story(), strict=True))
    hurried = replace(job, look=Look(duration=60)).timed_beats()
    assert (len(hurried), length(hurried)) == (len(beats), pytest.approx(60))


def test_an_edit_to_a_missing_beat_is_reported_but_an_empty_table_is_not(desk):
    job_of(PART + '[part.beats."update-30"]\n[part.beats.questoin]\nskip = true\n')
    with pytest.warns(linclass.PlanWarning, match="no beat 'questoin'.*Did you mean 'question'") as heard:
        linclass.render(plan="plan.toml", output="end.svg")
    assert len(heard) == 1


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('titel = "a"\n' + PART, "'titel'. Did you mean 'title'"),
        ("format = 2\nnew = 1\n" + PART, "later release"),
        ('[part]\ntopic = "lms"', r"\[\[part\]\]"),
        ('[[part]]\ntopic = "perceptrn"', "part 1: topic .*Did you mean 'perceptron'"),
        (PART + PART + "rat = 2", r"part 2 \(perceptron\): .*'rat'. Did you mean 'rate'"),
        (PART + 'rule = "bach"', ": rule must be .*Did you mean 'batch'"),
        (PART + "margin = true", "margin takes a value"),
        (PART + "max-steps = -1", ": max_steps takes"),
        (PART + "threshold = 'scan'", ": threshold does not apply to perceptron"),
        (PART + 'show = "5-1"', ": show takes steps"),
        ('[[part]]\ntopic = "fisher"\nshow = 1', "show does not apply to fisher"),
        ('[[part]]\ntopic = "lms"\ndata = "dta.csv"', "data: there is no file .*Did you mean 'data.csv'"),
        (QUESTION + 'captoin = "a"', "beat 'question': .*Did you mean 'caption'"),
        (QUESTION + "show = 1", r"'show' belongs just under its \[\[part\]\]"),
        (QUESTION + 'hold = "5"', "hold takes seconds"),
        (QUESTION + "hold = nan", "hold takes seconds"),
        (QUESTION + 'skip = "no"', "skip is either"),
        (QUESTION + r"caption = '$\alpah$'", r"caption: .*Did you mean \\alpha"),
        (QUESTION + r'caption = "$\alpha$"', "line 5.*single quotes"),
        (QUESTION + "caption = “你好”", "plain signs"),
        (QUESTION + f'caption = "{"word " * 90}"', "two lines"),
        (QUESTION + f'caption = "{"w" * 150}"', "two lines"),
        (QUESTION + 'caption = "\U00018b00"', "install Noto"),
        ('[colours]\nfrist = "red"\n' + PART, "colours: .*Did you mean 'first'"),
        ('[colours]\nfirst = "red; }"\n' + PART, "first must be an opaque colour"),
        ('[colours]\ntitle = "a"\n' + PART, "above every table"),
        ('theme = "lihgt"\n' + PART, "Did you mean 'light'"),
        ('quality = "4k"\n' + PART, "command line"),
    ],
)
def test_a_mistake_names_its_key_and_the_nearest_right_one(desk, text, told):
    with pytest.raises(linclass.InputError, match=f"plan.toml.*{told}"):
        job_of(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_plan_saved_by_notepad_opens(desk, encoding):
    (desk / "plan.toml").write_text(QUESTION + 'caption = "你好"', encoding=encoding, newline="\r\n")
    assert job_of().beats()[0].caption.plain == "你好"


VALUES = [
    "1",
    "-1",
    "2.5",
    "inf",
    "true",
    '""',
    '"x"',
    '"-"',
    '"."',
    r'"\u0000"',
    "[]",
    "[1]",
    '["x"]',
    "[[1]]",
    "[{}]",
]
VALUES += ["{}", "{a = 1}", "1979-05-27", "9" * 30]


@settings(derandomize=True, deadline=None, max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([*TOP_KEYS, *PART_KEYS, *OPTION_KEYS, *BEAT_KEYS]), st.sampled_from(VALUES))
def test_any_value_for_any_key_gives_a_film_or_one_clear_error(desk, key, value):
    line, part = f"{key} = {value}\n", '[[part]]\ntopic = "perceptron"\n' + 'data = "data.csv"\n' * (key != "data")
    text = line + part if key in TOP_KEYS else part + "[part.beats.start]\n" * (key in BEAT_KEYS) + line
    try:
        assert job_of(text).film().seconds > 20
    except linclass.InputError as error:
        assert "plan.toml" in str(error)


def test_slides_subtitles_and_pictures_follow_the_plan(desk):
    head = 'title = "Week 5"\nauthor = "Us"\nlogo = "logo.svg"\n[colours]\nbackground = "#fff8e0"\n'
    part = '[[part]]\ntopic = "perceptron"\ndata = "data.csv"\nstart = [3, 1, 2]\nshow = "none"\n'
    job = job_of(head + part)
    skips = "".join(f"[part.beats.{beat.name.partition('/')[2]}]\nskip = true\n" for beat in job.story()[1:])
    job_of(head + part + skips + '[part.beats.question]\ncaption = ["Is $a^T y > 0$? <b>", ""]\n')
    quick = {"plan": "plan.toml", "quality": "draft", "fps": 2, "workers": 1}
    deck = pptx.Presentation(linclass.render(output="a.pptx", **quick))
    assert [slide.notes_slide.notes_text_frame.text for slide in deck.slides] == ["Is aᵀy > 0? <b>", ""]
    assert (deck.core_properties.title, deck.core_properties.author) == ("Week 5", "Us")
    linclass.render(output="a.gif", subtitles="vtt", **quick)
    assert "Is aᵀy &gt; 0? &lt;b&gt;" in (desk / "a.vtt").read_text(encoding="utf-8")
    picture = Image.open("a.gif").convert("RGB")
    assert picture.getpixel((2, 240)) == pytest.approx((255, 248, 224), abs=4)
    assert picture.getpixel((800, 21)) == pytest.approx((255, 0, 255), abs=4)


def test_the_example_class_takes_about_45_minutes_and_uses_all_its_edits():
    unused = []
    film = job_of(path=Path(__file__).parents[2] / "examples/class/plan.toml").film(unused.append)
    assert not unused and 43 < film.seconds / 60 < 47
