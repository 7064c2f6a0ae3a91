"""Everything that adjudicating a paper rests on, loaded for any number of papers in a few queries."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from coding.analysis.matching import Listed
from coding.consensus.models import Ruling
from coding.instruments.models import Item, Version
from coding.papers.models import Paper
from coding.projects.models import Member
from coding.reliability.codings import DoubleCoded
from coding.reliability.matching import paper_to_match
from coding.sheets.models import Axis, DecisionPoint, Record, Score, Sheet, Status

NOT_APPLICABLE = "n"
# An item's lineage and a record's id. A system item has no record, and a miss has neither.
Cell = tuple[UUID | None, int | None]


class Point(NamedTuple):
    axis: int
    determinability: str
    question: str
    levels: tuple[str, ...]


class Answer(NamedTuple):
    value: str  # "0", "1", "2", "n", or empty for unscored.
    meaning: int
    note: str


@dataclass
class Work:
    """What stands on one sheet. A coder's records go by their keys in the matching, which outlast carrying forward."""

    sheet: Sheet
    records: dict[int, Listed] = field(default_factory=dict)
    record_ids: dict[int, int] = field(default_factory=dict)
    answers: dict[Cell, Answer] = field(default_factory=dict)
    points: dict[Cell, dict[UUID, Point]] = field(default_factory=lambda: defaultdict(dict))


@dataclass
class Case:
    paper: Paper
    coders: list[Work]
    groups: list[list[int]]
    confirmed: bool
    consensus: Work | None
    version: Version
    items: list[Item]
    axes: dict[int, str]
    rulings: dict[str, Ruling]

    @property
    def sheet_ids(self) -> list[int]:
        return [work.sheet.pk for work in [*self.coders, self.consensus] if work]


def load_case(member: Member, paper_id: int) -> Case:
    return load_cases(member, {paper_id: paper_to_match(member, paper_id)})[paper_id]


def load_cases(member: Member, papers: Mapping[int, DoubleCoded]) -> dict[int, Case]:
    visible = Sheet.objects.visible_to(member).filter(paper__in=papers)
    sheets = {sheet.pk: sheet for sheet in visible.select_related("paper", "version").order_by("version__number")}
    consensus = {sheet.paper_id: Work(sheet) for sheet in sheets.values() if sheet.coder_id is None}
    coders = {
        pk: [Work(sheets[coding.steps[-1].sheet], record_ids=dict(coding.current)) for coding in paper.codings]
        for pk, paper in papers.items()
    }
    works = {work.sheet.pk: work for listed in [*coders.values(), consensus.values()] for work in listed}
    items = list(Item.objects.filter(version__in={sheet.version_id for sheet in sheets.values()}))
    _fill(works, {item.pk: item.lineage for item in items})

    axes = Axis.objects.filter(project=member.project_id).surviving_names()
    rulings: dict[int, dict[str, Ruling]] = defaultdict(dict)
    for ruling in Ruling.objects.filter(paper__in=papers).select_related("by").order_by("pk"):
        rulings[ruling.paper_id][ruling.key] = ruling
    cases = {}
    for pk, paper in papers.items():
        newest = consensus.get(pk) or max(coders[pk], key=lambda work: work.sheet.version.number)
        version = newest.sheet.version
        cases[pk] = Case(
            paper=newest.sheet.paper,
            coders=coders[pk],
            groups=[[record.key for record in sorted(group, key=paper.records.index)] for group in paper.groups],
            confirmed=paper.confirmed,
            consensus=consensus.get(pk),
            version=version,
            items=[item for item in items if item.version_id == version.pk and not item.retired],
            axes=axes,
            rulings=rulings[pk],
        )
    return cases


def _fill(works: dict[int, Work], lineages: dict[int, UUID]) -> None:
    keys = {pk: key for work in works.values() for key, pk in work.record_ids.items()}
    records = Record.objects.filter(sheet__in=works, retired=False).order_by("pk")
    for pk, sheet, kind, name, primary in records.values_list("pk", "sheet", "kind", "name", "primary"):
        key = keys.setdefault(pk, pk)
        works[sheet].records[key] = Listed(key, sheet, kind, name, primary)

    def cell(item: int | None, record: int | None) -> Cell:
        return (lineages[item], record and keys.get(record, record)) if item else (None, None)

    scores = Score.objects.filter(sheet__in=works)
    for sheet, item, record, status, value, meaning, note in scores.values_list(
        "sheet", "item", "record", "status", "value", "meaning", "note"
    ):
        given = NOT_APPLICABLE if status == Status.NOT_APPLICABLE else "" if value is None else str(value)
        works[sheet].answers[cell(item, record)] = Answer(given, meaning, note)
    points = DecisionPoint.objects.filter(sheet__in=works, retired=False).exclude(record__retired=True).order_by("pk")
    for sheet, item, record, uuid, axis, determinability, question, levels in points.values_list(
        "sheet", "item", "record", "uuid", "axis", "determinability", "question", "levels"
    ):
        works[sheet].points[cell(item, record)][uuid] = Point(axis, determinability, question, tuple(levels))
