"""The instrument's items by how often papers leave them open and how much they moved a result."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from coding.analysis.counted import NOT_APPLICABLE, Counted
from coding.analysis.effects import TESTED, VERDICTS, Effect, evidence, in_headline_order
from simulation.api import wilson

COLUMNS = [
    *("item", "title", "papers", "left_open", "share_open", "share_low", "share_high"),
    *("verdict", "choices_tested", "choices_moved", "r", "r_low", "r_high", "detectable_r", "priority"),
    *("experiment", "plan_axis", "outcome", "misreading", "synthetic_model"),
]
Row = dict[str, Any]


def item_map(counted: Counted, effects: Sequence[Effect]) -> list[Row]:
    """What to document first comes first. `effects` are oldest first. A figure that was not measured is None."""
    papers, left_open = _left_open(counted)
    by_item: dict[str, dict[str, list[Effect]]] = defaultdict(lambda: defaultdict(list))
    for effect in evidence(effects, counted.synthetic):
        by_item[effect.item][effect.choice].append(effect)
    rehearsed = {effect.item for effect in effects}
    rows = []
    for item, n, count in zip(counted.instrument.items, papers, left_open, strict=True):
        row: Row = dict.fromkeys(COLUMNS) | {"item": item.key, "title": item.title, "papers": n, "left_open": count}
        if n:
            low, high = wilson(count, n)
            row |= {"share_open": count / n, "share_low": low, "share_high": high}
        headlines = [in_headline_order(each)[0] for each in by_item[item.key].values()]
        row |= {"verdict": "synthetic_only" if item.key in rehearsed else "untested"} | _moved(headlines)
        if n and row["r"] is not None:
            row["priority"] = row["share_open"] * row["r"]
        rows.append(row)

    def rank(row: Row) -> tuple[int, float, float]:
        group = TESTED.index(row["verdict"]) if row["verdict"] in TESTED else len(TESTED)
        return group, -(row["priority"] or 0), -(row["share_open"] or 0)

    return sorted(rows, key=rank)


def map_table(rows: Sequence[Row]) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=COLUMNS, dtype=object)


def _left_open(counted: Counted) -> tuple[list[int], list[int]]:
    """For each item, the papers that it applies to, and those of them that leave it open on any role or call site."""
    scores, points = counted.scores, counted.decision_points
    state, on_item = scores["state"].to_numpy(), points["item_at"].to_numpy() >= 0

    def grid(rows: pd.DataFrame, chosen: np.ndarray) -> np.ndarray:
        cells = np.zeros((len(counted.papers), len(counted.instrument.items)), dtype=bool)
        cells[rows["paper_at"].to_numpy()[chosen], rows["item_at"].to_numpy()[chosen]] = True
        return cells

    logged = grid(points, on_item)
    # Imported scores may come with no decision points, and a 0 or a 1 is then all that says so.
    left_open = grid(points, on_item & (points["determinability"] == "open").to_numpy())
    left_open |= grid(scores, state < 2) & ~logged
    applies = grid(scores, state < NOT_APPLICABLE) | logged
    return applies.sum(axis=0).tolist(), left_open.sum(axis=0).tolist()


def _moved(headlines: list[Effect]) -> Row:
    """From the headline of each of an item's choices."""
    real = [each for each in headlines if not each.synthetic and each.verdict in TESTED]
    tested = real or [each for each in headlines if each.verdict in TESTED]
    compared = [(each, each.headline) for each in tested if each.headline]
    moved = [pair for pair in compared if pair[0].verdict == "moved"]
    row: Row = {"choices_tested": len(tested), "choices_moved": len(moved)}
    if moved:
        effect, found = max(moved, key=lambda pair: pair[1].r)
        ends = [found.as_r(found.low), found.as_r(found.high)]
        row |= {"r": found.r, "r_low": min(ends) if found.low * found.high > 0 else 0.0, "r_high": max(ends)}
    elif compared:
        # The least sensitive, so that the limit holds for every choice that was tested.
        effect, found = max(compared, key=lambda pair: pair[1].as_r(pair[1].detectable or 0))
        row["detectable_r"] = found.as_r(found.detectable or 0)
    elif headlines:
        effect = min(headlines, key=lambda each: list(VERDICTS).index(each.verdict))
        return row | {"verdict": effect.verdict, "experiment": effect.experiment, "plan_axis": effect.axis}
    else:
        return row
    return row | {
        "verdict": effect.verdict,
        "experiment": effect.experiment,
        "plan_axis": effect.axis,
        "outcome": found.outcome,
        "misreading": bool(effect.measured and effect.measured.misreading),
        "synthetic_model": effect.synthetic,
    }
