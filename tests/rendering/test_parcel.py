import numpy as np

from linclass.rendering.parcel import Parcel
from linclass_core import BUILTIN, Dataset, certify, record
from linclass_core.analysis import reruns, separability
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
