"""Which files may be replaced, and that those which belong together arrive together."""

import os
import tempfile
from pathlib import Path

import pytest

import linclass
from linclass.output import staged

EARLIER = "an earlier file"
QUICK = {"quality": "draft", "fps": 1, "duration": 2, "workers": 1}
PAIRS = [
    pytest.param("a.mp4", "a.srt", lambda path: linclass.render("region", path, subtitles="srt", **QUICK).paths),
    pytest.param("a.pdf", "a-key.pdf", lambda path: linclass.exercise("fisher", path)),
]


def contents(folder):
    return {path.name: path.read_text(errors="replace") for path in folder.iterdir()}


def write(*targets, meanwhile=lambda: None):
    with staged(*targets) as drafts:
        for draft in drafts:
            draft.write_text("new")
        meanwhile()


@pytest.mark.parametrize(("name", "side", "make"), PAIRS)
def test_a_side_file_is_replaced_only_along_with_its_output(tmp_path, name, side, make):
    (tmp_path / side).write_text(EARLIER)
    with pytest.raises(linclass.InputError, match=f"would also replace .*{side}"):
        make(tmp_path / name)
    assert contents(tmp_path) == {side: EARLIER}

    (tmp_path / name).write_text(EARLIER)
    assert make(tmp_path / name) == (tmp_path / name, tmp_path / side)
    assert sorted(contents(tmp_path)) == sorted([name, side])
    assert EARLIER not in contents(tmp_path).values()


def test_the_refusal_comes_before_the_data_is_read(tmp_path):
    (tmp_path / "a.vtt").write_text(EARLIER)
    with pytest.raises(linclass.InputError, match="would also replace"):
        linclass.lecture(tmp_path / "a.html", "missing.csv", subtitles="vtt")


def test_a_side_file_that_appears_during_the_work_is_kept(tmp_path):
    with pytest.raises(linclass.InputError, match="would also replace"):
        write(tmp_path / "a.mp4", tmp_path / "a.srt", meanwhile=lambda: (tmp_path / "a.srt").write_text(EARLIER))
    assert contents(tmp_path) == {"a.srt": EARLIER}


@pytest.mark.parametrize("linked", ["a.mp4", "a.srt"])
def test_either_file_may_be_a_link_to_another_file_system(tmp_path, linked):
    memory = Path("/dev/shm")
    if not memory.is_dir() or memory.stat().st_dev == tmp_path.stat().st_dev:
        pytest.skip("there is no second file system")
    with tempfile.TemporaryDirectory(dir=memory) as far:
        (tmp_path / linked).symlink_to(Path(far, "real"))
        write(tmp_path / "a.mp4", tmp_path / "a.srt")
        assert contents(tmp_path) == {"a.mp4": "new", "a.srt": "new"}
        assert contents(Path(far)) == {"real": "new"}


@pytest.mark.parametrize("locked", ["a.pdf", "a-key.pdf"])
@pytest.mark.parametrize("earlier", [[], ["a.pdf"], ["a.pdf", "a-key.pdf"]])
def test_when_one_file_is_locked_neither_arrives(tmp_path, monkeypatch, earlier, locked):
    """As on Windows, while a viewer shows it."""
    for name in earlier:
        (tmp_path / name).write_text(EARLIER)

    def replace(draft, place):
        if place.name == locked:
            raise PermissionError(13, "Access is denied")
        os.replace(draft, place)  # noqa: PTH105

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(linclass.InputError, match=f"Cannot write .*{locked}: Access is denied"):
        write(tmp_path / "a.pdf", tmp_path / "a-key.pdf")
    assert contents(tmp_path) == dict.fromkeys(earlier, EARLIER)


def test_a_side_file_may_not_be_a_link_to_the_output(tmp_path):
    (tmp_path / "a.srt").symlink_to("a.mp4")
    with pytest.raises(linclass.InputError, match="links to one file"):
        write(tmp_path / "a.mp4", tmp_path / "a.srt")


@pytest.mark.parametrize(
    ("loop", "make"),
    [
        ("a.png", lambda: linclass.render("region", "a.png")),
        ("a.srt", lambda: linclass.render("region", "a.mp4", subtitles="srt")),
        ("folder", lambda: linclass.lecture("folder/a.mp4")),
        ("a-key.pdf", lambda: linclass.exercise("fisher", "a.pdf")),
        ("a.json", lambda: linclass.solve("fisher").save("a.json")),
    ],
)
def test_a_loop_of_links_is_an_error(tmp_path, monkeypatch, loop, make):
    monkeypatch.chdir(tmp_path)
    Path(loop).symlink_to(loop)
    with pytest.raises(linclass.InputError, match=f"Cannot write {loop}.*symbolic links"):
        make()
    assert list(Path().iterdir()) == [Path(loop)]
