"""The tables of scores and decision points, checked against the papers and the instrument."""

import pandas as pd

from coding.formats import cells
from coding.formats.corpus import CONSENSUS
from coding.formats.paper_table import COLUMNS as PAPER_COLUMNS
from coding.formats.paper_table import one_spelling
from coding.formats.tables import Table, quote
from simulation.api import Instrument, fold_key

_SHARED = {
    "paper": PAPER_COLUMNS["paper"],
    "coder": ("coder id", "coder name", "rater", "reviewer", "annotator"),
    "record": ("record name", "role or call site"),
    "item": ("item key", "item id", "item code"),
    "synthetic": (),
}
SCORE_COLUMNS = _SHARED | {
    "primary": ("is primary",),
    "status": (),
    "score": ("rating", "value"),
    "note": ("notes", "comment", "comments"),
}
POINT_COLUMNS = _SHARED | {"axis": ("axis name",), "determinability": (), "question": ("open question",), "levels": ()}

_SHEET = ["paper", "coder"]
_NOUNS = {"role": "role", "call_site": "call site"}
_STATUSES = {
    "": "",
    "scored": "scored",
    "notapplicable": "not_applicable",
    "na": "not_applicable",
    "unscored": "unscored",
    "notscored": "unscored",
}


def score_frame(table: Table, papers: pd.Series, instrument: Instrument) -> pd.DataFrame:
    rows = _cells(table, papers, instrument)
    table.refuse(rows["item"] == "", "this score names no item.")
    if (rows["coder"] == "").all():
        rows["coder"] = "coder"
    table.refuse(rows["coder"] == "", "this score names no coder, though others do.")
    table.refuse(
        (rows["scope"] != "system") & (rows["record"] == ""),
        lambda line: f"{rows['item'][line]} is scored for each {_NOUNS[rows['scope'][line]]}. Name it under record.",
    )
    records = rows.groupby([*_SHEET, "scope", "folded"], sort=False).ngroup()
    rows["record"] = rows["record"].groupby(records).transform("first")
    table.refuse_repeats(
        pd.DataFrame({"record": records, "item": rows["item"]}),
        lambda line: f"{rows['item'][line]} of {_place(rows.loc[line])}",
    )
    rows["primary"] = _primary(table, rows, records)

    answer = table.parse("score", _answer)
    implied = answer.where(answer.isin(["unscored", "not_applicable"]), "scored")
    stated = table.parse("status", _status)
    table.refuse(
        (stated != "") & ((stated == "scored") != (implied == "scored")),
        lambda line: (
            f"the status is {stated[line]} but the score is "
            f"{quote(score) if (score := table.text('score')[line]) else 'blank'}. Change one of them."
        ),
    )
    rows["status"] = stated.where(stated != "", implied)
    rows["score"] = answer.map({"0": 0, "1": 1, "2": 2}).astype("Int64")
    rows["note"] = table.text("note")
    return rows[[*_SHEET, "record", "primary", "item", "status", "score", "note"]]


def point_frame(table: Table, papers: pd.Series, instrument: Instrument, scores: pd.DataFrame) -> pd.DataFrame:
    rows = _cells(table, papers, instrument)
    scopes = {item.key: item.scope for item in instrument.items}
    records = scores.assign(scope=scores["item"].map(scopes)).drop_duplicates([*_SHEET, "scope", "record"])
    coders: dict[str, dict[str, str]] = {}
    names: dict[tuple[str, str, str], dict[str, str]] = {}
    for paper, coder, scope, record in _tuples(records, *_SHEET, "scope", "record"):
        coders.setdefault(paper, {})[cells.fold_name(coder)] = coder
        for each in (scope, ""):  # A miss has no item, so it may concern a record of either kind.
            names.setdefault((paper, coder, each), {"": ""} if each in ("", "system") else {})
            names[paper, coder, each][cells.fold_name(record)] = record

    folded = table.parse("coder", cells.fold_name).tolist()
    rows["coder"] = [_pick(coders.get(paper, {}), coder) for paper, coder in zip(rows["paper"], folded, strict=True)]
    table.refuse(
        rows["coder"].isna(),
        lambda line: (
            f"paper {quote(rows['paper'][line])} has no scores by {quote(coder)}, so no sheet to hold this."
            if (coder := table.text("coder")[line])
            else f"name the coder: paper {quote(rows['paper'][line])} has {len(coders.get(rows['paper'][line], {}))}."
        ),
    )
    found = [
        "" if scope == "system" else _pick(names.get((paper, coder, scope), {}), record)
        for paper, coder, scope, record in _tuples(rows, *_SHEET, "scope", "folded")
    ]
    named = pd.Series(found, index=rows.index, dtype="str")
    table.refuse(
        named.isna(),
        lambda line: (
            f"the scores have no {_NOUNS.get(rows['scope'][line], 'record')} {_place(rows.loc[line])}."
            if rows["record"][line]
            else f"{rows['item'][line]} is scored for each {_NOUNS[rows['scope'][line]]}. Name it under record."
        ),
    )
    return rows[[*_SHEET, "record", "item"]].assign(
        coder=rows["coder"].astype("str"),
        record=named,
        axis=one_spelling(table, "axis"),
        determinability=table.parse("determinability", _determinability),
        question=table.text("question"),
        levels=table.text("levels"),
    )


