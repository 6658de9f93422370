import json
from dataclasses import replace
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cases import LI_HANG, XOR, any_data, clouds, decimal_data, seeded
from linclass.solutions import as_text
from linclass_core import METHODS, Dataset, InputError, from_json, record, to_json, verify
from linclass_core.data.base import LeftOut
from linclass_core.methods import fisher
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.catalogue import tell
from linclass_scenes.words.script import Script

SAVED = sorted(Path(__file__).with_name("traces").glob("*.json"))


def refuse_constant(name):
    raise AssertionError(f"{name} is not JSON")


@seeded(80)
@given(any_data, st.sampled_from(["perceptron", "pseudo-inverse", "ho-kashyap", "lms"]), st.booleans())
def test_a_round_trip_loses_nothing(dataset, method, standardize):
    limit = {"max_steps": 12} if "max_steps" in METHODS[method].options.names() else {}
    trace = record(method, dataset.standardized() if standardize else dataset, **limit)
    text = to_json(trace)
    json.loads(text, parse_constant=refuse_constant)
    assert to_json(from_json(text)) == text
    assert from_json(text).path.tobytes() == trace.path.tobytes()


def test_names_survive_whatever_they_hold():
    dataset = Dataset(clouds(0).samples, clouds(0).labels, ('"是"\n', "\\"), ("$x_1$", "<b>&"))
    text = to_json(record("fisher", dataset))
    loaded = from_json(text.encode())
    assert (loaded.dataset.classes, loaded.dataset.features) == (dataset.classes, dataset.features)
    assert to_json(loaded) == text


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_traces_of_format_1_still_open(path):
    """These files stand for the ones that users have saved. Never write them again."""
    saved, trace = json.loads(path.read_bytes()), from_json(path.read_bytes())
    assert (trace.outcome, trace.weights.tolist()) == (saved["outcome"], saved["weights"])
    assert trace.path.tolist() == [step["weights"] for step in saved["steps"]]


def with_solvers_that_raise(monkeypatch, error):
    def start(*_):
        raise error

    for name, method in METHODS.items():
        monkeypatch.setitem(METHODS, name, replace(method, start=start, defaults=start))


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_a_saved_trace_opens_and_tells_its_story_without_any_solver(path, monkeypatch):
    with_solvers_that_raise(monkeypatch, AssertionError("a solver ran"))
    trace = from_json(path.read_bytes())
    # Asides and advice ask for further runs, and do without those that are refused.
    with_solvers_that_raise(monkeypatch, InputError("refused"))
    beats = tell(trace.method, trace, StoryOptions(Script()))
    assert (beats[0].name, beats[-1].step) == ("question", trace.result_step)
    assert "Result" in as_text(trace, Script())


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_todays_solvers_agree_with_the_saved_traces(path):
    assert verify(from_json(path.read_bytes())) is None


@seeded(80)
@given(
    decimal_data,
    st.sampled_from(
        [
            *({"order": order, "pocket": True} for order in ("cyclic", "restart", "random")),
            *({"order": order, "picks": [2]} for order in ("cyclic", "restart", "random")),
            {"rule": "relaxation", "rate": 1.5},
            {"rule": "batch", "rate": 0.5, "pocket": True},
            {"decay": 0.1, "rate": 0.01},
        ]
    ),
)
def test_fields_that_an_older_file_lacks_come_back_as_the_solver_gives_them(dataset, options):
    trace = record("lms" if "decay" in options else "perceptron", dataset, max_steps=15, **options)
    saved = json.loads(to_json(trace))
    for step in saved["steps"]:
        for name in ("size", "pass_number", "pocket", "rate"):
            step.pop(name, None)
    for old, new in zip(from_json(json.dumps(saved)).steps, trace.steps, strict=True):
        for name in new.names():
            assert getattr(old, name) == pytest.approx(getattr(new, name), abs=1e-12), name


def test_a_new_detail_leaves_saved_traces_whole(monkeypatch):
    text, solve = to_json(record("fisher", LI_HANG)), fisher.fisher
    monkeypatch.setattr(fisher, "fisher", lambda *given: solve(*given) | {"new": 1})
    assert to_json(from_json(text)) == text
    assert verify(from_json(text)) is None


