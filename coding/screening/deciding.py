"""Giving a verdict, taking it back, and ruling."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from coding.errors import Conflict, Refusal
from coding.history.acting import acting
from coding.papers.models import Paper, Stage
from coding.projects.models import Member
from coding.screening.models import Basis, Decision, Rules, Step, Verdict
from coding.screening.stages import move, stage_after, stages_at

UNCHECKED: Any = object()


def decide(
    member: Member,
    paper_id: int,
    step: str,
    verdict: str | None,
    reason: str = "",
    note: str = "",
    ruling: bool = False,
    base: UUID | None = UNCHECKED,
    revision: UUID | None = None,
) -> Decision | None:
    """Set the member's verdict, or the ruling, or with None take it back. Sending it twice does no harm.

    `base` is the revision that the writer believes it replaces, or None if they know of no verdict.
    """
    if ruling:
        member.require_admin()
    elif not member.can_code:
        raise PermissionDenied("Viewers do not screen.")
    with acting(member.user_id):
        member.project.lock()
        paper = get_object_or_404(member.project.papers.only("key", "stage", "project"), pk=paper_id)
        rules = Rules.of(member.project)
        reason = _reason(rules, step, verdict, reason)
        decisions = list(paper.decisions.all())
        at_step = [each for each in decisions if each.step == step]
        stored = next((each for each in at_step if _is_theirs(each, member, ruling)), None)
        if revision and stored.revision == revision if stored else verdict is None:
            return stored
        if stored and base is not UNCHECKED and base != stored.revision:
            kept = f"{stored.get_verdict_display()} {stored.reason}".strip()
            current = {"revision": stored.revision, "verdict": stored.verdict, "reason": stored.reason}
            raise Conflict(f"{paper.key} has had a verdict from another tab: {kept}.", current)
        _check_open(paper, step, decisions)
        if not ruling and (any(each.basis != Basis.OWN for each in at_step) or not stored and len(at_step) >= 2):
            raise Refusal(f"{paper.key} has been decided by others. An admin can overrule them from its page.")

        decision = stored or Decision(paper=paper, step=step)
        if verdict is None:
            decision.delete()
        else:
            decision.basis, decision.screener = Basis.RULING if ruling else Basis.OWN, member
            decision.verdict, decision.reason, decision.note = verdict, reason, note
            decision.revision = revision or uuid4()
            decision.save()
        move(stages_at(step, [paper.pk], rules.screeners(step)))
    return decision if verdict else None


def screen_out(member: Member, papers: QuerySet[Paper], reason: str) -> int:
    """Rule out those of the papers that await a step, at that step, and return how many."""
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        reason = _reason(Rules.of(member.project), Step.FULL_TEXT, Verdict.EXCLUDE, reason)
        waiting = dict(papers.filter(project=member.project_id, stage__in=Step.values).values_list("pk", "stage"))
        ruling = {"basis": Basis.RULING, "screener_id": member.pk, "verdict": Verdict.EXCLUDE, "reason": reason}
        Decision.objects.bulk_create((Decision(paper_id=pk, step=at, **ruling) for pk, at in waiting.items()), 5000)
        move({pk: stage_after(step, Verdict.EXCLUDE) for pk, step in waiting.items()})
    return len(waiting)


def send_to_screening(member: Member, papers: QuerySet[Paper]) -> int:
    """Put papers back where screeners' own verdicts leave them, without rulings. Assigned papers are passed over."""
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        free = papers.filter(project=member.project_id, sheets=None, excluded=False).exclude(stage=Stage.DUPLICATE)
        before = dict(free.values_list("pk", "stage"))
        decisions, rules = Decision.objects.filter(paper__in=before), Rules.of(member.project)
        # What screeners did at full text rests on the inclusion before it, which therefore stays.
        read = set(decisions.filter(step=Step.FULL_TEXT, basis=Basis.OWN).values_list("paper", flat=True))
        decisions.exclude(basis=Basis.OWN).exclude(paper__in=read, step=Step.TITLE_ABSTRACT).delete()
        after = stages_at(Step.TITLE_ABSTRACT, before.keys() - read, rules.title_abstract_screeners)
        after |= stages_at(Step.FULL_TEXT, read, rules.full_text_screeners)
        move(after)
    return sum(before[pk] != stage for pk, stage in after.items())


def visible_decisions(member: Member, paper: Paper, decisions: Iterable[Decision]) -> list[Decision]:
    """The blinding rule: while a step waits for its second screener, the first verdict is its author's alone."""
    decisions = sorted(decisions, key=lambda each: (each.step == Step.FULL_TEXT, each.basis != Basis.OWN, each.pk))
    steps = [each.step for each in decisions]
    return [
        each
        for each in decisions
        if each.screener_id == member.pk or is_closed(each.step, paper.stage, steps.count(each.step))
    ]


def is_closed(step: str, stage: str, decisions: int) -> bool:
    """Whether a step that has this many decisions waits for no further screener."""
    return decisions > 1 or stage not in (step, Stage.DUPLICATE)


def _is_theirs(decision: Decision, member: Member, ruling: bool) -> bool:
    own = decision.basis == Basis.OWN
    return not own if ruling else own and decision.screener_id == member.pk


def _reason(rules: Rules, step: str, verdict: str | None, reason: str) -> str:
    """In the criteria's spelling, so that one reason makes one line of the flow diagram."""
    if verdict == Verdict.NOT_RETRIEVED and step != Step.FULL_TEXT:
        raise Refusal("A report can only be not retrieved at full text.")
    if verdict != Verdict.EXCLUDE:
        return ""
    reason = " ".join(reason.split())
    if not reason and step == Step.FULL_TEXT:
        raise Refusal("Give a reason for the exclusion.")
    return next((each["reason"] for each in rules.criteria if each["reason"].casefold() == reason.casefold()), reason)


def _check_open(paper: Paper, step: str, decisions: list[Decision]) -> None:
    read = any(each.step == Step.FULL_TEXT for each in decisions)
    if paper.stage == Stage.DUPLICATE:
        raise Refusal(f"{paper.key} has been merged into another paper as a duplicate.")
    if paper.sheets.exists():
        raise Refusal(f"{paper.key} has been assigned for coding. An admin can unassign or exclude it on its page.")
    if step == Step.TITLE_ABSTRACT and read:
        raise Refusal(f"{paper.key} has been screened at full text. Change that verdict instead.")
    if paper.stage != step and not any(each.step == step for each in decisions):
        raise Refusal(f"{paper.key} is not waiting at {Step(step).label.lower()}.")
