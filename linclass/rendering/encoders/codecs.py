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

from linclass.rendering.look import Quality

BT709 = 1
_VP9_SPEED = {"deadline": "realtime", "cpu-used": "8", "lag-in-frames": "0"}


@dataclass(frozen=True)
class Codec:
    name: str
    options: Callable[[int, int], dict[str, str]]
    """For a frame rate, and the frame on which the pause begins."""
    repeats: Callable[[Quality], list[bytes]]
    """Packets that say "the same picture again". Each frame after a keyframe takes the next, round and round."""
    numbers_keyframes: bool
    """Whether two keyframes in a row must differ in a number, which the encoder flips between 0 and 1."""

    def stream(self, container: OutputContainer, quality: Quality, pause: int = 0) -> av.VideoStream:
        stream = container.add_stream(self.name, quality.fps, options=self.options(quality.fps, pause))
        assert isinstance(stream, av.VideoStream)
        stream.time_base = Fraction(1, quality.fps)
        context = stream.codec_context
        context.width, context.height = quality.width, quality.height
        context.pix_fmt = "yuv420p"
        context.colorspace = context.color_primaries = context.color_trc = BT709
        context.color_range = ColorRange.MPEG
        context.thread_count = 1
        context.gop_size = 1 << 20
        return stream


def open_container(path: Path) -> OutputContainer:
    """An MP4 gets its index at the front, so that it plays while it loads."""
    options = {"movflags": "+faststart"} if path.suffix == ".mp4" else {}
    return av.open(str(path.absolute()), "w", options=options | {"fflags": "+bitexact"})


def grey_picture(quality: Quality) -> np.ndarray:
    """The three planes of YUV 4:2:0, one below another."""
    return np.full((quality.height * 3 // 2, quality.width), 128, np.uint8)


def _x264_options(fps: int, pause: int) -> dict[str, str]:
    """A constant quantizer, finer for colour, for the keyframe, and for the pause, where the eye rests.

    Without look-ahead and B-frames it costs half as much as CRF, and frames come out in order.

    x264's fast skip keeps a block whose change is below the quantizer's step. The tail of every fade is such a change,
    and would stay as a ghost. A frame without fast skip draws those blocks afresh, but takes twice as long, so only
    the pause and ten frames a second go without it.
    """
    quantizer, interval = 26, max(1, fps // 10)
    thorough = dict.fromkeys(range(interval, pause, interval), quantizer) | {pause: 21}
    zones = "/".join(f"{frame},{frame},q={step},fast-pskip=0" for frame, step in thorough.items())
    structure = "bframes=0:ref=1:weightp=0:scenecut=0:keyint=infinite"
    search = "me=dia:subme=1:partitions=none"
    detail = "chroma-qp-offset=-4:deadzone-inter=15:deadzone-intra=6:ipratio=1.8"
    return {"preset": "veryfast", "qp": str(quantizer), "x264-params": f"{structure}:{search}:{detail}:zones={zones}"}


def _vp9_options(_fps: int, _pause: int) -> dict[str, str]:
    """Tuned for screens, libvpx draws a block afresh once it has become flat, so fades leave no ghosts."""
    return _VP9_SPEED | {"crf": "20", "b": "0", "tune-content": "screen"}


@cache
def _h264_repeats(quality: Quality) -> list[bytes]:
    """An H.264 frame that changes nothing holds only a counter, which wraps at 16. So 16 of them serve for ever."""
    packets = _standing_still(H264, quality, grey_picture(quality), _x264_options(quality.fps, pause=0), frames=18)
    assert packets[1] == packets[17], "this x264 counts its frames in another way"
    return packets[1:17]


@cache
def _vp9_repeats(quality: Quality) -> list[bytes]:
    """A coded frame that copies every block. VP9's own "show that frame again" reads back blank in Firefox.

    It can follow any picture: an error-resilient frame takes no statistics from earlier ones, and a lossless one is
    not filtered. It is made from noise, of which a copy is the only good prediction.
    """
    noise = np.random.default_rng(0).integers(127, 129, grey_picture(quality).shape, np.uint8)
    options = _VP9_SPEED | {"lossless": "1", "error-resilient": "default"}
    return _standing_still(VP9, quality, noise, options, frames=2)[1:]


def _standing_still(
    codec: Codec, quality: Quality, picture: np.ndarray, options: dict[str, str], frames: int
) -> list[bytes]:
    """The packets of a picture that does not change."""
    with av.open(BytesIO(), "w", format="mp4") as container:
        stream = codec.stream(container, quality)
        stream.codec_context.options = options
        frame = av.VideoFrame.from_numpy_buffer(picture, format="yuv420p")
        packets = []
        for index in range(frames):
            frame.pts = index
            packets += stream.encode(frame)
        return [bytes(packet) for packet in packets + stream.encode()]


H264 = Codec("libx264", _x264_options, _h264_repeats, numbers_keyframes=True)
VP9 = Codec("libvpx-vp9", _vp9_options, _vp9_repeats, numbers_keyframes=False)
CODECS = {".mp4": H264, ".webm": VP9}
