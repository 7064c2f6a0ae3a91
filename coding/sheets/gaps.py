"""What still stands between a sheet and its submission."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db import connection

from coding.sheets.models import Sheet

# One row for each item that a sheet has to answer, with what it lacks. SQL, so that a queue or an import can ask
# about thousands of sheets at once.
CELLS = """
    SELECT sheet.id AS sheet, record.id AS record, record.name, item.key, item.position, CASE
        WHEN item.scope <> 'system' AND record.id IS NULL THEN 'no_record'
        WHEN score.id IS NULL OR score.status = 'unscored' THEN 'unscored'
        WHEN score.meaning <> item.meaning THEN 'needs_recoding'
        WHEN score.value < 2 AND NOT EXISTS (
            SELECT FROM sheets_decisionpoint point
            WHERE point.sheet_id = sheet.id AND point.item_id = item.id AND NOT point.retired
                AND COALESCE(point.record_id, 0) = COALESCE(record.id, 0)
        ) THEN 'no_decision_point'
    END AS lack
    FROM sheets_sheet sheet
    JOIN instruments_item item ON item.version_id = sheet.version_id AND NOT item.retired
    LEFT JOIN sheets_record record ON record.sheet_id = sheet.id AND record.kind = item.scope AND NOT record.retired
    LEFT JOIN sheets_score score ON score.sheet_id = sheet.id AND score.item_id = item.id
        AND COALESCE(score.record_id, 0) = COALESCE(record.id, 0)
    WHERE sheet.id = ANY(%s)
"""

LACKS = {
    "no_record": "needs a role or call site",
    "unscored": "is unscored",
    "needs_recoding": "needs recoding, since the item's meaning changed",
    "no_decision_point": "needs a decision point",
}


class Gap(NamedTuple):
    record: int | None
    record_name: str | None
    item: str
    lack: str

    def __str__(self) -> str:
        where = f" ({self.record_name})" if self.record_name else ""
        return f"{self.item}{where} {LACKS[self.lack]}"


class Progress(NamedTuple):
    done: int = 0
    total: int = 0
    to_recode: int = 0

    @property
    def complete(self) -> bool:
        return self.done == self.total


def gaps(sheet: Sheet) -> list[Gap]:
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT record, name, key, lack FROM ({CELLS}) cells WHERE lack IS NOT NULL ORDER BY position, record",
            [[sheet.pk]],
        )
        return [Gap(*row) for row in cursor]


def progress(sheet_ids: Collection[int]) -> dict[int, Progress]:
    with connection.cursor() as cursor:
        cursor.execute(
            f"""SELECT sheet, count(*) - count(lack), count(*), count(*) FILTER (WHERE lack = 'needs_recoding')
                FROM ({CELLS}) cells GROUP BY sheet""",
            [list(sheet_ids)],
        )
        return defaultdict(Progress, {sheet: Progress(*counts) for sheet, *counts in cursor})
