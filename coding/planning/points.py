"""A paper's decision points, as one member may see them."""

from dataclasses import dataclass

from django.db.models import F, Q, QuerySet

from coding.documents.models import Quote
from coding.documents.quotes import quotes_on
from coding.projects.models import Member
from coding.sheets.independence import saw
from coding.sheets.models import DecisionPoint, Sheet


@dataclass(frozen=True)
class Offered:
    point: DecisionPoint
    quotes: list[Quote]

    @property
    def source(self) -> str:
        coder = self.point.sheet.coder
        return f"Coded by {coder}" if coder else "Consensus"


def points_of(member: Member, paper_id: int | None) -> QuerySet[DecisionPoint]:
    """Those that stand, the consensus's first."""
    return (
        DecisionPoint.objects.filter(sheet__in=Sheet.objects.visible_to(member).filter(paper=paper_id), retired=False)
        .filter(Q(record=None) | Q(record__retired=False), Q(item=None) | Q(item__retired=False))
        .select_related("item", "record", "axis__survivor", "sheet__coder")
        .order_by(F("sheet__coder").asc(nulls_first=True), "-sheet__version__number", "item__position", "pk")
    )


def offered_points(member: Member, paper_id: int | None) -> list[Offered]:
    """From the consensus's and each coder's latest sheet, with quotes. Offering them is a sight of those sheets."""
    latest: dict[int | None, int] = {}
    points = [
        point
        for point in points_of(member, paper_id).filter(sheet__withdrawn_at=None)
        if latest.setdefault(point.sheet.coder_id, point.sheet_id) == point.sheet_id
    ]
    quotes: dict[object, list[Quote]] = {}
    for quote in quotes_on(latest.values()).exclude(point=None):
        quotes.setdefault((quote.sheet_id, quote.point), []).append(quote)
    saw(member, latest.values(), "experiment")
    return [Offered(point, quotes.get((point.sheet_id, point.uuid), [])) for point in points]
