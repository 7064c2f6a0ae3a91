"""Which papers a list shows and a bulk action touches, for pages and the API alike."""

import re
from typing import Any

import django_filters as filters
from django import forms
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.http import QueryDict

from coding.documents.search import matching
from coding.errors import Refusal
from coding.papers.labels import SUGGESTIONS, labels
from coding.papers.models import Paper, Pass, Stage
from coding.projects.models import Member, Project
from coding.screening.models import Basis, Decision, Step, Verdict
from coding.screening.queue import conflicts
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
    text = filters.CharFilter(label="In the full text", method="search_documents", max_length=300)
    stage = filters.ChoiceFilter(
        method="at_stage",
        choices=[*Stage.choices, ("conflict", "In conflict"), ("all", "All")],
        widget=forms.HiddenInput,
    )
    draw = filters.ChoiceFilter(method="drawn", widget=forms.HiddenInput)
    verdict = filters.ChoiceFilter(label="My verdict", method="decided", choices=Verdict.choices, empty_label="Any")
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

    def __init__(self, data: QueryDict, member: Member) -> None:
        self.member, project = member, member.project
        papers = listed(project)
        super().__init__(data, papers if data.get("stage") else papers.filter(stage=Stage.INCLUDED))
        self.filters["draw"].extra["choices"] = [(pk, pk) for pk in project.draws.values_list("pk", flat=True)]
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
        """Each word, or phrase in double quotes, somewhere in the record."""
        for phrase, word in re.findall(r'["“]([^"“”]+)["”]|([^\s"“”]+)', words):
            papers = papers.filter(Q(*((f"{field}__icontains", phrase or word) for field in SEARCHED), _connector=Q.OR))
        return papers

    def search_documents(self, papers: QuerySet[Paper], name: str, text: str) -> QuerySet[Paper]:
        return matching(papers, text)

    def at_stage(self, papers: QuerySet[Paper], name: str, stage: str) -> QuerySet[Paper]:
        if stage == "conflict":
            return papers.filter(
                Q(*(("pk__in", conflicts(self.member.project, step)) for step in Step), _connector=Q.OR)
            )
        return papers if stage == "all" else papers.filter(stage=stage)

    def drawn(self, papers: QuerySet[Paper], name: str, draw: str) -> QuerySet[Paper]:
        return papers.filter(pk__in=self.member.project.draws.values_list("papers", flat=True).get(pk=draw))

    def decided(self, papers: QuerySet[Paper], name: str, verdict: str) -> QuerySet[Paper]:
        own = Decision.objects.filter(screener=self.member, basis=Basis.OWN, verdict=verdict)
        return papers.filter(pk__in=own.values("paper"))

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
