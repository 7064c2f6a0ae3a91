"""Which papers a list shows and a bulk action touches, for pages and the API alike."""

from typing import Any

import django_filters as filters
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.http import QueryDict

from coding.errors import Refusal
from coding.papers.labels import SUGGESTIONS, labels
from coding.papers.models import Paper, Pass
from coding.projects.models import Project
from coding.sheets.models import Sheet

NOT_SET = "(not set)"
SEARCHED = ["key", "title", "authors", "venue", "doi", "arxiv_id", "abstract"]


def listed(project: Project) -> QuerySet[Paper]:
    """Papers with who is assigned to them. Any member may know that, but nothing of what the sheets hold."""
    sheets = Sheet.objects.select_related("coder", "version").defer("note", "place").order_by("pk")
    return project.papers.prefetch_related(Prefetch("sheets", sheets)).order_by("pk")


def _assignments() -> QuerySet[Sheet]:
    return Sheet.objects.filter(paper=OuterRef("pk"), withdrawn_at=None)


class PaperFilter(filters.FilterSet):
    q = filters.CharFilter(label="Search", method="search", max_length=300)
    stratum = filters.ChoiceFilter(method="label", empty_label="Any")
    claim_type = filters.ChoiceFilter(method="label", empty_label="Any")
    coding_pass = filters.ChoiceFilter(label="Pass", choices=Pass.choices, null_label=NOT_SET, empty_label="Any")
    coder = filters.ChoiceFilter(label="Coder", method="assigned_to", empty_label="Anyone")
    status = filters.ChoiceFilter(
        label="Status",
        method="in_status",
        empty_label="Any",
        choices=[(name, name.capitalize()) for name in ("included", "excluded", "unassigned", "unfinished", "coded")],
    )

    class Meta:
        model = Paper
        fields: list[str] = []

    def __init__(self, data: QueryDict, project: Project) -> None:
        super().__init__(data, listed(project))
        self.labels = {field: labels(project, field) for field in SUGGESTIONS}
        for field, names in self.labels.items():
            self.filters[field].extra["choices"] = [(name, name) for name in (*names, NOT_SET)]
        self.members = list(project.members.order_by("handle"))
        self.filters["coder"].extra["choices"] = [(member.handle, member.handle) for member in self.members]

    def matching(self) -> QuerySet[Paper]:
        """Unlike `qs`, this never passes over a filter that it cannot use, and so never widens a bulk action."""
        if faults := [*self.errors, *(set(self.data) - {*self.filters, "page"})]:
            raise Refusal(f"These filters are unknown, or have a value that no paper has: {', '.join(faults)}.")
        return self.qs

    def search(self, papers: QuerySet[Paper], name: str, words: str) -> QuerySet[Paper]:
        for word in words.split():
            papers = papers.filter(Q(*((f"{field}__icontains", word) for field in SEARCHED), _connector=Q.OR))
        return papers

    def label(self, papers: QuerySet[Paper], field: str, label: str) -> QuerySet[Paper]:
        return papers.filter(**{field: "" if label == NOT_SET else label})

    def assigned_to(self, papers: QuerySet[Paper], name: str, handle: str) -> QuerySet[Paper]:
        return papers.filter(Exists(_assignments().filter(coder__handle=handle)))

    def in_status(self, papers: QuerySet[Paper], name: str, status: str) -> QuerySet[Paper]:
        tests: dict[str, Any] = {
            "unassigned": ~Exists(_assignments()),
            "unfinished": Exists(_assignments().filter(submitted_at=None)),
            "coded": Exists(_assignments().exclude(counted_at=None)),
        }
        return papers.filter(tests.get(status, Q()), excluded=status == "excluded")
