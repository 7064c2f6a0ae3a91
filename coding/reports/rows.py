"""The rows behind a figure. Each function returns a heading and rows from the sheets of record, in coding order."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from coding.analysis.cells import SCOPES, pools, scores_in
from coding.analysis.counted import STATES, Counted, count_once
from coding.errors import Refusal
from coding.reports.loading import Loaded, load
from coding.reports.report import build_report
from coding.reports.selection import Selection

STATE_NAMES = dict(zip(STATES, ["0", "1", "2", "not applicable", "unscored"], strict=True))
STATE_NAMES["to_recode"] = "to recode"


def score_rows(selection: Selection, query: Mapping[str, Any]) -> tuple[str, pd.DataFrame]:
    loaded, counted = _load(selection, query)
    rows, heading = counted.scores, "Scores"
    if kind := query.get("of"):
        name = query.get("name", "")
        mask = pools(selection.instrument, selection.all_call_sites).get((kind, name))
        if mask is None:
            raise Refusal(f"{selection.instrument.name} {selection.version} has no such figure: {kind} {name}.")
        rows, heading = scores_in(counted, mask), f"Scores: {_title(selection, kind, name)}"
    rows = rows.join(loaded.score_sources)
    if states := query.get("state"):
        wanted = rows["state"].isin([at for at, state in enumerate(STATES) if state in states])
        rows = rows[wanted | (rows["to_recode"] & ("to_recode" in states))]
    return heading, rows


def point_rows(selection: Selection, query: Mapping[str, Any]) -> tuple[str, pd.DataFrame]:
    loaded, counted = _load(selection, query)
    rows, heading = counted.decision_points.join(loaded.point_sources), "Decision points"
    if query.get("only") == "misses":
        rows, heading = rows[rows["item"] == ""], "Misses"
    for column in ("item", "determinability"):
        if value := query.get(column):
            rows, heading = rows[rows[column] == value], f"{heading}: {value}"
    return heading, rows


def paper_rows(selection: Selection, query: Mapping[str, Any]) -> tuple[str, pd.DataFrame]:
    statistics = build_report(selection).statistics
    rows = statistics.counted.papers.join(statistics.by_paper.join(statistics.points.by_paper), on="paper")
    sheets = {(paper, coder): pk for pk, paper, coder in selection.sheets[["paper", "coder"]].itertuples()}
    places = zip(selection.papers.index[rows.index], rows["coder"], strict=True)
    rows = rows.assign(sheet_id=[sheets[place] for place in places])
    headings = {"full_marks": "Papers with full marks", "awaiting_adjudication": "Papers awaiting adjudication"}
    if (only := query.get("only")) in headings:
        return headings[only], rows[rows[only]]
    return "Papers counted", rows


def _load(selection: Selection, query: Mapping[str, Any]) -> tuple[Loaded, Counted]:
    if paper := query.get("paper"):
        selection = selection.only(selection.papers.index[selection.papers["paper"] == paper].tolist())
        selection.shown("report")
    loaded = load(selection)
    return loaded, count_once(loaded.corpus)


def _title(selection: Selection, kind: str, name: str) -> str:
    item = next((f"{item.key} {item.title}" for item in selection.instrument.items if item.key == name), name)
    titles = {
        "scope": SCOPES.get(name, "").lower(),
        "item": item,
        "primary_role_item": f"{item}, primary roles",
        "undetermined": "binding and resolution",
    }
    return titles.get(kind, f"{kind} {name}")
