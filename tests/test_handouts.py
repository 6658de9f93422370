"""Worked solutions as files, and the built-in sets as CSV."""

import csv
import re
from io import BytesIO
from itertools import product

import numpy as np
import pytest
from markdown_it import MarkdownIt
from PIL import Image

import linclass
from awkward import clouds
from linclass.byline import read_logo
from linclass.solutions.document import Gap, Table
from linclass.solutions.forms.fitting import LINE, pieces
from linclass.solutions.forms.latex_text import escaped, translated
from linclass_core import BUILTIN, METHODS
from linclass_scenes.words import formulas
from linclass_scenes.words.notation import BOOKS
from linclass_scenes.words.templates import fill
from linclass_scenes.words.text import Text

NAMES = r"=\input{a} 5% $x_1$ ^^5c ~#&", "<b>*[x](y)|`z`--www.a.org"
RUNS = [(method, None, {"weights": [1, 2, -1]} if method == "discriminant" else {}) for method in METHODS]
RUNS += [
    ("perceptron", "li-hang", {"dual": True, "predict": [1, 2]}),
    ("perceptron", "three", {"split": 0.2}),
    ("fisher", "three", {}),
    ("ho-kashyap", "xor", {}),
    ("svm", "three", {"kernel": "gaussian"}),
    ("potential", "xor", {"kernel": "hermite"}),
    ("pseudo-inverse", "ring", {"map": "quadratic", "standardize": True}),
]


def saved(trace, path, **options):
    trace.save(path, **options)
    return path.read_text(encoding="utf-8-sig")


@pytest.fixture(scope="module")
def hostile():
    columns = dict(zip(NAMES, [[1, 2, 3, 5], [2, 3, 1, 0]], strict=True))
    return linclass.solve("fisher", columns, np.repeat(NAMES, 2))


@pytest.mark.parametrize(("number", "run"), list(enumerate(RUNS)), ids=str)
def test_every_kind_of_run_goes_into_every_form(tmp_path, number, run):
    method, data, options = run
    lang, book = list(product(("en", "zh"), BOOKS))[number % 8]
    trace, words = linclass.solve(method, data, **options), {"lang": lang, "book": book}
    trace.save(tmp_path / "a.pdf", **words)
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    tex, markdown = (saved(trace, tmp_path / name, **words) for name in ("a.tex", "a.md"))
    table = trace.table(**words)
    decimals = set(re.findall(r"\d+\.\d+", table))
    assert decimals <= set(re.findall(r"\d+\.\d+", tex)) and decimals <= set(re.findall(r"\d+\.\d+", markdown))
    assert tex.count(r"\(") == tex.count(r"\)") and ("xelatex" in tex) == (lang == "zh")
    header, *rows = csv.reader(saved(trace, tmp_path / "a.csv", **words).splitlines())
    assert len(set(header)) == len(header) and {len(row) for row in rows} == {len(header)}


@pytest.mark.parametrize(
    ("template", "latex"),
    [
        ("(N₁m̃₁ + N₂m̃₂)/(N₁ + N₂)", r"(N_{1}\tilde{m}_{1}+N_{2}\tilde{m}_{2})/(N_{1}+N_{2})"),
        ("‖a‖ ≤ ρR√(k)", r"\|a\| \leq \rho R\sqrt{k}"),
        ("(YᵀY)⁻¹Σᵢ αᵢ|e|", r"(Y^{T}Y)^{-1}\sum_{i}\alpha_{i}|e|"),
    ],
)
def test_a_formula_keeps_its_brackets_and_scripts_in_latex(template, latex):
    assert list(translated([fill(template.replace("ρR", "ρ R")).text]).values()) == [rf"\({latex}\)"]


@pytest.mark.parametrize("book", BOOKS)
def test_every_rule_has_a_latex_form_in_plain_ascii(book):
    rules = [value for name, value in vars(formulas).items() if name.isupper() and isinstance(value, str)]
    texts = [BOOKS[book].math(re.sub(r"\{\w*\}", lambda blank: _known(blank[0], book), rule)).text for rule in rules]
    assert len(texts) > 50 and [latex for latex in translated(texts).values() if not latex.isascii()] == []


def _known(blank, book):
    return blank if blank[1:-1] in BOOKS[book].symbols else " 2 "


