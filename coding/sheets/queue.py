"""What a coder has to do, and how far the team is."""

from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from coding.projects.models import Member
from coding.sheets.models import Score, Sheet, Status


def _current() -> QuerySet[Sheet]:
    superseded = Sheet.objects.filter(carried_from=OuterRef("pk"))
    return Sheet.objects.filter(~Exists(superseded), withdrawn_at=None, paper__excluded=False)


def _own(member: Member) -> QuerySet[Sheet]:
    return _current().filter(coder=member).select_related("paper", "version").defer("paper__abstract")


def to_code(member: Member) -> QuerySet[Sheet]:
    """The sheet last worked on comes first, so that the top of the queue is where the coder stopped."""
    return _own(member).filter(submitted_at=None).order_by(F("worked_at").desc(nulls_last=True), "coding_pass", "pk")


def finished(member: Member) -> QuerySet[Sheet]:
    return _own(member).exclude(submitted_at=None).order_by("-submitted_at", "pk")


def to_recode(member: Member) -> QuerySet[Sheet]:
    """Submitted sheets with a score whose item has since changed its meaning."""
    changed = member.project.versions.filter(items__meaning__gt=1).values("pk")
    stale = Score.objects.filter(sheet=OuterRef("pk"), meaning__lt=F("item__meaning"), item__retired=False)
    stale = stale.exclude(status=Status.UNSCORED).exclude(record__retired=True)
    return finished(member).filter(Exists(stale), version__in=changed)


def team(member: Member) -> list[Any]:
    """How many sheets each coder has and has submitted. It says nothing of what is on them."""
    sheets = _current().filter(coder__project=member.project_id).values(handle=F("coder__handle"))
    counts = sheets.annotate(total=Count("pk"), done=Count("pk", filter=Q(submitted_at__isnull=False)))
    return list(counts.order_by("handle"))
