"""A report laid out for its page: each figure with its denominator and the address of its rows."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from coding.analysis.cells import SCOPES
from coding.analysis.counted import GROUPINGS, STATES
from coding.analysis.drawing import Drawing, to_svg
from coding.analysis.summary import Summary
from coding.reports.report import Report
from coding.reports.selection import Selection

SCORED = STATES[:3]


class Figure(NamedTuple):
    value: str
    interval: str
    n: str
    papers: int
    rows: str


class Links:
    """Addresses that keep the selection, so that rows and exports are those of the report on the screen."""

    def __init__(self, selection: Selection) -> None:
        self._kept = {"version": selection.version.number, **selection.filters}
        self._kept |= {"call_sites": "all"} if selection.all_call_sites else {}
        self.query = urlencode(self._kept)
        self._paths = {
            name: reverse(f"reports:{name}", args=[selection.project.pk])
            for name in ("report", "scores", "points", "papers")
        }

    def to(self, page: str, **more: Any) -> str:
        return f"{self._paths[page]}?{urlencode(self._kept | more, doseq=True)}"

    def __getitem__(self, page: str) -> str:
        return self.to(page)

    def drawn(self, drawing: Drawing) -> SafeString:
        """`to_svg` escapes all text."""
        asks = {"paper": lambda key: {"paper": key}, "item": lambda key: {"of": "item", "name": key}}
        return mark_safe(to_svg(drawing, lambda subject: self.to("scores", **asks[subject.kind](subject.key))))

    def mean(self, values: Summary, of: str, name: str, **group: Any) -> Figure:
        rows = self.to("scores", of=of, name=name, state=SCORED, **group)
        return _figure(values, "mean", ".2f", f"{values['n']:,}", rows)

    def undetermined(self, values: Summary, **group: Any) -> Figure:
        rows = self.to("scores", of="undetermined", state=SCORED[:2], **group)
        return _figure(values, "share", ".0%", f"{values['below_two']:,} of {values['n']:,}", rows)

    def points(self, values: Summary, **group: Any) -> Figure:
        return _figure(values, "mean", ".1f", f"{values['total']:,}", self.to("points", **group))


def lay_out(report: Report, links: Links) -> dict[str, Any]:
    summary, instrument = report.summary, report.corpus.instrument
    points = summary["decision_points"]
    used = {item.scope for item in instrument.items}
    scopes = {scope: title for scope, title in SCOPES.items() if scope.removeprefix("primary_") in used}
    layered = any(layer in summary["layers"] for layer in ("binding", "resolution"))

    def group_row(grouping: str, name: str, group: Summary) -> dict[str, Any]:
        where = {grouping: name}
        figures = [links.mean(group[scope], "scope", scope, **where) for scope in scopes]
        figures += [links.undetermined(group["undetermined"], **where)] if layered else []
        figures.append(links.points(group["decision_points"], **where))
        return {"name": name, "papers": group["papers"], "rows": links.to("papers", **where), "figures": figures}

    def item_row(kind: str, key: str, title: str) -> dict[str, Any]:
        values = summary[f"{kind}s"][key]
        return values | {
            "key": key,
            "title": title,
            "figure": links.mean(values, kind, key),
            "rows": links.to("scores", of=kind, name=key),
            "counts": [(state, values[state]) for state in STATES],
            "at_zero": f"{values['share_at_zero']:.0%}" if values["papers"] else "",
            "points": points["by_item"][key] if kind == "item" else None,
        }

    item_rows = [item_row("item", item.key, item.title) for item in instrument.items]
    absent = sorted((row for row in item_rows if row["papers_at_zero"]), key=lambda row: -row["share_at_zero"])
    return {
        "summary": summary,
        "basis": report.basis,
        "scopes": [(title, links.mean(summary["scopes"][scope], "scope", scope)) for scope, title in scopes.items()],
        "blocks": [
            (f"{block.key} {block.title}", links.mean(summary["blocks"][block.key], "block", block.key))
            for block in instrument.blocks
        ],
        "layers": [
            (name.capitalize(), links.mean(values, "layer", name)) for name, values in summary["layers"].items()
        ],
        "undetermined": links.undetermined(summary["undetermined"]) if layered else None,
        "points": links.points(points),
        "determinabilities": list(points["by_determinability"].items()),
        "groupings": [
            (title, [group_row(grouping, name, group) for name, group in summary["groups"][grouping].items()])
            for grouping, title in GROUPINGS.items()
        ],
        "item_rows": item_rows,
        "most_absent": absent[:5],
        "primary_role_rows": [
            item_row("primary_role_item", item.key, item.title) for item in instrument.items if item.scope == "role"
        ],
        "score_bars": links.drawn(report.score_bars()),
        "saturation": mark_safe(to_svg(report.saturation())),
    }


def _figure(values: Summary, key: str, style: str, n: str, rows: str) -> Figure:
    value = "" if values[key] is None else format(values[key], style)
    interval = "" if values["low"] is None else f"{values['low']:{style}} to {values['high']:{style}}"
    return Figure(value, interval, n, values["papers"], rows)
