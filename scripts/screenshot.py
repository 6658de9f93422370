"""Remake docs/explore.png in Chromium: a sample of the textbook set is being dragged."""

import io
import sys
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "benchmarks"))

from explore import exploring, place_of  # noqa: E402

with exploring("textbook") as page:
    start = place_of(page, 4)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] - 26, start[1] + 14, steps=4)
    page.mouse.up()
    page.wait_for_selector("body[aria-busy=false]")
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
picture.quantize(256, kmeans=20).save(ROOT / "docs" / "explore.png", optimize=True)
