"""Carrying sheets forward to a later version of the instrument."""

from datetime import datetime
from typing import NamedTuple

from django.db import connection
from django.db.models import BigIntegerField, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from coding.errands.asking import Asked, Outcome
from coding.errors import Refusal
from coding.history.acting import acting
from coding.instruments.models import Version
from coding.progress import Tell, untold
from coding.projects.models import Member
from coding.sheets.gaps import progress
from coding.sheets.models import Sheet

SHEETS_AT_ONCE = 100

COPY_RECORDS = """
    INSERT INTO sheets_record (sheet_id, kind, name, "primary", retired)
    SELECT sheet.id, kind, name, "primary", retired
    FROM sheets_sheet sheet JOIN sheets_record record ON record.sheet_id = sheet.carried_from_id
    WHERE sheet.id = ANY(%s) ORDER BY record.id
"""

# A score keeps the meaning that it was given under, so one on a changed item arrives marked for recoding.
COPY_WORK = """
    INSERT INTO {table} (sheet_id, item_id, record_id, {columns})
    SELECT sheet.id, item.id, record.id, {old_columns}
    FROM sheets_sheet sheet
    JOIN {table} old ON old.sheet_id = sheet.carried_from_id
    LEFT JOIN instruments_item old_item ON old_item.id = old.item_id
    LEFT JOIN instruments_item item
        ON item.version_id = sheet.version_id AND item.lineage = old_item.lineage AND item.scope = old_item.scope
    LEFT JOIN sheets_record old_record ON old_record.id = old.record_id
    LEFT JOIN sheets_record record
        ON record.sheet_id = sheet.id AND record.kind = old_record.kind AND record.name = old_record.name
    WHERE sheet.id = ANY(%s) AND (old.item_id IS NULL OR item.id IS NOT NULL) ORDER BY old.id
"""
WORK = {
    "sheets_score": ["status", "value", "note", "meaning"],
    "sheets_decisionpoint": ["uuid", "axis_id", "question", "levels", "determinability", "retired"],
    "documents_quote": ["point", "document_id", "page", "text", "boxes", "start", "retired"],
}


MOVE_WORK = """
    UPDATE {table} work SET item_id = item.id
    FROM sheets_sheet sheet, instruments_item old_item, instruments_item item
    WHERE sheet.id = ANY(%s) AND work.sheet_id = sheet.id AND old_item.id = work.item_id
        AND item.version_id = sheet.version_id AND item.lineage = old_item.lineage
"""


class Carried(NamedTuple):
    sheets: int
    submitted: int


def left_behind(version: Version) -> QuerySet[Sheet]:
    """Each coder's latest sheet on each included paper, where that is on an earlier version.

    One that counts but is open again waits until it is submitted: a copy would miss the changes still to come.
    """
    sheets = Sheet.objects.annotate(author=Coalesce("coder", 0, output_field=BigIntegerField()))
    later = sheets.filter(
        paper=OuterRef("paper"), author=OuterRef("author"), version__number__gt=OuterRef("version__number")
    )
    return sheets.filter(
        ~Exists(later),
        Q(counted_at=None) | Q(submitted_at__isnull=False),
        paper__project=version.project_id,
        paper__excluded=False,
        version__number__lt=version.number,
    )


def to_carry(member: Member, version: Version) -> Asked:
    member.require_admin()
    return Asked(carry, f"Carrying sheets forward to {version}", member, arguments={"version": version.pk})


def carry(asked: Asked) -> Outcome:
    project = asked.member.project
    carried = carry_forward(asked.member, project.versions.get(pk=asked.arguments["version"]), asked.tell)
    message = f"Sheets carried forward: {carried.sheets}. Still to finish: {carried.sheets - carried.submitted}."
    return Outcome(message, reverse("sheets:queue", args=[project.pk]), carried._asdict())


def carry_forward(member: Member, version: Version, tell: Tell = untold) -> Carried:
    member.require_admin()
    if not version.frozen:
        raise Refusal("Freeze this version before carrying sheets forward to it.")
    with acting(member.user_id):
        member.project.lock()
        earlier = list(left_behind(version).select_for_update(of=["self"]).order_by("counted_at", "pk"))
        _move([sheet.pk for sheet in earlier if not sheet.submitted_at], version)
        locked, submitted = [sheet for sheet in earlier if sheet.submitted_at], 0
        now = timezone.now()
        for done in range(0, len(locked), SHEETS_AT_ONCE):
            tell(done / len(locked), f"Copying sheets: {done:,} of {len(locked):,}")
            submitted += _copy(locked[done : done + SHEETS_AT_ONCE], version, now)
            connection.check_constraints()  # Left for the commit, they would be a long wait with nothing to show.
        return Carried(len(earlier), submitted)


def _move(ids: list[int], version: Version) -> None:
    """An unfinished sheet moves as it is, so a page that is open on it goes on saving."""
    Sheet.objects.filter(pk__in=ids).update(version=version)
    with connection.cursor() as cursor:
        for table in WORK:
            cursor.execute(MOVE_WORK.format(table=table), [ids])


def _copy(sheets: list[Sheet], version: Version, now: datetime) -> int:
    """A submitted sheet is locked, so it gets a successor. Submit those with no gaps, and return how many."""
    kept = ["paper_id", "coder_id", "coding_pass", "note", "worked_at", "independent"]
    copies = Sheet.objects.bulk_create(
        Sheet(version=version, carried_from=sheet, **{name: getattr(sheet, name) for name in kept}) for sheet in sheets
    )
    ids = [copy.pk for copy in copies]
    with connection.cursor() as cursor:
        cursor.execute(COPY_RECORDS, [ids])
        for table, columns in WORK.items():
            old_columns = ", ".join(f"old.{column}" for column in columns)
            cursor.execute(COPY_WORK.format(table=table, columns=", ".join(columns), old_columns=old_columns), [ids])
    complete = [pk for pk, state in progress(ids).items() if state.complete]
    return Sheet.objects.filter(pk__in=complete).update(submitted_at=now, counted_at=now)
