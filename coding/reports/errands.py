"""Importing and exporting tables, for the page and the API alike."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django.template.defaultfilters import pluralize
from django.urls import reverse

from coding.errands.asking import Asked, Outcome
from coding.projects.models import Member
from coding.reports import exports
from coding.reports.importing import import_corpus
from coding.reports.selection import select

# More than this, about 5,000 scores with their decision points, takes seconds.
LONG_IMPORT_BYTES = 400_000


def to_import(member: Member, files: Mapping[str, bytes], freeze: bool) -> Asked:
    return Asked(import_tables, "Importing scores", member, files, {"freeze": freeze})


def import_tables(asked: Asked) -> Outcome:
    summary, still_open = import_corpus(asked.member, asked.files, asked.arguments["freeze"], asked.tell)
    gaps = f" Open because of gaps, but counted: {still_open:,}." if still_open else ""
    return Outcome(
        f"Imported {summary.sheets:,} sheet{pluralize(summary.sheets)}.{gaps}",
        reverse("reports:report", args=[asked.member.project_id]),
        asdict(summary) | {"open_sheets": still_open},
    )


def to_export(member: Member, file: str, query: Mapping[str, Any]) -> Asked:
    exports.require_known(file)
    return Asked(export, f"Exporting {file}", member, arguments={"file": file, "query": query})


def export(asked: Asked) -> Outcome:
    file, query = asked.arguments["file"], asked.arguments["query"]
    selection = select(asked.member, query)
    return Outcome(
        download=exports.download(selection, file, query, asked.tell), sheets=selection.sheets.index.tolist()
    )
