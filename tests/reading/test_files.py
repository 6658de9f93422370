"""Workbooks, saved arrays, paths and limits."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path
from unittest.mock import patch

import numpy as np
import openpyxl
import pytest
from scipy import sparse
from scipy.io import savemat

from linclass.reading import read_files
from linclass.reading.request import MAX_BYTES
from linclass_core.data.limits import MAX_FEATURES, MAX_SAMPLES
from linclass_core.errors import InputError

X = np.array([[1.5, 2], [3, 4], [5, 6.5], [7, 8], [9, 1], [2, 3.5], [4, 7], [6, 5]])
Y = np.array([1, 1, 1, 1, 0, 0, 0, 0], dtype=np.uint8)
BOTH = np.column_stack([X, Y])


def assert_is_the_data(reading):
    assert reading.dataset.samples.tolist() == X.tolist()
    assert reading.dataset.labels.tolist() == [1] * 4 + [-1] * 4


def saved(save, *args, **kwargs):
    save(file := io.BytesIO(), *args, **kwargs)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def cells(*values):
    return np.fromiter(values, dtype=object)


VARIABLES = {
    "X and y": {"X": X, "y": Y[:, None], "rate": 0.5, "w0": np.array([1, 0])},
    "transposed": {"X": X.T, "y": Y},
    "validation": {"Xval": X + 1, "yval": 1 - Y, "X": X, "y": Y},
    "one matrix": {"data": BOTH},
    "one matrix, transposed": {"data": BOTH.T},
    "train and test": {"test": BOTH + 1, "train": BOTH},
    "test in the only name": {"SimpleTest": X, "SimpleLabels": Y},
    "per class": {"w1": X[:4], "w2": X[4:]},
    "per class, transposed": {"w1": X[:4].T, "w2": X[4:].T},
    "columns": {"a": X[:, 0], "b": X[:, 1], "y": Y},
    "one-hot": {"inputs": X.T, "targets": np.array([Y, 1 - Y])},
    "text labels": {"X": X, "y": np.array(["cat"] * 4 + ["horse"] * 4)},
}
MATLAB_ONLY = {
    "struct": {"s": {"X": X, "y": Y}},
    "cell of names": {"meas": X, "species": cells(*["cat"] * 4, *["dog"] * 4)},
    "cell of classes": {"c": cells(X[:4], X[4:])},
    "sparse": {"X": sparse.csc_matrix(X), "y": Y},
}


@pytest.mark.parametrize("form", [*VARIABLES, *MATLAB_ONLY])
def test_mat(read, form):
    assert_is_the_data(read(saved(savemat, (VARIABLES | MATLAB_ONLY)[form])))


@pytest.mark.parametrize("form", VARIABLES)
def test_npz(read, form):
    assert_is_the_data(read(saved(np.savez_compressed, **VARIABLES[form])))


def test_unsigned_samples_do_not_wrap(read):
    dataset = read(saved(np.save, np.array([[200, 1], [3, 0], [9, 1]], dtype=np.uint8))).dataset
    assert dataset.normalized.tolist() == [[1, 200], [-1, -3], [1, 9]]


def test_label_chooses_among_variables(read):
    data = saved(savemat, {"X": X, "sick": Y, "sex": np.arange(8) % 2})
    with pytest.raises(InputError, match=r"sick, sex.*--label"):
        read(data)
    assert_is_the_data(read(data, label="sick"))


def test_a_dressed_sheet(read):
    rows = [[None, i + 1, *row] for i, row in enumerate(BOTH.tolist())]
    rows[1] += [None, "check this one"]
    rows.insert(3, [None, 99, "#DIV/0!", 1, 1])
    sheet = [[], [None, "Survey"], [], [None, "No.", "w", "h", "y"], *rows, [], [None, "Total", 1, 2, 4], ["By Lee"]]
    reading = read(workbook(about=[["Version", 2], ["Year", 2020]], data=sheet, more=(BOTH + 1).tolist()))
    assert_is_the_data(reading)
    assert reading.dataset.features == ("w", "h")
    assert "(row 8)" in reading.note
    assert "The sheet is 'data', not more." in reading.note


def test_a_sheet_per_class(read):
    reading = read(workbook(boys=X[:4].tolist(), girls=X[4:].tolist()))
    assert_is_the_data(reading)
    assert reading.dataset.classes == ("boys", "girls")


@pytest.mark.parametrize("place", ["D250000", "XFD2", "BA3000", "A9", "D3"])
@pytest.mark.parametrize("stray", [" ", "checked"])
def test_a_stray_cell_changes_nothing(read, place, stray):
    book = openpyxl.Workbook()
    for row in BOTH.tolist():
        book.active.append(row)
    book.active[place] = stray
    assert_is_the_data(read(saved(book.save)))


def test_a_stray_cell_too_far_to_load_is_named(read):
    book = openpyxl.Workbook()
    book.active["A1"] = 1
    book.active["XFD1048576"] = " "
    with pytest.raises(InputError, match="stray cell"):
        read(saved(book.save))


def test_the_empty_rows_that_excel_writes_down_to_a_stray_cell(read):
    assert_is_the_data(read(saved(np.savetxt, BOTH, delimiter=",") + b",,\n" * (2**20 - 9) + b",, \n"))


def test_classes_side_by_side_in_a_sheet(read):
    rows = [[*first, None, *second] for first, second in zip(X[:4].tolist(), X[4:].tolist(), strict=True)]
    reading = read(workbook(s=[["boys", None, None, "girls"], ["w", "h", None, "w", "h"], *rows]))
    assert_is_the_data(reading)
    assert reading.dataset.classes == ("boys", "girls")


def test_a_sheet_that_pandas_numbered(read):
    data = workbook(s=[[0, 1, 2], *([x + 0.25, y, 2 - label] for x, y, label in BOTH.tolist())])
    with pytest.raises(InputError, match=r"Row 1 .*--header"):
        read(data)
    assert len(read(data, header=True).dataset) == 8


def test_the_option_overrules_the_shape_of_a_matrix(read):
    data = saved(np.save, np.array([[1, 2, 3, 4, 5, 6, 1], [7, 8, 9, 7, 8, 9, 2], [0, 0, 0, 1, 1, 1, 1]]))
    assert read(data).dataset.samples.shape == (7, 2)
    assert read(data, transpose=False).dataset.samples.shape == (3, 6)


@pytest.mark.parametrize(("samples", "labels"), [(X, Y), (X.T, Y[None, :])])
def test_saved_labels_apart(write, samples, labels):
    assert_is_the_data(read_files([write(saved(np.save, samples), "X"), write(saved(savemat, {"y": labels}), "y")]))


@pytest.mark.parametrize(
    ("loader", "data"),
    [("numpy.load", saved(np.save, BOTH)), ("scipy.io.loadmat", saved(savemat, {"X": BOTH}))],
    ids=["npy", "mat"],
)
def test_running_out_of_memory_is_not_damage(read, loader, data):
    with patch(loader, side_effect=MemoryError), pytest.raises(MemoryError):
        read(data)


def test_ods(read):
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in BOTH)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<d><table:table table:name="s">{rows}</table:table></d>')
    assert_is_the_data(read(file.getvalue()))


def test_xls():
    reading = read_files([Path(__file__).with_name("small.xls")])
    assert_is_the_data(reading)
    assert (reading.dataset.features, reading.dataset.classes) == (("身高", "h"), ("a", "b"))


def test_closed_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(InputError, match="Standard input: It is closed"):
        read_files(["-"])


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(saved(np.savetxt, BOTH))))
    assert_is_the_data(read_files(["-"]))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (saved(np.save, np.array([{}, {}])), "pickled"),
        (saved(np.save, BOTH)[:-9], "damaged"),
        (saved(np.save, BOTH * 1j), "complex"),
        (saved(savemat, {"X": X, "y": Y})[:-30], "damaged"),
        (saved(savemat, {"X": X, "y": Y[:-1]}), r"X \(8x2\), y \(1x7\)"),
        (b"MATLAB 7.3".ljust(124) + b"\0\2IM" + bytes(400), "-v7"),
        (workbook(s=BOTH.tolist())[:-99], "damaged"),
        (workbook(s=[["nothing"]]), "No sheet"),
        ("1,0\n2,1\n" * (MAX_SAMPLES // 2) + "3,1", "200,000 samples"),
        (saved(np.savetxt, np.eye(MAX_FEATURES + 2)[::-50], fmt="%d"), "201 features"),
        (saved(np.savetxt, np.arange(1500).reshape(3, 500), fmt="%d"), "499 features.*--transpose"),
        ("1 1:1\n0 99999999:1", "99,999,999 features"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_refusals(read, data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_features_opens_a_file_that_is_too_wide(read):
    wide = np.column_stack([X, np.ones((8, 300)), Y])
    assert_is_the_data(read(saved(np.savetxt, wide, fmt="%g"), features=["1", "2"]))


def test_bad_paths(tmp_path):
    with (large := tmp_path / "large").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    for paths, message in (
        ([tmp_path], "folder"),
        ([tmp_path / "gone"], "gone: There is no such file"),
        ([tmp_path / ("n" * 300)], "nnn: The file cannot be read"),
        ([large], "200 MB"),
        ([large, large], "twice"),
        ([large] * 11, "not 11"),
    ):
        with pytest.raises(InputError, match=message):
            read_files(paths)


def test_importing_is_light():
    heavy = "manim", "scipy", "pandas", "chardet", "clevercsv", "python_calamine"
    code = f"import sys, linclass.reading; print(sys.modules.keys() & {heavy})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
