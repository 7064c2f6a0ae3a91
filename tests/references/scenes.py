"""Invented records, and short ways to import them."""

from datetime import date

from django.core.files.uploadedfile import SimpleUploadedFile

from coding.jobs.work import perform
from coding.references import importing, reviewing, searches

ECHO = {"TI": "Echo chambers in a hundred-agent canteen", "AU": ["Aaa, N.", "Bbb, P."], "PY": 2024}
GOSSIP = {"TI": "Gossip among lantern agents", "AU": ["Ccc, O."], "PY": 2025}
# The same title at a workshop and in a journal, which only a person can judge.
DOUBTFUL = [GOSSIP | {"T2": "Toy Workshop", "DO": "10.5555/1"}, GOSSIP | {"T2": "Toy Journal", "DO": "10.5555/2"}]


def ris(*records):
    lines = []
    for record in records:
        pairs = [(tag, each) for tag, value in record.items() for each in (value if type(value) is list else [value])]
        lines += ["TY  - JOUR", *(f"{tag}  - {value}" for tag, value in pairs), "ER  - ", ""]
    return "\n".join(lines).encode()


def upload(data, name="export.ris"):
    return SimpleUploadedFile(name, data)


def imported(admin, *records, source="Scopus", name="export.ris", data=None):
    (search,) = importing.start_import(admin, {name: data or ris(*records)}, source, date(2026, 1, 5))
    perform(search.job_id)
    search = searches.searches_of(admin.project).get(pk=search.pk)
    assert (search.state, search.job.error) == ("done", "")
    return search


def papers_of(search):
    return [record.paper for record in search.records.select_related("paper").order_by("pk")]


def snapshot(project):
    """All that an undo must put back."""
    return [
        (row, sorted(paper.decisions.values_list("pk", "verdict")), sorted(paper.documents.values_list("pk", "kind")))
        for paper, row in zip(project.papers.order_by("pk"), project.papers.order_by("pk").values(), strict=True)
    ]


def reference_ids(admin, mark):
    search = imported(admin, ECHO, ECHO, *(each | {"AB": mark} for each in DOUBTFUL), source=mark)
    return {
        "search_id": search.pk,
        "pair_id": reviewing.doubtful(admin.project).get().pk,
        "merge_id": reviewing.merges_of(admin.project).get().pk,
    }
