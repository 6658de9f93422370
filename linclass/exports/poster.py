"""A beat's pause as a picture, for a player to show before it plays."""

from io import BytesIO
from itertools import islice
from pathlib import Path

import av
from av.video.reformatter import ColorRange, Colorspace
from PIL import Image

from linclass_scenes.timeline.film import Cue


def poster(clip: Path, cue: Cue) -> bytes:
    """A JPEG. Decoding stops where the picture has settled, since the rest of the pause only repeats it."""
    with av.open(str(clip)) as source:
        frame = next(islice(source.decode(video=0), cue.moving + min(cue.holding - 1, 1), None))
        rgb = frame.to_ndarray(format="rgb24", src_colorspace=Colorspace.ITU709, src_color_range=ColorRange.MPEG)
    jpeg = BytesIO()
    Image.fromarray(rgb).save(jpeg, "JPEG", quality=88, subsampling="4:4:4")
    return jpeg.getvalue()
