"""A sheet as a PNG, or as an SVG or a PDF of the same paths. Nothing moves, so it needs no Manim."""

import math
from io import BytesIO

import cairo
from PIL import Image

from linclass.rendering.figures import FigureMaker
from linclass.rendering.logo import draw_logo
from linclass.rendering.look import Look
from linclass.rendering.sheet import Sheet
from linclass_scenes.views.shot import FRAME
from linclass_scenes.words.text import Tone

POINTS_PER_PIXEL = 0.5
"""A whole frame makes a PDF as large as a slide."""
MOST_PIXELS = 60e6


def png(sheet: Sheet, look: Look, title: str) -> bytes:
    width, height = _pixels(sheet, look)
    surface = cairo.ImageSurface(cairo.FORMAT_RGB24, width, height)
    _draw(surface, sheet, look, width / sheet.width)
    file = BytesIO()
    Image.frombytes("RGB", (width, height), bytes(surface.get_data()), "raw", "BGRX").save(file, "PNG")
    return file.getvalue()


def svg(sheet: Sheet, look: Look, title: str) -> bytes:
    file, (width, height) = BytesIO(), _pixels(sheet, look)
    with cairo.SVGSurface(file, width, height) as surface:
        surface.set_document_unit(cairo.SVGUnit.PX)
        _draw(surface, sheet, look, width / sheet.width)
    return file.getvalue()


def pdf(sheet: Sheet, look: Look, title: str) -> bytes:
    file = BytesIO()
    with cairo.PDFSurface(file, POINTS_PER_PIXEL * sheet.width, POINTS_PER_PIXEL * sheet.height) as surface:
        # pdfLaTeX warns of a figure that is newer than this.
        surface.restrict_to_version(cairo.PDFVersion.VERSION_1_5)
        surface.set_metadata(cairo.PDFMetadata.TITLE, title)
        surface.set_metadata(cairo.PDFMetadata.AUTHOR, look.byline.author)
        _draw(surface, sheet, look, POINTS_PER_PIXEL)
    return file.getvalue()


def _pixels(sheet: Sheet, look: Look) -> tuple[int, int]:
    """A small panel is enlarged until it fills the quality's width or height."""
    quality = look.quality_for(".png")
    if (sheet.width, sheet.height) == (FRAME.width, FRAME.height):
        return quality.width, quality.height
    filling = min(FRAME.width / sheet.width, FRAME.height / sheet.height)
    scale = min(max(filling, 1) * quality.height / FRAME.height, math.sqrt(MOST_PIXELS / sheet.width / sheet.height))
    return round(scale * sheet.width), round(scale * sheet.height)


def _draw(surface: cairo.Surface, sheet: Sheet, look: Look, scale: float) -> None:
    context = cairo.Context(surface)
    context.set_source_rgb(*look.colours.rgb(Tone.BACKGROUND))
    context.paint()
    context.scale(scale, scale)
    context.set_line_join(cairo.LineJoin.ROUND)
    if logo := look.byline.logo:
        for box in sheet.logos:
            draw_logo(context, logo, box)
    for cutting in sheet.cuttings:
        context.save()
        context.translate(cutting.place[0] - cutting.source.x0, cutting.place[1] - cutting.source.y0)
        for figure in FigureMaker(look.colours, max(scale, 1)).figures(cutting.paths):
            figure.draw(context)
        context.restore()
    surface.flush()
