"""The statistics as flat, titled tables: the result sheets of a workbook, and what `forkpoint stats` prints."""

import pandas as pd

from coding.analysis.cells import SCOPES
from coding.analysis.counted import GROUPINGS
from coding.analysis.statistics import Statistics
from coding.analysis.summary import Summary

MEAN = ["mean", "low", "high", "n", "papers"]
ITEM = [*MEAN, "zeros", "ones", "twos", "not_applicable", "unscored", "papers_at_zero", "share_at_zero"]


def result_tables(statistics: Statistics, summary: Summary) -> dict[str, pd.DataFrame]:
    instrument, points = statistics.counted.instrument, summary["decision_points"]
    titles = {item.key: item.title for item in instrument.items}
    means = {
        **{SCOPES[scope]: figure for scope, figure in summary["scopes"].items()},
        **{f"Block {block.key}: {block.title}": summary["blocks"][block.key] for block in instrument.blocks},
        **{f"Layer: {layer}": figure for layer, figure in summary["layers"].items()},
    }

    def items(kind: str) -> pd.DataFrame:
        rows = [{"item": key, "title": titles[key], **figure} for key, figure in summary[kind].items()]
        return pd.DataFrame(rows, columns=["item", "title", *ITEM])

    by_paper = statistics.points.by_paper.rename(columns={"total": "decision_points"})
    groups = statistics.groups.reset_index()
    return {
        "Overview": pd.DataFrame(_overview(summary), columns=["figure", "value", "out_of"], dtype=object),
        "Means": pd.DataFrame([{"of": name, **row} for name, row in means.items()], columns=["of", *MEAN]),
        "Items": items("items").assign(decision_points=list(points["by_item"].values())),
        "Items, primary roles": items("primary_role_items"),
        "Groups": groups.assign(grouping=groups["grouping"].map(GROUPINGS)),
        "By paper": statistics.by_paper.join(by_paper).reset_index(),
    }


def _overview(summary: Summary) -> list[tuple[str, float | None, int | None]]:
    undetermined, roles, points = summary["undetermined"], summary["roles"], summary["decision_points"]
    papers = summary["papers"]
    return [
        ("Papers counted", papers, None),
        ("Papers excluded", summary["excluded"], None),
        ("Papers with no sheet to count", summary["uncoded"], None),
        ("Double-coded papers awaiting adjudication", summary["awaiting_adjudication"], papers),
        ("Binding and resolution scores below 2", undetermined["below_two"], undetermined["n"]),
        ("Undetermined share", undetermined["share"], undetermined["n"]),
        ("Papers with full marks on binding and resolution", summary["full_marks"], undetermined["papers"]),
        ("Roles a paper, mean", roles["mean"], roles["papers"]),
        ("Roles a paper, fewest", roles["min"], roles["papers"]),
        ("Roles a paper, most", roles["max"], roles["papers"]),
        ("Decision points", points["total"], None),
        ("Decision points a paper, mean", points["mean"], papers),
        ("Decision points a paper, fewest", points["min"], papers),
        ("Decision points a paper, most", points["max"], papers),
        *((f"Decision points: {name}", n, points["total"]) for name, n in points["by_determinability"].items()),
        ("Misses", points["misses"], points["total"]),
        ("Axes", points["axes"], None),
        ("Under 2 new axes a paper after paper", points["saturated_after"], papers),
    ]
