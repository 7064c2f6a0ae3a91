"""A sheet as plain data, for its page and the API."""

from collections import defaultdict
from typing import Any

from django.db.models.functions import Coalesce
from django.shortcuts import get_object_or_404

from coding.documents.quotes import sheet_quotes
from coding.projects.models import Member
from coding.sheets.independence import saw
from coding.sheets.models import DecisionPoint, Score, Sheet
from simulation import api as protocol

RECORD_FIELDS = ["id", "kind", "name", "primary", "retired"]
ITEM_FIELDS = ["id", "meaning", "retired", *(name for name in protocol.Item.model_fields if name != "cues")]
RECENT_SHEETS = 20


def visible_sheet(member: Member, sheet_id: int) -> Sheet:
    sheets = Sheet.objects.visible_to(member).select_related("paper", "version", "coder")
    return get_object_or_404(sheets, pk=sheet_id)


def opened_sheet(member: Member, sheet_id: int) -> Sheet:
    """A sheet whose content is about to be shown."""
    sheet = visible_sheet(member, sheet_id)
    if sheet.coder_id != member.pk:
        saw(member, [sheet.pk], "sheet")
    return sheet


def can_edit(member: Member, sheet: Sheet) -> bool:
    return member.can_code and sheet.coder_id == member.pk and not sheet.submitted_at and not sheet.withdrawn_at


def score_content(score: Score) -> dict[str, Any]:
    return {
        "item": score.item_id,
        "record": score.record_id,
        "status": score.status,
        "value": score.value,
        "note": score.note,
        "meaning": score.meaning,
        "revision": score.revision,
    }


def point_content(point: DecisionPoint) -> dict[str, Any]:
    return {
        "uuid": point.uuid,
        "item": point.item_id,
        "record": point.record_id,
        "axis": point.axis.surviving.name,
        "question": point.question,
        "levels": point.levels,
        "determinability": point.determinability,
        "retired": point.retired,
        "revision": point.revision,
    }


def sheet_content(sheet: Sheet) -> dict[str, Any]:
    points = sheet.decision_points.select_related("axis__survivor").order_by("pk")
    return {
        "note": {"note": sheet.note, "revision": sheet.note_revision},
        "blocks": sheet.version.blocks,
        "items": list(sheet.version.items.values(*ITEM_FIELDS)),
        "records": list(sheet.records.order_by("pk").values(*RECORD_FIELDS)),
        "scores": [score_content(score) for score in sheet.scores.all()],
        "decision_points": [point_content(point) for point in points],
        "quotes": sheet_quotes(sheet),
    }


def own_axes(member: Member) -> dict[str, list[dict[str, Any]]]:
    """The axes that this coder used lately, by item key. Where others used an axis is not theirs to see."""
    sheets = list(
        member.sheets.exclude(worked_at=None).order_by("-worked_at").values_list("pk", flat=True)[:RECENT_SHEETS]
    )
    points = DecisionPoint.objects.filter(sheet__in=sheets, retired=False).exclude(item=None)
    points = points.annotate(name=Coalesce("axis__survivor__name", "axis__name"))
    latest = points.distinct("item__key", "name").order_by("item__key", "name", "-pk")
    by_item = defaultdict(list)
    for key, name, question, levels in latest.values_list("item__key", "name", "question", "levels"):
        by_item[key].append({"name": name, "question": question, "levels": levels})
    return by_item
