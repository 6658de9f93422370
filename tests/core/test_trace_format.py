import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cases import LI_HANG, XOR, any_data, clouds, seeded
from linclass_core import METHODS, Dataset, InputError, from_json, record, to_json

SAVED = sorted(Path(__file__).with_name("traces").glob("*.json"))


def refuse_constant(name):
    raise AssertionError(f"{name} is not JSON")


@seeded(80)
@given(any_data, st.sampled_from(["perceptron", "pseudo-inverse", "ho-kashyap", "lms"]), st.booleans())
def test_a_round_trip_loses_nothing(dataset, method, standardize):
    limit = {"max_steps": 12} if "max_steps" in METHODS[method].options else {}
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
        (["format"], 2, "format 2.*upgrade"),
        (["format"], "1", "format"),
        (["method"], "svm", "no method"),
        (["settings", "rate"], -1, "--rate"),
        (["settings", "rate"], 2, r"steps\[1\].weights"),
        (["settings", "colour"], 2, "does not apply"),
        (["steps", 3, "weights", 1], 9.0, r"steps\[3\].weights"),
        (["steps", 3, "margins", 0], float("nan"), r"steps\[3\].margins"),
        (["steps", 1, "corrected"], [1], r"steps\[1\].corrected"),
        (["steps"], [], "0 steps"),
        (["samples", 0], [3], "damaged"),
        (["labels", 0], 2, "two classes"),
        (["outcome"], "step_limit", "outcome"),
        (["separable"], False, "separable"),
        (["misclassified"], 1, "misclassified"),
        (["weights", 0], 0.0, "weights"),
        (["certificate", "weights"], [1, 1, 1], "certificate"),
        (["details", "dual_counts"], [1, 1, 1], "dual_counts"),
        (["scaling"], {"centre": [0, 0], "spread": [0, 1]}, "scaling"),
        (["scaling"], {"centre": [0], "spread": [1]}, "scaling"),
    ],
)
def test_an_altered_trace_is_refused(place, value, message):
    with pytest.raises(InputError, match=message) as error:
        from_json(changed(record("perceptron", LI_HANG, dual=True), place, value))
    assert "\n" not in str(error.value)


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
