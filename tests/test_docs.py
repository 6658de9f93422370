"""The commands and the code in the manual run as they are written."""

import re
import shlex
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from linclass import api
from linclass.cli.commands import cli
from linclass.exports import export as exporting
from linclass.rendering.look import STILLS

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
TABLE = "width,height,label\n1,2,a\n2,3.5,a\n0,2.5,a\n3,1,b\n4,2.5,b\n2.5,0,b\n"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(page):
    return [line for block in blocks(page, "sh") for line in block.splitlines() if line.startswith("linclass ")]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A folder with a data file, in which films come out small, short and silent."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data.csv").write_text(TABLE)
    api.solve("perceptron", "li-hang").save("run.json")
    export = exporting.export

    def quickly(job, *rest):
        short = {} if job.suffix in STILLS else {"fps": 2, "duration": 4, "voice": None}
        return export(replace(job, look=replace(job.look, quality="draft", **short)), *rest)

    monkeypatch.setattr(exporting, "export", quickly)
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_commands(page, desk, capsys):
    for line in commands(page):
        command, _, target = line.partition(" > ")
        words = shlex.split(command, comments=True)[1:]
        cli.main(words, standalone_mode=False)
        out = capsys.readouterr().out
        assert out.strip(), line
        if target:
            (desk / target.split()[0]).write_text(out)
        if "-o" in words:
            assert (desk / words[words.index("-o") + 1]).stat().st_size > 100, line


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_python(page, desk):
    for block in blocks(page, "python"):
        exec(block, {})


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_gallery_has_a_valid_command_for_every_picture_and_stays_small():
    lines = re.findall(r"`linclass (\w+) (.*?)`", (ROOT / "docs" / "gallery.md").read_text(encoding="utf-8"))
    outputs = {cli.commands[name].make_context(name, shlex.split(rest)).params["output"].name for name, rest in lines}
    media = list((ROOT / "media").iterdir())
    assert {path.name for path in media} == outputs | {"sheet-key.pdf"}
    assert sum(path.stat().st_size for path in media) < 10e6


def test_the_core_imports_only_numpy_and_the_standard_library():
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "linclass_core").rglob("*.py"))
    imported = {name for source in sources for name in re.findall(r"^\s*(?:from|import) (\w+)", source, re.M)}
    assert imported - set(sys.stdlib_module_names) == {"numpy", "linclass_core"}
