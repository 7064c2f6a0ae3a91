"""How many scores an edit touches, as far as blinding lets this member know."""

from collections import Counter
from collections.abc import Iterable
from uuid import UUID

from django.db.models import Count, Exists, OuterRef

from coding.documents.models import Quote
from coding.instruments.models import Item
from coding.projects.models import Member
from coding.sheets.models import DecisionPoint, Score, Sheet, Status


class Impact:
    """The answers given so far on some items of one version, there or in an earlier version."""

    def __init__(self, member: Member, items: Iterable[Item], number: int) -> None:
        meanings = {item.lineage: item.meaning for item in items}
        # A sheet that was carried forward is counted by its successor.
        successors = Sheet.objects.filter(carried_from=OuterRef("pk"), version__number__lte=number)
        sheets = Sheet.objects.filter(~Exists(successors), version__number__lte=number)
        answers = (
            Score.objects.filter(sheet__in=sheets.visible_to(member), item__lineage__in=meanings)
            .exclude(status=Status.UNSCORED)
            .values_list("item__lineage", "meaning")
            .annotate(Count("pk"))
        )
        self.current: Counter[UUID] = Counter()
        self.to_recode: Counter[UUID] = Counter()
        for lineage, meaning, count in answers:
            (self.current if meaning == meanings[lineage] else self.to_recode)[lineage] += count
        self.withheld = sheets.withheld_from(member).count()


def has_work(item: Item) -> bool:
    """Whether any sheet, in any version, holds something on this item."""
    return any(model.objects.filter(item__lineage=item.lineage).exists() for model in (Score, DecisionPoint, Quote))
