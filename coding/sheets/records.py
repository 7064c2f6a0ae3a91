"""Listing a paper's model roles and call sites."""

from django.db.models import Value
from django.db.models.functions import Lower
from django.shortcuts import get_object_or_404

from coding.errors import Conflict, Refusal
from coding.formats.cells import fold_name
from coding.limits import Limit
from coding.projects.models import Member
from coding.sheets.models import Kind, Record
from coding.sheets.writing import working_on

MOST_OF_A_KIND = Limit.OF_A_KIND.most


def add_record(member: Member, sheet_id: int, kind: str, name: str) -> Record:
    with working_on(member, sheet_id):
        listed = Record.objects.filter(sheet=sheet_id, kind=kind)
        if listed.count() >= MOST_OF_A_KIND:
            raise Refusal(f"A sheet holds at most {MOST_OF_A_KIND} {Kind(kind).label.lower()}s.")
        record = Record(sheet_id=sheet_id, kind=kind, primary=not listed.filter(primary=True).exists())
        _name(record, name)
        record.save()
    return record


def change_record(
    member: Member,
    sheet_id: int,
    record_id: int,
    *,
    name: str | None = None,
    was: str | None = None,
    primary: bool | None = None,
    retired: bool | None = None,
) -> Record:
    """Rename a record from what it `was`, make it the primary one, or retire or restore it. Its scores stay."""
    with working_on(member, sheet_id):
        record = get_object_or_404(Record, pk=record_id, sheet=sheet_id)
        if was is not None and record.name not in (was, name):
            raise Conflict(f"“{was}” was renamed elsewhere and is now “{record.name}”.", {"name": record.name})
        if record.primary and (retired or primary is False):
            raise Refusal(f"Make another {record.get_kind_display().lower()} the primary one first.")
        if name is not None:
            _name(record, name)
        if retired is not None:
            record.retired = retired
        if primary and not record.primary:
            Record.objects.filter(sheet=sheet_id, kind=record.kind, primary=True).update(primary=False)
            record.primary, record.retired = True, False
        record.save()
    return record


def _name(record: Record, name: str) -> None:
    record.name = " ".join(name.split())
    others = Record.objects.filter(sheet=record.sheet_id, kind=record.kind).exclude(pk=record.pk)
    for twin in others.annotate(lower=Lower("name"), asked=Lower(Value(record.name))):
        # Names that a file's reader takes for one, such as with a ligature pasted from a PDF, would spoil an export.
        if twin.lower == twin.asked or fold_name(twin.name) == fold_name(record.name):
            raise Refusal(f"“{twin}” is already listed." + (" Restore it instead." if twin.retired else ""))
