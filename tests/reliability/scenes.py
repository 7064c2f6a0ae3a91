from django.utils import timezone

from coding.sheets.models import Record, Sheet
from tests.cast import assigned, fill


def coded(admin, coder, paper, roles=("Agent",), value=2, **by_key):
    """A submitted sheet that lists these roles, of which the first is primary."""
    sheet = assigned(admin, coder, paper)
    sheet.records.filter(kind="role").update(name=roles[0])
    Record.objects.bulk_create(Record(sheet=sheet, kind="role", name=name) for name in roles[1:])
    return lock(fill(sheet, value, **by_key))


def lock(sheet):
    now = timezone.now()
    Sheet.objects.filter(pk=sheet.pk).update(submitted_at=now, counted_at=sheet.counted_at or now, reopen_reason="")
    sheet.refresh_from_db()
    return sheet


def unlock(sheet):
    Sheet.objects.filter(pk=sheet.pk).update(submitted_at=None, reopen_reason="A slip")
    return sheet
