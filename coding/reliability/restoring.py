"""The first submissions of imported sheets, and the matches that came with them."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd
from django.db import connection

from coding.analysis.counted import NOT_APPLICABLE, UNSCORED
from coding.analysis.ratings import MATCHES, OTHER_MEANING, RATINGS, STATUSES, Ratings
from coding.formats.tables import Table, quote
from coding.instruments.models import Item
from coding.reliability.models import Matching
from coding.sheets.models import FirstSubmission, Kind, Record, Sheet, Status

Sheets = Mapping[tuple[str, str], Sheet]  # By paper and coder, as the files name them.

AS_IMPORTED = """
    INSERT INTO sheets_firstsubmission (sheet_id, at, records, scores)
    SELECT sheet.id, counted_at,
        (SELECT COALESCE(jsonb_agg(jsonb_build_array(id, kind, name, "primary") ORDER BY id), '[]')
            FROM sheets_record WHERE sheet_id = sheet.id AND NOT retired),
        (SELECT COALESCE(jsonb_agg(jsonb_build_array(record_id, item_id, meaning, status, value) ORDER BY id), '[]')
            FROM sheets_score WHERE sheet_id = sheet.id)
    FROM sheets_sheet sheet WHERE id = ANY(%s) ON CONFLICT DO NOTHING
"""


def keep_as_imported(sheet_ids: list[int]) -> None:
    """A sheet with gaps stays open, so its import stands as its first submission and later edits stay out of it."""
    with connection.cursor() as cursor:
        cursor.execute(AS_IMPORTED, [sheet_ids])


def check_ratings(ratings: Ratings, sheets: pd.DataFrame) -> None:
    """Refuse ratings by a `paper` and `coder` that are not among the `sheets` being imported."""
    table = Table(MATCHES, ratings.records)
    listed = pd.MultiIndex.from_frame(table.rows[["paper", "coder"]])
    table.refuse(
        pd.Series(~listed.isin(pd.MultiIndex.from_frame(sheets[["paper", "coder"]])), table.rows.index),
        lambda line: (
            f"the scores have no sheet by {quote(table.rows['coder'][line])} on {quote(table.rows['paper'][line])}. "
            f"Make the same change in {MATCHES} and {RATINGS}, or leave both out."
        ),
    )
    longest = Record._meta.get_field("name").max_length or 0
    table.refuse(table.rows["record"].str.len() > longest, f"a record's name has at most {longest} characters.")


def restore_ratings(ratings: Ratings, sheets: Sheets, items: Mapping[str, Item]) -> None:
    """Give newly stored sheets, not yet submitted, their first submissions, independence and confirmed matches."""
    stored = Record.objects.filter(sheet__in=[sheet.pk for sheet in sheets.values()])
    ids = {(sheet, kind, name): pk for pk, sheet, kind, name in stored.values_list("pk", "sheet", "kind", "name")}
    taken = {(sheet, kind, name.lower()) for sheet, kind, name in ids}
    asked, in_order = ratings.asked, [items[item.key] for item in ratings.instrument.items]
    firsts: dict[int, FirstSubmission] = {}
    groups: dict[int, dict[tuple[str, str], list[int]]] = defaultdict(lambda: defaultdict(list))
    not_independent = []
    for at, row in enumerate(ratings.records.to_dict("records")):
        sheet, kind, record = sheets[row["paper"], row["coder"]], row["kind"], None
        if kind in Kind.values:
            record = ids.pop((sheet.pk, kind, row["listed_as"]), None) or _retired(sheet, kind, row["record"], taken)
            if row["confirmed"]:
                groups[sheet.paper_id][kind, row["match"]].append(record)
        elif not row["rated"]:
            not_independent.append(sheet.pk)
        if row["rated"]:
            if sheet.pk not in firsts:
                firsts[sheet.pk] = FirstSubmission(sheet=sheet, at=sheet.assigned_at, records=[], scores=[])
            first = firsts[sheet.pk]
            first.records += [[record, kind, row["record"], row["primary"]]] * (record is not None)
            answered = np.flatnonzero(asked[at] & (ratings.states[at] != UNSCORED))
            first.scores += [_score(record, in_order[item], int(ratings.states[at, item])) for item in answered]
    Sheet.objects.filter(pk__in=not_independent).update(independent=False)
    FirstSubmission.objects.bulk_create(firsts.values(), 500)
    matchings = [Matching(paper_id=paper, groups=list(matches.values())) for paper, matches in groups.items()]
    Matching.objects.bulk_create(matchings, 2000, ignore_conflicts=True)  # The project's own word stands.


def _retired(sheet: Sheet, kind: str, name: str, taken: set[tuple[int, str, str]]) -> int:
    """A record that was first submitted and later retired. Another may since have taken its name."""
    free, number = name, 1
    while (sheet.pk, kind, free.lower()) in taken:
        number += 1
        free = f"{name[:190]} ({number})"
    taken.add((sheet.pk, kind, free.lower()))
    return Record.objects.create(sheet=sheet, kind=kind, name=free, retired=True).pk


def _score(record: int | None, item: Item, state: int) -> list[object]:
    if state == OTHER_MEANING:  # The files do not say what the answer was, and no item has meaning 0.
        return [record, item.pk, 0, Status.NOT_APPLICABLE.value, None]
    return [record, item.pk, item.meaning, STATUSES[state], state if state < NOT_APPLICABLE else None]
