import numpy as np

from linclass.rendering.parcel import Parcel
from linclass_core import Dataset, record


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
