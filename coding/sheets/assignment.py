"""Who codes which paper, in which pass. An assignment is a sheet with nothing on it yet."""

from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet
from django.utils import timezone

from coding.errors import Refusal
from coding.history.acting import acting
from coding.instruments.models import Version
from coding.papers.models import Paper, Pass, Stage
from coding.projects.models import Member
from coding.sheets.models import Kind, Record, Sheet

# Nearly every paper has these two, so a sheet starts with them and the coder renames or adds.
FIRST_RECORDS = {Kind.ROLE: "agent", Kind.CALL_SITE: "choose action"}


def assign(member: Member, papers: QuerySet[Paper], coders: Sequence[Member]) -> int:
    """Put each included paper on each coder's queue, and return how many were not there yet.

    A paper with no pass goes into pass 1 until a version is frozen, and into pass 2 after that.
    """
    member.require_admin()
    for coder in coders:
        if coder.project_id != member.project_id or not coder.active or not coder.can_code:
            raise Refusal(f"{coder} is not a coder or an admin of this project.")
    with acting(member.user_id):
        chosen = _own(member, papers).filter(stage=Stage.INCLUDED, excluded=False)
        versions = _versions_by_pass(member)
        chosen.filter(coding_pass=None).update(coding_pass=max(versions))
        passes = dict(chosen.order_by("pk").values_list("pk", "coding_pass"))
        existing = Sheet.objects.filter(paper__in=chosen, coder__in=coders)
        restored = existing.exclude(withdrawn_at=None).update(withdrawn_at=None)
        taken = set(existing.values_list("paper", "coder"))
        sheets = Sheet.objects.bulk_create(
            Sheet(paper_id=paper, coder=coder, coding_pass=number, version=_version_for(versions, number))
            for paper, number in passes.items()
            for coder in dict.fromkeys(coders)
            if number is not None and (paper, coder.pk) not in taken
        )
        add_first_records(sheets)
    return restored + len(sheets)


def add_first_records(sheets: Iterable[Sheet]) -> None:
    Record.objects.bulk_create(
        Record(sheet=sheet, kind=kind, name=name, primary=True)
        for sheet in sheets
        for kind, name in FIRST_RECORDS.items()
    )


def unassign(member: Member, papers: QuerySet[Paper], coders: Sequence[Member]) -> int:
    """Take papers off the coders' queues, and return how many. Unfinished work is kept; sheets that count stay."""
    member.require_admin()
    with acting(member.user_id):
        sheets = Sheet.objects.filter(paper__in=_own(member, papers), coder__in=coders)
        sheets = sheets.filter(counted_at=None, withdrawn_at=None)
        count = len(sheets.select_for_update().values("pk"))
        # A sheet that was ever opened may have work waiting in a browser.
        sheets.filter(Q(pk__in=sheets.started()) | ~Q(place="")).update(withdrawn_at=timezone.now())
        sheets.delete()
    return count


def set_pass(member: Member, papers: QuerySet[Paper], coding_pass: int) -> int:
    """Move papers to a pass, with their untouched sheets, and return how many moved."""
    member.require_admin()
    with acting(member.user_id):
        moving = _own(member, papers.exclude(coding_pass=coding_pass))
        sheets = Sheet.objects.filter(paper__in=moving)
        untouched = sheets.exclude(pk__in=sheets.started())
        if coding_pass == Pass.PILOT:
            count = moving.update(coding_pass=coding_pass)
        elif piloted := sheets.started().filter(coding_pass=Pass.PILOT).values_list("paper__key", flat=True)[:5]:
            raise Refusal(f"A paper coded in pass 1 is never held out: {', '.join(sorted(set(piloted)))}.")
        if untouched.exists():
            untouched.update(coding_pass=coding_pass, version=_version_for(_versions_by_pass(member), coding_pass))
        if coding_pass != Pass.PILOT:
            count = moving.update(coding_pass=coding_pass)
    return count


def _own(member: Member, papers: QuerySet[Paper]) -> QuerySet[Paper]:
    """The papers as they are chosen now, since the caller's filter may test the very columns about to change."""
    member.project.lock()
    return Paper.objects.filter(pk__in=list(papers.filter(project=member.project_id).values_list("pk", flat=True)))


def _versions_by_pass(member: Member) -> dict[int, Version]:
    versions = list(member.project.versions.all())
    frozen = [version for version in versions if version.frozen]
    return {Pass.PILOT: versions[-1], Pass.HELD_OUT: frozen[-1]} if frozen else {Pass.PILOT: versions[-1]}


def _version_for(versions: dict[int, Version], coding_pass: int) -> Version:
    if coding_pass not in versions:
        raise Refusal("Pass 2 needs a frozen instrument. Freeze the draft first.")
    return versions[coding_pass]
