"""The report's three figures. Each has a function for its data and one that draws that data."""

import math
import textwrap
from itertools import groupby

import numpy as np
import pandas as pd

from coding.analysis.counted import NOT_APPLICABLE, STATES, UNSCORED, Counted
from coding.analysis.drawing import Box, Drawing, Line, Mark, Subject, Text
from simulation.api import Instrument, Item

WIDTH = 1060
LEGEND = 34
# For each state: its fill, its sign, the sign's ink and its name. The sign tells them apart without colour.
LOOKS = [
    ("score-0", "0", "text", "absent"),
    ("score-1", "1", "text", "partly given"),
    ("score-2", "2", "text", "specified"),
    ("not-applicable", "n", "faint", "not applicable"),
    ("paper", "?", "faint", "unscored"),
]


def heat_map_data(counted: Counted) -> pd.DataFrame:
    """The state (a position in `STATES`) of each paper on each item, for its primary role and call site."""
    items, scores = counted.instrument.items, counted.scores
    paper_at, item_at, state = (scores[column].to_numpy() for column in ("paper_at", "item_at", "state"))
    shown = np.array([item.scope == "system" for item in items], dtype=bool)[item_at] | scores["primary"].to_numpy()
    grid = np.full((len(counted.papers), len(items)), UNSCORED)
    grid[paper_at[shown], item_at[shown]] = state[shown]
    index = pd.MultiIndex.from_frame(counted.papers[["paper", "title"]])
    return pd.DataFrame(grid, index=index, columns=[item.key for item in items])


