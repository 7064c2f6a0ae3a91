"""Decision points with their effects: a paper's, a sheet's and an axis's."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from coding.analysis.effects import TESTED, Effect, in_headline_order
from coding.documents.quotes import quotes_on
from coding.findings.choices import Choice, Choices, with_places
from coding.findings.loading import Findings
from coding.findings.words import verdict_of
from coding.projects.models import Member
from coding.sheets.independence import saw
from coding.sheets.models import DecisionPoint, Sheet, Sighting

Row = dict[str, Any]


def _standing(member: Member, paper_id: int) -> QuerySet[DecisionPoint]:
    superseded = Sheet.objects.filter(carried_from=OuterRef("pk"))
    sheets = Sheet.objects.visible_to(member).filter(~Exists(superseded), paper=paper_id, withdrawn_at=None)
    points = DecisionPoint.objects.filter(sheet__in=sheets, retired=False)
    return points.exclude(record__retired=True).exclude(item__retired=True)


def would_unblind(member: Member, paper_id: int) -> bool:
    """Whether listing the paper's decision points would cost the member the chance to code it independently."""
    if not member.can_code:
        return False
    done = Sheet.objects.filter(paper=paper_id, coder=member, counted_at__isnull=False)
    seen = Sighting.objects.filter(member=member, sheet__paper=paper_id)
    return _standing(member, paper_id).filter(~Q(sheet__coder=member), ~Exists(done), ~Exists(seen)).exists()


def paper_points(member: Member, paper_id: int) -> list[Row]:
    """Each choice once, however many sheets have it. Those that have been run come first.

    Once a consensus counts, a choice that it left out is listed only if it has been run.
    """
    points = with_places(_standing(member, paper_id)).select_related("sheet__coder", "axis__survivor")
    findings = Findings(member, [paper_id])
    choices = findings.choices or Choices(member, [paper_id])
    by_choice: dict[Choice, list[DecisionPoint]] = defaultdict(list)
    for point in points.order_by("item__position", "pk"):
        by_choice[choices.of(point)].append(point)
    sheets = {point.sheet for twins in by_choice.values() for point in twins}
    saw(member, {sheet.pk for sheet in sheets}, "sheet")
    quotes = defaultdict(list)
    for quote in quotes_on([sheet.pk for sheet in sheets]):
        place = quote.point or (quote.item_id, quote.record_id)
        quotes[quote.sheet_id, place].append({"text": quote.text, "page": quote.page, "document": quote.document.name})

    def settled(sheet: Sheet) -> bool:
        return not sheet.coder_id and bool(sheet.counted_at)

    rows, adjudicated = [], any(map(settled, sheets))
    for twins, found in zip(by_choice.values(), findings.of_choices(list(by_choice)), strict=True):
        first = min(twins, key=lambda point: (not settled(point.sheet), not point.sheet.counted_at, point.sheet_id))
        if adjudicated and not settled(first.sheet) and not found["effects"]:
            continue
        quoted = [quote for point in twins for quote in quotes[point.sheet_id, point.uuid]]
        quoted = quoted or [
            quote for point in twins for quote in quotes[point.sheet_id, (point.item_id, point.record_id)]
        ]
        rows.append(
            {
                "uuid": first.uuid,
                "sheet": first.sheet_id,
                "item": first.item.key if first.item else None,
                "record": first.record_id,
                "record_name": first.record.name if first.record else "",
                "axis_id": first.axis.surviving.pk,
                "axis": first.axis.surviving.name,
                "question": first.question,
                "levels": first.levels,
                "determinability": first.determinability,
                "coders": sorted({point.sheet.coder.handle if point.sheet.coder else "consensus" for point in twins}),
                "quotes": list({quote["text"]: quote for quote in quoted}.values()),
                "finding": found,
            }
        )
    return sorted(rows, key=lambda row: not row["finding"]["effects"])


def sheet_findings(member: Member, sheet: Sheet) -> dict[str, Row]:
    """By the uuid of each decision point that has been run."""
    findings = Findings(member, [sheet.paper_id])
    points = list(with_places(sheet.decision_points.filter(retired=False))) if findings.all else []
    found = zip(points, findings.of_points(points), strict=True)
    return {str(point.uuid): each for point, each in found if each["effects"]}


def axis_tallies(member: Member, axis_ids: Iterable[int]) -> dict[int, dict[str, int]]:
    """For each surviving axis, how many of its decision points have a verdict, and how many moved a result."""
    by_choice: dict[Choice, list[Effect]] = defaultdict(list)
    for bound, effect in Findings(member).all:
        if bound.choices:
            by_choice[bound.choices[-1]].append(effect)
    verdicts = Counter(
        (choice.axis, verdict_of(in_headline_order(effects), member.project.synthetic))
        for choice, effects in by_choice.items()
    )
    return {pk: {"tested": sum(verdicts[pk, v] for v in TESTED), "moved": verdicts[pk, "moved"]} for pk in axis_ids}
