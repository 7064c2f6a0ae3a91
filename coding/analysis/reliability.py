"""A project's reliability: agreement on scores and on whether items apply, by item, by block and overall."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coding.analysis.agreement import Figure, Places, Units, agreement, agreement_by
from coding.analysis.bootstrap import DRAWS, FEWEST_PAPERS, LEVEL, SEED
from coding.analysis.coefficients import BLANK, NAMES, Codes, packed
from coding.analysis.counted import NOT_APPLICABLE, UNSCORED
from coding.analysis.ratings import OTHER_MEANING, Ratings
from coding.analysis.unit_table import unit_name
from simulation.api import Instrument

Summary = dict[str, Any]
ANSWERS = ["0", "1", "2", "n/a"]
SCALES = {"scores": [0, 1, 2], "applicability": [0, 1]}
OVERALL = ("overall", "")
WEAKEST = 5


@dataclass(frozen=True)
class Compared:
    """The coders' answers side by side. A unit is one item for a paper's system, or for one matched role or call site.

    papers: their keys, in the order in which they are resampled. groups: paper_at, kind and match.
    answers: by unit and coder, a score, NOT_APPLICABLE or BLANK. Each unit has two or more.
    """

    instrument: Instrument
    papers: list[str]
    coders: list[str]
    groups: pd.DataFrame
    group_at: Places
    item_at: Places
    answers: Codes
    unmatched: pd.DataFrame
    unconfirmed_papers: int
    left_out: dict[str, int]

    @property
    def paper_at(self) -> Places:
        return self.groups["paper_at"].to_numpy()[self.group_at]

    def pools(self, about: str) -> dict[tuple[str, str], NDArray[np.bool_]]:
        """The items in each figure. Those that cannot be inapplicable would only inflate agreement on that."""
        items = self.instrument.items
        asked = np.array([about == "scores" or bool(item.not_applicable) for item in items], dtype=bool)
        asked[self.item_at[(self.answers == NOT_APPLICABLE).any(axis=1)]] = True
        keys, blocks = (np.array([getattr(item, name) for item in items], dtype=object) for name in ("key", "block"))
        pools = {("block", block.key): asked & (blocks == block.key) for block in self.instrument.blocks}
        pools |= {("item", item.key): asked & (keys == item.key) for item in items}
        return {OVERALL: asked} | {name: pool for name, pool in pools.items() if pool.any()}

    def units(self, about: str) -> tuple[Units, NDArray[np.bool_]]:
        """The units with two or more ratings of this kind, and which of all units they are."""
        recoded = np.array([0, 1, 2, BLANK, BLANK] if about == "scores" else [1, 1, 1, 0, BLANK], dtype=np.int8)
        codes = recoded[self.answers]
        kept = (codes != BLANK).sum(axis=1) > 1
        return Units(codes, np.array(SCALES[about], dtype=float), self.paper_at, len(self.papers)).only(kept), kept

    def table(self, about: str, pool: NDArray[np.bool_]) -> pd.DataFrame:
        """The units behind a figure. A paper with none has a blank row, since it is resampled all the same."""
        units, kept = self.units(about)
        shown = pool[self.item_at[kept]]
        at = np.flatnonzero(kept)[shown]
        groups = [unit_name(self.papers[paper], match) for paper, match in self.groups[["paper_at", "match"]].values]
        keys = [unit_name(item.key) for item in self.instrument.items]
        names = [f"{groups[g]} | {keys[i]}" for g, i in zip(self.group_at[at], self.item_at[at], strict=True)]
        empty = np.setdiff1d(np.arange(len(self.papers)), self.paper_at[at])
        names += [unit_name(self.papers[paper], "no unit") for paper in empty]
        codes = np.vstack([units.codes[shown], np.full((len(empty), len(self.coders)), BLANK)])
        table = pd.DataFrame(codes, columns=self.coders, dtype="Int64").mask(codes == BLANK)
        table.insert(0, "unit", names, allow_duplicates=True)
        return table


def compare(ratings: Ratings) -> Compared:
    everything = ratings.records
    sheets = everything[(everything["kind"] == "system") & ~everything["excluded"]]
    independent = sheets.loc[sheets["rated"], "paper"].value_counts()
    papers = sorted(independent.index[independent > 1].tolist(), key=unit_name)
    paper_at = pd.Index(papers, dtype="str").get_indexer(pd.Index(everything["paper"]))
    counted = (paper_at >= 0) & everything["rated"].to_numpy()
    ratings = ratings.only(counted)
    records = ratings.records.assign(paper_at=paper_at[counted])

    coder_at, coders = pd.factorize(records["coder"])
    group_of = records.groupby(["paper_at", "kind", "match"], sort=False).ngroup().to_numpy()
    leaders = np.unique(group_of, return_index=True)[1]
    matched = np.bincount(group_of)[group_of] > 1
    asked = ratings.asked
    cube = np.full((len(leaders), len(ratings.instrument.items), len(coders)), BLANK, dtype=np.int8)
    cube[group_of, :, coder_at] = np.where(asked & (ratings.states <= NOT_APPLICABLE), ratings.states, BLANK)
    answered = (cube != BLANK).sum(axis=2)
    group_at, item_at = np.nonzero(answered > 1)
    answers = cube[group_at, item_at]
    states = np.bincount(ratings.states[asked & matched[:, None]], minlength=OTHER_MEANING + 1)
    return Compared(
        instrument=ratings.instrument,
        papers=papers,
        coders=coders.tolist(),
        groups=records[["paper_at", "kind", "match"]].iloc[leaders],
        group_at=group_at,
        item_at=item_at,
        answers=answers,
        unmatched=records.loc[~matched, ["paper", "coder", "kind", "record"]],
        unconfirmed_papers=records.loc[~records["confirmed"] & (records["kind"] != "system"), "paper"].nunique(),
        left_out={
            "excluded_papers": everything.loc[everything["excluded"], "paper"].nunique(),
            "sheets_not_independent": int((~sheets["rated"]).sum()),
            "papers_without_two_independent_sheets": sheets["paper"].nunique() - len(papers),
            "unmatched_records": int((~matched).sum()),
            "unscored": int(states[UNSCORED]),
            "other_meaning": int(states[OTHER_MEANING]),
            "units_not_applicable": int((((answers != BLANK) & (answers != NOT_APPLICABLE)).sum(axis=1) < 2).sum()),
        },
    )


def summarise_reliability(compared: Compared) -> Summary:
    """Ready for JSON. Each figure is as `agreement` gives it, with `confusion` and `item_range`."""
    confusions = _confusions(compared)
    scores = _figures(compared, "scores", confusions)
    return {
        "papers": len(compared.papers),
        "coders": compared.coders,
        "unconfirmed_papers": compared.unconfirmed_papers,
        "left_out": compared.left_out,
        "unmatched": compared.unmatched.to_dict("records"),
        **scores,
        "applicability": _figures(compared, "applicability", confusions),
        "pairs": _pairs(compared),
        "needs_anchors": _needing_anchors(scores["items"]),
        "resampling": {"draws": DRAWS, "seed": SEED, "level": LEVEL},
    }


def _figures(compared: Compared, about: str, confusions: NDArray[np.intp]) -> Summary:
    pools = compared.pools(about)
    units, kept = compared.units(about)
    asked = pools[OVERALL]
    inside = asked[compared.item_at[kept]]
    # The last part is an empty one, so that there is a table even when no item is asked.
    masks = np.array([[*pool[asked], False] for pool in pools.values()])
    part_at = (np.cumsum(asked) - 1)[compared.item_at[kept][inside]]
    figures = dict(zip(pools, agreement_by(units.only(inside), part_at, masks), strict=True))
    keys = np.array([item.key for item in compared.instrument.items], dtype=object)
    for (of, name), figure in figures.items():
        figure["confusion"] = confusions[pools[of, name]].sum(axis=0).tolist()
        if of != "item":
            figure["item_range"] = _ranges([figures["item", key] for key in keys[pools[of, name]]])
    return {
        "overall": figures[OVERALL],
        "blocks": {name: figure for (of, name), figure in figures.items() if of == "block"},
        "items": {name: figure for (of, name), figure in figures.items() if of == "item"},
    }


def _ranges(items: list[Figure]) -> dict[str, list[float] | None]:
    defined = {name: [item[name] for item in items if item[name] is not None] for name in NAMES}
    return {name: [min(values), max(values)] if values else None for name, values in defined.items()}


def _confusions(compared: Compared) -> NDArray[np.intp]:
    """By item, each two coders' `ANSWERS` on a unit, with the one who is earlier among `coders` as the row."""
    shape = (len(compared.instrument.items), len(ANSWERS), len(ANSWERS))
    counts = np.zeros(np.prod(shape), dtype=np.intp)
    for row, column in combinations(packed(compared.answers).T, 2):
        both = column != BLANK
        cells = np.ravel_multi_index((compared.item_at[both], row[both], column[both]), shape)
        counts += np.bincount(cells, minlength=len(counts))
    return counts.reshape(shape)


