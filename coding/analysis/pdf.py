"""Drawings as PDF, a page each, with the text left as text and its font embedded."""

import io
import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

import matplotlib
from reportlab.lib.colors import HexColor
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from coding.analysis.drawing import FONT_SIZE, INKS, Box, Drawing, Line, Mark, Subject, Text

POINTS = 0.75  # To the pixel, as in CSS.
SIZE = FONT_SIZE * 0.88  # DejaVu is wider than the system fonts that drawings are laid out for.
_COLOURS = {ink: HexColor(colour) for ink, colour in INKS.items()}
_one_at_a_time = threading.Lock()  # ReportLab's fonts are shared, and keep a reading position.


def to_pdf(drawings: Sequence[Drawing]) -> bytes:
    output = io.BytesIO()
    with _one_at_a_time:
        canvas = Canvas(output, invariant=True, initialFontName=_font(False))
        canvas.setTitle(drawings[0].title)
        for drawing in drawings:
            canvas.setPageSize((drawing.width * POINTS, drawing.height * POINTS))
            canvas.transform(POINTS, 0, 0, -POINTS, 0, drawing.height * POINTS)
            for mark in _flat(drawing.marks):
                _draw(canvas, mark)
            canvas.showPage()
        canvas.save()
    return output.getvalue()


@cache
def _font(bold: bool) -> str:
    """ReportLab's own fonts stop at Western European letters."""
    name = "DejaVuSans" + "-Bold" * bold
    registerFont(TTFont(name, Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf")))
    return name


def _draw(canvas: Canvas, mark: Box | Line | Text) -> None:
    (canvas.setStrokeColor if isinstance(mark, Line) else canvas.setFillColor)(_COLOURS[mark.ink])
    match mark:
        case Box(x, y, width, height):
            canvas.rect(x, y, width, height, stroke=0, fill=1)
        case Line(points, _, width):
            path = canvas.beginPath()
            for at, point in enumerate(points):
                (path.lineTo if at else path.moveTo)(*point)
            canvas.setLineWidth(width)
            canvas.drawPath(path)
        case Text(x, y, text, _, anchor, bold, upright):
            text, drop = " ".join(text.split()), FONT_SIZE / 3
            back = {"start": 0, "middle": 0.5, "end": 1}[anchor] * stringWidth(text, _font(bold), SIZE)
            place = (0, -1, -1, 0, x + drop, y + back) if upright else (1, 0, 0, -1, x - back, y + drop)
            words = canvas.beginText()
            words.setFont(_font(bold), SIZE)
            words.setTextTransform(*place)
            words.textOut(text)
            canvas.drawText(words)


def _flat(marks: Iterable[Mark]) -> Iterator[Box | Line | Text]:
    for mark in marks:
        yield from mark.marks if isinstance(mark, Subject) else [mark]