def test_names_stay_text_in_latex(tmp_path, hostile):
    assert escaped(NAMES[0]) == (
        r"=\textbackslash{}input\{a\} 5\% \$x\_1\$ \textasciicircum{}\textasciicircum{}5c \textasciitilde{}\#\&"
    )
    tex = saved(hostile, tmp_path / "a.tex", title=NAMES[0])
    assert tex.count(escaped(NAMES[0])) >= 3 and r"\input" not in tex and "^^" not in tex
    assert escaped("ω₁ Иван") == r"\(\omega\)\({}_{1}\) \otherscript{Иван}"


def test_names_stay_text_in_markdown(tmp_path, hostile):
    tokens = MarkdownIt("commonmark").enable("table").parse(saved(hostile, tmp_path / "a.md", author="1. Me"))
    lines = [token for token in tokens if token.type == "inline" and not token.content.startswith("$$")]
    assert {child.type for line in lines for child in line.children} == {"text"}
    text = "\n".join(child.content for line in lines for child in line.children)
    assert text.startswith("1. Me") and all(text.count(name) >= 2 for name in NAMES)
    assert "table_open" in {token.type for token in tokens}


def test_a_csv_has_every_step_as_numbers_in_the_books_order(tmp_path, hostile):
    trace = linclass.solve("ho-kashyap", "six", output=tmp_path / "a.csv", book="tou")
    steps = np.genfromtxt(tmp_path / "a.csv", delimiter=",", names=True)
    assert np.column_stack([steps["w3"], steps["w1"], steps["w2"]]) == pytest.approx(trace.path, rel=1e-12)
    assert steps["e2"] == pytest.approx([step.errors[1] for step in trace.steps], rel=1e-12)
    header = next(csv.reader(saved(hostile, tmp_path / "b.csv").splitlines()))
    assert header == ["step", "a0", f"a1 ({NAMES[0]})", f"a2 ({NAMES[1]})", "mistakes"]


def test_a_schemes_csv_numbers_samples_as_the_data_does(tmp_path):
    trace = linclass.solve("perceptron", "three", scheme="pairs")
    rows = csv.DictReader(saved(trace, tmp_path / "a.csv").splitlines())
    corrected = {int(row["sample"]) for row in rows if row["function"] == "g23" and row["sample"]}
    assert corrected and set(trace.dataset.labels[[i - 1 for i in corrected]]) <= {2, 3}


def test_a_wide_table_is_split_and_loses_no_cell():
    cells = [Text.of(word) for word in ("1", "a" * 60, "b" * 60, "c" * 200)]
    split = list(pieces(Table(cells, [cells, Gap(Text.of("more"))], "rlll")))
    assert [list(table.rows[0]) for table, _ in split] == [[cells[0], cell] for cell in cells[1:]]
    assert [scale for _, scale in split] == [1, 1, pytest.approx(LINE / 207)]


def test_many_features_fit_the_width_of_a_pdf(tmp_path):
    """The PDF is read back as a logo, which cuts a picture to what is drawn; its margins must be blank."""
    linclass.solve("pseudo-inverse", clouds(2, 2, 40, 3, decimals=5), output=tmp_path / "a.pdf")
    page = Image.open(BytesIO(read_logo(tmp_path / "a.pdf").png))
    inked = np.asarray(Image.alpha_composite(Image.new("RGBA", page.size, "white"), page).convert("L")) < 200
    assert 500 < np.ptp(np.flatnonzero(inked.any(axis=0))) < 960 * 177 / 297


def test_a_solution_does_not_replace_its_data(tmp_path):
    (data := tmp_path / "data.csv").write_text(linclass.dataset_csv("six"))
    with pytest.raises(linclass.InputError, match="overwrite the input"):
        linclass.solve("fisher", data, output=data)
    assert data.read_text() == linclass.dataset_csv("six")


@pytest.mark.parametrize("name", BUILTIN)
def test_a_built_in_set_reads_back_from_its_csv(tmp_path, name):
    (tmp_path / "a.csv").write_text(linclass.dataset_csv(name))
    read, built_in = linclass.load(tmp_path / "a.csv"), BUILTIN[name].load()
    assert (read.samples.tolist(), read.labels.tolist()) == (built_in.samples.tolist(), built_in.labels.tolist())
