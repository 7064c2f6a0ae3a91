"""Reading quotes. Blinding is the caller's: pass only sheets that came through `Sheet.objects.visible_to`."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from coding.documents.models import Quote
from coding.sheets.models import DecisionPoint, Sheet

PLACE = ["page", "text", "boxes", "start"]


def quotes_on(sheet_ids: Iterable[int]) -> QuerySet[Quote]:
    """The standing quotes, oldest first, with their documents. One on a retired decision point is left out."""
    retired_point = DecisionPoint.objects.filter(sheet=OuterRef("sheet"), uuid=OuterRef("point"), retired=True)
    quotes = Quote.objects.filter(~Exists(retired_point), sheet__in=sheet_ids, retired=False)
    return quotes.select_related("document").order_by("pk")


def quote_content(quote: Quote) -> dict[str, Any]:
    return {
        "uuid": quote.uuid,
        "item": quote.item_id,
        "record": quote.record_id,
        "point": quote.point,
        "document": quote.document_id,
        **{name: getattr(quote, name) for name in PLACE},
        "retired": quote.retired,
        "revision": quote.revision,
    }


def sheet_quotes(sheet: Sheet) -> list[dict[str, Any]]:
    return [quote_content(quote) for quote in sheet.quotes.order_by("pk")]
