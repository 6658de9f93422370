"""Timing and memory of whole commands, and timing of calls."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread

import av
import numpy as np
import psutil

BIN = Path(sys.executable).parent


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    """The peak of the resident memory of all its processes together."""


def run(*command: object, memory: str = "rss") -> Cost:
    """With the `memory` "pss", which only Linux has, a page that processes share counts once."""
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        child = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL, stderr=log)
        process, peaks = psutil.Process(child.pid), [0]

        def watch() -> None:
            family, turn = [process], 0
            while child.returncode is None:
                with suppress(psutil.Error):
                    family = family if turn % 10 else [process, *process.children(recursive=True)]
                    sizes = (each.memory_info() if memory == "rss" else each.memory_full_info() for each in family)
                    peaks.append(sum(getattr(size, memory) for size in sizes))
                turn += 1
                time.sleep(0.03)

        Thread(target=watch, daemon=True).start()
        status = child.wait()
        seconds = time.perf_counter() - start
        log.seek(0)
        if status:
            raise RuntimeError(log.read().decode()[-2000:])
    return Cost(seconds, max(peaks) / 1e6)


def linclass(*arguments: object, memory: str = "rss") -> Cost:
    return run(BIN / "linclass", *arguments, memory=memory)


def stock_manim(script: Path, scene: str, folder: Path) -> tuple[Cost, Path]:
    options = ["-r", "1920,1080", "--fps", "30", "--disable_caching", "--media_dir"]
    cost = run(BIN / "manim", *options, folder / scene, script, scene)
    return cost, next((folder / scene).rglob(f"{scene}.mp4"))


def length(video: Path) -> float:
    with av.open(str(video)) as container:
        return container.duration / av.time_base


def fastest(*calls: Callable[[], object], repeats: int = 7) -> list[float]:
    """The least seconds that each call takes, with the calls taking turns."""
    times = np.zeros((repeats, len(calls)))
    for row in times:
        for column, call in enumerate(calls):
            start = time.perf_counter()
            call()
            row[column] = time.perf_counter() - start
    return times.min(axis=0).tolist()


def clouds(count: int, features: int, gap: float, seed: int = 2027) -> tuple[np.ndarray, np.ndarray]:
    """Two normal clouds in random order, whose means are `gap` deviations apart."""
    random = np.random.default_rng(seed)
    labels = random.permutation(np.arange(count) % 2 * 2 - 1)
    direction = random.normal(size=features)
    shift = np.outer(labels, direction / np.linalg.norm(direction)) * gap / 2
    return (random.normal(size=(count, features)) + shift).round(4), labels


def write_csv(path: Path, count: int, features: int, gap: float) -> Path:
    np.savetxt(path, np.column_stack(clouds(count, features, gap)), "%g", ",")
    return path


def write_classes(path: Path, count: int, features: int, classes: int, spread: float) -> Path:
    """Normal clouds whose means are themselves normal, with this deviation."""
    random, labels = np.random.RandomState(0), np.arange(count) % classes
    X = random.randn(count, features) + spread * random.randn(classes, features)[labels]
    np.savetxt(path, np.column_stack([X, labels]), ["%.4f"] * features + ["%d"], ",")
    return path


def report(work: str, *figures: str) -> None:
    print(f"  {work:<46}" + "".join(f"{figure:>20}" for figure in figures), flush=True)
