from typing import Any

from django import template
from django.db.models import Exists, OuterRef
from django.http import HttpRequest

from coding.findings import words
from coding.findings.models import CopiedBinding, Copy
from coding.findings.points import paper_points, would_unblind
from coding.papers.models import Paper
from coding.projects.models import Member
from coding.sheets.independence import unseen
from coding.sheets.models import Sheet
from simulation.api import figure, span

register = template.Library()
register.filter("p_value", words.p_value)
register.filter("figure", figure)


@register.simple_tag
def interval(low: float, high: float) -> str:
    return span((low, high))


@register.inclusion_tag("findings/paper.html")
def paper_findings(paper: Paper, member: Member, request: HttpRequest) -> dict[str, Any]:
    """Opening a paper's page must not cost an admin the chance to code it, so others' points wait for a click."""
    closed = request.GET.get("points") != "show" and would_unblind(member, paper.pk)
    return {
        "paper": paper,
        "member": member,
        "closed": closed,
        "points": [] if closed else paper_points(member, paper.pk),
        "withheld": Sheet.objects.withheld_from(member).filter(paper=paper).exists(),
    }


@register.inclusion_tag("findings/copies.html")
def released_experiments(member: Member) -> dict[str, Any]:
    """A name may tell of the decision points that were tested, so it waits until their sheets have been seen."""
    telling = CopiedBinding.objects.filter(copy=OuterRef("pk"), decision_point__sheet__in=unseen(member))
    return {"copies": Copy.objects.visible_to(member).defer("archive", "measured").annotate(closed=Exists(telling))}
