"""A selection's sheets as a `Corpus`, in a few queries whatever their number."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from django.db import connection
from django.db.models import Model
from numpy.typing import NDArray

from coding.analysis.counted import NOT_APPLICABLE, UNSCORED
from coding.formats.cells import fold
from coding.formats.corpus import Corpus
from coding.formats.paper_table import COLUMNS as PAPER_COLUMNS
from coding.instruments.models import Item
from coding.papers.models import Stage
from coding.reports.selection import Selection
from coding.sheets.models import Axis, DecisionPoint, Determinability, Record, Score, Status

_STATUSES = pd.Index([Status.SCORED.value] * 3 + [Status.NOT_APPLICABLE.value, Status.UNSCORED.value])
_PAPER_TEXTS = ["exclusion_reason", "authors", "doi", "arxiv_id", "url", "abstract"]

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Loaded:
    """The corpus, and row for row where it came from: id, sheet_id, record_id (0 for none) and a score's to_recode."""

    corpus: Corpus
    score_sources: pd.DataFrame
    point_sources: pd.DataFrame


def load(selection: Selection, texts: bool = False) -> Loaded:
    """Notes, questions, levels and papers' details, which no figure needs, are left blank unless `texts` is set."""
    sheets, papers = _Sheets(selection), selection.papers
    scores, score_sources = _scores(sheets)
    points, point_sources = _points(sheets)
    if texts:
        papers = papers.join(_details(selection))
        scores, points = scores.assign(**notes(score_sources)), points.assign(**questions(point_sources))
    corpus = Corpus(selection.instrument, papers.reset_index(drop=True), scores, points)
    return Loaded(corpus, score_sources, point_sources)


def notes(sources: pd.DataFrame) -> dict[str, pd.Index]:
    return _texts(Score, sources, note="note")


def questions(sources: pd.DataFrame) -> dict[str, pd.Index]:
    return _texts(DecisionPoint, sources, question="question", levels="array_to_string(levels, chr(10))")


def _texts(model: type[Model], sources: pd.DataFrame, **columns: str) -> dict[str, pd.Index]:
    given = " OR ".join(f"{column} <> ''" for column in columns.values())
    rows = sheet_rows(model, f"id, {', '.join(columns.values())}", sources["sheet_id"].unique(), given)
    ids = sources["id"].to_numpy()
    return {name: _looked_up({row[0]: row[at] for row in rows}, ids) for at, name in enumerate(columns, 1)}


def sheet_rows(model: type[Model], columns: str, sheet_ids: Iterable[int], where: str) -> list[tuple]:
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT {columns} FROM {model._meta.db_table} WHERE sheet_id = ANY(%s::bigint[]) AND ({where})",
            ["{" + ",".join(map(str, sheet_ids)) + "}"],
        )
        return cursor.fetchall()


class _Sheets:
    """Turns ids into positions, and positions into names. Half a million rows then cross the wire as numbers.

    An owner is what items are scored for: first each sheet's system, then each role and call site.
    """

    def __init__(self, selection: Selection) -> None:
        self.project, self.ids = selection.project, selection.sheets.index
        self.papers = pd.Index(selection.papers["paper"].loc[selection.sheets["paper"]], dtype="str")
        self.coders = pd.Index(selection.sheets["coder"], dtype="str")

        fields = ["id", "version_id", "lineage", "retired", "key", "scope", "meaning"]
        stored = Item.objects.filter(version__project=self.project).values_list(*fields)
        items = pd.DataFrame(list(stored), columns=fields).set_index("id")
        self.items = items[(items["version_id"] == selection.version.pk) & ~items["retired"]]
        self._item_ids = items.index
        self._item_at = np.append(pd.Index(self.items["lineage"]).get_indexer(pd.Index(items["lineage"])), -1)

        records = sheet_rows(Record, 'id, sheet_id, kind, name, "primary"', self.ids, "NOT retired")
        rows = [(0, sheet, "system", "", False) for sheet in self.ids] + sorted(records)
        kinds = {"id": "int64", "sheet_id": "int64", "scope": "str", "name": "str", "primary": "bool"}
        self.owners = pd.DataFrame(rows, columns=list(kinds)).astype(kinds)
        self.sheet_at = self.ids.get_indexer(pd.Index(self.owners["sheet_id"]))
        # A sheet's id, negated, stands for its system, which has no record.
        self._owner_ids = pd.Index(self.owners["id"].where(self.owners["id"] > 0, -self.owners["sheet_id"]))

    def fetch(self, model: type[Model], *columns: str, where: str = "true") -> list[Integers]:
        """Each row's id, owner, item (-1 where the version has no such item) and `columns`, as whole columns.

        Rows on a retired record are left out. One packed value spares making a tuple for each row.
        """
        columns = ("id", "COALESCE(record_id, -sheet_id)", "COALESCE(item_id, 0)", *columns)
        packed = " || ".join(f"int8send({column})" for column in columns)
        ((data,),) = sheet_rows(model, f"COALESCE(string_agg({packed}, ''), '')", self.ids, where)
        rows = np.frombuffer(data, ">i8").reshape(-1, len(columns)).astype(np.int64)
        rows[:, 1] = self._owner_ids.get_indexer(pd.Index(rows[:, 1]))
        rows[:, 2] = self._item_at[self._item_ids.get_indexer(pd.Index(rows[:, 2]))]
        return list(rows[rows[:, 1] >= 0].T)

    def named(self, owner: Integers, item: Integers) -> pd.DataFrame:
        sheet = self.sheet_at[owner]
        return pd.DataFrame(
            {
                "paper": self.papers.take(sheet),
                "coder": self.coders.take(sheet),
                "record": pd.Index(self.owners["name"]).take(owner),
                "primary": self.owners["primary"].to_numpy()[owner],
                "item": pd.Index([*self.items["key"], ""]).take(item),
            }
        )

    def sources(self, pk: Integers, owner: Integers) -> pd.DataFrame:
        sheets, records = (self.owners[column].to_numpy()[owner] for column in ("sheet_id", "id"))
        return pd.DataFrame({"id": pk, "sheet_id": sheets, "record_id": records})


