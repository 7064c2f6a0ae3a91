"""Saving quotes, by the same rules of revision as the rest of a sheet."""

from typing import Any
from uuid import UUID, uuid4

from coding.documents.models import Document, Quote
from coding.documents.quotes import PLACE, quote_content
from coding.documents.text.passages import locate
from coding.errors import Conflict, Refusal
from coding.projects.models import Member
from coding.sheets.models import DecisionPoint
from coding.sheets.writing import find_item, working_on


def save_quote(
    member: Member,
    sheet_id: int,
    *,
    uuid: UUID | None = None,
    base: UUID | None = None,
    revision: UUID | None = None,
    retired: bool = False,
    **given: Any,
) -> dict[str, Any]:
    """Take a quote, or retire or restore the one with this uuid. Its words and place never change."""
    revision = revision or uuid4()
    uuid = uuid or revision
    with working_on(member, sheet_id):
        quote = Quote.objects.filter(sheet=sheet_id, uuid=uuid).first()
        if quote and quote.revision == revision:
            return quote_content(quote)
        if quote and quote.revision != base:
            state = "removed" if quote.retired else "on the sheet"
            raise Conflict(f"This quote was changed elsewhere and is now {state}.", quote_content(quote))
        quote = quote or _new_quote(sheet_id, uuid, given)
        quote.retired, quote.revision = retired, revision
        quote.save()
    return quote_content(quote)


def _new_quote(sheet_id: int, uuid: UUID, given: dict[str, Any]) -> Quote:
    if missing := [name for name in ("document", "page", "text") if name not in given]:
        raise Refusal(f"A new quote needs its {' and '.join(missing)}.")
    document = Document.objects.filter(pk=given["document"], paper__sheets=sheet_id, url="").first()
    if document is None:
        raise Refusal("That document is not one of this paper's files.")
    if 0 < document.page_count < given["page"]:
        raise Refusal(f"{document} ends at page {document.page_count}.")
    quote = Quote(sheet_id=sheet_id, uuid=uuid, document=document, **{name: given.get(name) for name in PLACE})
    quote.boxes = quote.boxes or []
    if given.get("point"):
        point = DecisionPoint.objects.filter(sheet=sheet_id, uuid=given["point"]).first()
        if point is None:
            raise Refusal("The decision point that this quote supports is not on the sheet.")
        quote.point, quote.item_id, quote.record_id = point.uuid, point.item_id, point.record_id
    elif given.get("item") is None:
        raise Refusal("A quote supports an item or a decision point. Give one of them.")
    else:
        quote.record_id = given.get("record")
        quote.item_id = find_item(sheet_id, given["item"], quote.record_id).id
    page_text = document.pages.filter(number=quote.page).values_list("text", flat=True).first()
    quote.start = locate(page_text or "", quote.text, quote.start or 0)
    return quote
