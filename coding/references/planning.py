"""What some files would add to a project. It is the preview, and the job carries it out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count, Max

from coding.formats.references.duplicates import Duplicates, find_duplicates
from coding.formats.references.reading import Reading
from coding.formats.references.reference import Reference
from coding.formats.references.votes import settled
from coding.limits import Limit
from coding.projects.models import Project
from coding.references.models import Merge

ON_PAPER = ("title", "year", "venue", "doi", "arxiv_id", "url", "abstract")
ON_RECORD = ("volume", "issue", "pages", "pmid", "kind")


@dataclass(frozen=True)
class Plan:
    """Indexes in `found` count through the project's papers, whose ids are `known`, and on through the files."""

    readings: list[Reading]
    known: list[int]
    found: Duplicates
    basis: object

    @cached_property
    def references(self) -> list[Reference]:
        return [reference for reading in self.readings for reference in reading.references]

    @cached_property
    def repeats(self) -> set[int]:
        """Indexes into `references` of those that would be merged."""
        start = len(self.known)
        return {index - start for group in self.found.groups for index in group[1:] if index >= start}

    @property
    def counts(self) -> dict[str, int]:
        votes = [reference.votes for reference in self.references if reference.votes]
        decided = sum(bool(settled(each)) for each in votes)
        return {
            "in_file": sum(reading.in_file for reading in self.readings),
            "imported": len(self.references) - len(self.repeats),
            "duplicates": len(self.repeats),
            "rejected": sum(len(reading.rejected) for reading in self.readings),
            "to_review": len(self.found.review),
            "decided": decided,
            "undecided": len(votes) - decided,
        }


def plan_import(project: Project, readings: list[Reading], progress: Callable[[float], None] = lambda _: None) -> Plan:
    if readings:
        Limit.RECORDS.hold(readings[-1].file, sum(each.in_file for each in readings), "Import fewer files at a time.")
    basis = basis_of(project)
    columns = ("pk", "authors", "merge__survivor", "source_record__fields", *ON_PAPER)
    index: dict[int, int] = {}
    references: list[Reference] = []
    merged = []
    for row in project.papers.order_by("pk").values(*columns).iterator(2000):
        index[row["pk"]] = len(references)
        references.append(_reference(row))
        if row["merge__survivor"]:
            merged.append((row["merge__survivor"], row["pk"]))
    references += (reference for reading in readings for reference in reading.references)
    found = find_duplicates(references, len(index), [(index[kept], index[gone]) for kept, gone in merged], progress)
    return Plan(readings, list(index), found, basis)


def basis_of(project: Project) -> object:
    """This changes when a paper is added, deleted, merged or set free."""
    merges = Merge.objects.filter(survivor__project=project)
    return [rows.aggregate(Count("pk"), Max("pk")) for rows in (project.papers, merges)]


def _reference(row: dict[str, Any]) -> Reference:
    record = row["source_record__fields"] or {}
    return Reference(
        authors=[name.strip() for name in row["authors"].split(";") if name.strip()],
        **{name: row[name] for name in ON_PAPER},
        **{name: record.get(name, "") for name in ON_RECORD},
    )
