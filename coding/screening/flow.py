"""The PRISMA 2020 flow (Page et al., 2021) as numbers, a table and a drawing. It needs no server."""

import textwrap
from dataclasses import asdict, dataclass, field
from typing import Any

import pandas as pd

from coding.analysis.drawing import Box, Drawing, Line, Mark, Text

NO_REASON = "No reason recorded"
WIDTH, GAP, LINE, LEFT, PADDING = 290, 36, 17, 44, 10
MOST_LINES = 12  # Of sources or reasons in one box. The table has them all.


@dataclass(frozen=True)
class Flow:
    """What came in, and what left by each side. Each box on the way down is what the one above it leaves."""

    sources: dict[str, int] = field(default_factory=dict)
    other: int = 0
    duplicates: int = 0
    unscreened: int = 0
    unscreened_excluded: dict[str, int] = field(default_factory=dict)
    awaiting_title_abstract: int = 0
    excluded_title_abstract: int = 0
    awaiting_full_text: int = 0
    not_retrieved: int = 0
    excluded_full_text: dict[str, int] = field(default_factory=dict)
    excluded_later: dict[str, int] = field(default_factory=dict)

    @property
    def identified(self) -> int:
        return sum(self.sources.values()) + self.other

    @property
    def screened(self) -> int:
        return self.identified - self.duplicates - self.unscreened - self.awaiting_title_abstract

    @property
    def sought(self) -> int:
        return self.screened - self.excluded_title_abstract

    @property
    def assessed(self) -> int:
        return self.sought - self.not_retrieved - self.awaiting_full_text

    @property
    def reports_excluded(self) -> int:
        return sum(self.excluded_full_text.values()) + sum(self.excluded_later.values())

    @property
    def included(self) -> int:
        return self.assessed - self.reports_excluded + self.unscreened - sum(self.unscreened_excluded.values())

    def as_dict(self) -> dict[str, Any]:
        totals = ("identified", "screened", "sought", "assessed", "reports_excluded", "included")
        return asdict(self) | {name: getattr(self, name) for name in totals}


@dataclass(frozen=True)
class _Count:
    label: str
    n: int
    parts: list[tuple[str, int]] = field(default_factory=list)


def _parts(counts: dict[str, int], ending: str = "") -> list[tuple[str, int]]:
    return sorted((((name or NO_REASON) + ending, n) for name, n in counts.items()), key=lambda p: (-p[1], p[0]))


def _if_any(label: str, n: int, parts: list[tuple[str, int]] | None = None) -> list[_Count]:
    return [_Count(label, n, parts or [])] if n else []


def _rows(flow: Flow) -> list[tuple[list[_Count], list[_Count]]]:
    """The box on the way down, and the box beside it."""
    sources = _parts(flow.sources) + [("Added by hand or from a table", flow.other)] * bool(flow.other)
    reasons = _parts(flow.excluded_full_text) + _parts(flow.excluded_later, ", found after inclusion")
    return [
        (
            [_Count("Records identified", flow.identified, sources)],
            [
                _Count("Duplicate records removed", flow.duplicates),
                *_if_any("Records awaiting screening", flow.awaiting_title_abstract),
            ],
        ),
        ([_Count("Records screened", flow.screened)], [_Count("Records excluded", flow.excluded_title_abstract)]),
        (
            [_Count("Reports sought for retrieval", flow.sought)],
            [
                _Count("Reports not retrieved", flow.not_retrieved),
                *_if_any("Reports awaiting assessment", flow.awaiting_full_text),
            ],
        ),
        (
            [_Count("Reports assessed for eligibility", flow.assessed)],
            [_Count("Reports excluded", flow.reports_excluded, reasons)],
        ),
        ([_Count("Studies included in review", flow.included)], []),
    ]


def _bypass(flow: Flow) -> list[_Count]:
    later = flow.unscreened_excluded
    return [
        *_if_any("Included without screening", flow.unscreened),
        *_if_any("Of those, excluded later", sum(later.values()), _parts(later)),
    ]


