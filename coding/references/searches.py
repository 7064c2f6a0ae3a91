"""A project's searches: their counts, correcting one, and undoing one."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse

from coding.documents.models import Document
from coding.errands.asking import Asked, Outcome
from coding.errors import Refusal
from coding.formats.cells import fold_name
from coding.history.acting import acting
from coding.papers import services as papers
from coding.papers.models import Paper, Stage
from coding.progress import Tell, part, untold
from coding.projects.models import Member, Project
from coding.references.merging import furthest_first, merge_all, unmerge_all
from coding.references.models import Merge, Search, Upload
from coding.references.reviewing import merges_of
from coding.screening.models import Basis, Decision
from coding.sheets.models import Sheet

LONG_UNDO = 2000  # Records.


def searches_of(project: Project) -> QuerySet[Search]:
    merged = Q(records__paper__stage=Stage.DUPLICATE)
    counted = project.searches.annotate(  # type: ignore[no-redef]
        imported=Count("records", filter=~merged), duplicates=Count("records", filter=merged)
    )
    return counted.select_related("job", "added_by").order_by("-pk")


def usual_source(project: Project, source: str, but: Search | None = None) -> str:
    """One spelling for each source, since each makes a line of the flow diagram."""
    known = project.searches.exclude(pk=but.pk if but else 0).values_list("source", flat=True)
    return next((each for each in known if fold_name(each) == fold_name(source)), source)


def edit_search(member: Member, search: Search, changes: Mapping[str, Any]) -> None:
    member.require_admin()
    with acting(member.user_id):
        for name, value in changes.items():
            setattr(search, name, usual_source(member.project, value, search) if name == "source" else value)
        search.save(update_fields=list(changes))


def to_undo(member: Member, search: Search) -> Asked:
    member.require_admin()
    return Asked(undo, f"Undoing the import of {search.file}", member, arguments={"search": search.pk})


def undo(asked: Asked) -> Outcome:
    project = asked.member.project
    search = get_object_or_404(project.searches, pk=asked.arguments["search"])
    undo_search(asked.member, search, asked.tell)
    return Outcome(f"Removed {search.file} and its records.", reverse("references:searches", args=[project.pk]))


def undo_search(member: Member, search: Search, tell: Tell = untold) -> None:
    """Remove a search with its papers, or nothing if people's work would go with them."""
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        own = member.project.papers.filter(source_record__search=search)
        tell(0, "Separating merged records")
        _release(member, set(own.values_list("pk", flat=True)))
        _refuse_if_worked_on(own)
        papers.delete(member, own, part(tell, 0.3, 1))
        for upload in Upload.objects.filter(search=search):
            upload.discard()
        Search.objects.filter(pk=search.pk).delete()


def _release(member: Member, leaving: set[int]) -> None:
    """Undo these papers' merges. Other searches' papers that were one through them stay one."""
    merges = list(merges_of(member.project))
    into = {merge.duplicate_id: merge.survivor_id for merge in merges}
    trees: dict[int, list[Merge]] = defaultdict(list)
    for merge in merges:
        root = merge.survivor_id
        while root in into:
            root = into[root]
        trees[root].append(merge)
    merges, undone, orphans = [], [], defaultdict(list)
    wholly_leaving: list[int] = []  # These have nothing to be given back to.
    for root, tree in trees.items():
        papers_in_it = {root, *(merge.duplicate_id for merge in tree)}
        if papers_in_it <= leaving:
            wholly_leaving += (merge.pk for merge in tree)
        elif not papers_in_it.isdisjoint(leaving):
            merges += tree
            for merge in (each for each in tree if not leaving.isdisjoint((each.survivor_id, each.duplicate_id))):
                undone.append(merge)
                if merge.duplicate_id not in leaving:
                    orphans[root].append(merge)
    Merge.objects.filter(pk__in=wholly_leaving).delete()
    unmerge_all(member.project, merges, {merge.pk for merge in undone})
    reasons = {merge.duplicate_id: merge.reason for group in orphans.values() for merge in group}
    free = member.project.papers.in_bulk([*reasons, *orphans])
    again = []
    for root, group in orphans.items():
        staying = furthest_first(free[pk] for pk in sorted(merge.duplicate_id for merge in group))
        survivor = staying[0] if root in leaving else free[root]
        again += [(survivor, paper, reasons[paper.pk]) for paper in staying if paper != survivor]
    merge_all(again, by=None)


def _refuse_if_worked_on(own: QuerySet[Paper]) -> None:
    work: dict[str, QuerySet[Any]] = {
        "screening decisions made here": Decision.objects.exclude(basis=Basis.IMPORTED),
        "documents": Document.objects.filter(removed=False),
        "coding": Sheet.objects.started(),
    }
    for name, rows in work.items():
        if keys := sorted(set(rows.filter(paper__in=own).values_list("paper__key", flat=True))):
            named = ", ".join(keys[:5]) + (f" and {len(keys) - 5:,} more" if len(keys) > 5 else "")
            raise Refusal(f"This import cannot be undone, because it would remove the {name} on {named}.")
