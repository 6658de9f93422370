import json
from dataclasses import replace
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cases import LI_HANG, XOR, any_data, clouds, decimal_data, seeded, several, several_data
from linclass.preparation import prepared
from linclass.solutions import as_text
from linclass_core import METHODS, Dataset, InputError, SchemeTrace, from_json, record, to_json, verify
from linclass_core.data.base import LeftOut
from linclass_core.methods import MACHINES, fisher
from linclass_core.trace_format import agree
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
def test_saved_traces_still_open_whole(path):
    """These files stand for the ones that users have saved. Never write them again."""
    saved = json.loads(path.read_bytes())
    assert_within(saved, json.loads(to_json(from_json(path.read_bytes()))))
    assert path.name.startswith(f"format-{saved['format']}")


def assert_within(saved, again):
    """Fields may be added, and none may be lost or changed."""
    if isinstance(saved, dict):
        for name, value in saved.items():
            assert_within(value, again[name])
    elif isinstance(saved, list) and saved and isinstance(saved[0], dict):
        for pair in zip(saved, again, strict=True):
            assert_within(*pair)
    else:
        assert saved == again or agree(saved, again)


@seeded(120)
@given(
    any_data | several_data,
    st.sampled_from(
        [
            *((method, {}) for method in ("pseudo-inverse", "svm", "discriminant")),
            *((method, {"max_steps": 9}) for method in ("perceptron", "potential", "ho-kashyap")),
            ("svm", {"kernel": "gaussian", "cost": 3}),
            ("perceptron", {"scheme": "machine", "pocket": True, "rivals": "top", "max_steps": 9}),
        ]
    ),
    st.sampled_from([{}, {"standardize": True}, {"map": "radial", "standardize": True}, {"bias": False}]),
)
def test_every_kind_of_run_makes_the_round_trip(dataset, run, preparing):
    method, options = run
    if method == "potential" or "kernel" in options:
        preparing = {"standardize": True}
    held = {"split": 0.4} if len(dataset) > 12 else {}
    trace = record(method, prepared(dataset, predict=dataset.samples[:2] + 0.5, **held, **preparing), **options)
    text = to_json(trace)
    json.loads(text, parse_constant=refuse_constant)
    loaded = from_json(text)
    assert type(loaded) is type(trace) and to_json(loaded) == text and verify(loaded) is None
    assert loaded.scores(dataset.samples).tolist() == trace.scores(dataset.samples).tolist()


def test_a_run_keeps_format_1_while_that_can_hold_it():
    def format_of(method, **preparing):
        return json.loads(to_json(record(method, prepared(clouds(0, 8, 2, 9), **preparing))))["format"]

    assert format_of("perceptron", split=0.25, predict=[1, 2], standardize=True) == 1
    assert format_of("svm") == format_of("perceptron", bias=False) == format_of("fisher", map="radial") == 2


def test_a_long_run_of_potentials_saves_only_its_corrections():
    trace = record("potential", clouds(0, 1500), max_steps=700)
    text = to_json(trace)
    assert set(json.loads(text)["steps"][-1]) == {"corrected", "pass_number"}
    assert from_json(text).steps[300].weights.tolist() == trace.steps[300].weights.tolist()


@pytest.mark.parametrize(
    ("name", "place", "value", "message"),
    [
        ("machine", ["steps", 2, "weights", 0, 1], 9.0, "margins"),
        ("machine", ["steps", 1, "offenders"], [7], "offenders"),
        ("machine", ["steps", 1, "changes"], [1], "changes"),
        ("machine", ["test", "predictions", 0], 0, "its test"),
        ("machine", ["queries", "samples"], [[1, 2, 3]], "new sample"),
        ("machine", ["scheme"], "pairs", "parts"),
        ("pairs", ["parts"], [], "damaged"),
        ("pairs", ["parts", 1, "misclassified"], 3, "misclassified"),
        ("pairs", ["weights", 1, 0], 77.0, "weights"),
        ("potential", ["weights", 2], 5.0, "corrections"),
        ("svm", ["details", "support_vectors"], [0], "support_vectors"),
        ("map", ["map", 0], "open('x')", "--map"),
        ("least-squares", ["certificate", "coefficients", 0], 0.9, "certificate"),
    ],
)
def test_an_altered_trace_of_format_2_is_refused(name, place, value, message):
    trace = from_json(Path(__file__).with_name("traces").joinpath(f"format-2-{name}.json").read_bytes())
    with pytest.raises(InputError, match=message):
        from_json(changed(trace, place, value))


def test_verify_names_the_function_that_differs():
    trace = record("perceptron", several(0, 9, distance=9), scheme="pairs")
    other = record("perceptron", trace.parts[1].dataset, rate=2)
    altered = replace(trace, parts=(trace.parts[0], replace(other, settings=trace.parts[1].settings), trace.parts[2]))
    assert verify(altered).sentence.startswith("Function 2: The trace first differs at step 1")


def with_solvers_that_raise(monkeypatch, error):
    def start(*_):
        raise error

    for registry in METHODS, MACHINES:
        for name, method in registry.items():
            monkeypatch.setitem(registry, name, replace(method, start=start, defaults=start))


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_a_saved_trace_opens_and_tells_its_story_without_any_solver(path, monkeypatch):
    with_solvers_that_raise(monkeypatch, AssertionError("a solver ran"))
    trace = from_json(path.read_bytes())
    # Asides and advice ask for further runs, and do without those that are refused.
    with_solvers_that_raise(monkeypatch, InputError("refused"))
    beats = tell(trace.method, trace, StoryOptions(Script()))
    assert (beats[0].name, beats[-1].step) == (
        "question",
        None if isinstance(trace, SchemeTrace) else trace.result_step,
    )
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