def flow_table(flow: Flow) -> pd.DataFrame:
    """A row for each count in the diagram, followed by a row for each of its parts."""
    counts = [count for down, side in _rows(flow) for count in (*down, *side)]
    counts[-1:-1] = _bypass(flow)
    rows = [(count.label, part, n) for count in counts for part, n in [("", count.n), *count.parts]]
    return pd.DataFrame(rows, columns=["box", "part", "n"])


def draw_flow(flow: Flow) -> Drawing:
    marks: list[Mark] = []
    beside, far, middle = LEFT + WIDTH + GAP, LEFT + 2 * (WIDTH + GAP), LEFT + WIDTH / 2
    bypass = _bypass(flow)
    top = 30.0 if bypass else 2.0
    tops: list[float] = []
    for down, side in _rows(flow):
        least = 92 if not tops else 64 if not side else 0  # Room for the phase's name.
        height, side_height = _box(marks, LEFT, top, down, least), _box(marks, beside, top, side) if side else 0
        tops.append(top)
        bottom, top = top + height, top + max(height, side_height) + GAP * 0.8
        if side:
            marks += _arrow([(LEFT + WIDTH, tops[-1] + 18), (beside, tops[-1] + 18)])
            marks += _arrow([(middle, bottom), (middle, top)])
    end = bottom
    if bypass:
        centre, height = far + WIDTH / 2, _box(marks, far, tops[0], bypass)
        # The last box moves no lower, so a tall list of reasons pushes the arrow's turn below it.
        turn = max(tops[-1] + 32, tops[0] + height + 16)
        back = [(LEFT + WIDTH, turn)] if turn < bottom else [(middle, max(turn, bottom + 16)), (middle, bottom)]
        marks += _arrow([(middle, tops[0]), (middle, 8), (centre, 8), (centre, tops[0])])
        marks += _arrow([(centre, tops[0] + height), (centre, back[0][1]), *back])
        end = max(bottom, back[0][1])
    phases = {"Identification": (tops[0], tops[1] - 14), "Screening": (tops[1], tops[4] - 14)}
    for name, (start, stop) in (phases | {"Included": (tops[4], bottom)}).items():
        marks.append(Box(2, start, 28, stop - start, "score-2"))
        marks.append(Text(16, (start + stop) / 2, name, anchor="middle", bold=True, upright=True))
    return Drawing("PRISMA 2020 flow diagram", (far if bypass else beside) + WIDTH + 2, end + 2, marks)


def _box(marks: list[Mark], x: float, y: float, counts: list[_Count], least: float = 0) -> float:
    """Add a box, and return its height."""
    lines: list[tuple[int, str]] = []
    for count in counts:
        lines.append((0, f"{count.label} (n = {count.n:,})"))
        parts = count.parts
        if len(parts) > MOST_LINES:
            rest = parts[MOST_LINES - 1 :]
            parts = [*parts[: MOST_LINES - 1], (f"{len(rest):,} others", sum(n for _, n in rest))]
        for name, n in parts:
            wrapped = textwrap.wrap(name, 36, max_lines=3, placeholder="…") or [""]
            number = f"(n = {n:,})"
            wrapped[-1:] = [f"{wrapped[-1]} {number}"] if len(wrapped[-1] + number) < 40 else [wrapped[-1], number]
            lines += [(20 if at else 10, text) for at, text in enumerate(wrapped)]
    height = max(least, 2 * PADDING + LINE * len(lines))
    marks.append(Line([(x, y), (x + WIDTH, y), (x + WIDTH, y + height), (x, y + height), (x, y)], "line"))
    for at, (indent, text) in enumerate(lines):
        marks.append(Text(x + PADDING + indent, y + PADDING + LINE * (at + 0.5), text, "faint" if indent else "text"))
    return height


def _arrow(points: list[tuple[float, float]]) -> list[Mark]:
    (x0, y0), (x, y) = points[-2:]
    dx, dy = (x > x0) - (x < x0), (y > y0) - (y < y0)
    head = [(x - 7 * dx - 4 * dy, y - 7 * dy - 4 * dx), (x, y), (x - 7 * dx + 4 * dy, y - 7 * dy + 4 * dx)]
    return [Line(points, "line", 1.5), Line(head, "line", 1.5)]
