"""Which decision points are the same choice, whoever logged them and on whichever of a paper's sheets."""

from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from coding.formats.cells import fold_name
from coding.projects.models import Member
from coding.reliability.codings import double_coded
from coding.sheets.models import DecisionPoint, Record, Sheet


class Choice(NamedTuple):
    """It outlasts carrying a sheet forward, adjudicating, and renaming or merging an axis."""

    paper: int
    axis: int
    lineage: UUID | None
    record: str


def with_places(points: QuerySet[DecisionPoint]) -> QuerySet[DecisionPoint]:
    """With all that `Choices` reads."""
    return points.select_related("sheet", "axis", "item", "record")


class Choices:
    """Coders name their roles and call sites apart, so those are told apart as reliability matches them."""

    def __init__(self, member: Member, paper_ids: Collection[int]) -> None:
        self._by_id: dict[int, str] = {}
        self._by_name: dict[tuple[int, str, str | None], str] = {}  # None stands for the primary one.
        for paper, coded in double_coded(Sheet.objects.visible_to(member).filter(paper__in=paper_ids)).items():
            groups = {record.key: f"group {at}" for at, group in enumerate(coded.groups) for record in group}
            for coding in coded.codings:
                self._by_id |= {pk: groups[key] for pk, key in coding.keys.items() if key in groups}
                for key, record in coding.listed.items():
                    names = [fold_name(record.name), fold_name(coding.names.get(key, record.name))]
                    for name in [*names, *[None] * record.primary]:
                        self._by_name.setdefault((paper, record.kind, name), groups[key])

    def of(self, point: DecisionPoint) -> Choice:
        paper, item = point.sheet.paper_id, point.item
        record = self._record(paper, point.record) if item and point.record else ""
        return Choice(paper, point.axis.survivor_id or point.axis_id, item.lineage if item else None, record)

    def _record(self, paper: int, record: Record) -> str:
        name = fold_name(record.name)
        matched = self._by_id.get(record.pk) or self._by_name.get((paper, record.kind, name))
        return matched or (self._by_name.get((paper, record.kind, None), "primary") if record.primary else f"“{name}”")