def _pairs(compared: Compared) -> list[Figure]:
    """Where there are more than two coders, each pair's overall figure, which has Cohen's kappa."""
    if len(compared.coders) <= 2:
        return []
    units, _ = compared.units("scores")
    rated, pairs = (units.codes != BLANK).T.copy(), []
    for pair in combinations(range(len(compared.coders)), 2):
        if (both := rated[pair[0]] & rated[pair[1]]).any():
            theirs = units.only(both)
            figure = agreement(replace(theirs, codes=theirs.codes[:, pair]), draws=False)
            pairs.append(figure | {"between": [compared.coders[at] for at in pair]})
    return pairs


def _needing_anchors(items: dict[str, Figure]) -> list[Summary]:
    """By AC2, since alpha is also low for an item on which nearly all scores are alike and nearly all agree."""
    disputed = [key for key, figure in items.items() if figure["n"] and figure["percent"] < 1]
    disputed.sort(key=lambda key: (items[key]["papers"] < FEWEST_PAPERS, round(items[key]["ac2_linear"], 9)))
    weakest = []
    for key in disputed[:WEAKEST]:
        table = np.array(items[key]["confusion"])[:NOT_APPLICABLE, :NOT_APPLICABLE]
        mixed = np.triu(table + table.T, 1)
        between = [int(score) for score in np.unravel_index(mixed.argmax(), mixed.shape)]
        weakest.append({"item": key, "between": between, "times": int(mixed.max()), "of": int(table.sum())})
    return weakest
