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
    options: dict[str, str]
    repeat: Callable[[int, int, int], bytes]
    """The packet that says "the same picture again", for a width, a height and a count of frames since the keyframe."""

    def stream(self, container: OutputContainer, width: int, height: int, fps: int) -> av.VideoStream:
        stream = container.add_stream(self.name, fps, options=dict(self.options))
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
        stream = H264.stream(container, width, height, 30)
        grey = av.VideoFrame.from_numpy_buffer(np.full((height * 3 // 2, width), 128, np.uint8), format="yuv420p")
        packets = []
        for grey.pts in range(18):
            packets += stream.encode(grey)
        repeats = [bytes(packet) for packet in packets + stream.encode()]
    assert repeats[1] == repeats[17], "this x264 counts its frames in another way"
    return repeats[1:17]


# Constant quality without look-ahead or B-frames: frames come out in order, at half the cost of CRF.
H264 = Codec(
    "libx264",
    {"preset": "veryfast", "qp": "23", "x264-params": "bframes=0:scenecut=0:weightp=0:ref=1:keyint=infinite"},
    lambda width, height, index: _h264_repeats(width, height)[(index - 1) % 16],
)
VP9 = Codec(
    "libvpx-vp9",
    {"deadline": "realtime", "cpu-used": "8", "crf": "20", "b": "0", "lag-in-frames": "0"},
    lambda *_: b"\x88",  # A frame header with show_existing_frame set, for the latest frame.
)
CODECS = {".mp4": H264, ".webm": VP9}
