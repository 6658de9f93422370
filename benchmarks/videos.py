"""Videos against stock Manim: speed, picture, size and memory."""

import sys
from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np

from linclass.rendering.beats import BeatRenderer
from linclass.rendering.job import RenderJob
from linclass.rendering.look import Look
from linclass_scenes import scenes
from linclass_scenes.stories.topics import TOPICS
from measure import length, linclass, report, run, stock_manim, write_classes, write_csv


def speed(folder: Path) -> None:
    """Moving 1080p frames per second of waiting, against the yardstick (target 5x)"""
    runs = [stock_manim(Path(__file__).with_name("stock_scene.py"), "Stock", folder / str(k)) for k in range(2)]
    cost, video = min(runs, key=lambda each: each[0].seconds)
    stock = moving_frames(video) / cost.seconds
    report(
        "yardstick (the faster of two runs)",
        f"{length(video):.0f} s in {cost.seconds:.1f} s",
        f"{stock:.1f} moving frames/s",
        f"{cost.megabytes:.0f} MB",
    )
    jobs = {topic: ("render", topic) for topic in TOPICS} | {"lecture": ("lecture",)}
    jobs |= {
        "region, two features": ("render", "region", "textbook"),
        "perceptron, no solution": ("render", "perceptron", "overlap"),
    }
    for name, arguments in jobs.items():
        cost = linclass(*arguments, "-o", video := folder / "film.mp4")
        moving, seconds = moving_frames(video), length(video)
        report(
            name,
            f"{seconds:.0f} s in {cost.seconds:.1f} s",
            f"{moving / (30 * seconds):.0%} moving",
            f"{moving / cost.seconds / stock:.1f}x",
            f"{cost.megabytes:.0f} MB",
        )


def moving_frames(video: Path) -> int:
    """Those that visibly differ from the one before: 50 pixels or more change by over 4 of 255 levels of luma."""
    count, last = 0, None
    with av.open(str(video)) as container:
        for frame in container.decode(video=0):
            luma = frame.to_ndarray()[: frame.height]
            count += last is not None and np.count_nonzero(np.maximum(luma, last) - np.minimum(luma, last) > 4) >= 50
            last = luma
    return count


def same_scenes(folder: Path) -> None:
    """The same scene under stock manim (targets: 8x, PSNR no lower, size at most 1.5x)"""
    for topic, scene in ("perceptron", "Perceptron"), ("ho-kashyap", "HoKashyap"):
        stock, theirs = stock_manim(Path(scenes.__file__), scene, folder)
        cost = linclass("render", topic, "-o", ours := folder / "film.mp4")
        report(topic, f"{cost.seconds:.1f} s : {stock.seconds:.1f} s", f"{stock.seconds / cost.seconds:.1f}x")
        comparison = compared(topic, [ours, theirs])
        for frames, errors in comparison.errors.items():
            mine, stocks = 10 * np.log10(255**2 / np.mean(errors, axis=0))
            figures = (f"{our:.1f} : {their:.1f} dB" for our, their in zip(mine, stocks, strict=True))
            report(f"  PSNR in RGB and in luma, {frames}", *figures)
        report("  ghost blocks in a frame", "{:.1f} : {:.1f}".format(*np.mean(comparison.ghosts, axis=0)))
        sizes = ours.stat().st_size / 1e6, theirs.stat().st_size / 1e6
        report("  size", f"{sizes[0]:.1f} : {sizes[1]:.1f} MB", f"{sizes[0] / sizes[1]:.2f}x")


class Comparison:
    """A sink that holds every fifth lossless frame against the same frame of some videos."""

    def __init__(self, videos: list[Path]) -> None:
        self.decoders = [av.open(str(video)).decode(video=0) for video in videos]
        self.errors: dict[str, list[list[tuple[float, float]]]] = {"moving": [], "pauses": []}
        self.count = 0
        self.flat_for = np.zeros((67, 120), int)
        """For how many frames each block has been of one colour."""
        self.ghosts: list[list[float]] = []

    def write(self, canvas, _changed, frames: int) -> None:
        lossless = av.VideoFrame.from_numpy_buffer(canvas.pixels, format="bgra")
        errors = self.errors["moving" if frames == 1 else "pauses"]
        is_flat = block_ranges(canvas.pixels.view(np.uint32)[..., 0]) == 0
        for _ in range(frames):
            self.flat_for = (self.flat_for + 1) * is_flat
            decoded, self.count = [next(decoder) for decoder in self.decoders], self.count + 1
            if self.count % 5 == 0:
                errors.append([tuple(squared_errors(lossless, frame)) for frame in decoded])
                self.ghosts.append(
                    [(block_ranges(frame.to_ndarray())[self.flat_for > 3] > 4).sum() for frame in decoded]
                )

    def close(self) -> None:
        """The videos go on into the next beat."""


