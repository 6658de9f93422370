"""What workers take from their surroundings, how many there are, and how their failures are told."""

import os
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

import linclass
from linclass.rendering import capacity
from linclass.rendering.job import RenderJob
from linclass.rendering.look import Look
from linclass.rendering.pool import start_workers

GIGABYTE = 10**9


def picture(path):
    return linclass.render("region", path, quality="draft", fps=1, duration=2, workers=1).path.read_bytes()


@pytest.fixture(scope="module")
def usual_picture(tmp_path_factory):
    return picture(tmp_path_factory.mktemp("usual") / "a.mp4")


@pytest.mark.parametrize("settings", ["[CLI]\nrenderer = opengl\nframe_width = 3\n", "not a configuration"])
def test_workers_need_no_path_and_read_no_manim_cfg(tmp_path, monkeypatch, usual_picture, settings):
    for folder in tmp_path, tmp_path / ".config/manim", tmp_path / "AppData/Roaming/Manim":
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "manim.cfg").write_text(settings)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.delenv("PATH")
    assert picture("a.mp4") == usual_picture


@pytest.fixture
def failing(tmp_path, monkeypatch):
    """Renders with a Manim that runs this statement. Only `sys.path` leads to it, and by a relative name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", ["my:modules", *sys.path])
    (tmp_path / "my:modules").mkdir()

    def render(statement):
        (tmp_path / "my:modules" / "manim.py").write_text(f"def faulty():\n    {statement}\nfaulty()\n")
        try:
            picture("a.mp4")
        finally:
            assert [path.name for path in tmp_path.iterdir()] == ["my:modules"]

    return render


@pytest.mark.parametrize(
    ("statement", "told"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("open('no such file')", "FileNotFoundError"),
        ("import os, resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); os.abort()", "Aborted"),
    ],
)
def test_a_fault_in_a_worker_comes_with_its_trace(failing, statement, told):
    with pytest.raises(RuntimeError, match=told) as caught:
        failing(statement)
    assert 'manim.py", line 2' in str(caught.value)
    assert "Try again" not in str(caught.value)


@pytest.mark.parametrize(
    "statement", ["bytearray(1 << 60)", "raise ImportError('libx.so: failed to map segment from shared object')"]
)
def test_a_worker_that_runs_out_of_memory_says_so(failing, statement):
    with pytest.raises(MemoryError):
        failing(statement)


def test_a_worker_holds_nothing_open_among_the_clips(tmp_path):
    """Windows would refuse to remove their folder."""
    job = RenderJob("region", None, Look(quality="draft", fps=1, duration=2), ".mp4")
    held = []
    with start_workers(1) as pool:
        worker = psutil.Process(pool.workers[0].process.pid)

        def look(*_):
            held.extend([worker.cwd(), *(file.path for file in worker.open_files())])

        pool.render(job, job.film(), tmp_path, ".mp4", look)
    assert held and not [path for path in held if path.startswith(str(tmp_path))]
    assert not worker.is_running()


@pytest.mark.parametrize(
    ("memberships", "files", "quality", "workers"),
    [
        ("0::/", {"cpu.max": "max 100000", "memory.max": "max"}, "1080p", 8),
        ("0::/", {"cpu.max": "150000 100000"}, "1080p", 2),
        ("0::/jobs/7", {"jobs/cpu.max": "300000 100000", "jobs/7/cpu.max": "max 100000"}, "1080p", 3),
        ("0::/", {"memory.max": 2 * GIGABYTE}, "1080p", 5),
        ("0::/", {"memory.max": 2 * GIGABYTE}, "4k", 2),
        ("0::/", {"memory.max": GIGABYTE // 5}, "draft", 1),
        ("1:cpu,cpuacct:/", {"cpu,cpuacct/cpu.cfs_quota_us": -1, "cpu,cpuacct/cpu.cfs_period_us": 100}, "1080p", 8),
        ("1:cpu:/docker/a", {"cpu/cpu.cfs_quota_us": 50, "cpu/cpu.cfs_period_us": 100}, "1080p", 1),
        ("4:memory:/a\n0::/", {"memory/a/memory.limit_in_bytes": GIGABYTE}, "1080p", 2),
        (None, {}, "1080p", 8),
        (None, {}, "4k", 4),
    ],
)
def test_the_number_of_workers_keeps_within_quotas_and_memory(
    tmp_path, monkeypatch, memberships, files, quality, workers
):
    """On 64 cores with 4 GB free, in a process of 100 MB."""
    for name, text in (files | {"memberships": memberships}).items():
        if text is not None:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(capacity, "MEMBERSHIPS", tmp_path / "memberships")
    monkeypatch.setattr(capacity, "CONTROL_GROUPS", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=4 * GIGABYTE))
    monkeypatch.setattr(psutil.Process, "memory_info", lambda _: SimpleNamespace(rss=GIGABYTE // 10))
    assert capacity.usual_workers(RenderJob("region", None, Look(quality=quality), ".mp4")) == workers


def test_a_worker_loads_manim_without_the_libraries_that_no_scene_calls():
    program = "from linclass.rendering.lean_manim import *; import_manim(); print(*sys.modules); import networkx.utils"
    loaded = subprocess.run([sys.executable, "-c", program], check=True, capture_output=True, text=True).stdout.split()
    assert "manim.scene.scene" in loaded
    assert not {"scipy", "networkx", "bs4"} & set(loaded)
