"""A built-in set as a data file."""

from linclass.toml_files import nearest
from linclass_core import BUILTIN, InputError


def dataset_csv(name: str) -> str:
    """CSV text that reads back as the same data."""
    if not isinstance(name, str) or name not in BUILTIN:
        hint = nearest(str(name), BUILTIN)
        raise InputError(f"There is no built-in set {name!r:.40}; choose from {', '.join(BUILTIN)}.{hint}")
    dataset = BUILTIN[name].load()
    names = dict(zip(dataset.class_labels, dataset.classes, strict=True))
    rows = [[*dataset.features, "class"]]
    for sample, label in zip(dataset.samples.tolist(), dataset.labels.tolist(), strict=True):
        rows.append([*(f"{value:.15g}" for value in sample), names[label]])
    return "".join(f"{','.join(row)}\n" for row in rows)
