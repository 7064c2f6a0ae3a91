"""Drawings as PDF, a page each, with the text left as text."""

import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import matplotlib
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from coding.analysis.drawing import FONT_SIZE, INKS, Box, Drawing, Line, Mark, Subject, Text

POINTS = 0.75  # To the pixel, as in CSS.
NARROWER = 0.88  # The font that comes with matplotlib is wider than the system fonts that drawings are laid out for.


def to_pdf(drawings: Sequence[Drawing]) -> bytes:
    output = io.BytesIO()
    about = {"Title": drawings[0].title, "CreationDate": None}
    # Journals refuse the default Type 3 fonts.
    with (
        matplotlib.rc_context({"pdf.fonttype": 42}),
        warnings.catch_warnings(),
        PdfPages(output, metadata=about) as pdf,
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing")
        for drawing in drawings:
            figure = Figure(figsize=(drawing.width * POINTS / 72, drawing.height * POINTS / 72))
            figure.add_artist(_Marks(drawing))
            pdf.savefig(figure)
    return output.getvalue()


class _Marks(Artist):
    """One artist for all marks: an artist each is several times slower, and would read `$x$` as mathematics."""

    def __init__(self, drawing: Drawing) -> None:
        super().__init__()
        self.drawing = drawing

    def draw(self, renderer: RendererBase) -> None:
        page = Affine2D().translate(0, -self.drawing.height).scale(POINTS, -POINTS)
        size = FONT_SIZE * POINTS * NARROWER
        fonts = [FontProperties(family="DejaVu Sans", size=size, weight=weight) for weight in ("normal", "bold")]
        width_of = cache(lambda text, bold: renderer.get_text_width_height_descent(text, fonts[bold], False)[0])
        pen = renderer.new_gc()
        for mark in _flat(self.drawing.marks):
            pen.set_foreground(INKS[mark.ink])
            pen.set_linewidth(mark.width * POINTS if isinstance(mark, Line) else 0)
            match mark:
                case Box(x, y, width, height):
                    corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]
                    renderer.draw_path(pen, Path(corners, closed=True), page, pen.get_rgb())
                case Line(points) if points:
                    renderer.draw_path(pen, Path(points), page)
                case Text(x, y, text, _, anchor, bold, upright) if text := " ".join(text.split()):
                    back = {"start": 0, "middle": 0.5, "end": 1}[anchor] * width_of(text, bold) / POINTS
                    at = (x + FONT_SIZE / 3, y + back) if upright else (x - back, y + FONT_SIZE / 3)
                    left, bottom = page.transform(at)
                    renderer.draw_text(pen, left, bottom, text, fonts[bold], 90 * upright)
        pen.restore()


def _flat(marks: Iterable[Mark]) -> Iterator[Box | Line | Text]:
    for mark in marks:
        yield from mark.marks if isinstance(mark, Subject) else [mark]
