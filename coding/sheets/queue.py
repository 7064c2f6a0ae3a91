"""What a coder has to do, and how far the team is."""

from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from coding.projects.models import Member
from coding.sheets.gaps import progress
from coding.sheets.models import Sheet, SheetQuerySet


def current() -> SheetQuerySet:
    superseded = Sheet.objects.filter(carried_from=OuterRef("pk"))
    return Sheet.objects.filter(~Exists(superseded), withdrawn_at=None, paper__excluded=False)


def _own(member: Member) -> QuerySet[Sheet]:
    return current().filter(coder=member).select_related("paper", "version").defer("paper__abstract")


def to_code(member: Member) -> QuerySet[Sheet]:
    """The sheet last worked on comes first, so that the top of the queue is where the coder stopped."""
    return _own(member).filter(submitted_at=None).order_by(F("worked_at").desc(nulls_last=True), "coding_pass", "pk")


def finished(member: Member) -> QuerySet[Sheet]:
    return _own(member).exclude(submitted_at=None).order_by("-submitted_at", "pk")


def overtaken(member: Member) -> QuerySet[Sheet]:
    """Submitted sheets on which an edit to the draft has since opened a gap: a new item, or a change of meaning."""
    on_a_draft = finished(member).filter(Q(version__frozen_at=None) | Q(submitted_at__lt=F("version__frozen_at")))
    states = progress(list(on_a_draft.values_list("pk", flat=True)))
    return on_a_draft.filter(pk__in=[pk for pk, state in states.items() if not state.complete])


def team(member: Member) -> list[Any]:
    """How many sheets each coder has and has submitted. It says nothing of what is on them."""
    sheets = current().filter(coder__project=member.project_id)
    counts = sheets.values("coder", handle=F("coder__handle"), active=F("coder__active")).annotate(
        total=Count("pk"),
        done=Count("pk", filter=Q(submitted_at__isnull=False)),
        unfinished=Count("pk", filter=Q(counted_at=None)),
        not_blind=Count("pk", filter=Q(independent=False)),
    )
    return list(counts.order_by("handle"))