def _cells(table: Table, papers: pd.Series, instrument: Instrument) -> pd.DataFrame:
    """Whose each row is and what it is about, with the item's `scope` and the record's `folded` name."""
    keys = {cells.fold_name(key): key for key in papers.tolist()}
    items = {fold_key(item.key): item for item in instrument.items}

    def paper(text: str) -> str:
        if (key := keys.get(cells.fold_name(text))) is None:
            raise ValueError("is not in the table of papers")
        return key

    def item(text: str) -> str:
        if found := items.get(fold_key(cells.fold_name(text))):
            return found.key
        if cells.is_missing(text) or cells.fold(text) == "miss":
            return ""
        raise ValueError(f"is not in the instrument {instrument.name}")

    coder = one_spelling(table, "coder")
    rows = pd.DataFrame(
        {
            "paper": table.parse("paper", paper),
            "coder": coder.mask(table.parse("coder", cells.fold_name) == CONSENSUS, CONSENSUS),
            "record": table.text("record"),
            "folded": table.parse("record", cells.fold_name),
            "item": table.parse("item", item),
        }
    )
    rows["scope"] = rows["item"].map({"": ""} | {each.key: each.scope for each in instrument.items})
    whole = rows["scope"].isin(["system", ""])
    rows.loc[whole & table.parse("record", cells.is_missing, "bool"), ["record", "folded"]] = ""
    table.refuse(
        (rows["scope"] == "system") & (rows["record"] != ""),
        lambda line: (
            f"{rows['item'][line]} is about the whole system, but has the record {quote(rows['record'][line])}. "
            "Leave record blank."
        ),
    )
    return rows


def _primary(table: Table, rows: pd.DataFrame, records: pd.Series) -> pd.Series:
    """A record is primary if any of its rows says so, or if it is the only one of its kind on the sheet."""
    listed = rows["scope"] != "system"
    marked = table.parse("primary", cells.yes_or_no, "boolean")
    primary = marked.fillna(False).astype(bool).groupby(records).transform("any") & listed
    table.refuse(
        primary & ~marked.fillna(True).astype(bool),
        lambda line: f"{_place(rows.loc[line])} is marked primary on another row but not on this one.",
    )
    firsts = rows.assign(primary=primary)[listed & ~records.duplicated()]
    kinds = firsts.groupby([*_SHEET, "scope"], sort=False)["primary"]
    table.refuse(
        firsts["primary"] & (kinds.cumsum() > 1),
        lambda line: f"{_place(rows.loc[line])} is a second primary {_NOUNS[rows['scope'][line]]}. Mark only one.",
    )
    alone = kinds.transform("size") == 1
    table.refuse(
        ~alone & ~kinds.transform("any") & (kinds.cumcount() == 0),
        lambda line: (
            f"{_place(rows.loc[line])} is one of several {_NOUNS[rows['scope'][line]]}s, and none is primary. "
            "Put yes under primary for one."
        ),
    )
    return primary | records.isin(records[alone.index[alone]])


def _place(row: pd.Series) -> str:
    sheet = f"paper {quote(row['paper'])} (coder {quote(row['coder'])})"
    return f"{quote(row['record'])} in {sheet}" if row["record"] else sheet


def _tuples(frame: pd.DataFrame, *columns: str) -> list[tuple[str, ...]]:
    return list(zip(*(frame[column].tolist() for column in columns), strict=True))


def _pick(names: dict[str, str], folded: str) -> str | None:
    """The name meant. A blank will do where there is only one."""
    return next(iter(names.values())) if not folded and len(names) == 1 else names.get(folded)


def _answer(text: str) -> str:
    """0, 1, 2, unscored or not_applicable."""
    if not text:
        return "unscored"
    word = _STATUSES.get(cells.fold(text))
    if word in ("not_applicable", "unscored") and not text.startswith("#"):  # #N/A is a formula that failed.
        return word
    try:
        number = cells.whole_number(text)
    except ValueError:
        number = None
    if number not in (0, 1, 2):
        raise ValueError("is not on the scale. Write 0, 1, 2, NA for not applicable, or nothing for unscored")
    return str(number)


def _status(text: str) -> str:
    if (status := _STATUSES.get(cells.fold(text))) is None or text.startswith("#"):
        raise ValueError("is not scored, not_applicable or unscored")
    return status


def _determinability(text: str) -> str:
    if (word := cells.fold(text)) not in ("supplement", "buried", "open"):
        raise ValueError("is not supplement, buried or open")
    return word
