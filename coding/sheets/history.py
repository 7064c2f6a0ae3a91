"""A sheet's history, in words."""

from datetime import datetime
from typing import Any, NamedTuple

from coding.history.models import Change
from coding.instruments.models import Item, Version
from coding.sheets.models import Axis, Sheet, score_in_words

Row = dict[str, Any]


class Entry(NamedTuple):
    at: datetime
    who: str
    what: str
    before: str
    after: str


def history(sheet: Sheet) -> list[Entry]:
    """Newest first."""
    changes = list(Change.objects.filter(sheet_id=sheet.pk).select_related("actor").order_by("-pk"))
    words = _Words(sheet, [row for change in changes for row in (change.before, change.after) if row])
    entries = []
    for change in changes:
        say = getattr(words, change.table_name.removeprefix("sheets_"))
        what = say(change.after or change.before)[0]
        before, after = (say(row)[1] if row else "" for row in (change.before, change.after))
        if before != after:
            entries.append(Entry(change.at, str(change.actor or "directly in the database"), what, before, after))
    return entries


class _Words:
    """For a row of each table: what it is, and its state."""

    def __init__(self, sheet: Sheet, rows: list[Row]) -> None:
        self.items = Item.objects.only("key", "meaning").in_bulk({row.get("item_id") or 0 for row in rows})
        self.versions = dict(Version.objects.filter(project=sheet.version.project_id).values_list("pk", "number"))
        self.documents = dict(sheet.paper.documents.values_list("pk", "name"))
        self.records = dict(sheet.records.values_list("pk", "name"))
        self.axes = dict(Axis.objects.filter(pk__in={row.get("axis_id") for row in rows}).values_list("pk", "name"))

    def _cell(self, row: Row) -> str:
        key = self.items[row["item_id"]].key
        return f"{key} ({self.records[row['record_id']]})" if row["record_id"] else key

    def score(self, row: Row) -> tuple[str, str]:
        earlier = row["meaning"] != self.items[row["item_id"]].meaning and "under an earlier meaning"
        return self._cell(row), _parts(score_in_words(row["status"], row["value"]), earlier, _quoted(row["note"]))

    def decisionpoint(self, row: Row) -> tuple[str, str]:
        what = f"{self._cell(row)}, decision point" if row["item_id"] else "Miss"
        return what, _parts(
            row["retired"] and "retired",
            self.axes[row["axis_id"]],
            row["determinability"],
            _quoted(row["question"]),
            " / ".join(row["levels"]),
        )

    def documents_quote(self, row: Row) -> tuple[str, str]:
        what = f"{self._cell(row)}, quote" if row["item_id"] else "Miss, quote"
        where = f"{self.documents[row['document_id']]}, page {row['page']}"
        return what, _parts(row["retired"] and "removed", _quoted(row["text"]), where)

    def record(self, row: Row) -> tuple[str, str]:
        what = row["kind"].replace("_", " ").capitalize()
        return what, _parts(row["name"], row["primary"] and "primary", row["retired"] and "retired")

    def sheet(self, row: Row) -> tuple[str, str]:
        state = "submitted" if row["submitted_at"] else "withdrawn" if row["withdrawn_at"] else "open"
        return "Sheet", _parts(
            state,
            row["reopen_reason"] and f"reopened because: {row['reopen_reason']}",
            f"pass {row['coding_pass']}, v{self.versions[row['version_id']]}",
            row["carried_from_id"] and "carried forward",
            row.get("independent") is False and "not independent",
            _quoted(row["note"]),
        )


def _quoted(text: str) -> str:
    return text and f"“{text}”"


def _parts(*parts: Any) -> str:
    return " · ".join(filter(None, parts))
