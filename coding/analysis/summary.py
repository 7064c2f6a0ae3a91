"""The statistics as plain values, ready for JSON: unrounded, and None where undefined."""

import math
from typing import Any

import pandas as pd

from coding.analysis.bootstrap import DRAWS, LEVEL, SEED
from coding.analysis.cells import UNDETERMINED
from coding.analysis.counted import GROUPINGS, STATES
from coding.analysis.statistics import POINTS, Statistics

Summary = dict[str, Any]


def summarise(statistics: Statistics) -> Summary:
    counted, points = statistics.counted, statistics.points
    roles = statistics.by_paper.loc[statistics.by_paper["roles"] > 0, "roles"]
    figures = _plain(statistics.figures)
    groups = _groups(statistics)
    per_paper = points.by_paper["total"].tolist()

    def means(kind: str) -> Summary:
        return {name: _mean(row) for (its_kind, name), row in figures.items() if its_kind == kind}

    def items(kind: str) -> Summary:
        return {name: _item(row) for (its_kind, name), row in figures.items() if its_kind == kind}

    return {
        "instrument": counted.instrument.name,
        "synthetic": counted.synthetic,
        "call_sites": "all" if statistics.all_call_sites else "primary",
        "papers": len(counted.papers),
        "excluded": counted.excluded,
        "uncoded": counted.uncoded,
        "awaiting_adjudication": int(counted.papers["awaiting_adjudication"].sum()),
        "scopes": means("scope"),
        "blocks": means("block"),
        "layers": means("layer"),
        "items": items("item"),
        "primary_role_items": items("primary_role_item"),
        "undetermined": _undetermined(figures[UNDETERMINED]),
        "full_marks": int(statistics.by_paper["full_marks"].sum()),
        "roles": {
            "total": int(roles.sum()),
            "papers": len(roles),
            "mean": float(roles.mean()) if len(roles) else None,
            "min": min(roles.tolist(), default=None),
            "max": max(roles.tolist(), default=None),
        },
        # `papers` here is the size of the group, whether or not each paper has a scored call site.
        "call_site_by_claim_type": {
            name: group["call_site"] | {"papers": group["papers"]} for name, group in groups["claim_type"].items()
        },
        "groups": groups,
        "decision_points": _points(figures[POINTS])
        | {
            "min": min(per_paper, default=None),
            "max": max(per_paper, default=None),
            "misses": int(points.by_paper["misses"].sum()),
            "axes": int(points.by_paper["new_axes"].sum()),
            "new_axes": points.by_paper["new_axes"].tolist(),
            "saturated_after": points.saturated_after,
            "by_paper": dict(zip(points.by_paper.index, per_paper, strict=True)),
            "by_item": points.by_item.to_dict(),
            "by_determinability": points.by_determinability,
        },
        "intervals": {"level": LEVEL, "draws": DRAWS, "seed": SEED, "method": "expanded percentile, over papers"},
    }


def _groups(statistics: Statistics) -> Summary:
    groups: Summary = {grouping: {} for grouping in GROUPINGS}
    shapes = {"undetermined": _undetermined, "decision_points": _points}
    for (grouping, name, figure), row in _plain(statistics.groups).items():
        group = groups[grouping].setdefault(name, {})
        group[figure] = shapes.get(figure, _mean)(row)
        if figure == "decision_points":
            group["papers"] = row["papers"]
    return groups


def _plain(table: pd.DataFrame) -> dict[Any, Summary]:
    return {
        name: {str(column): None if math.isnan(value) else value for column, value in row.items()}
        for name, row in table.to_dict("index").items()
    }


def _pick(row: Summary, *columns: str) -> Summary:
    return {column: row[column] for column in columns}


def _mean(row: Summary) -> Summary:
    return _pick(row, "mean", "n", "low", "high", "papers")


def _item(row: Summary) -> Summary:
    share = row["papers_at_zero"] / row["papers"] if row["papers"] else None
    return _mean(row) | _pick(row, *STATES, "papers_at_zero") | {"share_at_zero": share}


def _undetermined(row: Summary) -> Summary:
    return {"below_two": row["total"], "share": row["mean"]} | _pick(row, "n", "low", "high", "papers")


def _points(row: Summary) -> Summary:
    return _pick(row, "total", "mean", "low", "high", "papers")
