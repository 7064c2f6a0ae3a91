"""What a coded paper gives: the start of a specification, and a referee's checklist."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet
from django.shortcuts import get_object_or_404

from coding.documents.quotes import quotes_on
from coding.errors import Refusal
from coding.instruments.models import Item
from coding.papers.models import Paper
from coding.projects.models import Member
from coding.sheets.independence import saw
from coding.sheets.models import Kind, Record, Score, Sheet, Status, score_in_words
from simulation import api as protocol


def _coded(member: Member) -> QuerySet[Sheet]:
    return Sheet.objects.visible_to(member).started()


def coded_papers(member: Member) -> QuerySet[Paper]:
    return member.project.papers.filter(Exists(_coded(member).filter(paper=OuterRef("pk")))).order_by("key")


def sheets_on(member: Member, paper_id: int) -> list[Sheet]:
    """The best account first: one that counts, the consensus, the latest version, the member's own."""
    paper = get_object_or_404(member.project.papers, pk=paper_id)
    sheets = list(_coded(member).filter(paper=paper).select_related("paper", "coder", "version").order_by("pk"))
    if not sheets:
        raise Refusal(f"{paper.key} has no coded sheet that you can see yet.")
    return sorted(sheets, key=lambda s: (not s.counted_at, bool(s.coder), -s.version.number, s.coder != member))


def opened(member: Member, paper_id: int, sheet_id: int | None = None) -> Sheet:
    sheet = next((each for each in sheets_on(member, paper_id) if sheet_id in (None, each.pk)), None)
    if sheet is None:
        raise Refusal("This paper has no such sheet that you can see.")
    saw(member, [sheet.pk], "specification")
    return sheet


def _standing(rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.exclude(item__retired=True).exclude(record__retired=True).select_related("item", "record")


def _scores(sheet: Sheet) -> QuerySet[Score]:
    """A score given under another meaning of its item no longer counts."""
    return _standing(sheet.scores.filter(meaning=F("item__meaning"))).order_by("item__position", "record")


def _records(sheet: Sheet) -> list[Record]:
    return list(sheet.records.filter(retired=False).order_by("-primary", "pk"))


def _title(sheet: Sheet) -> str:
    return sheet.paper.title + " (synthetic data)" * sheet.paper.project.synthetic


def _about(item: Item | None, record: Record | None) -> dict[str, Any]:
    return {"item": item.key if item else "", "record": record.name if record else ""}


def _gaps(sheet: Sheet) -> list[protocol.Gap]:
    points = _standing(sheet.decision_points.filter(retired=False)).select_related("axis__survivor")
    return [
        protocol.Gap(
            **_about(point.item, point.record),
            question=point.question,
            levels=point.levels,
            axis=point.axis.surviving.name,
            determinability=point.determinability,
        )
        for point in points.order_by("item__position", "pk")
    ]


def _notes(sheet: Sheet, scores: list[Score]) -> Iterator[protocol.Note]:
    if sheet.note:
        yield protocol.Note(text=sheet.note)
    for score in scores:
        if score.note:
            text = f"{score.note} (score: {score_in_words(score.status, score.value)})"
            yield protocol.Note(**_about(score.item, score.record), text=text)
    for quote in _standing(quotes_on([sheet.pk])):
        yield protocol.Note(**_about(quote.item, quote.record), quote=quote.text, page=str(quote.page))


def specification_of(sheet: Sheet) -> protocol.Specification:
    """A score says how well the paper answers and not what, so only “not applicable” becomes an answer."""
    records, scores = _records(sheet), list(_scores(sheet))
    holders: dict[int | None, dict[str, Any]] = {None: {}} | {record.pk: {} for record in records}
    for score in scores:
        place = protocol.item_places().get(score.item.key)
        allowed = place and place.item.not_applicable and place.item.scope == score.item.scope
        if allowed and score.status == Status.NOT_APPLICABLE:
            reason = score.note or "Coded as not applicable."
            holders[score.record_id].setdefault("answers", {})[score.item.key] = {"not_applicable": reason}
    roles, sites = ({each.name: holders[each.pk] for each in records if each.kind == kind} for kind in Kind)
    # A sheet does not say which role a call site uses, unless there is only one.
    role = {"role": next(iter(roles))} if len(roles) == 1 else {}
    return protocol.Specification(
        name=sheet.paper.key,
        title=_title(sheet),
        roles=roles,
        call_sites={name: role | site for name, site in sites.items()},
        gaps=_gaps(sheet),
        notes=list(_notes(sheet, scores)),
        **holders[None],
    )


def checklist_of(sheet: Sheet) -> protocol.Checklist:
    instrument, records = sheet.version.as_instrument(), _records(sheet)
    values: dict[tuple[str, str], Any] = {
        (item.key, record.name): None for item in instrument.items for record in records if record.kind == item.scope
    }
    for score in _scores(sheet):
        value = score.status if score.status == Status.NOT_APPLICABLE else score.value
        values[score.item.key, score.record.name if score.record else ""] = value
    scores = [protocol.CodedScore(*cell, value) for cell, value in values.items()]
    return protocol.checklist_of_scores(_title(sheet), scores, _gaps(sheet), instrument)
