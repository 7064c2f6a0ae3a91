"""The demo's paper to rerun: an invented naming game, whose sheet is begun with quoted decision points."""

from typing import Any

from coding.documents.models import Document
from coding.documents.quoting import save_quote
from coding.documents.text.pdf import read_pdf
from coding.projects.models import Member
from coding.sheets.models import Kind, Sheet, Status
from coding.sheets.writing import save_decision_point, save_score

PAPER = "T04"
# The item, its score, one of its usual axes, the determinability, and words of the sentence to quote.
POINTS = [
    ("DG2", 1, "pairing", "open", "pairs chosen at random"),
    ("DB-1", 2, "perspective", "buried", "cast as an onlooker"),
    ("DB-2", 1, "memory format", "open", "last five meetings"),
    ("DB-4", 1, "memory order", "open", "Earlier meetings are forgotten"),
    ("DR-3", 0, "parse failure", "open", "could not be read"),
]


def begin_sheet(member: Member, document: Document, pdf: bytes) -> None:
    """It stays unsubmitted, so the report's figures are still the study's."""
    sheet = Sheet.objects.get(paper=document.paper, coder=member)
    items = {item.key: item for item in sheet.version.as_instrument().items}
    call_site = sheet.records.get(kind=Kind.CALL_SITE).pk
    (page,) = read_pdf(pdf).pages
    for key, score, name, determinability, words in POINTS:
        record = call_site if items[key].scope == Kind.CALL_SITE else None
        usual = next(axis for axis in items[key].axes if axis.name == name)
        save_score(member, sheet.pk, item=key, record=record, status=Status.SCORED, value=score)
        choice: dict[str, Any] = {"axis": name, "question": usual.question, "levels": list(usual.levels)}
        point = save_decision_point(
            member, sheet.pk, item=key, record=record, determinability=determinability, **choice
        )
        span = next(each for each in page.passages if words in " ".join(page.text[each.start : each.end].split()))
        text = " ".join(page.text[span.start : span.end].split())
        boxes = [[1, *box] for box in span.boxes]
        save_quote(member, sheet.pk, point=point["uuid"], document=document.pk, page=1, text=text, boxes=boxes)
