"""The passages offered for each item, and those that hold some words. They depend on nobody's sheet."""

from itertools import islice
from typing import Any, NamedTuple

from django.db.models import QuerySet

from coding.documents.models import Page
from coding.documents.text.passages import Part
from coding.documents.text.ranking import Index
from coding.formats.cells import fold
from coding.instruments.models import Item

OFFERED = 6
MOST_FOUND = 200


class Passage(NamedTuple):
    document: int
    page: int
    start: int
    text: str
    boxes: list[list[float]]
    part: Part

    def content(self) -> dict[str, Any]:
        place = {"document": self.document, "page": self.page, "start": self.start}
        return place | {"text": self.text, "boxes": [[self.page, *box] for box in self.boxes]}


def _passages(paper_id: int) -> list[Passage]:
    pages = Page.objects.filter(document__paper=paper_id, document__removed=False)
    rows = pages.order_by("document__kind", "document_id", "number").values_list(
        "document", "number", "text", "passages"
    )
    return [
        Passage(document, number, start, text[start:end], boxes, part)
        for document, number, text, spans in rows
        for start, end, boxes, part in spans
    ]


def offered(paper_id: int, items: QuerySet[Item]) -> list[dict[str, Any]]:
    passages = _passages(paper_id)
    index = Index((passage.text, passage.part) for passage in passages)
    return [
        {
            "item": pk,
            "key": key,
            "passages": [passages[n].content() for n in index.likeliest(cues, f"{title} {question}", OFFERED)],
        }
        for pk, key, cues, title, question in items.values_list("pk", "key", "cues", "title", "question")
    ]


def holding(paper_id: int, words: str) -> list[dict[str, Any]]:
    """In reading order, whatever the case, spacing and hyphens."""
    wanted = fold(words)
    found = (p for p in _passages(paper_id) if (wanted in fold(p.text) if wanted else words in p.text))
    return [passage.content() for passage in islice(found, MOST_FOUND)]
