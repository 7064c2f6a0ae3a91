"""Ruling on a paper's disagreements and submitting its consensus. Coders' sheets are only ever read."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.http import Http404

from coding.consensus.cases import NOT_APPLICABLE, Point, load_case
from coding.consensus.comparing import Comparison, lacks_point
from coding.consensus.models import Ruling
from coding.consensus.questions import Choice, Question, label
from coding.consensus.writing import consensus_sheet, write
from coding.errors import Conflict, Refusal
from coding.history.acting import acting
from coding.projects.models import Member
from coding.sheets.independence import saw
from coding.sheets.models import Determinability, Kind, Sheet
from coding.sheets.submission import lock
from coding.sheets.writing import axis_named, check_levels


def compare(member: Member, paper_id: int) -> Comparison:
    """A paper's questions, for showing to this member."""
    case = load_case(member, paper_id)
    saw(member, case.sheet_ids, "adjudication")
    return Comparison(case)


def question_in(comparison: Comparison, key: str) -> Question:
    for question in comparison.questions:
        if question.key == key:
            return question
    raise Http404("This paper has no such question. Its roles or call sites may have changed.")


def rule(
    member: Member,
    paper_id: int,
    *,
    key: str,
    base: str,
    reason: str,
    answer: str = "",
    points: Sequence[Mapping[str, Any]] = (),
) -> Comparison:
    """Settle one question, agreed or not. `base` is its revision as the adjudicator saw it."""
    with _adjudicating(member, paper_id) as (sheet, comparison):
        question = question_in(comparison, key)
        if base != question.revision:
            raise _conflict(question)
        choice = Choice(answer, tuple(_point(member, question, **given) for given in points))
        _check(question, choice, reason)
        case = comparison.case
        case.rulings[key] = Ruling.objects.create(
            paper=case.paper,
            key=key,
            basis=question.basis,
            answer=answer,
            points=choice.points,
            reason=reason.strip(),
            by=member,
        )
        comparison = Comparison(replace(case, consensus=None))
        # A reopened consensus is still the sheet of record, so it stays whole until it is submitted again.
        if not sheet.counted_at:
            write(sheet, comparison)
    return comparison


def submit(member: Member, paper_id: int) -> Sheet:
    with _adjudicating(member, paper_id) as (sheet, comparison):
        if waiting := comparison.open:
            raise Refusal(f"Still to rule on: {len(waiting)}, starting with {waiting[0].title}.")
        scopes, kept = {item.scope for item in comparison.case.items}, {listing.kind for listing in comparison.kept}
        if lacking := [kind.label.lower() for kind in Kind if kind in scopes - kept]:
            raise Refusal(f"Every {lacking[0]} is left out, and a consensus needs one. Change a ruling to keep one.")
        write(sheet, comparison)
        lock(sheet)
    return sheet


@contextmanager
def _adjudicating(member: Member, paper_id: int) -> Iterator[tuple[Sheet, Comparison]]:
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        comparison = compare(member, paper_id)
        if comparison.case.consensus and comparison.case.consensus.sheet.submitted_at:
            raise Refusal("This consensus is submitted and locked. Reopen it to make changes.")
        Ruling.objects.bulk_create(ruling for ruling in comparison.case.rulings.values() if not ruling.pk)
        yield consensus_sheet(comparison), comparison


def _conflict(question: Question) -> Conflict:
    current = {"revision": question.revision}
    if question.ruling and question.state == "ruled":
        who, reason = question.ruling.by, question.ruling.reason
        return Conflict(f"{who} ruled on this after you opened it: “{reason}” Yours was not saved.", current)
    return Conflict("A coder's answer changed after you opened this. Your ruling was not saved.", current)


def _point(member: Member, asked: Question, axis: str, determinability: str = "open", **wording: Any) -> Point:
    """One that a coder logged keeps their question and levels, unless others are given."""
    found = axis_named(member, axis)
    asked.case.axes[found.pk] = found.surviving.name
    same = [point for point in asked.candidates if asked.case.axes[point.axis] == found.surviving.name]
    point = max(same, key=lambda each: each.determinability == determinability, default=Point(found.pk, "", "", ()))
    check_levels(levels := tuple(wording.get("levels", point.levels)))
    return Point(point.axis, determinability, wording.get("question", point.question), levels)


def _check(question: Question, choice: Choice, reason: str) -> None:
    if choice.answer not in question.options:
        raise Refusal(f"Choose one of these first: {', '.join(question.options)}.")
    if choice.points and question.kind in ("record", "primary"):
        raise Refusal("Decision points belong to an item or to the misses.")
    if lacks_point(choice):
        raise Refusal("A 0 or 1 needs a decision point. Tick one, or add your own.")
    names = [label(question.case, point)[0] for point in choice.points]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise Refusal(f"“{twice}” is chosen twice. An item takes each axis once.")
    left_open = any(point.determinability == Determinability.OPEN for point in choice.points)
    if left_open and choice.answer in ("2", NOT_APPLICABLE):
        raise Refusal("A 2 or not applicable leaves nothing open, so its decision point is buried or supplement.")
    if not reason.strip():
        raise Refusal("Give the reason for this ruling.")
