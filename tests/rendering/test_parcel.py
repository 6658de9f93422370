import numpy as np
import pytest

from awkward import AWKWARD
from linclass.rendering.job import RenderJob
from linclass.rendering.look import Look
from linclass.rendering.parcel import Parcel
from linclass_core import BUILTIN, Dataset, certify, record
from linclass_core.analysis import reruns, separability, what_if
from linclass_core.analysis.reruns import compared


def test_a_large_trace_arrives_whole_with_its_samples_in_a_shared_file(tmp_path):
    samples = np.random.default_rng(0).normal(size=(5000, 30))
    trace = record("perceptron", Dataset(samples, np.resize([1, -1], 5000)), max_steps=3)
    parcel = Parcel.of(trace, tmp_path)
    opened = parcel.opened()
    assert len(parcel.pickled) < samples.nbytes / 4
    assert np.array_equal(opened.dataset.samples, samples) and not opened.dataset.samples.flags.writeable
    assert np.array_equal(opened.mistake_counts, trace.mistake_counts)


def test_small_data_needs_no_file(tmp_path):
    assert Parcel.of({"a": np.arange(3)}, tmp_path).opened()["a"].tolist() == [0, 1, 2]
    assert not list(tmp_path.iterdir())


def test_what_was_found_out_about_the_data_is_not_searched_for_again(tmp_path, monkeypatch):
    dataset = BUILTIN["overlap"].load()
    runs, proof = compared(dataset, 30), certify(dataset)
    monkeypatch.delattr(reruns, "record")
    monkeypatch.delattr(separability, "_certify")
    opened = Parcel.of(dataset, tmp_path).opened()
    assert np.array_equal(certify(opened).point, proof.point)
    assert [run.weights.tolist() for run in compared(opened, 30)] == [run.weights.tolist() for run in runs]
    assert all(run.dataset is opened for run in compared(opened, 30))
    monkeypatch.undo()
    assert compared(opened, 5)[2].updates == 5


@pytest.mark.parametrize(
    ("method", "data", "rerun"),
    [
        ("perceptron", "textbook", "other-starts"),
        ("perceptron", "people", "standardize"),
        ("pseudo-inverse", "outliers", "other-targets"),
        ("svm", "overlap", "low-cost"),
    ],
)
def test_a_worker_tells_the_story_without_its_further_runs_again(tmp_path, monkeypatch, method, data, rerun):
    job = RenderJob(method, record(method, AWKWARD[data]()), Look(), ".mp4")
    names = [beat.name for beat in job.story()]
    assert rerun in names
    monkeypatch.delattr(reruns, "record")
    monkeypatch.setattr(what_if, "MOST_SAMPLES", 0)  # Small data is solved afresh for every frame.
    assert [beat.name for beat in Parcel.of(job, tmp_path).opened().story()] == names
