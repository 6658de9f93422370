"""How large the data may be."""

from linclass_core.errors import InputError

MAX_SAMPLES = 200_000
MAX_FEATURES = 200
MAX_CLASSES = 10
MAX_VALUE = 1e30
"""Beyond this size, or below its inverse, squares and products leave the range of a float."""


def check_size(samples: int, features: int) -> None:
    if samples > MAX_SAMPLES:
        raise InputError(f"The data has more than {MAX_SAMPLES:,} samples, which is the limit; use a part of it.")
    if features > MAX_FEATURES:
        raise InputError(f"The data has {features:,} features and the limit is {MAX_FEATURES}; choose with --features.")
