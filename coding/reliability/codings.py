"""Each coder's work on the papers that have several, followed through every carrying forward."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from coding.analysis.matching import Group, Listed, group_records
from coding.reliability.models import Matching
from coding.sheets.models import Record, Sheet


class Step(NamedTuple):
    """One sheet of a coding."""

    sheet: int
    version: int
    independent: bool


@dataclass
class Coding:
    """A coder's first sheet on a paper, and then each that was carried forward from it.

    keys: for each record's id on any of these sheets, its id on the earliest that has it.
    listed: by key, as first submitted, and after those any that were added later and are still listed.
    current, names: by key, the ids and names of the records that the latest sheet lists.
    """

    coder: str
    steps: list[Step]
    keys: dict[int, int] = field(default_factory=dict)
    listed: dict[int, Listed] = field(default_factory=dict)
    current: dict[int, int] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)


@dataclass
class DoubleCoded:
    codings: list[Coding]
    settled: list[list[int]]

    @cached_property
    def records(self) -> list[Listed]:
        return [record for coding in self.codings for record in coding.listed.values()]

    @cached_property
    def groups(self) -> list[Group]:
        return group_records(self.records, self.settled)

    @property
    def confirmed(self) -> bool:
        return {key for keys in self.settled for key in keys}.issuperset(record.key for record in self.records)


def double_coded(sheets: QuerySet[Sheet]) -> dict[int, DoubleCoded]:
    """By paper id, those on which two or more coders have a sheet among `sheets` that counts. Three queries."""
    counted = sheets.filter(counted_at__isnull=False, coder__isnull=False).order_by("version__number", "counted_at")
    fields = ["pk", "paper", "coder__handle", "carried_from", "version__number", "independent"]
    by_sheet: dict[int, Coding] = {}
    by_paper: dict[int, list[Coding]] = defaultdict(list)
    for pk, paper, coder, parent, version, independent, first in counted.values_list(
        *fields, "first_submission__records"
    ):
        if parent in by_sheet:
            coding = by_sheet[parent]
        else:
            listed = {
                key: Listed(key, pk, kind, name, primary, independent) for key, kind, name, primary in first or ()
            }
            coding = Coding(coder, [], listed=listed)
            by_paper[paper].append(coding)
        coding.steps.append(Step(pk, version, independent))
        by_sheet[pk] = coding

    papers = {paper: codings for paper, codings in by_paper.items() if len({each.coder for each in codings}) > 1}
    records = defaultdict(list)
    stored = Record.objects.filter(sheet__in=counted.order_by()).order_by("pk")
    for sheet, *record in stored.values_list("sheet", "pk", "kind", "name", "primary", "retired"):
        records[sheet].append(record)
    for codings in papers.values():
        for coding in codings:
            _follow(coding, records)
    settled = dict(Matching.objects.filter(paper__in=counted.values("paper")).values_list("paper", "groups"))
    return {paper: DoubleCoded(codings, settled.get(paper, [])) for paper, codings in papers.items()}


def _follow(coding: Coding, records: dict[int, list[list]]) -> None:
    """Carrying forward copies every record in order and none is ever deleted, so its place outlasts any renaming."""
    keys: list[int] = []
    for step in coding.steps:
        ids = [record[0] for record in records[step.sheet]]
        keys += ids[len(keys) :]
        coding.keys.update(zip(ids, keys, strict=False))
    for pk, kind, name, primary, retired in records[coding.steps[-1].sheet]:
        if not retired:
            key = coding.keys[pk]
            coding.current[key], coding.names[key] = pk, name
            if key not in coding.listed:
                coding.listed[key] = Listed(key, coding.steps[0].sheet, kind, name, primary, rated=False)
