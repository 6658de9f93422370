"""The logo is a picture, so it is part of the background and not one of the stage's paths."""

from io import BytesIO
from typing import Any

import cairo

from linclass.byline import Logo
from linclass_core.geometry.plane import Rectangle


def draw_logo(context: "cairo.Context[Any]", logo: Logo, box: Rectangle) -> None:
    context.save()
    context.translate(box.x0, box.y0)
    context.scale(box.width / logo.width, box.height / logo.height)
    context.set_source_surface(cairo.ImageSurface.create_from_png(BytesIO(logo.png)))
    context.paint()
    context.restore()
