"""The top of the PRISMA flow diagram."""

from dataclasses import dataclass

from django.db.models import Count, Q

from coding.papers.models import Stage
from coding.projects.models import Project


@dataclass(frozen=True)
class Identified:
    """Each of the project's papers is counted once in `by_source` or `other`, so `remaining` is those not merged."""

    by_source: dict[str, int]  # Records from searches, with their duplicates, largest source first.
    other: int  # Papers added by hand or from a paper table, with their duplicates.
    duplicates: int
    other_duplicates: int  # Those of `duplicates` that are among `other`.

    @property
    def total(self) -> int:
        return sum(self.by_source.values()) + self.other

    @property
    def remaining(self) -> int:
        return self.total - self.duplicates


def identified(project: Project) -> Identified:
    rows = (
        project.papers.values_list("source_record__search__source")
        .annotate(records=Count("pk"), duplicates=Count("pk", filter=Q(stage=Stage.DUPLICATE)))
        .order_by("-records", "source_record__search__source")
    )
    counts = {source: (records, duplicates) for source, records, duplicates in rows}
    duplicates = sum(duplicates for _, duplicates in counts.values())
    other, other_duplicates = counts.pop(None, (0, 0))
    return Identified({source: records for source, (records, _) in counts.items()}, other, duplicates, other_duplicates)
