"""A multiverse's figures, as SVG. Every number in them is also in a table of the report."""

from collections.abc import Sequence
from io import StringIO
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

Summary = dict[str, Any]

_VALID, _BURIED, _FAINT, _RULE = "#1f6070", "#a8481f", "#59636a", "#dedbd2"
_NAMED_LINES = 10
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "forkpoint",
    "text.parse_math": False,
    "font.size": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": _FAINT,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "legend.frameon": False,
}


def figures_of(summary: Summary) -> dict[str, str]:
    """By file name: `curve-N.svg` for the Nth outcome, and `trajectory-N.svg` for the Nth metric that has one."""
    with mpl.rc_context(_STYLE):
        drawn = {f"curve-{n}.svg": _curve(summary, outcome) for n, outcome in enumerate(summary["outcomes"], 1)}
        drawn |= {f"trajectory-{n}.svg": _paths(summary, name) for n, name in enumerate(trajectories(summary), 1)}
        return {name: _svg(figure) for name, figure in drawn.items() if figure}


def trajectories(summary: Summary) -> list[str]:
    return list(dict.fromkeys(name for arm in summary["arms"] for name in arm["trajectories"]))


def _curve(summary: Summary, outcome: dict[str, Any]) -> Figure | None:
    """The specification curve of Simonsohn, Simmons and Nelson (2020): arms in order, over the choices in each."""
    name = outcome["name"]
    arms = sorted((a for a in summary["arms"] if a["outcomes"][name]), key=lambda a: a["outcomes"][name]["estimate"])
    if len(arms) < 2:
        return None
    groups = [group for buried in (False, True) if (group := [arm for arm in arms if arm["buried"] == buried])]
    rows = [(axis, level) for axis, levels in summary["factors"].items() for level in levels]
    below = 0.19 * len(rows) + 0.2
    figure = Figure(figsize=(10.5, 3.2 + below), layout="constrained")
    widths = [max(len(group), len(arms) / 5) for group in groups]
    grid = figure.subplots(
        2, len(groups), sharex="col", sharey="row", squeeze=False, width_ratios=widths, height_ratios=[2.7, below]
    )
    size, baseline = 6 if len(arms) < 40 else 3.5, summary["arms"][0]["outcomes"][name]
    for group, top, bottom in zip(groups, *grid, strict=True):
        colour = _BURIED if group[0]["buried"] else _VALID
        _estimates(top, group, name, colour, size, summary["published"])
        if baseline:
            top.axhline(baseline["estimate"], color=_FAINT, linewidth=0.8, linestyle="--", label="Baseline")
        if len(groups) > 1:
            top.set_title("Misreadings (buried)" if group[0]["buried"] else "Valid reconstructions", color=colour)
        marks = [(x, rows.index(choice)) for x, arm in enumerate(group) for choice in arm["levels"].items()]
        bottom.plot(*zip(*marks, strict=True), "s", color=colour, markersize=size)
        for row in range(1, len(rows)):
            if rows[row][0] != rows[row - 1][0]:
                bottom.axhline(row - 0.5, color=_RULE, linewidth=0.8)
        bottom.set(xticks=[], xlim=(-0.7, len(group) - 0.3), ylim=(len(rows) - 0.5, -0.5))
        bottom.set_yticks(range(len(rows)), [f"{axis}: {level}"[:60] for axis, level in rows])
    grid[0][0].set_ylabel(name)
    figure.legend(*grid[0][0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return figure


def _estimates(axes: Axes, arms: Sequence[Summary], name: str, colour: str, size: float, source: Any) -> None:
    found = [arm["outcomes"][name] for arm in arms]
    lows, highs = zip(*(each["interval"] or [each["estimate"]] * 2 for each in found), strict=True)
    axes.vlines(range(len(arms)), lows, highs, color=colour, linewidth=size / 4)
    label = "This experiment, with 95% intervals"
    axes.plot([each["estimate"] for each in found], "o", color=colour, markersize=size, label=label)
    if published := [(x, arm["published"][name]) for x, arm in enumerate(arms) if name in (arm["published"] or {})]:
        label = "Published" + ", not strictly comparable" * (name in source["not_comparable"])
        axes.plot(*zip(*published, strict=True), "D", color="black", fillstyle="none", markersize=size + 1, label=label)
    axes.grid(axis="y", color=_RULE, linewidth=0.5)
    axes.set_axisbelow(True)


def _paths(summary: Summary, name: str) -> Figure:
    arms = [arm for arm in summary["arms"] if name in arm["trajectories"]]
    figure = Figure(figsize=(10.5, 3), layout="constrained")
    axes, lines = figure.subplots(), {}
    longest = max(_settled(arm["trajectories"][name]) for arm in arms)
    for arm in arms:
        values = (arm["trajectories"][name] + arm["trajectories"][name][-1:] * longest)[:longest]
        label = arm["name"]
        style: dict[str, Any] = {"linestyle": "--" if arm["buried"] else "-"}
        if len(arms) > _NAMED_LINES:
            label = "Misreadings (buried)" if arm["buried"] else "Arms"
            style |= {"color": _BURIED if arm["buried"] else _VALID, "alpha": 0.35, "linewidth": 0.8}
        [lines[label]] = axes.plot(range(1, longest + 1), values, **style)
    every = summary["measured_every"].get(name)
    axes.set(xlabel={"round": "Round", 1: "Tick"}.get(every, "Measurement"), ylabel=name)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.legend(lines.values(), [label[:50] for label in lines], loc="outside right upper")
    return figure


def _settled(values: Sequence[float]) -> int:
    """How much of a trajectory to draw, so that a few slow runs do not squeeze the rest into a corner."""
    near = (max(values) - min(values)) / 200
    moving = max((place for place, value in enumerate(values) if abs(value - values[-1]) > near), default=0)
    return min(len(values), moving + 5)


def _svg(figure: Figure) -> str:
    text = StringIO()
    figure.savefig(text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return text.getvalue()
