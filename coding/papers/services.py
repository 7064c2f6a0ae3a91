"""Adding, changing, excluding and deleting papers."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from coding.errors import Refusal
from coding.formats.cells import fold_name
from coding.history.acting import acting
from coding.papers.labels import SUGGESTIONS, usual_spellings
from coding.papers.models import Paper, Stage
from coding.progress import Tell, untold
from coding.projects.models import Member
from coding.screening.models import Basis, Decision
from coding.sheets.assignment import set_pass
from coding.sheets.models import Sheet

DELETED_AT_ONCE = 2000


def fresh_keys(taken: Iterable[str]) -> Iterator[str]:
    """P001, P002 and so on, from after the highest in use."""
    numbers = (int(match[1]) for key in taken if (match := re.fullmatch("p([0-9]+)", fold_name(key))))
    return (f"P{number:03}" for number in count(max(numbers, default=0) + 1))


def add_paper(member: Member, fields: Mapping[str, Any]) -> Paper:
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        paper = Paper(project=member.project, **fields)
        _settle(paper)
        paper.save()
    return paper


def edit_paper(member: Member, paper: Paper, changes: Mapping[str, Any]) -> Paper:
    """Change these fields alone, so that what others changed meanwhile stays."""
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        chosen = member.project.papers.filter(pk=paper.pk)
        if changes.get("coding_pass"):
            set_pass(member, chosen, changes["coding_pass"])
        elif "coding_pass" in changes and paper.sheets.exists():
            raise Refusal("A paper that has been assigned needs a pass.")
        paper = chosen.select_for_update(no_key=True).get()
        for field, value in changes.items():
            setattr(paper, field, value)
        _settle(paper)
        paper.save()
    return paper


def set_label(member: Member, papers: QuerySet[Paper], field: str, label: str) -> int:
    """Set the `stratum` or `claim_type`, or clear it with a blank. Returns how many papers changed."""
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        value = {field: usual_spellings(member.project, field, [label])[label]}
        return papers.filter(project=member.project_id).exclude(**value).update(**value)


def exclude(member: Member, papers: QuerySet[Paper], reason: str) -> int:
    """Take papers out of the statistics and the queues. Their sheets stay."""
    member.require_admin()
    if not reason.strip():
        raise Refusal("Give a reason for the exclusion.")
    with acting(member.user_id):
        member.project.lock()
        included = papers.filter(project=member.project_id, stage=Stage.INCLUDED, excluded=False)
        return included.update(excluded=True, exclusion_reason=reason)


def include(member: Member, papers: QuerySet[Paper]) -> int:
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        return papers.filter(project=member.project_id, excluded=True).update(excluded=False, exclusion_reason="")


def delete(member: Member, papers: QuerySet[Paper], tell: Tell = untold) -> int:
    """Delete papers with their untouched assignments, or none if anyone has coded or screened any of them."""
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        ids = list(papers.filter(project=member.project_id).values_list("pk", flat=True))
        sheets = Sheet.objects.filter(paper__in=ids)
        list(sheets.select_for_update().values("pk"))  # A first score that is on its way lands before the check.
        if coded := sorted(set(sheets.started().values_list("paper__key", flat=True))):
            named = ", ".join(coded[:5]) + (f" and {len(coded) - 5:,} more" if len(coded) > 5 else "")
            raise Refusal(f"Nothing was deleted, because coding has begun on {named}. Exclude coded papers instead.")
        if merged := Paper.objects.filter(pk__in=ids).exclude(merge=None, merges=None).first():
            raise Refusal(f"Nothing was deleted, because {merged.key} is merged with another paper. Undo that first.")
        if screened := Decision.objects.filter(paper__in=ids, basis=Basis.OWN).first():
            raise Refusal(f"Nothing was deleted, because {screened.paper.key} has a screener's verdict. Screen it out.")
        sheets.delete()
        for done in range(0, len(ids), DELETED_AT_ONCE):
            tell(done / len(ids), f"Removing records: {done:,} of {len(ids):,}")
            Paper.objects.filter(pk__in=ids[done : done + DELETED_AT_ONCE]).only("pk").delete()
            connection.check_constraints()  # Left for the commit, they would be a long wait with nothing to show.
    return len(ids)


def _settle(paper: Paper) -> None:
    """Give the paper a key of its own and the project's spelling of its labels."""
    keys = paper.project.papers.exclude(pk=paper.pk).values_list("key", flat=True)
    if not paper.key:
        paper.key = next(fresh_keys(keys))
    elif fold_name(paper.key) in map(fold_name, keys):
        raise Refusal(f"Another paper has the key {paper.key}.")
    for field in SUGGESTIONS:
        label = getattr(paper, field)
        setattr(paper, field, usual_spellings(paper.project, field, [label])[label])