def _scores(sheets: _Sheets) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for every item that a sheet has to answer, whether or not it has been."""
    state_sql = f"COALESCE(value, CASE status WHEN 'unscored' THEN {UNSCORED} ELSE {NOT_APPLICABLE} END)"
    stored = sheets.fetch(Score, state_sql, "meaning")
    pk, owner, item, state, meaning = (column[stored[2] >= 0] for column in stored)
    stale = (meaning != sheets.items["meaning"].to_numpy()[item]) & (state != UNSCORED)
    row_of = np.full((len(sheets.owners), len(sheets.items)), -1)
    row_of[owner, item] = np.arange(len(pk))

    by_sheet = np.argsort(sheets.sheet_at, kind="stable")
    codes, _ = pd.factorize(pd.concat([sheets.owners["scope"], sheets.items["scope"]]))
    place, item = np.nonzero(codes[by_sheet, None] == codes[None, len(sheets.owners) :])
    owner = by_sheet[place]
    row = row_of[owner, item]  # -1 where nothing is stored, which picks the value appended below.
    state = np.append(np.where(stale, UNSCORED, state), UNSCORED)[row]
    scores = sheets.named(owner, item).assign(
        status=_STATUSES.take(state),
        score=pd.arrays.IntegerArray(state, state >= NOT_APPLICABLE),
        note="",
    )
    return scores, sheets.sources(np.append(pk, 0)[row], owner).assign(to_recode=np.append(stale, False)[row])


def _points(sheets: _Sheets) -> tuple[pd.DataFrame, pd.DataFrame]:
    kinds = Determinability.values
    kind_sql = f"array_position('{{{','.join(kinds)}}}', determinability::text) - 1"
    stored = sheets.fetch(DecisionPoint, "(item_id IS NULL)::int", "axis_id", kind_sql, where="NOT retired")
    pk, owner, item, miss, *_ = stored
    order = np.lexsort((pk, item, owner, miss, sheets.sheet_at[owner]))
    pk, owner, item, _, axis, kind = (column[order[((item >= 0) | (miss == 1))[order]]] for column in stored)
    points = sheets.named(owner, item).assign(
        axis=_looked_up(Axis.objects.filter(project=sheets.project).surviving_names(), axis),
        determinability=pd.Index(kinds).take(kind),
        question="",
        levels="",
    )
    return points.drop(columns="primary"), sheets.sources(pk, owner)


def _looked_up(texts: dict[int, str], ids: Integers) -> pd.Index:
    return pd.Index([*texts.values(), ""]).take(pd.Index(list(texts), dtype="int64").get_indexer(pd.Index(ids)))


def _details(selection: Selection) -> pd.DataFrame:
    papers = selection.project.papers.filter(stage=Stage.INCLUDED)
    # A search's table may bring a column such as "Order", which a reader would take for the project's own.
    taken = set(map(fold, PAPER_COLUMNS))
    heading = cache(lambda name: f"{name} (imported)" if fold(name) in taken else name)
    rows = {
        pk: dict(zip(_PAPER_TEXTS, own, strict=True)) | {heading(name): text for name, text in extra.items()}
        for pk, extra, *own in papers.values_list("pk", "extra", *_PAPER_TEXTS)
    }
    details = pd.DataFrame([rows.get(pk, {}) for pk in selection.papers.index], index=selection.papers.index)
    return details.fillna("")
