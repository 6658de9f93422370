"""H.264 and VP9 streams that play in PowerPoint, browsers and editors."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from io import BytesIO
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import ColorRange

BT709 = 1


@dataclass(frozen=True)
class Codec:
    name: str
    options: Callable[[int], dict[str, str]]
    """For a clip whose pause begins at this frame."""
    repeat: Callable[[int, int, int], bytes]
    """The packet that says "the same picture again", for a width, a height and a count of frames since the keyframe."""

    def stream(self, container: OutputContainer, width: int, height: int, fps: int, pause: int) -> av.VideoStream:
        stream = container.add_stream(self.name, fps, options=self.options(pause))
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height, stream.pix_fmt, stream.time_base = width, height, "yuv420p", Fraction(1, fps)
        context = stream.codec_context
        context.colorspace = context.color_primaries = context.color_trc = BT709
        context.color_range, context.thread_count, context.gop_size = ColorRange.MPEG, 1, 1 << 20
        return stream


def open_container(path: Path) -> OutputContainer:
    """An MP4 gets its index at the front, so that it plays while it loads."""
    options = {"movflags": "+faststart"} if path.suffix == ".mp4" else {}
    return av.open(str(path.absolute()), "w", options=options | {"fflags": "+bitexact"})


@cache
def _h264_repeats(width: int, height: int) -> list[bytes]:
    """An H.264 frame that changes nothing holds only a counter, which wraps at 16. So 16 of them serve for ever."""
    with av.open(BytesIO(), "w", format="mp4") as container:
        stream = H264.stream(container, width, height, 30, pause=0)
        grey = av.VideoFrame.from_numpy_buffer(np.full((height * 3 // 2, width), 128, np.uint8), format="yuv420p")
        packets = []
        for index in range(18):
            grey.pts = index
            packets += stream.encode(grey)
        repeats = [bytes(packet) for packet in packets + stream.encode()]
    assert repeats[1] == repeats[17], "this x264 counts its frames in another way"
    return repeats[1:17]


def _x264_options(pause: int) -> dict[str, str]:
    """A constant quantizer, finer for colour, for the keyframe, and for the pause, where the eye rests.

    Without look-ahead and B-frames it costs half as much as CRF, and frames come out in order.
    """
    structure = "bframes=0:ref=1:weightp=0:scenecut=0:keyint=infinite"
    search = "me=dia:partitions=i8x8,i4x4"
    detail = f"chroma-qp-offset=-4:deadzone-inter=10:deadzone-intra=6:ipratio=2.3:zones={pause},{pause},q=21"
    return {"preset": "veryfast", "qp": "28", "x264-params": f"{structure}:{search}:{detail}"}


H264 = Codec("libx264", _x264_options, lambda width, height, index: _h264_repeats(width, height)[(index - 1) % 16])
VP9 = Codec(
    "libvpx-vp9",
    lambda _: {"deadline": "realtime", "cpu-used": "8", "crf": "20", "b": "0", "lag-in-frames": "0"},
    lambda *_: b"\x88",  # A frame header with show_existing_frame set, for the latest frame.
)
CODECS = {".mp4": H264, ".webm": VP9}
