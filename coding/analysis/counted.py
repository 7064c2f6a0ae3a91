"""What the statistics count: each included paper once, by its sheet of record."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coding.formats.cells import fold_label
from coding.formats.corpus import CONSENSUS, Corpus
from coding.formats.paper_table import one_spelling
from coding.formats.tables import Table
from simulation.api import Instrument

GROUPINGS = {"stratum": "Stratum", "claim_type": "Claim type", "venue": "Venue", "year": "Year", "pass": "Pass"}
NOT_SET = "(not set)"
NOT_APPLICABLE, UNSCORED = 3, 4
STATES = ["zeros", "ones", "twos", "not_applicable", "unscored"]


@dataclass(frozen=True)
class Counted:
    """The sheets of record. Rows keep the index that they have in the corpus.

    papers: in coding order, with `coder` (whose sheet counts) and `awaiting_adjudication`.
    scores: with `paper_at` and `item_at` (positions in `papers` and the instrument) and `state` (in `STATES`).
    decision_points: with `paper_at` and `item_at` (-1 for a miss).
    """

    instrument: Instrument
    papers: pd.DataFrame
    scores: pd.DataFrame
    decision_points: pd.DataFrame
    excluded: int
    uncoded: int
    synthetic: bool


def group_names(papers: pd.DataFrame, grouping: str) -> pd.Series:
    """The group of each paper, as text. Spellings that differ only in case or spacing are one group."""
    labels = Table("papers", papers[[grouping]].astype("string").fillna("").astype(str))
    return one_spelling(labels, grouping, fold_label).replace("", NOT_SET)


def in_order(groups: Iterable[str]) -> list[str]:
    return sorted(set(groups), key=lambda name: (name == NOT_SET, name.casefold()))


def count_once(corpus: Corpus) -> Counted:
    included = corpus.papers.loc[~corpus.papers["excluded"], ["paper", "title", "order", *GROUPINGS]]
    included = included.sort_values("order", kind="stable")
    # A sheet that has only decision points is a sheet too, and comes after those that have scores.
    listed = pd.concat([corpus.scores[["paper", "coder"]], corpus.decision_points[["paper", "coder"]]])
    paper_at = _positions(listed["paper"], included["paper"].tolist())
    coder_at, coders = pd.factorize(np.asarray(listed["coder"]))

    sheet_papers, sheet_coders = np.divmod(pd.unique((paper_at * len(coders) + coder_at)[paper_at >= 0]), len(coders))
    sheets = pd.DataFrame({"paper": sheet_papers, "coder": sheet_coders, "own": coders[sheet_coders] != CONSENSUS})
    of_record = sheets.sort_values(["paper", "own"], kind="stable").drop_duplicates("paper")
    coded, coder = of_record["paper"].to_numpy(), of_record["coder"].to_numpy()
    awaiting = of_record["own"].to_numpy() & (np.bincount(sheet_papers)[coded] > 1)
    papers = included.iloc[coded].assign(coder=coders[coder], awaiting_adjudication=awaiting)

    at = pd.Index(coded * len(coders) + coder).get_indexer(pd.Index(paper_at * len(coders) + coder_at))
    keys = [item.key for item in corpus.instrument.items]
    scores = _placed(corpus.scores, at[: len(corpus.scores)], keys)
    state = scores["score"].to_numpy(dtype=np.int64, na_value=UNSCORED)
    return Counted(
        instrument=corpus.instrument,
        papers=papers,
        scores=scores.assign(state=np.where(np.asarray(scores["status"]) == "not_applicable", NOT_APPLICABLE, state)),
        decision_points=_placed(corpus.decision_points, at[len(corpus.scores) :], keys),
        excluded=len(corpus.papers) - len(included),
        uncoded=len(included) - len(papers),
        synthetic=bool(corpus.papers["synthetic"].any()),
    )


def _placed(rows: pd.DataFrame, paper_at: NDArray[np.intp], keys: list[str]) -> pd.DataFrame:
    kept = rows[paper_at >= 0]
    return kept.assign(paper_at=paper_at[paper_at >= 0], item_at=_positions(kept["item"], keys))


def _positions(values: pd.Series, known: list[str]) -> NDArray[np.intp]:
    """Where each value stands in `known`, or -1. Hashing the bare objects is several times quicker than `str`."""
    codes, distinct = pd.factorize(np.asarray(values))
    return pd.Index(known, dtype=object).get_indexer(pd.Index(distinct, dtype=object))[codes]
