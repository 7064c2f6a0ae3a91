"""A multiverse's figures, as SVG. Every number in them is also in a table of the report or in its summary.

A mark carries its colour for paper, so that a file stands alone, and its ink's name as a class, by which a page
restyles it for the dark.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape
from itertools import groupby
from math import ceil, floor, log10
from typing import Any, NamedTuple

from markupsafe import Markup

from simulation.multiverse.wording import SIGNIFICANT, Summary, figure, span

# From an arm's name to the address of its page.
Link = Callable[[str], str]

_INKS = {"text": "#1f2529", "faint": "#59636a", "rule": "#dedbd2", "valid": "#1f6070", "buried": "#a8481f"}
# Mid-tones, which show on paper and in the dark alike.
_HUES = ("#3b8bc4", "#dd7724", "#3d9e50", "#d64f4f", "#9a6fc9", "#a5775f", "#d467b0", "#868c91", "#99991f", "#1fa3b0")
_WIDTH, _LETTER, _ROW, _GAP = 820, 6.8, 17, 28
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _Scale(NamedTuple):
    """From values, between round numbers, to places."""

    ticks: list[float]
    start: float
    end: float

    @classmethod
    def over(cls, values: Sequence[float], start: float, end: float) -> "_Scale":
        low, high = min(values), max(values)
        if high - low <= 1e-9 * max(abs(low), 1e-3):
            low, high = (0, 1) if 0 <= low <= 1 else (low - abs(low) / 10, high + abs(high) / 10)
        power = 10 ** floor(log10((high - low) / 6))
        step = next(power * times for times in (1, 2, 5, 10, 20) if (high - low) / (power * times) <= 6)
        return cls([n * step for n in range(floor(low / step + 1e-9), ceil(high / step - 1e-9) + 1)], start, end)

    def __call__(self, value: float) -> float:
        return self.start + (self.end - self.start) * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])

    def rules(self, left: float, right: float) -> Iterator[str]:
        for tick in self.ticks:
            yield _line(left, self(tick), right, self(tick), "rule")
            yield _text(left - 8, self(tick), f"{tick:z,.10g}", "faint", text_anchor="end")


def figures_of(summary: Summary) -> dict[str, str]:
    """By file name: `curve-N.svg` for the Nth outcome, and `trajectory-N.svg` for the Nth metric that has one."""
    drawn = {f"curve-{n}.svg": curve(summary, outcome) for n, outcome in enumerate(summary["outcomes"], 1)}
    drawn |= {f"trajectory-{n}.svg": svg for n, svg in enumerate(trajectories(summary), 1)}
    return {
        name: str(svg).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        for name, svg in drawn.items()
        if svg
    }


def curve(summary: Summary, outcome: dict[str, Any], link: Link | None = None) -> Markup:
    """The specification curve of Simonsohn, Simmons and Nelson (2020): arms in order, over the choices in each."""
    name = outcome["name"]
    arms = [arm for arm in summary["arms"] if arm["outcomes"][name]]
    if len(arms) < 2:
        return Markup()
    arms.sort(key=lambda arm: (arm["buried"], arm["outcomes"][name]["estimate"]))
    groups = [list(group) for _, group in groupby(arms, lambda arm: arm["buried"])]
    choices = [(axis, level) for axis, levels in summary["factors"].items() for level in levels]
    widest = [max(len(_short(choice[part], 24)) for choice in choices) for part in (0, 1)]
    left, top, bottom = max(90, _LETTER * sum(widest) + 32), 58, 288
    rows = {choice: bottom + 26 + _ROW * place for place, choice in enumerate(choices)}
    foot = bottom + 18 + _ROW * len(rows)
    published = {arm["name"]: value for arm in arms if (value := _published(arm, outcome)) is not None}
    found = [arm["outcomes"][name] for arm in arms]
    y = _Scale.over([*published.values(), *(v for f in found for v in f["interval"] or [f["estimate"]])], bottom, top)

    marks = [*y.rules(left, _WIDTH), _text(0, 12, _short(name, 30), font_weight=600)]
    for (axis, level), at in rows.items():
        if level == summary["factors"][axis][0]:
            marks += [_line(0, at - _ROW / 2, _WIDTH, at - _ROW / 2, "rule"), _text(0, at, _short(axis, 24), "faint")]
        marks.append(_text(left - 8, at, _short(level, 24), text_anchor="end"))
    keys = [("●", "Differs from its baseline"), ("○", "No difference found, or a baseline")]
    if len({arm["baseline"] for arm in arms}) == 1 and (baseline := summary["arms"][0]["outcomes"][name]):
        marks.append(_line(left, y(baseline["estimate"]), _WIDTH, y(baseline["estimate"]), "faint", dashed=True))
        keys.append(("- -", "Baseline"))
    if published:
        loose = summary["published"] and name in summary["published"]["not_comparable"]
        keys.append(("◇", "Published, not strictly comparable" if loose else "Published"))
    legend = "\u2003".join(f"{sign} {words}" for sign, words in [*keys, ("|", "95% interval")])
    marks.append(_text(0, foot + 18, legend, "faint"))

    shares = [max(len(group), len(arms) / 4) for group in groups]
    start, room = left, _WIDTH - left - _GAP * (len(groups) - 1)
    for group, share in zip(groups, shares, strict=True):
        width, ink = room * share / sum(shares), "buried" if group[0]["buried"] else "valid"
        if any(arm["buried"] for arm in arms):
            title = "Misreadings (buried)" if group[0]["buried"] else "Valid reconstructions"
            marks += [_text(start, 36, title, ink, font_weight=600), _line(start, 47, start + width, 47, ink)]
        step = width / len(group)
        for place, arm in enumerate(group):
            x = start + step * (place + 0.5)
            column = _tag("rect", x=x - step / 2, y=top - 8, width=step, height=foot - top + 8, class_="column")
            drawn = _point(arm, name, published.get(arm["name"]), x, y, step)
            size = max(1.0, min(9.0, step - 2))
            for at in (rows[choice] for choice in arm["levels"].items()):
                drawn.append(_tag("rect", x=x - size / 2, y=at - 4.5, width=size, height=9, fill="currentColor"))
            own = arm["outcomes"][name]
            words = f"{arm['name']}: {name} {figure(own['estimate'])} ({span(own['interval'])})"
            inside = _tag("title", _plain(words)), column, _tag("g", *drawn, **_ink(ink))
            address = {"href": link(arm["name"]), "aria_label": words} if link else {}
            marks.append(_tag("a" if link else "g", *inside, fill="none", **address))
        start += width + _GAP
    title = f"Specification curve of {name}. The table of arms gives its figures."
    return _svg(_tag("svg", *marks, **_canvas(title, foot + 28, "group" if link else "img")))


def _published(arm: dict[str, Any], outcome: dict[str, Any]) -> float | None:
    if arm.get("observed") and (outcome["metric"], outcome["equals"]) == ("winner", "M"):
        return arm["observed"]["p_m"]
    return (arm["published"] or {}).get(outcome["name"])


def _point(arm: dict[str, Any], name: str, published: float | None, x: float, y: _Scale, step: float) -> list[str]:
    own, test, radius = arm["outcomes"][name], arm["contrasts"].get(name), max(1.5, min(5.0, step / 2 - 1.2))
    low, high = own["interval"] or [own["estimate"]] * 2
    fill = {"fill": "currentColor"} if test and test["p_holm"] < SIGNIFICANT else {"fill": "#fff", "class_": "hollow"}
    stroke: dict[str, Any] = {"stroke": "currentColor", "stroke_width": min(2.0, radius / 2.4)}
    marks = [
        _tag("line", x1=x, y1=y(low), x2=x, y2=y(high), **stroke),
        _tag("circle", cx=x, cy=y(own["estimate"]), r=radius, **stroke, **fill),
    ]
    if step >= 64:
        at = y(own["estimate"])
        marks.append(_text(x + 9, at - 8 if at > y.end + 8 else at + 9, figure(own["estimate"])))
    if published is not None:
        # Beside the estimate where there is room, so that neither hides the other.
        r, beside = radius + 1, x - 16 * (step >= 48)
        path = f"M{beside:.1f} {y(published) - r:.1f}l{r:.1f} {r:.1f} {-r:.1f} {r:.1f} {-r:.1f} {-r:.1f}z"
        marks.append(_tag("path", d=path, stroke="currentColor", **_ink("text")))
    return marks


def trajectories(summary: Summary) -> list[Markup]:
    """For each metric that was measured over time, its mean in each arm."""
    arms = summary["arms"]
    buried = {arm["name"] for arm in arms if arm["buried"]}
    return [
        over_time(
            name,
            {arm["name"]: arm["trajectories"][name] for arm in arms if name in arm["trajectories"]},
            summary["measured_every"].get(name),
            buried,
        )
        for name in dict.fromkeys(name for arm in arms for name in arm["trajectories"])
    ]


def over_time(
    name: str, lines: Mapping[str, Sequence[float]], every: int | str | None, buried: set[str] | None = None
) -> Markup:
    """One metric until every line has settled. `every` is how often it was measured."""
    longest = max(2, *map(_settled, lines.values()))
    shown = {label: [*values, *[values[-1]] * longest][:longest] for label, values in lines.items()}
    left, right, top, bottom = 64, _WIDTH - (250 if len(lines) > 1 else 16), 32, 212
    y = _Scale.over([end(values) for values in shown.values() for end in (min, max)], bottom, top)
    x = _Scale.over([0, max(longest, 6)], left, right)
    unit = {"round": "Round", 1: "Tick"}.get(every or "", "Measurement")
    marks = [*y.rules(left, right), _text(0, 12, _short(name, 80), font_weight=600)]
    marks += [_text(x(tick), bottom + 14, f"{tick:,.0f}", "faint", text_anchor="middle") for tick in x.ticks]
    marks.append(_text((left + right) / 2, bottom + 32, unit, "faint", text_anchor="middle"))
    keys = {}
    for place, (label, values) in enumerate(shown.items()):
        apart = label in (buried or ())
        style = _ink("buried" if apart else "valid") | {"stroke": "currentColor", "stroke_width": 2}
        faded = {}
        if len(lines) > len(_HUES):
            label, faded = "Misreadings (buried)" if apart else "Arms", {"stroke_width": 1, "opacity": 0.45}
        elif len(lines) > 1:
            label, style = label + " (buried)" * apart, {"stroke": _HUES[place], "stroke_width": 2}
        keys[label] = style = style | ({"stroke_dasharray": "6 3"} if apart else {})
        points = " ".join(f"{x(at):.1f},{y(value):.1f}" for at, value in enumerate(values, 1))
        marks.append(_tag("polyline", points=points, fill="none", **style | faded))
    for place, (label, style) in enumerate(keys.items() if len(lines) > 1 else ()):
        at = top + 19 * place
        marks += [_tag("line", x1=right + 14, y1=at, x2=right + 36, y2=at, **style)]
        marks += [_text(right + 42, at, _short(label, 32))]
    ends = [values[-1] for values in shown.values()]
    last = " to ".join(dict.fromkeys([figure(min(ends)), figure(max(ends))]))
    return _svg(_tag("svg", *marks, **_canvas(f"{name} by {unit.lower()}, ending at {last}.", bottom + 44, "img")))


def _settled(values: Sequence[float]) -> int:
    """How much of a trajectory to draw, so that a few slow runs do not squeeze the rest into a corner."""
    near = (max(values) - min(values)) / 200
    moving = max((place for place, value in enumerate(values) if abs(value - values[-1]) > near), default=0)
    return min(len(values), moving + 5)


def _short(words: str, most: int) -> str:
    """The middle goes, since names that start alike differ at their ends."""
    return words if len(words) <= most else f"{words[: most // 2]}…{words[1 - most // 2 :]}"


def _ink(name: str) -> dict[str, Any]:
    return {"class_": name, "color": _INKS[name]}


def _text(x: float, y: float, words: str, ink: str = "text", **style: Any) -> str:
    return _tag("text", _plain(words), x=x, y=y + 4, fill="currentColor", **_ink(ink), **style)


def _line(x1: float, y1: float, x2: float, y2: float, ink: str, dashed: bool = False) -> str:
    dashes = {"stroke_dasharray": "5 4"} if dashed else {}
    return _tag("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke="currentColor", **_ink(ink), **dashes)


def _canvas(title: str, height: float, role: str) -> dict[str, Any]:
    font = {"font_family": "system-ui, sans-serif", "font_size": 12}
    return {"viewBox": f"0 0 {_WIDTH} {height}", "role": role, "aria_label": title, "class_": "figure", **font}


def _tag(name: str, *inside: str, **attributes: Any) -> str:
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_plain(value) if isinstance(value, str) else round(value, 2)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(inside)}</{name}>"


def _plain(words: str) -> str:
    return escape(_NOT_IN_XML.sub(" ", words))


def _svg(drawn: str) -> Markup:
    return Markup(drawn)  # Every text and attribute went through `_plain`.
