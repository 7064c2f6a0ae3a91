"""A figure as a list of marks, apart from any file format, and the writer that makes SVG of it.

Marks name an ink. The SVG carries each ink's colour for paper, so that it stands alone, and its name as a class, so
that a page can restyle it for the dark.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Literal, NamedTuple

INKS = {
    "paper": "#ffffff",
    "text": "#1f2529",
    "faint": "#59636a",
    "rule": "#dedbd2",
    "line": "#1f6070",
    "score-0": "#f0b49a",
    "score-1": "#f6e5b4",
    "score-2": "#a9d3dc",
    "not-applicable": "#efede7",
}
FONT_SIZE = 12
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    ink: str


class Line(NamedTuple):
    points: Sequence[tuple[float, float]]
    ink: str
    width: float = 1


class Text(NamedTuple):
    """`y` is the middle of the line. Upright text reads from the bottom up."""

    x: float
    y: float
    text: str
    ink: str = "text"
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False
    upright: bool = False


class Subject(NamedTuple):
    """The marks about one paper or item, with what they say in words."""

    kind: Literal["paper", "item"]
    key: str
    words: str
    marks: Sequence[Box | Line | Text]


Mark = Box | Line | Text | Subject


@dataclass
class Drawing:
    title: str
    width: float
    height: float
    marks: list[Mark] = field(default_factory=list)


def to_svg(drawing: Drawing, link: Callable[[Subject], str] | None = None) -> str:
    """With `link`, each subject leads to the address that it returns."""
    width, height = f"{drawing.width:g}", f"{drawing.height:g}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="drawing" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="{"group" if link else "img"}" aria-label="{_text(drawing.title)}" '
        f'font-family="system-ui, sans-serif" font-size="{FONT_SIZE}">'
        + "".join(_svg(mark, link) for mark in [Box(0, 0, drawing.width, drawing.height, "paper"), *drawing.marks])
        + "</svg>"
    )


def _svg(mark: Mark, link: Callable[[Subject], str] | None) -> str:
    match mark:
        case Box(x, y, width, height, ink):
            return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" class="{ink}" fill="{INKS[ink]}"/>'
        case Text(x, y, text, ink, anchor, bold, upright):
            style = ' font-weight="600"' * bold + f' transform="rotate(-90 {x:g} {y:g})"' * upright
            return (
                f'<text x="{x:g}" y="{y + FONT_SIZE / 3:g}" text-anchor="{anchor}" class="{ink}" '
                f'fill="{INKS[ink]}"{style}>{_text(text)}</text>'
            )
        case Line(points, ink, width):
            path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
            return f'<polyline points="{path}" class="{ink}" fill="none" stroke="{INKS[ink]}" stroke-width="{width}"/>'
        case Subject(words=words, marks=marks):
            inside = f"<title>{_text(words)}</title>" + "".join(_svg(part, link) for part in marks)
            return f'<a href="{_text(link(mark))}">{inside}</a>' if link else f"<g>{inside}</g>"


def _text(text: str) -> str:
    return escape(_NOT_IN_XML.sub(" ", text))
