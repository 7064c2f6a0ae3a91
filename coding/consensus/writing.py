"""Making the consensus sheet say what has been agreed and ruled. Only what differs is written."""

from collections.abc import Iterator

from django.utils import timezone

from coding.consensus.cases import NOT_APPLICABLE, Point
from coding.consensus.comparing import Comparison
from coding.consensus.questions import Question
from coding.sheets.models import DecisionPoint, Record, Score, Sheet, Status

Placed = tuple[int | None, int | None, Question]  # The ids of the item and of the consensus's record.


def consensus_sheet(comparison: Comparison) -> Sheet:
    """The paper's consensus, begun if there is none, and marked as worked on."""
    case = comparison.case
    newest = max((work.sheet for work in case.coders), key=lambda sheet: sheet.version.number)
    sheet = case.consensus.sheet if case.consensus else None
    sheet = sheet or Sheet.objects.create(paper=case.paper, version=case.version, coding_pass=newest.coding_pass)
    Sheet.objects.filter(pk=sheet.pk).update(worked_at=timezone.now())
    return sheet


def write(sheet: Sheet, comparison: Comparison) -> None:
    placed = list(_placed(comparison, _write_records(sheet, comparison)))
    _write_scores(sheet, placed)
    _write_points(sheet, placed)


def _write_records(sheet: Sheet, comparison: Comparison) -> dict[tuple[str, str], int]:
    wanted = {(listing.kind, listing.name.lower()): listing for listing in comparison.kept}
    stored = {(record.kind, record.name.lower()): record for record in sheet.records.all()}
    for place, record in stored.items():  # First, since only one of a kind can be primary at any moment.
        if place not in wanted and not record.retired or record.primary and not wanted[place].primary:
            record.primary, record.retired = False, place not in wanted
            record.save()
    for place, listing in wanted.items():
        record = stored.setdefault(place, Record(sheet=sheet, kind=listing.kind))
        if (record.name, record.primary, record.retired) != (listing.name, listing.primary, False):
            record.name, record.primary, record.retired = listing.name, listing.primary, False
            record.save()
    return {(listing.kind, listing.name): stored[place].pk for place, listing in wanted.items()}


def _placed(comparison: Comparison, records: dict[tuple[str, str], int]) -> Iterator[Placed]:
    for question in comparison.questions:
        if question.item:
            yield question.item.pk, records.get((question.item.scope, question.record)), question
        elif question.kind == "misses":
            yield None, None, question


def _write_scores(sheet: Sheet, placed: list[Placed]) -> None:
    stored = {(score.item_id, score.record_id): score for score in sheet.scores.all()}
    new = []
    for item, record, question in placed:
        if item is None or question.item is None:
            continue
        answer = question.outcome.answer if question.outcome else ""
        status = {"": Status.UNSCORED, NOT_APPLICABLE: Status.NOT_APPLICABLE}.get(answer, Status.SCORED)
        fields: dict[str, object] = {
            "status": status,
            "value": int(answer) if answer.isdigit() else None,
            "meaning": question.item.meaning,
        }
        if question.ruling and question.ruling.by_id:  # Otherwise an imported note stays.
            fields["note"] = question.ruling.reason if question.state == "ruled" else ""
        if (score := stored.get((item, record))) is None:
            new += [Score(sheet=sheet, item_id=item, record_id=record, **{"note": ""} | fields)] if answer else []
        elif any(getattr(score, name) != value for name, value in fields.items()):
            Score.objects.filter(pk=score.pk).update(**fields)
    Score.objects.bulk_create(new)


def _write_points(sheet: Sheet, placed: list[Placed]) -> None:
    wanted = [
        (item, record, point)
        for item, record, question in placed
        for point in (question.outcome.points if question.outcome else ())
    ]
    surplus = []
    for stored in sheet.decision_points.filter(retired=False).exclude(record__retired=True).exclude(item__retired=True):
        point = Point(stored.axis_id, stored.determinability, stored.question, tuple(stored.levels))
        if (place := (stored.item_id, stored.item_id and stored.record_id, point)) in wanted:
            wanted.remove(place)
        else:
            surplus.append(stored.pk)
    DecisionPoint.objects.filter(pk__in=surplus).update(retired=True)
    DecisionPoint.objects.bulk_create(
        DecisionPoint(
            sheet=sheet,
            item_id=item,
            record_id=record,
            axis_id=point.axis,
            determinability=point.determinability,
            question=point.question,
            levels=list(point.levels),
        )
        for item, record, point in wanted
    )