def test_what_was_left_out_is_saved():
    dataset = replace(LI_HANG, left_out=LeftOut(("4",), ("id",)))
    assert from_json(to_json(record("fisher", dataset))).dataset.left_out == dataset.left_out


def test_every_method_has_a_saved_trace():
    assert {json.loads(path.read_bytes())["method"] for path in SAVED} == set(METHODS)


def test_a_large_trace_leaves_out_what_can_be_replayed():
    trace = record("ho-kashyap", clouds(0, count=2000, distance=6), max_steps=600)
    text = to_json(trace)
    assert set(json.loads(text)["steps"][-1]) == {"weights"}
    assert (from_json(text).steps[-1].errors == trace.steps[-1].errors).all()


def changed(trace, place, value):
    saved = json.loads(to_json(trace))
    reduce(getitem, place[:-1], saved)[place[-1]] = value
    return json.dumps(saved)


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (["format"], 3, "format 3.*upgrade"),
        (["format"], 2, "format"),
        (["format"], "1", "format"),
        (["method"], "winnow", "no method"),
        (["settings", "rate"], -1, "--rate"),
        (["settings", "colour"], 2, "does not apply"),
        (["steps", 3, "weights", 1], 9.0, r"steps\[3\].margins"),
        (["steps", 3, "margins", 0], float("nan"), r"steps\[3\].margins"),
        (["steps", 1, "corrected"], [7], r"steps\[1\].corrected"),
        (["steps"], [], "steps need 3 weights"),
        (["samples", 0], [3], "damaged"),
        (["labels", 0], 2, "two classes"),
        (["outcome"], "not_separable", "outcome"),
        (["separable"], False, "separable"),
        (["misclassified"], 1, "misclassified"),
        (["weights", 0], 0.0, "weights"),
        (["certificate", "weights"], [1, 1, 1], "certificate"),
        (["details", "dual_counts"], [1, 1], "dual_counts"),
        (["scaling"], {"centre": [0, 0], "spread": [0, 1]}, "scaling"),
        (["scaling"], {"centre": [0], "spread": [1]}, "scaling"),
    ],
)
def test_an_altered_trace_is_refused(place, value, message):
    with pytest.raises(InputError, match=message) as error:
        from_json(changed(record("perceptron", LI_HANG, dual=True), place, value))
    assert "\n" not in str(error.value)


@pytest.mark.parametrize(
    ("place", "value", "step", "words"),
    [
        (["settings", "rate"], 2, 1, "weights"),
        (["settings", "max_steps"], 4, 5, "7 steps, where the solver takes 4"),
        (["steps", 3, "corrected"], [1], 3, "corrected"),
        (["outcome"], "step_limit", None, "outcome"),
        (["details", "dual_counts"], [1, 1, 1], None, "details"),
        (["settings", "picks"], [1, 2], None, "refuses"),
    ],
)
def test_a_trace_that_holds_together_opens_and_verify_finds_where_it_departs(place, value, step, words):
    difference = verify(from_json(changed(record("perceptron", LI_HANG, dual=True), place, value)))
    assert difference.step == step and words in difference.sentence


@pytest.mark.parametrize(
    ("field", "value"), [("point", [0.5, 0.9]), ("point", [0.5]), ("samples", [-4, -3, -2, -1]), ("coefficients", [1])]
)
def test_a_false_overlap_is_refused(field, value):
    with pytest.raises(InputError):
        from_json(changed(record("ho-kashyap", XOR), ["certificate", field], value))


def test_unknown_fields_are_dropped():
    trace = record("fisher", LI_HANG)
    assert to_json(from_json(changed(trace, ["details", "extra"], float("nan")))) == to_json(trace)


def test_every_field_is_needed_and_every_cut_is_noticed():
    text = to_json(record("lms", LI_HANG, max_steps=2))
    saved = json.loads(text)
    missing = [json.dumps({key: value for key, value in saved.items() if key != name}) for name in saved]
    cut = [text[:end] for end in range(0, len(text) - 2, 37)]
    for damaged in [*missing, *cut, "[]", "null", "1,2,1", b"\xff\xfe\x00", "[" * 100_000]:
        with pytest.raises(InputError, match="damaged"):
            from_json(damaged)
