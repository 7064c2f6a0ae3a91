"""What reliability rests on: the first submissions on double-coded papers, and how their records are matched.

`ratings_files` and `read_ratings` take them to and from two files, which an import restores if they come with the
tables. `reliability.loading.load_ratings` gives a project's. `summarise_reliability(compare(ratings))` has every
figure, and `reliability_tables` and `draw_agreement` lay that out.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coding.analysis.cells import KINDS
from coding.analysis.counted import NOT_APPLICABLE, UNSCORED
from coding.errors import BadFile
from coding.formats.cells import fold, whole_number, yes_or_no
from coding.formats.tables import Table, read_table
from coding.formats.writing import csv_bytes
from simulation.api import Instrument

RATINGS, MATCHES = FILES = "first_ratings.csv", "record_matches.csv"
OTHER_MEANING = 5
STATUSES = ["scored", "scored", "scored", "not_applicable", "unscored", "other_meaning"]  # By state.
TEXTS = ["paper", "coder", "kind", "record", "listed_as", "match"]
FLAGS = ["primary", "rated", "confirmed", "excluded"]
_RATING = ["paper", "coder", "record", "item", "status", "score"]


@dataclass(frozen=True)
class Ratings:
    """records: a row for each thing that a coder scores. Each sheet has one of kind `system`, with blank names.
        record and primary: as first submitted. listed_as: its name now, blank if it has been retired.
        match: the name of its group, which is shared within a paper and kind by the records that are the same one.
        rated: whether it was in an independent first submission. confirmed: whether a person checked its match.
        excluded: whether the paper is.
    states: by record and item, the score, NOT_APPLICABLE, UNSCORED or OTHER_MEANING.
    """

    instrument: Instrument
    records: pd.DataFrame
    states: NDArray[np.int8]
    synthetic: bool = False

    @property
    def asked(self) -> NDArray[np.bool_]:
        """By record and item, whether the item is one for that kind of record."""
        scopes = np.array([KINDS.index(item.scope) for item in self.instrument.items], dtype=np.intp)
        return pd.Index(KINDS).get_indexer(pd.Index(self.records["kind"]))[:, None] == scopes

    def only(self, kept: NDArray[np.bool_]) -> "Ratings":
        return replace(self, records=self.records[kept].reset_index(drop=True), states=self.states[kept])

    def of_coders(self, coders: Collection[str]) -> "Ratings":
        """These coders' ratings, on the papers that two or more of them coded."""
        theirs = self.only(self.records["coder"].isin(coders).to_numpy())
        return theirs.only((theirs.records.groupby("paper")["coder"].transform("nunique") > 1).to_numpy())

    def renamed(self, coders: Mapping[str, str]) -> "Ratings":
        """Under pseudonyms. No figure depends on the coders' names."""
        return replace(self, records=self.records.assign(coder=[coders[name] for name in self.records["coder"]]))


def ratings_tables(ratings: Ratings) -> dict[str, pd.DataFrame]:
    """By file name."""
    record, item = np.nonzero(ratings.asked & ratings.records["rated"].to_numpy()[:, None])
    state = ratings.states[record, item].astype(np.int64)
    long = ratings.records[["paper", "coder", "record"]].iloc[record]
    long = long.assign(
        item=pd.Index([each.key for each in ratings.instrument.items]).take(item),
        status=pd.Index(STATUSES).take(state),
        score=pd.arrays.IntegerArray(state, state >= NOT_APPLICABLE),
    )
    tables = {RATINGS: long.reset_index(drop=True), MATCHES: ratings.records[[*TEXTS, *FLAGS]]}
    return {name: table.assign(synthetic=True) if ratings.synthetic else table for name, table in tables.items()}


def ratings_files(ratings: Ratings) -> dict[str, bytes]:
    return {name: csv_bytes(table) for name, table in ratings_tables(ratings).items()}


def read_ratings(files: Mapping[str, bytes], instrument: Instrument) -> Ratings | None:
    """None if neither file is among `files`. The records are indexed by their lines in the file of matches."""
    if len(missing := [name for name in FILES if name not in files]) == len(FILES):
        return None
    if missing:
        raise BadFile(missing[0], None, f"it is missing. {RATINGS} and {MATCHES} go together.")
    matches = _read(MATCHES, files, [*TEXTS, *FLAGS])
    records = matches.rows[TEXTS].assign(
        kind=matches.parse("kind", _one_of(KINDS)), **{flag: matches.parse(flag, _flag, "bool") for flag in FLAGS}
    )
    identity = ["paper", "coder", "kind", "record"]
    rated = records[records["rated"]]
    matches.refuse_repeats(rated[identity], lambda _: "this record")
    matches.refuse_repeats(records[["paper", "coder", "kind", "match"]], lambda _: "this coder's record in this match")

    table = _read(RATINGS, files, _RATING)
    keys = [item.key for item in instrument.items]
    item = pd.Index(keys).get_indexer(pd.Index(table.parse("item", _one_of(keys, str.casefold))))
    cells = table.rows.assign(kind=pd.Index([each.scope for each in instrument.items]).take(item), item=item)
    at = pd.MultiIndex.from_frame(rated[identity]).get_indexer(pd.MultiIndex.from_frame(cells[identity]))
    table.refuse(pd.Series(at < 0, cells.index), f"{MATCHES} lists no such rated record for this paper and coder.")
    table.refuse_repeats(pd.DataFrame({"at": at, "item": item}, cells.index), lambda _: "this rating")
    status, score = table.parse("status", _one_of(STATUSES)), table.parse("score", whole_number, "Int64")
    fits = ((status == "scored") & score.isin([0, 1, 2])) | ((status != "scored") & score.isna())
    table.refuse(~fits, "a score is 0, 1 or 2, and is given where the status is `scored` and nowhere else.")
    states = np.full((len(records), len(keys)), UNSCORED, dtype=np.int8)
    state = score.fillna(status.map({name: state for state, name in enumerate(STATUSES)}))
    states[np.flatnonzero(records["rated"])[at], item] = state.to_numpy(dtype=np.int8)
    return Ratings(instrument, records, states)


def _read(name: str, files: Mapping[str, bytes], columns: list[str]) -> Table:
    return read_table(name, files[name], dict.fromkeys(columns, ()), columns)


def _flag(text: str) -> bool:
    if (flag := yes_or_no(text)) is None:
        raise ValueError("is neither yes nor no")
    return flag


def _one_of(names: list[str], folded: Callable[[str], str] = fold) -> Callable[[str], str]:
    known = {folded(name): name for name in names}

    def parse(text: str) -> str:
        if folded(text) not in known:
            raise ValueError(f"is not one of {', '.join(list(known.values())[:4])}{', ...' * (len(known) > 4)}")
        return known[folded(text)]

    return parse