def draw_heat_map(data: pd.DataFrame, instrument: Instrument) -> Drawing:
    gap, row = 7, 20
    left = 16 + 7.5 * max((len(short(paper, 22)) for paper, _ in data.index), default=0)
    top = LEGEND + 30 + 7.5 * max((len(short(key, 14)) for key in data.columns), default=0)
    step = min(max((WIDTH + 50 - left - gap * len(instrument.blocks)) // len(data.columns), 16), 32)
    marks = _legend(len(LOOKS))
    x, lefts = left, {}
    for name, items in _by_block(instrument):
        end = x + step * len(items)
        marks.append(Text(x, LEGEND + 6, short(name, int((end - x) / 7.4)), bold=True))
        marks.append(Line([(x, LEGEND + 17), (end - 1, LEGEND + 17)], "rule", 2))
        for item in items:
            label = Text(x + step / 2, top - 5, short(item.key, 14), upright=True)
            marks.append(Subject("item", item.key, f"{item.key} {item.title}", [label]))
            lefts[item.key], x = x, x + step
        x += gap
    columns = [lefts[key] for key in data.columns]
    for at, ((paper, title), states) in enumerate(zip(data.index, data.to_numpy().tolist(), strict=True)):
        y = top + at * row
        parts: list[Box | Line | Text] = [Text(left - 8, y + row / 2, short(paper, 22), anchor="end")]
        for column, state in zip(columns, states, strict=True):
            parts += _cell(column, y, step - 1, row - 1, state, LOOKS[state][1])
        tally = ", ".join(f"{states.count(state)} {look[3]}" for state, look in enumerate(LOOKS) if state in states)
        marks.append(Subject("paper", paper, f"{paper} {title}: {tally}", parts))
    return Drawing("Heat map of scores, by paper and item", max(x, 640), top + row * len(data) + 4, marks)


def score_bars_data(figures: pd.DataFrame) -> pd.DataFrame:
    of_items = figures[figures.index.get_level_values("kind") == "item"].droplevel("kind")
    return of_items[[*STATES, "n", "mean", "low", "high"]].rename_axis("item")


def draw_score_bars(data: pd.DataFrame, instrument: Instrument) -> Drawing:
    row, label, bar = 21, 220, 200
    values = data.to_dict("index")
    marks, bottom = _legend(NOT_APPLICABLE), float(LEGEND)
    for left, its_blocks in in_panels(instrument):
        y = float(LEGEND)
        mean_x, n_x = left + label + bar + 44, left + label + bar + 92
        for name, items in its_blocks:
            marks.append(Text(left, y + row / 2, short(name, 58), bold=True))
            marks += [Text(x, y + row / 2, word, "faint", "end") for x, word in ((mean_x, "mean"), (n_x, "n"))]
            for item in items:
                y += row
                figure, middle = values[item.key], y + row / 2 - 1
                mean = f"{figure['mean']:.2f}" if figure["n"] else "–"
                parts: list[Box | Line | Text] = [
                    Text(left, middle, short(f"{item.key} {item.title}", 33)),
                    Text(mean_x, middle, mean, anchor="end"),
                    Text(n_x, middle, f"{figure['n']:,}", "faint", "end"),
                ]
                x = left + label
                for state, count in enumerate(figure[name] for name in STATES[:NOT_APPLICABLE]):
                    if count:
                        width = bar * count / figure["n"]
                        fits = width > 7 * len(str(count)) + 2
                        parts += _cell(x, y + 1, max(width - 1, 0.5), row - 4, state, str(count) if fits else "")
                        x += width
                counts = ", ".join(f"{figure[name]} {name.replace('_', ' ')}" for name in STATES)
                marks.append(Subject("item", item.key, f"{item.key} {item.title}: mean {mean}; {counts}", parts))
            y += 1.5 * row
        bottom = max(bottom, y)
    return Drawing("Share of scores at 0, 1 and 2, by item", WIDTH, bottom, marks)


def draw_saturation(data: pd.DataFrame) -> Drawing:
    """From `Points.by_paper`."""
    left, right, top, bottom = 56, WIDTH - 24, LEGEND + 6, 270
    papers, axes = max(len(data), 1), int(data["new_axes"].sum())
    rise = _round_step(axes / 5)
    ceiling = max(math.ceil(axes / rise), 1) * rise
    slot, unit = (right - left) / papers, (bottom - top) / ceiling
    marks: list[Mark] = [
        Line([(left, 12), (left + 22, 12)], "line", 2.5),
        Text(left + 28, 12, "axes so far"),
        Box(left + 120, 5, 14, 14, "faint"),
        Text(left + 140, 12, "new in this paper"),
        Text(10, (top + bottom) / 2, "Axes", "faint", "middle", upright=True),
        Text((left + right) / 2, bottom + 34, "Papers, in coding order", "faint", "middle"),
    ]
    for value in range(0, ceiling + 1, rise):
        y = bottom - value * unit
        marks += [Line([(left, y), (right, y)], "rule"), Text(left - 8, y, f"{value:,}", "faint", "end")]
    stride = _round_step(papers / 30 if papers < 100 else papers / 12)
    for place in range(stride, papers + 1, stride):
        marks.append(Text(left + (place - 0.5) * slot, bottom + 13, f"{place:,}", "faint", "middle"))
    centres, width = left + (np.arange(len(data)) + 0.5) * slot, min(max(slot * 0.6, 1), 28)
    for x, new in zip(centres, data["new_axes"], strict=True):
        if new:
            marks.append(Box(x - width / 2, bottom - new * unit, width, new * unit, "faint"))
            if slot > 18:
                marks.append(Text(x, bottom - new * unit - 12, str(new), "faint", "middle"))
    marks.append(Line(list(zip(centres, bottom - data["axes"].to_numpy() * unit, strict=True)), "line", 2.5))
    return Drawing(f"Saturation curve: {axes:,} axes over {len(data):,} papers", WIDTH, bottom + 46, marks)


def captioned(drawing: Drawing, caption: str) -> Drawing:
    """For a figure that leaves the page, and so must say for itself what is behind it."""
    lines = textwrap.wrap(caption, int(drawing.width / 7))
    marks = [Text(0, drawing.height + 14 + 17 * at, line, "faint") for at, line in enumerate(lines)]
    return Drawing(drawing.title, drawing.width, drawing.height + 10 + 17 * len(lines), [*drawing.marks, *marks])


def in_panels(instrument: Instrument) -> list[tuple[float, list[tuple[str, list[Item]]]]]:
    """The left edge and the blocks of two panels, split where that makes them most nearly the same height."""
    blocks = _by_block(instrument)
    heights = np.cumsum([0, *(len(items) + 1.5 for _, items in blocks)])
    split = len(blocks) - int(np.argmin(np.abs(2 * heights[::-1] - heights[-1])))
    return [(0, blocks[:split]), (WIDTH / 2 + 10, blocks[split:])]


def _by_block(instrument: Instrument) -> list[tuple[str, list[Item]]]:
    titles = {block.key: f"{block.key} {block.title}" for block in instrument.blocks}
    ordered = sorted(instrument.items, key=lambda item: list(titles).index(item.block))
    return [(titles[key], list(items)) for key, items in groupby(ordered, lambda item: item.block)]


def _cell(x: float, y: float, width: float, height: float, state: int, sign: str) -> list[Box | Line | Text]:
    fill, _, ink, _ = LOOKS[state]
    return [Box(x, y, width, height, fill), Text(x + width / 2, y + height / 2, sign, ink, "middle")]


def _legend(states: int) -> list[Mark]:
    marks: list[Mark] = []
    x = 0.0
    for state, (_, sign, _, name) in enumerate(LOOKS[:states]):
        marks += [*_cell(x, 2, 17, 19, state, sign), Text(x + 23, 11.5, name)]
        x += 46 + 6.5 * len(name)
    return marks


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50... that is no less than `least`."""
    power = 10 ** math.floor(math.log10(max(least, 1)))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least)


def short(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: max(limit - 1, 1)].rstrip() + "…"
