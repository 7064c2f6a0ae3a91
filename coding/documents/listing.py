"""A paper's documents as plain data, for the reader and the API."""

from typing import Any

from django.db.models import QuerySet
from django.urls import reverse

from coding.documents.models import Document
from coding.papers.models import Paper


def documents_of(paper: Paper) -> QuerySet[Document]:
    return paper.documents.select_related("job")


def document_content(document: Document) -> dict[str, Any]:
    return {
        "id": document.pk,
        "paper": document.paper_id,
        **{name: getattr(document, name) for name in ("kind", "name", "size", "sha256", "page_count", "removed")},
        "state": document.outcome.value,
        "notice": document.notice,
        "viewable": document.viewable,
        "url": document.url or reverse("documents-api:file", args=[document.project_id, document.pk]),
    }


def reader_content(paper: Paper) -> dict[str, Any]:
    """What `documents/reader.html` starts from."""
    documents = list(documents_of(paper))
    return {
        "api": reverse("documents-api:list", args=[paper.project_id, paper.pk]),
        "documents": [document_content(document) for document in documents],
        "has_files": any(document.file for document in documents),
    }
