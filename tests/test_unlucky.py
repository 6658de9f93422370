"""Whatever goes wrong, an earlier file is intact, and no partial file, scratch folder or process is left."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from filming import COMMAND, QUICK, frames, linclass

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")
EARLIER = b"an earlier file"


def midway(folder, name):
    """A long render that has begun to write clips, and its workers."""
    (folder / name).write_bytes(EARLIER)
    command = [*COMMAND, "lecture", "-o", name]
    process = subprocess.Popen(
        command,
        cwd=folder,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run in the background ignores Ctrl-C, and its children would too.
        preexec_fn=lambda: [signal.signal(number, signal.SIG_DFL) for number in (signal.SIGINT, signal.SIGTERM)],
    )
    while not any(folder.glob(".linclass-*/[0-9]*")):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)
    return process, psutil.Process(process.pid).children()


def assert_nothing_lost(folder, name, errors):
    assert [path.name for path in folder.iterdir()] == [name]
    assert (folder / name).read_bytes() == EARLIER
    assert "Traceback" not in errors


@pytest.mark.parametrize(
    ("name", "how"), [("a.mp4", "ctrl-c"), ("a.gif", "ctrl-c"), ("a.pptx", "terminate"), ("a.html", "kill a worker")]
)
def test_stopping_midway(tmp_path, name, how):
    process, workers = midway(tmp_path, name)
    if how == "ctrl-c":
        os.killpg(process.pid, signal.SIGINT)
    elif how == "terminate":
        process.terminate()
    else:
        workers[0].kill()
    errors = process.communicate(timeout=60)[1]
    assert process.returncode != 0
    assert_nothing_lost(tmp_path, name, errors)
    assert not any(worker.is_running() for worker in workers)
    assert how != "kill a worker" or "A rendering process was stopped" in errors


def test_workers_leave_when_the_command_is_killed(tmp_path):
    process, workers = midway(tmp_path, "a.mp4")
    process.kill()
    process.communicate()
    deadline = time.monotonic() + 60

    def working(worker):
        try:
            return worker.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    while any(map(working, workers)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert (tmp_path / "a.mp4").read_bytes() == EARLIER


@pytest.mark.parametrize(("name", "room"), [("a.mp4", 3000), ("a.mp4", 90_000), ("a.png", 3000), ("a.gif", 3000)])
def test_a_full_disk(tmp_path, name, room):
    import resource

    (tmp_path / name).write_bytes(EARLIER)
    options = QUICK[:2] if name == "a.png" else QUICK
    done = linclass(
        *("render", "perceptron", "-o", name, *options),
        cwd=tmp_path,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert done.returncode == 1
    assert f"Cannot write {name}" in done.stderr
    assert_nothing_lost(tmp_path, name, done.stderr)


def test_two_renders_share_a_folder_and_even_a_name(tmp_path):
    command = [*COMMAND, "render", "region", *QUICK, "-o"]
    processes = [subprocess.Popen([*command, name], cwd=tmp_path) for name in ("a.mp4", "b.mp4", "a.mp4")]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.mp4", "b.mp4"]
    assert len(frames(tmp_path / "a.mp4")) == len(frames(tmp_path / "b.mp4")) == 24


def test_a_replaced_file_keeps_its_link_and_its_mode(tmp_path):
    (real := tmp_path / "real.svg").write_bytes(EARLIER)
    real.chmod(0o600)
    (tmp_path / "link.svg").symlink_to(real)
    assert linclass("render", "region", "-o", "link.svg", cwd=tmp_path).returncode == 0
    assert (b"<svg" in real.read_bytes(), real.stat().st_mode & 0o777) == (True, 0o600)


@pytest.mark.parametrize("through_link", [False, True])
def test_the_output_is_never_the_input(tmp_path, through_link):
    source, table = tmp_path / "data.html", "x,y\n1,a\n2,b\n"
    source.write_text(table)
    if through_link:
        (source := tmp_path / "data.csv").symlink_to("data.html")
    done = linclass("render", "perceptron", source, "-o", "data.html", cwd=tmp_path)
    assert "would overwrite the input" in done.stderr
    assert (tmp_path / "data.html").read_text() == table


@pytest.mark.parametrize("arguments", [("solve", "fisher"), ("solve", "fisher", "--json"), ("exercise", "fisher")])
def test_a_closed_standard_output_is_one_error(tmp_path, arguments):
    done = linclass(*arguments, cwd=tmp_path, preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr.count("\n"), list(tmp_path.iterdir())) == (1, 1, [])
    assert "Standard output is closed" in done.stderr


def test_closed_standard_input_and_error_do_not_matter(tmp_path):
    done = linclass("render", "region", *QUICK, cwd=tmp_path, preexec_fn=lambda: [os.close(0), os.close(2)])
    assert (done.returncode, done.stdout.splitlines()[1:]) == (0, ["region.mp4"])
    assert len(frames(tmp_path / "region.mp4")) == 24


def test_a_reader_that_has_left_is_no_error_to_show():
    reading, writing = os.pipe()
    os.close(reading)
    done = linclass("solve", "fisher", capture_output=False, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, "Error" in done.stderr) == (1, False)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_too_little_memory_for_the_encoder(tmp_path):
    import resource

    (tmp_path / "a.mp4").write_bytes(EARLIER)
    done = linclass(
        *("render", "region", "--quality", "4k", "--duration", 4, "--workers", 1, "-o", "a.mp4"),
        cwd=tmp_path,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (300_000_000, 300_000_000)),
    )
    assert done.stderr.splitlines()[-1].startswith("Error: Out of memory.")
    assert_nothing_lost(tmp_path, "a.mp4", done.stderr)
