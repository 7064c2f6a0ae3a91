"""Which of the coders' roles and call sites on a paper are the same one. Reliability and adjudication both ask."""

import hashlib
from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from coding.errors import Conflict, Refusal
from coding.history.acting import acting
from coding.projects.models import Member
from coding.reliability.codings import DoubleCoded, double_coded
from coding.reliability.models import Matching
from coding.sheets.independence import saw
from coding.sheets.models import Sheet


def paper_to_match(member: Member, paper_id: int) -> DoubleCoded:
    """Forbidden while a coder's sheet on the paper is withheld, and not found unless two coders' sheets count."""
    get_object_or_404(member.project.papers, pk=paper_id)
    sheets = Sheet.objects.filter(paper=paper_id)
    if sheets.withheld_from(member).exists():
        raise PermissionDenied("Sheets on this paper are withheld from you until you have submitted your own.")
    if found := double_coded(sheets.visible_to(member)):
        return found[paper_id]
    raise Http404("There is nothing to match until two coders have submitted a sheet on this paper.")


def paper_shown(member: Member, paper_id: int) -> DoubleCoded:
    """For showing the coders' lists, after which the member can no longer code the paper blind."""
    paper = paper_to_match(member, paper_id)
    saw(member, (coding.steps[0].sheet for coding in paper.codings), "agreement")
    return paper


def revision(paper: DoubleCoded) -> str:
    """Changes when a record is added or the groups change."""
    return hashlib.sha256(repr(_keys(paper)).encode()).hexdigest()[:16]


def confirm(
    member: Member, paper_id: int, groups: Sequence[Sequence[int]] | None = None, seen: str | None = None
) -> DoubleCoded:
    """Confirm these groups of record ids, or else the proposed ones. A record in no group is left unmatched."""
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        paper = paper_shown(member, paper_id)
        if seen is not None and seen != revision(paper):
            raise Conflict("This paper's records or matches changed after you opened them. Check them again.")
        paper.settled = _keys(paper) if groups is None else _checked(paper, groups)
        Matching.objects.update_or_create(paper_id=paper_id, defaults={"groups": paper.settled, "confirmed_by": member})
    return DoubleCoded(paper.codings, paper.settled)


def is_plain(paper: DoubleCoded) -> bool:
    """Whether every coder lists the same names with the same primary flags, which leaves nothing to judge."""
    return all(
        len(group) == len(paper.codings) and len({(record.name.casefold(), record.primary) for record in group}) == 1
        for group in paper.groups
    )


def confirm_plain(member: Member) -> int:
    """Confirm every included paper on which the coders' lists are the same, and return how many."""
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        papers = double_coded(Sheet.objects.visible_to(member).filter(paper__excluded=False))
        plain = [
            Matching(paper_id=pk, groups=_keys(paper), confirmed_by=member)
            for pk, paper in papers.items()
            if not paper.confirmed and is_plain(paper)
        ]
        changed = ["groups", "confirmed_by", "confirmed_at"]
        Matching.objects.bulk_create(plain, 2000, update_conflicts=True, update_fields=changed, unique_fields=["paper"])
    return len(plain)


def _keys(paper: DoubleCoded) -> list[list[int]]:
    return sorted(sorted(record.key for record in group) for group in paper.groups)


def _checked(paper: DoubleCoded, groups: Sequence[Sequence[int]]) -> list[list[int]]:
    by_id = {
        pk: coding.listed[key] for coding in paper.codings for pk, key in coding.keys.items() if key in coding.listed
    }
    left = {record.key for record in paper.records}
    checked = []
    for ids in filter(None, groups):
        if unknown := [pk for pk in ids if pk not in by_id]:
            raise Refusal(f"Record {unknown[0]} is not one that a coder lists for this paper.")
        group = [by_id[pk] for pk in ids]
        for record in group:
            if record.key not in left:
                raise Refusal(f"“{record.name}” is chosen twice. Each record belongs in one place.")
            left.remove(record.key)
        if len({record.kind for record in group}) > 1:
            raise Refusal("A role cannot be matched with a call site.")
        if len({record.owner for record in group}) < len(group):
            raise Refusal("Two records from one coder's list cannot be matched with each other.")
        checked.append(sorted(record.key for record in group))
    return sorted(checked + [[key] for key in left])
