"""Whose lecture it is: a title, an author and a logo, for films, slides, pages and paper."""

import os
import warnings
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from linclass_core import InputError
from linclass_core.options import require
from linclass_scenes.views.theme import Theme, contrast
from linclass_scenes.words.text import printable

if TYPE_CHECKING:
    from PIL.Image import Image

OPTIONS = ("title", "author", "logo")
MAX_CHARACTERS = 120
MAX_LOGO_BYTES = 20_000_000
MAX_LOGO_PIXELS = 50_000_000
LOGO_SIDE = 960
"""A logo is kept at up to this many pixels a side, which is ample for a 4K frame and for print."""


@dataclass(frozen=True)
class Logo:
    png: bytes
    """Whatever the file was, this is a PNG with an alpha channel."""
    width: int
    height: int

    def on(self, theme: Theme) -> "Logo":
        """As it should be shown there. One that would vanish, as navy letters do on black, gets a plate."""
        from PIL import Image, ImageDraw, ImageStat

        image = Image.open(BytesIO(self.png))
        alpha = image.getchannel("A")
        levels = ImageStat.Stat(image.convert("RGB"), alpha).mean
        colour = "#" + "".join(f"{round(level):02x}" for level in levels)
        if ImageStat.Stat(alpha).mean[0] > 240 or contrast(colour, theme.background) >= 2:
            return self
        margin = max(self.height // 8, 1)
        plate = Image.new("RGBA", (self.width + 2 * margin, self.height + 2 * margin))
        ImageDraw.Draw(plate).rounded_rectangle((0, 0, *plate.size), margin, theme.text)
        plate.alpha_composite(image, (margin, margin))
        return _logo(plate)


@dataclass(frozen=True)
class Byline:
    title: str = ""
    author: str = ""
    logo: Logo | None = None

    @classmethod
    def of(cls, title: object = None, author: object = None, logo: object = None) -> "Byline":
        """From the options as they were given. `logo` is a path."""
        return cls(one_line("title", title), one_line("author", author), None if logo is None else read_logo(logo))

    @property
    def words(self) -> list[str]:
        """Those of the title and the author that are given."""
        return [text for text in (self.title, self.author) if text]


def one_line(name: str, value: object) -> str:
    require(isinstance(value, str | None), name, f"takes text, not {value!r:.60}")
    text = " ".join(printable(str(value or "")).split())
    require(len(text) <= MAX_CHARACTERS, name, f"takes up to {MAX_CHARACTERS} characters, not {len(text):,}")
    return text


def read_logo(path: object) -> Logo:
    """A photograph or a drawing, without its transparent margin."""
    from PIL import Image, ImageOps

    if not isinstance(path, str | os.PathLike):
        raise InputError(f"--logo takes the path of a picture, not {path!r:.60}.")
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_LOGO_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read the logo {path}: {getattr(error, 'strerror', error)}.") from None
    require(len(content) <= MAX_LOGO_BYTES, "logo", f"takes a file of up to {MAX_LOGO_BYTES // 10**6} MB")
    try:
        if (suffix := Path(path).suffix.lower()) in (".svg", ".pdf"):
            content = _rasterized(content, suffix)
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(BytesIO(content), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"])
            if image.width * image.height > MAX_LOGO_PIXELS:
                raise Image.DecompressionBombError
            if image.mode == "I;16":
                image = image.point(lambda level: level / 257)
            image = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise InputError(f"The logo {path} has over {MAX_LOGO_PIXELS // 10**6} million pixels.") from None
    except (OSError, SyntaxError, ValueError, RuntimeError):
        raise InputError(f"The logo {path} is damaged, or is not a PNG, JPEG, SVG or PDF picture.") from None
    if (seen := image.getbbox()) is None:
        raise InputError(f"The logo {path} is wholly transparent.")
    image = image.crop(seen)
    image.thumbnail((LOGO_SIDE, LOGO_SIDE))
    return _logo(image)


def _rasterized(drawing: bytes, suffix: str) -> bytes:
    """It is drawn alone in a folder, so that it can link to no other file."""
    import tempfile

    import typst

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, f"logo{suffix}").write_bytes(drawing)
        source = Path(folder, "logo.typ")
        source.write_text(
            "#set page(width: auto, height: auto, margin: 0pt, fill: none)\n"
            f'#image("logo{suffix}", width: 1in, height: 1in, fit: "contain")'
        )
        png = typst.compile(source, format="png", ppi=LOGO_SIDE)
    assert isinstance(png, bytes)
    return png


def _logo(image: "Image") -> Logo:
    png = BytesIO()
    image.save(png, "PNG")
    return Logo(png.getvalue(), *image.size)
