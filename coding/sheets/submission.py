"""Submitting a sheet and reopening it."""

from django.core.exceptions import PermissionDenied
from django.db.models import Max
from django.utils import timezone

from coding.errors import Refusal
from coding.history.acting import acting
from coding.projects.models import Member
from coding.sheets.content import visible_sheet
from coding.sheets.gaps import gaps
from coding.sheets.independence import mark_not_blind
from coding.sheets.models import Sheet
from coding.sheets.writing import working_on

GAPS_NAMED = 10


def submit(member: Member, sheet_id: int) -> Sheet:
    with acting(member.user_id):
        # The project before the sheet, as an assignment takes them, or the two could wait for each other.
        member.project.lock()
        with working_on(member, sheet_id):
            mark_not_blind(Sheet.objects.filter(pk=sheet_id))
            sheet = visible_sheet(member, sheet_id)
            lock(sheet)
            papers = member.project.papers
            papers.filter(pk=sheet.paper_id, order=None).update(order=(papers.aggregate(n=Max("order"))["n"] or 0) + 1)
    return sheet


def lock(sheet: Sheet) -> None:
    if lacking := gaps(sheet):
        more = f"; and {len(lacking) - GAPS_NAMED} more" if len(lacking) > GAPS_NAMED else ""
        raise Refusal(f"This sheet has gaps: {'; '.join(map(str, lacking[:GAPS_NAMED]))}{more}.")
    sheet.submitted_at, sheet.reopen_reason = timezone.now(), ""
    sheet.counted_at = sheet.counted_at or sheet.submitted_at
    sheet.save(update_fields=["submitted_at", "reopen_reason", "counted_at"])


def can_reopen(member: Member, sheet: Sheet) -> bool:
    return member.is_admin or (member.can_code and sheet.coder_id == member.pk)


def reopen(member: Member, sheet_id: int, reason: str) -> Sheet:
    with acting(member.user_id):
        sheet = visible_sheet(member, sheet_id)
        if not can_reopen(member, sheet):
            raise PermissionDenied("Only its coder or an admin can reopen a sheet.")
        if not reason.strip():
            raise Refusal("Say why the sheet is being reopened.")
        if sheet.coder and not (sheet.coder.user_id and sheet.coder.active and sheet.coder.can_code):
            raise Refusal("Nobody could submit this sheet again. Under People, first invite someone as its coder.")
        coders = Sheet.objects.filter(paper=sheet.paper_id, coder__isnull=False, counted_at__isnull=False)
        if not sheet.coder and coders.values("coder").distinct().count() < 2:
            raise Refusal("A consensus is changed by adjudicating, which takes two coders' sheets on this paper.")
        if later := Sheet.objects.filter(carried_from=sheet).first():
            raise Refusal(f"This sheet was carried forward to {later.version}. Make the change there.")
        locked = Sheet.objects.filter(pk=sheet.pk).exclude(submitted_at=None)
        if not locked.update(submitted_at=None, reopen_reason=reason.strip()):
            raise Refusal("This sheet is already open.")
    sheet.refresh_from_db()
    return sheet
