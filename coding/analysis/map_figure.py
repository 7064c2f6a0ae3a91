"""The map of items as a figure. An item with no measured effect stands below the scale, never at its zero."""

from collections.abc import Sequence

from coding.analysis.drawing import Box, Drawing, Line, Mark, Subject, Text
from coding.analysis.effects import TESTED, VERDICTS
from coding.analysis.figures import LEGEND, WIDTH, short
from coding.analysis.item_map import Row

LEFT, RIGHT, TOP = 64, WIDTH - 70, LEGEND + 14
LINE = 15


def draw_item_map(rows: Sequence[Row]) -> Drawing:
    placed = [row for row in rows if row["papers"]]
    tested = [row for row in placed if row["verdict"] in TESTED]
    bottom = TOP + 260 if tested else 0
    marks = _scale(bottom) + _points(tested, bottom) if tested else []
    lanes: list[float] = []
    top = bottom + (40 if tested else 8)
    waiting = sorted((row for row in placed if row["verdict"] not in TESTED), key=lambda row: row["share_open"])
    for row in waiting:
        x, label = _x(row["share_open"]), short(row["item"], 9)
        lane = next((at for at, end in enumerate(lanes) if end < x - 4), len(lanes))
        lanes[lane : lane + 1] = [x + 12 + 7.2 * len(label)]
        y = top + 24 + lane * LINE
        parts: list[Box | Line | Text] = [Box(x - 1.5, y - 5, 3, 10, "faint"), Text(x + 5, y, label, "faint")]
        marks.append(Subject("item", row["item"], _in_words(row), parts))
    if waiting:
        marks.append(Text(LEFT, top + 4, f"Effect unknown: {len(waiting)} of {len(placed)} items", bold=True))
    axis = top + 26 + len(lanes) * LINE if waiting else bottom
    marks.append(Line([(LEFT, axis), (RIGHT, axis)], "rule"))
    for tenth in range(11):
        x = _x(tenth / 10)
        marks += [Line([(x, axis), (x, axis + 4)], "rule"), Text(x, axis + 14, f"{tenth * 10}%", "faint", "middle")]
    marks.append(Text((LEFT + RIGHT) / 2, axis + 34, "Papers that leave the item open", "faint", "middle"))
    return Drawing(
        "Items by how often papers leave them open and how much they moved a result", WIDTH, axis + 46, marks
    )


def _x(share: float) -> float:
    return LEFT + share * (RIGHT - LEFT)


def _scale(bottom: float) -> list[Mark]:
    marks: list[Mark] = [
        *_found(LEFT + 5, 12, 4, 20),
        Text(LEFT + 18, 12, "largest effect found, with its 95% interval"),
        _limit(LEFT + 325, 12),
        Text(LEFT + 338, 12, "none found: the size that could be detected"),
        Text(LEFT + 660, 12, "† a misreading    * a synthetic model", "faint"),
        Text(12, (TOP + bottom) / 2, "Effect on a result (r)", "faint", "middle", upright=True),
    ]
    for quarter in range(5):
        y = bottom - quarter / 4 * (bottom - TOP)
        marks += [Line([(LEFT, y), (RIGHT, y)], "rule"), Text(LEFT - 12, y, f"{quarter / 4:.2f}", "faint", "end")]
    return marks


def _points(tested: Sequence[Row], bottom: float) -> list[Mark]:
    def y_of(r: float) -> float:
        return bottom - r * (bottom - TOP)

    marks: list[Mark] = []
    taken: list[tuple[float, float]] = []
    for row in tested:
        moved, x = row["verdict"] == "moved", _x(row["share_open"])
        y = y_of(row["r"] if moved else row["detectable_r"])
        parts: list[Box | Line | Text] = (
            _found(x, y, y_of(row["r_high"]), y_of(row["r_low"])) if moved else [_limit(x, y)]
        )
        # The label moves up or down to the nearest free line.
        places = (y + sign * step * LINE for step in range(len(tested) + 1) for sign in (1, -1))
        free = (at for at in places if all(abs(x - x0) > 62 or abs(at - y0) >= LINE - 1 for x0, y0 in taken))
        at = next((at for at in free if TOP - 8 <= at <= bottom + 10), y)
        taken.append((x, at))
        if at != y:
            parts.append(Line([(x + 4, y), (x + 10, at)], "rule"))
        label = short(row["item"], 7) + "†" * row["misreading"] + "*" * row["synthetic_model"]
        parts.append(Text(x + 11, at, label, "text" if moved else "faint", bold=moved))
        marks.append(Subject("item", row["item"], _in_words(row), parts))
    return marks


def _found(x: float, y: float, high: float, low: float) -> list[Box | Line | Text]:
    return [Line([(x, high), (x, low)], "line", 1.5), Line([(x - 5, y), (x + 5, y)], "line", 10)]


def _limit(x: float, y: float) -> Line:
    return Line([(x, y - 4), (x + 6, y - 4), (x, y + 6), (x - 6, y - 4), (x, y - 4)], "line", 1.5)


def _in_words(row: Row) -> str:
    size = f", r = {row['r']:.2f}" if row["r"] is not None else ""
    size += f", where r = {row['detectable_r']:.2f} could have been" if row["detectable_r"] is not None else ""
    return (
        f"{row['item']} {row['title']}: left open in {row['left_open']:,} of {row['papers']:,} papers. "
        f"{VERDICTS[row['verdict']]}{size}"
    )
