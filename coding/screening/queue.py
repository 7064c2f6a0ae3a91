"""What waits for a screener or for a ruling."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db.models import Count, F, QuerySet
from django.db.models.lookups import Exact
from django.utils import timezone

from coding.papers.models import Paper
from coding.projects.models import Member, Project
from coding.screening.models import Basis, Decision, Rules, Step

BATCH = 30
AT_WORK = timedelta(minutes=10)


def _verdicts(step: str) -> QuerySet[Decision]:
    return Decision.objects.filter(step=step, basis=Basis.OWN)


def conflicts(project: Project, step: str) -> QuerySet[Paper]:
    """Papers that have both verdicts and are still at their step."""
    waiting = _verdicts(step).filter(paper__project=project, paper__stage=step)
    return project.papers.filter(pk__in=waiting.values("paper").annotate(n=Count("pk")).filter(n=2).values("paper"))


def to_screen(member: Member, step: str) -> QuerySet[Paper]:
    waiting = member.project.papers.filter(stage=step).exclude(pk__in=conflicts(member.project, step))
    return waiting.exclude(decisions__in=_verdicts(step).filter(screener=member))


def next_papers(member: Member, step: str, ruling: bool, held: Collection[int]) -> tuple[list[Paper], int]:
    """The next few that the member does not hold yet, and how many there are in all of those."""
    papers = (conflicts(member.project, step) if ruling else to_screen(member, step)).exclude(pk__in=held)
    ids = list(papers.order_by(*([] if ruling else _own_share_first(member, step)), "pk").values("pk")[:BATCH])
    order = {row["pk"]: at for at, row in enumerate(ids)}
    batch = Paper.objects.filter(pk__in=order).prefetch_related("decisions", "documents")
    return sorted(batch, key=lambda paper: order[paper.pk]), papers.count()


def _own_share_first(member: Member, step: str) -> list[Any]:
    """When more people are screening than a paper needs, they start on different papers."""
    recent = _verdicts(step).filter(screener__project=member.project_id, at__gt=timezone.now() - AT_WORK)
    team = sorted({member.pk, *recent.values_list("screener", flat=True).distinct()})
    if len(team) <= Rules.of(member.project).screeners(step):
        return []
    return [Exact(F("pk") % len(team), team.index(member.pk)).desc()]


def progress(member: Member) -> list[dict[str, Any]]:
    """For each step, how much is left and who has done how much. It says nothing of which way anyone decided."""
    rules, rows = Rules.of(member.project), []
    for step in Step:
        given = _verdicts(step).filter(screener__project=member.project_id).values_list("screener__handle")
        rows.append(
            {
                "step": step.value,
                "title": step.label,
                "screeners": rules.screeners(step),
                "waiting": member.project.papers.filter(stage=step).count(),
                "yours": to_screen(member, step).count() if member.can_code else 0,
                "conflicts": conflicts(member.project, step).count(),
                "verdicts": dict(given.annotate(n=Count("pk")).order_by("screener__handle")),
            }
        )
    return rows
