"""Rebuild media/ by running the commands that docs/gallery.md shows."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]

for command in re.findall(r"`linclass (.* -o media/.*?)`", (ROOT / "docs" / "gallery.md").read_text(encoding="utf-8")):
    subprocess.run([sys.executable, "-m", "linclass", *shlex.split(command)], cwd=ROOT, check=True)
