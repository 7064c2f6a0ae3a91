"""What a selection's sheets hold besides scores and decision points: the note on the paper, and quotes."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from coding.documents.models import Quote
from coding.formats.cells import fold_name
from coding.formats.corpus_files import files_named
from coding.formats.tables import read_table
from coding.instruments.models import Item
from coding.reports.selection import Selection
from coding.sheets.models import Axis, DecisionPoint, Sheet

SHEETS, QUOTES = "sheets.csv", "quotes.csv"
_QUOTE = ["record", "item", "axis", "document", "document_sha256", "page", "text"]


def sheet_texts(selection: Selection) -> dict[str, pd.DataFrame]:
    """By file name."""
    ids = selection.sheets.index.tolist()
    whose = selection.sheets.assign(paper=selection.papers["paper"].loc[selection.sheets["paper"]].to_numpy())
    stored = Sheet.objects.filter(pk__in=ids).values_list("pk", "independent", "note")
    sheets = whose.join(pd.DataFrame(list(stored), columns=["id", "independent", "note"]).set_index("id"))
    quotes = pd.DataFrame(_quotes(selection, ids), columns=["id", *_QUOTE]).set_index("id")
    tables = {SHEETS: sheets, QUOTES: whose[["paper", "coder"]].join(quotes, how="inner")}
    marked = {"synthetic": True} if selection.project.synthetic else {}
    return {name: table.reset_index(drop=True).assign(**marked) for name, table in tables.items()}


def _quotes(selection: Selection, ids: list[int]) -> list[tuple]:
    """Those of scores and decision points that the tables hold, under the selected version's keys."""
    keys = dict(Item.objects.filter(version=selection.version, retired=False).values_list("lineage", "key"))
    quotes = Quote.objects.filter(sheet__in=ids, retired=False).order_by("pk")
    axes = Axis.objects.filter(project=selection.project).surviving_names()
    place = ["record__name", "record__retired", "item__lineage"]
    quoted = DecisionPoint.objects.filter(sheet__in=ids, retired=False, uuid__in=quotes.values("point"))
    points = {(sheet, uuid): rest for sheet, uuid, *rest in quoted.values_list("sheet", "uuid", *place, "axis")}
    rows = []
    about: list[Any] | None
    source = ["document__kind", "document__sha256", "page", "text"]
    for sheet, point, *rest in quotes.values_list("sheet", "point", *place, *source):
        if about := points.get((sheet, point)) if point else [*rest[:3], None]:
            record, retired, lineage, axis = about
            if not retired and (lineage is None or lineage in keys):
                rows.append((sheet, record or "", keys.get(lineage, ""), axes.get(axis, ""), *rest[3:]))
    return rows


def read_notes(files: Mapping[str, bytes]) -> dict[tuple[str, str], str]:
    """The notes on papers that came with a corpus, by the folded names of paper and coder."""
    if not (found := files_named([SHEETS], files)):
        return {}
    table = read_table(SHEETS, found[SHEETS], {"paper": (), "coder": (), "note": ()}, ["paper", "coder"])
    places = zip(table.parse("paper", fold_name), table.parse("coder", fold_name), strict=True)
    return dict(zip(places, table.text("note"), strict=True))
