"""Questions as plain data, for the page and the API. Nothing in it says which coder is which."""

from collections.abc import Sequence
from typing import Any

from coding.consensus.cases import Case, Point
from coding.consensus.questions import Choice, Question, Side
from coding.documents.models import Quote
from coding.documents.quotes import quotes_on


def questions_content(case: Case, questions: Sequence[Question]) -> list[dict[str, Any]]:
    quotes = list(quotes_on([work.sheet.pk for work in case.coders]).select_related("item"))
    return [_question(question, quotes) for question in questions]


def point_content(case: Case, point: Point) -> dict[str, Any]:
    return point._asdict() | {"axis": case.axes[point.axis]}


def _question(question: Question, quotes: list[Quote]) -> dict[str, Any]:
    case, ruling, ruled = question.case, question.ruling, question.ruled
    return {
        "key": question.key,
        "revision": question.revision,
        "kind": question.kind,
        "title": question.title,
        "item": question.item and question.item.key,
        "record": question.record,
        "state": question.state,
        "options": question.options,
        "sides": [
            _choice(case, side.choice)
            | {"note": side.note, "quotes": [_quote(quote) for quote in quotes if _supports(quote, question, side)]}
            for side in question.shuffled
        ],
        "outcome": question.outcome and _choice(case, question.outcome),
        "ruling": ruling
        and ruled
        and _choice(case, ruled) | {"reason": ruling.reason, "by": ruling.by and ruling.by.handle, "at": ruling.at},
    }


def _choice(case: Case, choice: Choice) -> dict[str, Any]:
    return {"answer": choice.answer, "points": [point_content(case, point) for point in choice.points]}


def _supports(quote: Quote, question: Question, side: Side) -> bool:
    if quote.sheet_id != side.work.sheet.pk or question.kind in ("record", "primary"):
        return False
    lineage = question.item.lineage if question.item else None
    if quote.point:
        return quote.point in side.work.points.get((lineage, side.record), {})
    record = side.record and side.work.record_ids[side.record]
    return quote.item is not None and (quote.item.lineage, quote.record_id) == (lineage, record)


def _quote(quote: Quote) -> dict[str, Any]:
    where = {"page": quote.page, "document": quote.document_id, "name": quote.document.name}
    return {"id": quote.pk, "text": quote.text, **where}
