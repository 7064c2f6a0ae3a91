"""Saving scores, decision points and notes.

Each write quotes the `base` revision that its author last saw and may name its own `revision`. So a stale write is
refused, a repeated one is harmless, and a browser that is offline can line up several writes to one score.
"""

from collections.abc import Iterator, Sized
from contextlib import contextmanager
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from coding.errors import Conflict, Refusal
from coding.history.acting import acting
from coding.instruments.models import Scope
from coding.projects.models import Member
from coding.sheets.content import point_content, score_content
from coding.sheets.models import Axis, DecisionPoint, Determinability, Score, Sheet, Status, score_in_words
from simulation.api import fold_key

_UNANSWERED: dict[str, Any] = {"status": Status.UNSCORED, "note": "", "revision": None}


@contextmanager
def working_on(member: Member, sheet_id: int) -> Iterator[None]:
    """A transaction that has the member's own open sheet to itself."""
    with acting(member.user_id):
        if not (member.can_code and _editable(member, sheet_id).update(worked_at=timezone.now())):
            sheet = get_object_or_404(Sheet.objects.visible_to(member), pk=sheet_id)
            if sheet.coder_id != member.pk or not member.can_code:
                raise PermissionDenied("Only its own coder can change a sheet.")
            if sheet.submitted_at:
                raise Refusal("This sheet is submitted and locked. Reopen it to make changes.")
            raise Refusal("This sheet was taken off your queue. Ask an admin to assign the paper again.")
        yield


def _editable(member: Member, sheet_id: int) -> QuerySet[Sheet]:
    return Sheet.objects.filter(pk=sheet_id, coder=member, submitted_at=None, withdrawn_at=None)


def remember_place(member: Member, sheet_id: int, place: str) -> None:
    _editable(member, sheet_id).update(place=place)


class _Item(NamedTuple):
    id: int
    key: str
    scope: str
    meaning: int
    not_applicable: str
    record_kind: str | None


# In SQL because it is part of every save, and the ORM takes longer to build it than PostgreSQL to run it.
_ITEMS = """
    SELECT item.id, item.key, item.scope, item.meaning, item.not_applicable, record.kind
    FROM sheets_sheet sheet JOIN instruments_item item USING (version_id)
    LEFT JOIN sheets_record record ON record.sheet_id = sheet.id AND record.id = %(record)s
    WHERE sheet.id = %(sheet)s AND {}
"""
_BY_ID = _ITEMS.format("item.lineage = (SELECT lineage FROM instruments_item WHERE id = %(item)s)")
_IN_USE = _ITEMS.format("NOT item.retired")


def find_item(sheet_id: int, item: int | str, record: int | None) -> _Item:
    """By id it may be retired, or of the version that the sheet was on when its page was opened."""
    with connection.cursor() as cursor:
        values: dict[str, Any] = {"sheet": sheet_id, "item": item, "record": record}
        cursor.execute(_BY_ID if isinstance(item, int) else _IN_USE, values)
        items = cursor.fetchall()
    for found in map(_Item._make, items):
        if isinstance(item, int) or fold_key(found.key) == fold_key(item):
            break
    else:
        raise Refusal(f"This sheet has no item {item}.")
    if found.scope == Scope.SYSTEM:
        if record is not None:
            raise Refusal(f"{found.key} is about the whole system, so it takes no record.")
    elif found.record_kind != found.scope:
        raise Refusal(f"{found.key} needs the id of one of this sheet's {Scope(found.scope).label.lower()}s.")
    return found


def save_score(
    member: Member,
    sheet_id: int,
    *,
    item: int | str,
    status: str,
    value: int | None = None,
    record: int | None = None,
    note: str | None = None,
    meaning: int | None = None,
    base: UUID | None = None,
    revision: UUID | None = None,
) -> dict[str, Any]:
    """`meaning` is the item's meaning as the coder saw it, so that a score given on old wording needs recoding."""
    if (status == Status.SCORED) != (value in (0, 1, 2)):
        raise Refusal("A scored item has the value 0, 1 or 2. One that is unscored or not applicable has none.")
    with working_on(member, sheet_id):
        found = find_item(sheet_id, item, record)
        cell = {"sheet_id": sheet_id, "item_id": found.id, "record_id": record}
        score = Score.objects.filter(**cell).first() or Score(**cell, **_UNANSWERED)
        if revision and score.revision == revision:
            return score_content(score)
        if score.revision != base:
            saved = score_in_words(score.status, score.value) + (
                f", with the note “{score.note}”" if score.note else ""
            )
            raise Conflict(f"{found.key} was changed elsewhere and is now {saved}.", score_content(score))
        if status == Status.NOT_APPLICABLE != score.status and not found.not_applicable:
            raise Refusal(f"{found.key} applies to every paper. If the paper says nothing of it, score 0.")
        settled = (status, value) != (score.status, score.value) and (value == 2 or status == Status.NOT_APPLICABLE)
        score.status, score.value, score.revision = status, value, revision or uuid4()
        score.meaning = min(meaning or found.meaning, found.meaning)
        score.note = score.note if note is None else note
        score.save()
        if settled:
            DecisionPoint.objects.filter(**cell, determinability=Determinability.OPEN, retired=False).update(
                retired=True, revision=score.revision
            )
    return score_content(score)


