"""Who codes which paper, in which pass. An assignment is a sheet with nothing on it yet."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from coding.errors import Refusal
from coding.history.acting import acting
from coding.instruments.models import Version
from coding.papers.models import Paper, Pass, Stage
from coding.projects.models import Member
from coding.sheets.independence import IfSeen, NotBlind, mark_not_blind, seen_papers
from coding.sheets.models import Kind, Record, Sheet

# Nearly every paper has these two, so a sheet starts with them and the coder renames or adds.
FIRST_RECORDS = {Kind.ROLE: "agent", Kind.CALL_SITE: "choose action"}


def assign(member: Member, papers: QuerySet[Paper], coders: Sequence[Member], if_seen: IfSeen = "assign") -> int:
    """Put each included paper on each coder's queue, and return how many were not there yet."""
    with acting(member.user_id):
        chosen = assignable(member, papers, coders)
        present = set(Sheet.objects.filter(paper__in=chosen, withdrawn_at=None).values_list("paper", "coder"))
        pairs = {(paper, coder.pk) for paper in chosen.values_list("pk", flat=True) for coder in coders} - present
        if if_seen != "assign" and (seen := pairs & seen_papers(chosen, coders)):
            if if_seen == "ask":
                raise NotBlind(seen)
            pairs -= seen
        return give(member, pairs)


def assignable(member: Member, papers: QuerySet[Paper], coders: Sequence[Member]) -> QuerySet[Paper]:
    """Check the admin and the coders, and return those of the papers that can be coded."""
    member.require_admin()
    for coder in coders:
        if coder.project_id != member.project_id or not coder.active or not coder.can_code:
            raise Refusal(f"{coder} is not a coder or an admin of this project.")
    return _own(member, papers).filter(stage=Stage.INCLUDED, excluded=False)


def give(member: Member, pairs: Collection[tuple[int, int]]) -> int:
    """Make or restore a sheet for each pair of an assignable paper and a coder, and return how many that took.

    A paper with no pass goes into pass 1 until a version is frozen, and into pass 2 after that.
    """
    wanted = set(pairs)
    papers = Paper.objects.filter(pk__in={paper for paper, _ in wanted})
    versions = _versions_by_pass(member)
    papers.filter(coding_pass=None).update(coding_pass=max(versions))
    passes: dict[int, Any] = dict(papers.values_list("pk", "coding_pass"))
    existing = Sheet.objects.filter(paper__in=papers)
    known = {pk: (paper, coder) for pk, paper, coder in existing.values_list("pk", "paper", "coder")}
    withdrawn = existing.filter(pk__in=[pk for pk, pair in known.items() if pair in wanted]).exclude(withdrawn_at=None)
    restored = withdrawn.update(withdrawn_at=None)
    sheets = Sheet.objects.bulk_create(
        Sheet(paper_id=paper, coder_id=coder, coding_pass=passes[paper], version=_version_for(versions, passes[paper]))
        for paper, coder in sorted(wanted.difference(known.values()))
    )
    add_first_records(sheets)
    mark_not_blind(existing.filter(withdrawn_at=None))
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
        sheets.exclude(pk__in=sheets.unopened()).update(withdrawn_at=timezone.now())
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
