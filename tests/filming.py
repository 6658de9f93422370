"""Running the command, and reading what it made."""

import os
import subprocess
import sys

import av

COMMAND = [sys.executable, "-m", "linclass"]
QUICK = ["--quality", "draft", "--fps", "4", "--duration", "6", "--workers", "1"]


def linclass(*arguments, **options):
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 120, **options}
    return subprocess.run([*COMMAND, *map(str, arguments)], **options)


def frames(path):
    """Every frame in RGB, by the colour matrix that the file declares."""
    with av.open(os.fspath(path)) as container:
        return [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)]
