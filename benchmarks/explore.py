"""How quickly `linclass explore` follows a dragged sample in Chromium."""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, sync_playwright

from measure import report, write_csv

MOVES = 240
# A move is timed from the browser's own stamp on its event until the frame that shows it has been painted.
# A message that is posted from an animation frame arrives just after that frame's paint.
STOPWATCH = """
window.delays = [];
let moved, sent;
for (const type of ["pointerrawupdate", "pointermove"]) {
  addEventListener(type, (event) => (moved = event.timeStamp), true);
}
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => {
      const began = sent;
      if (!began || !data.endsWith('"isReply":true}')) return;
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => delays.push(performance.now() - began);
      requestAnimationFrame(() => port2.postMessage(null));
    });
  }
  send(data) {
    sent = data.includes('"drag"') && moved;
    super.send(data);
  }
};
"""
PAINTED = "async (count) => { while (delays.length <= count) await new Promise(requestAnimationFrame) }"
ON_SCREEN = """([x, y]) => {
  const point = new DOMPoint(10 * x, 10 * y).matrixTransform(document.querySelector("#features svg").getScreenCTM());
  return [point.x, point.y];
}"""


@contextmanager
def exploring(*arguments: object) -> Iterator[Page]:
    """A browser's page on a server of its own."""
    command = [sys.executable, "-m", "linclass", "explore", "--no-browser", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1440, "height": 860})
                page.add_init_script(STOPWATCH)
                page.grips = {}
                page.on("websocket", lambda socket: socket.on("framereceived", lambda data: _keep(page, data)))
                page.goto(server.stdout.readline())
                page.wait_for_selector("#features path")
                yield page
        finally:
            server.send_signal(signal.SIGINT)


def _keep(page: Page, data: str) -> None:
    if '"grips"' in data:
        page.grips = json.loads(data)["grips"]


def place_of(page: Page, sample: int) -> np.ndarray:
    page.wait_for_selector("body[aria-busy=false]")
    return np.array(page.evaluate(ON_SCREEN, page.grips["features"][sample]))


def dragged(page: Page, waits: bool) -> list[float]:
    """Sample 1 goes twice round a circle that takes it through the other class. The delays are in milliseconds."""
    start, box = place_of(page, 0), page.locator("#features").bounding_box()
    centre = np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    page.mouse.move(*start)
    page.mouse.down()
    for angle in np.linspace(0, 4 * np.pi, MOVES // 2 if waits else MOVES):
        count = page.evaluate("delays.length") if waits else 0
        page.mouse.move(*(centre + 130 * np.array([np.cos(angle), np.sin(angle)])))
        if waits:
            page.evaluate(PAINTED, count)
    page.mouse.up()
    page.wait_for_selector("body[aria-busy=false]")
    return page.evaluate("delays.splice(0)")


def pointer_to_paint(folder: Path) -> None:
    """Milliseconds from a move of the pointer to the painted frame, as median and 95th percentile."""
    report(f"load average {os.getloadavg()[0]:.1f} at the start", "one move at a time", "60 moves a second")
    for count, options in (50, ""), (50, "--method ho-kashyap"), (50, "--max-steps 1000000"), (1000, ""):
        data = write_csv(folder / f"{count}.csv", count, 2, 5 if count < 100 else 7)
        with exploring(data, *options.split()) as page:
            page.wait_for_timeout(1500)  # The background process is still starting.
            spreads = [np.percentile(dragged(page, waits), [50, 95]) for waits in (True, False)]
        report(f"{count:,} samples {options}", *(f"{middle:.0f}, {high:.0f}" for middle, high in spreads))
