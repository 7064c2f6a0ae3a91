"""What a person decides about duplicates: merge two papers, keep them apart, or take either back."""

from django.db.models import Q, QuerySet

from coding.errors import Conflict, Refusal
from coding.formats.cells import fold_name
from coding.history.acting import acting
from coding.papers.models import Paper, Stage
from coding.projects.models import Member, Project
from coding.references.merging import furthest_first, is_preprint, merge_all, unmerge_all
from coding.references.models import Merge, Pair


def pairs_of(project: Project) -> QuerySet[Pair]:
    """A pair waits out of sight while either paper is merged."""
    hidden = Q(first__stage=Stage.DUPLICATE) | Q(second__stage=Stage.DUPLICATE)
    return Pair.objects.filter(first__project=project).exclude(hidden).order_by("pk")


def doubtful(project: Project) -> QuerySet[Pair]:
    return pairs_of(project).filter(distinct=False)


def merges_of(project: Project) -> QuerySet[Merge]:
    return Merge.objects.filter(survivor__project=project).order_by("-pk")


def merge_of(pair: Pair) -> Merge | None:
    both = [pair.first_id, pair.second_id]
    return Merge.objects.filter(survivor__in=both, duplicate__in=both).first()


def paper_by_key(project: Project, key: str) -> Paper:
    if paper := project.papers.filter(key__iexact=fold_name(key)).first():
        return paper
    raise Refusal(f"No paper has the key {key}.")


def survivor_first(one: Paper, other: Paper) -> list[Paper]:
    """The one that is being coded, else further through screening, else published, else older."""
    ordered = furthest_first(sorted((one, other), key=lambda paper: (is_preprint(paper), paper.pk)))
    return sorted(ordered, key=lambda paper: (not _assigned(paper), paper.excluded))


def merge(member: Member, one: Paper, other: Paper) -> Merge:
    member.require_admin()
    if one == other:
        raise Refusal("Name two different papers.")
    with acting(member.user_id):
        member.project.lock()
        papers = list(member.project.papers.filter(pk__in=[one.pk, other.pk]).order_by("pk").select_for_update())
        if len(papers) < 2 or any(paper.stage == Stage.DUPLICATE for paper in papers):
            raise Conflict("One of these papers has already been merged or deleted.")
        survivor, duplicate = survivor_first(*papers)
        if _assigned(duplicate):
            raise Refusal(
                f"{survivor.key} and {duplicate.key} are both assigned for coding, and a merge would hide sheets. "
                "Withdraw the assignments on one, or exclude it as a duplicate, which keeps its sheets."
            )
        pair = Pair.objects.filter(first=papers[0], second=papers[1]).first()
        (merged,) = merge_all([(survivor, duplicate, pair.reason if pair else "Named as one paper")], by=member)
        # Doubts about the duplicate are now doubts about the survivor.
        for each in Pair.objects.filter(Q(first=duplicate) | Q(second=duplicate), distinct=False):
            if (third := each.first_id + each.second_id - duplicate.pk) != survivor.pk:
                _pair(survivor.pk, third, reason=each.reason)
    return merged


def unmerge(member: Member, merge_id: int) -> Pair:
    """Restore both papers. A pair that was under review goes back to it, and any other is taken as distinct."""
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        if not (undone := merges_of(member.project).filter(pk=merge_id).first()):
            raise Conflict("That merge has already been undone.")
        family, paper_id = set(), undone.survivor_id
        while paper_id:
            family.add(paper_id)
            paper_id = Merge.objects.filter(duplicate=paper_id).values_list("survivor", flat=True).first() or 0
        unmerge_all(member.project, Merge.objects.filter(survivor__in=family), {merge_id})
        return _pair(undone.survivor_id, undone.duplicate_id, reason=undone.reason, distinct=True)


def set_distinct(member: Member, pair: Pair, distinct: bool) -> None:
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        if not pairs_of(member.project).filter(pk=pair.pk).update(distinct=distinct):
            raise Conflict("One of these papers has already been merged or deleted.")
    pair.distinct = distinct


def _assigned(paper: Paper) -> bool:
    return paper.sheets.filter(withdrawn_at=None).exists()


def _pair(one: int, other: int, **defaults: object) -> Pair:
    return Pair.objects.get_or_create(first_id=min(one, other), second_id=max(one, other), defaults=defaults)[0]