def block_ranges(plane: np.ndarray) -> np.ndarray:
    """For each whole block of 16 × 16 pixels at 1080p."""
    rows = plane[:1072].reshape(67, 16, 1920)
    return rows.max(axis=1).reshape(67, 120, 16).max(axis=2) - rows.min(axis=1).reshape(67, 120, 16).min(axis=2)


def squared_errors(lossless: av.VideoFrame, frame: av.VideoFrame) -> Iterator[float]:
    """In RGB and in luma, each by the file's own colour matrix. Stock Manim's file is untagged BT.601."""
    matrix, exact = "ITU709" if frame.colorspace == 1 else "ITU601", av.video.reformatter.Interpolation
    flags = exact.BILINEAR | exact.ACCURATE_RND | exact.FULL_CHR_H_INT
    rgb = frame.reformat(format="rgb24", src_colorspace=matrix, interpolation=flags).to_ndarray()
    luma = lossless.reformat(format="yuv420p", dst_colorspace=matrix, dst_color_range="MPEG").to_ndarray()
    for got, want in (rgb, lossless.to_ndarray(format="rgb24")), (frame.to_ndarray()[:1080], luma[:1080]):
        yield float(np.square(got.astype(np.float32) - want).mean())


def compared(topic: str, videos: list[Path]) -> Comparison:
    beats, comparison = BeatRenderer(RenderJob(topic, None, Look(), ".mp4")), Comparison(videos)
    for number in range(len(beats.film.cues)):
        beats.render(number, comparison)
    return comparison


def memory(folder: Path) -> None:
    """Peak memory of all processes (target: under 1 GB, and flat with length)"""
    short, long = (
        linclass("render", "perceptron", "--duration", seconds, "-o", folder / "film.mp4") for seconds in (60, 600)
    )
    report(
        "600 s : 60 s", f"{long.megabytes:.0f} : {short.megabytes:.0f} MB", f"{long.megabytes / short.megabytes:.2f}x"
    )


def formats(folder: Path) -> None:
    """Other outputs of the perceptron, in time against its 1080p .mp4 (target for a draft: 0.5x)"""
    base = min(linclass("render", "perceptron", "-o", folder / "film.mp4").seconds for _ in range(2))
    jobs = [".mp4 --quality draft", ".png --step 6", ".svg", ".gif", ".webm", ".pptx", ".html", ".mp4 --lang zh"]
    for suffix, *options in map(str.split, [*jobs, ".mp4 --quality 4k --fps 60"]):
        cost = linclass("render", "perceptron", "-o", folder / f"film{suffix}", *options)
        report(
            " ".join([suffix, *options]),
            f"{cost.seconds:.1f} s",
            f"{cost.seconds / base:.2f}x",
            f"{cost.megabytes:.0f} MB",
        )
    cost = run(
        sys.executable, "-c", "import linclass, sys; linclass.render('perceptron', sys.argv[1])", folder / "film.mp4"
    )
    report(".mp4 from Python", f"{cost.seconds:.1f} s", f"{cost.seconds / base:.2f}x", f"{cost.megabytes:.0f} MB")
    cost = linclass("exercise", "perceptron", "--count", 30, "-o", folder / "sheet.pdf")
    report(
        "30 worksheets and their key",
        f"{cost.seconds:.1f} s",
        f"{cost.seconds / base:.2f}x",
        f"{cost.megabytes:.0f} MB",
    )


def large_data(folder: Path) -> None:
    """Time for 10,000 separable, 10,000 overlapping and 100,000 samples, against `textbook` (target 2x, under 1 GB)"""
    sizes = (10_000, 8.0), (10_000, 3.0), (100_000, 3.0)
    files = [write_csv(folder / f"{count}-{gap}.csv", count, 2, gap) for count, gap in sizes]
    of_four = [write_classes(folder / f"four-{count}-{gap}.csv", count, 2, 4, gap) for count, gap in sizes]
    # Potentials take 10,000 samples at most.
    special = {"classes": ["three", *of_four], "potential": ["textbook", *files[:2]]}
    for topic in TOPICS:
        sets = special.get(topic, ["textbook", *files])
        small, *large = (linclass("render", topic, data, "-o", folder / "film.mp4") for data in sets)
        ratios = (f"{cost.seconds / small.seconds:.2f}x {cost.megabytes:.0f} MB" for cost in large)
        report(f"{topic}, {small.seconds:.1f} s", *ratios)
    wide = write_csv(folder / "wide.csv", 100_000, 100, 4.0)
    for topic in "perceptron", "pseudo-inverse", "svm":
        cost, shared = (
            linclass("render", topic, wide, "-o", folder / "film.mp4", memory=memory) for memory in ("rss", "pss")
        )
        sizes = f"{cost.megabytes:.0f} MB", f"{shared.megabytes:.0f} MB if shared"
        report(f"{topic}, 100,000 x 100", f"{cost.seconds:.1f} s", *sizes)