def save_decision_point(
    member: Member,
    sheet_id: int,
    *,
    uuid: UUID | None = None,
    base: UUID | None = None,
    revision: UUID | None = None,
    **given: Any,
) -> dict[str, Any]:
    """Log a decision point, or change what is `given` of the one with this uuid.

    It takes `item`, `record`, `axis`, `question`, `levels`, `determinability` and `retired`.
    """
    revision = revision or uuid4()
    uuid = uuid or revision
    with working_on(member, sheet_id):
        point = DecisionPoint.objects.select_related("axis__survivor").filter(sheet=sheet_id, uuid=uuid).first()
        if point and point.revision == revision:
            return point_content(point)
        if point and point.revision != base:
            state = "retired" if point.retired else point.determinability
            message = f"This decision point was changed elsewhere and is now “{point.axis.surviving}” ({state})."
            raise Conflict(message, point_content(point))
        point = point or DecisionPoint(
            sheet_id=sheet_id, uuid=uuid, question="", determinability=Determinability.OPEN, retired=False
        )
        was = _place(point)
        item, record = given.pop("item", point.item_id), given.pop("record", point.record_id)
        if item is None and record not in (None, point.record_id):
            raise Refusal("A miss fits no item, so it takes no record.")
        point.item_id, point.record_id = None if item is None else find_item(sheet_id, item, record).id, record
        if "axis" in given:
            axis = axis_named(member, given.pop("axis"))
            # A point keeps the axis that it was given, so that undoing a merge puts it back.
            if point.axis_id is None or axis.surviving != point.axis.surviving:
                point.axis = axis
        for name, value in (given | {"revision": revision}).items():
            setattr(point, name, value)
        _check_point(point, moved=_place(point) != was)
        point.save()
    return point_content(point)


def check_levels(levels: Sized) -> None:
    if len(levels) == 1:
        raise Refusal("A choice has two or more levels. Name another, or leave the levels empty.")


def _place(point: DecisionPoint) -> tuple[int | None, int | None, int | None, bool]:
    return point.item_id, point.record_id, point.axis_id, point.retired


def _check_point(point: DecisionPoint, moved: bool) -> None:
    if point.axis_id is None:
        raise Refusal("A decision point needs an axis: a short name for the choice.")
    check_levels(point.levels)
    if point.retired:
        return
    cell = {"sheet": point.sheet_id, "item": point.item_id, "record": point.record_id}
    axis = point.axis.surviving
    twins = DecisionPoint.objects.filter(Q(axis=axis) | Q(axis__survivor=axis), **cell, retired=False)
    # A merge can leave an item with one axis twice, and both of those points can still be edited.
    if moved and twins.exclude(uuid=point.uuid).exists():
        raise Refusal(f"“{axis}” is already logged here.")
    settled = Score.objects.filter(Q(value=2) | Q(status=Status.NOT_APPLICABLE), **cell)
    if point.determinability == Determinability.OPEN and settled.exists():
        raise Refusal("A 2 or not applicable leaves nothing open, so its decision point is buried or supplement.")


def axis_named(member: Member, name: str) -> Axis:
    name = " ".join(name.split())
    return Axis.objects.named(name).get_or_create(project_id=member.project_id, defaults={"name": name})[0]


def save_note(
    member: Member, sheet_id: int, *, note: str, base: UUID | None = None, revision: UUID | None = None
) -> dict[str, Any]:
    with working_on(member, sheet_id):
        sheet = Sheet.objects.get(pk=sheet_id)
        if revision is None or sheet.note_revision != revision:
            if sheet.note_revision != base:
                current = {"note": sheet.note, "revision": sheet.note_revision}
                raise Conflict(f"The note on the paper was changed elsewhere and is now “{sheet.note}”.", current)
            sheet.note, sheet.note_revision = note, revision or uuid4()
            sheet.save(update_fields=["note", "note_revision"])
    return {"note": sheet.note, "revision": sheet.note_revision}
