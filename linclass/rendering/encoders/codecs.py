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
    layout: str
    """Of the pixels, as the encoder takes them."""
    options: Callable[[int, int, int], dict[str, str]]
    """For a frame rate, the keyframe, and the frame on which the pause begins."""
    still: Callable[[Quality], bytes]
    """A packet that says "the same picture again"."""
    placed: Callable[[bytes, int, int], bytes]
    """That packet, made to follow so many anchors and so many frames in all."""
    delay: int
    """How many frames before its time a frame may have to be decoded."""
    numbers_keyframes: bool
    """Whether two keyframes in a row must differ in a number, which the encoder flips between 0 and 1."""

    def stream(self, container: OutputContainer, quality: Quality, keyframe: int = 0, pause: int = 0) -> av.VideoStream:
        stream = container.add_stream(self.name, quality.fps, options=self.options(quality.fps, keyframe, pause))
        assert isinstance(stream, av.VideoStream)
        stream.time_base = Fraction(1, quality.fps)
        context = stream.codec_context
        context.width, context.height = quality.width, quality.height
        context.pix_fmt = self.layout
        context.colorspace = context.color_primaries = context.color_trc = BT709
        context.color_range = ColorRange.MPEG
        context.thread_count = 1
        context.gop_size = 1 << 20
        return stream


def open_container(path: Path) -> OutputContainer:
    """An MP4 gets its index at the front, so that it plays while it loads."""
    options = {"movflags": "+faststart"} if path.suffix == ".mp4" else {}
    return av.open(str(path.absolute()), "w", options=options | {"fflags": "+bitexact"})


def _x264_options(fps: int, keyframe: int, pause: int) -> dict[str, str]:
    """Every fourth frame is an anchor, with a fine quantizer. Those between are coarser, and nothing builds on them.

    A constant quantizer needs no look-ahead, and costs half as much as CRF. The pause, where the eye rests, is as fine
    as the keyframe. x264 lets no zone go finer than that.

    x264's fast skip keeps a block whose change is below the quantizer's step. The tail of every fade is such a change,
    and would stay as a faint ghost. A frame without fast skip draws those blocks afresh, but takes twice as long, so
    only the pause and about two anchors a second go without it.
    """
    quantizer, interval = 23, 4 * max(1, fps // 8)
    thorough = dict.fromkeys(range(keyframe + interval, pause, interval), quantizer) | {pause: 21}
    zones = "/".join(f"{frame},{frame},q={step},fast-pskip=0" for frame, step in thorough.items())
    structure = "bframes=3:b-adapt=0:b-pyramid=none:ref=1:weightp=0:scenecut=0:keyint=infinite"
    search = "me=dia:subme=2:partitions=i4x4:8x8dct=0"
    detail = "ipratio=1.26:pbratio=1.55:chroma-qp-offset=-3:deadzone-inter=12:deadzone-intra=6:dct-decimate=0"
    return {"preset": "veryfast", "qp": str(quantizer), "x264-params": f"{structure}:{search}:{detail}:zones={zones}"}


def _vp9_options(_fps: int, _keyframe: int, _pause: int) -> dict[str, str]:
    """Tuned for screens, libvpx draws a block afresh once it has become flat, so fades leave no ghosts."""
    return _VP9_SPEED | {"crf": "20", "b": "0", "tune-content": "screen"}


@cache
def _h264_still(quality: Quality) -> bytes:
    grey = np.full(planes_shape(quality), 128, np.uint8)
    packet = _standing_still(H264, quality, grey, _x264_options(quality.fps, keyframe=0, pause=0))
    assert _h264_placed(packet, anchors=1, frames=1) == packet, "this x264 counts its frames in another way"
    return packet


def _h264_placed(packet: bytes, anchors: int, frames: int) -> bytes:
    """Its slice header starts with seven fixed bits, a count of anchors and twice a count of frames.

    They are frame_num and pic_order_cnt_lsb, in section 7.3.3 of H.264.
    """
    start = packet.index(b"\0\0\1") + 4
    bits = f"1001101{anchors % 16:04b}{2 * frames % 32:05b}"
    return packet[:start] + int(bits, 2).to_bytes(2) + packet[start + 2 :]


@cache
def _vp9_still(quality: Quality) -> bytes:
    """A coded frame that copies every block. VP9's own "show that frame again" reads back blank in Firefox.

    It can follow any picture: an error-resilient frame takes no statistics from earlier ones, and a lossless one is
    not filtered. It is made from noise, of which a copy is the only good prediction.
    """
    noise = np.random.default_rng(0).integers(127, 129, planes_shape(quality), np.uint8)
    return _standing_still(VP9, quality, noise, _VP9_SPEED | {"lossless": "1", "error-resilient": "default"})


def planes_shape(quality: Quality) -> tuple[int, int]:
    """Of the planes of YUV 4:2:0, one below another."""
    return quality.height * 3 // 2, quality.width


def _standing_still(codec: Codec, quality: Quality, picture: np.ndarray, options: dict[str, str]) -> bytes:
    """The second packet of a picture that does not change."""
    with av.open(BytesIO(), "w", format="mp4") as container:
        stream = codec.stream(container, quality)
        stream.codec_context.options = options
        frame = av.VideoFrame.from_numpy_buffer(picture, format=codec.layout)
        packets = []
        for index in range(2):
            frame.pts = index
            packets += stream.encode(frame)
        return bytes([*packets, *stream.encode()][1])


H264 = Codec("libx264", "nv12", _x264_options, _h264_still, _h264_placed, delay=1, numbers_keyframes=True)
VP9 = Codec(
    "libvpx-vp9", "yuv420p", _vp9_options, _vp9_still, lambda packet, *_: packet, delay=0, numbers_keyframes=False
)
CODECS = {".mp4": H264, ".webm": VP9}
