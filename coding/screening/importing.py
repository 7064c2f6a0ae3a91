"""Screening decisions that were made in another tool."""

from collections.abc import Iterable
from typing import NamedTuple

from coding.errors import Refusal
from coding.history.acting import acting
from coding.papers.models import Stage
from coding.projects.models import Member
from coding.screening.models import Basis, Decision, Step, Verdict
from coding.screening.stages import move, stage_after


class Imported(NamedTuple):
    """`step` is "title_abstract" or "full_text"; `verdict` is "include", "exclude" or "not_retrieved"."""

    paper_id: int
    step: str
    verdict: str
    reason: str = ""


def import_decisions(member: Member, decisions: Iterable[Imported]) -> int:
    """Store decisions, set their papers' stages, and return how many papers took one. It may run inside `acting`.

    Each settles its step, however many screeners the project asks for. A paper may have one for each step. One at
    full text (as "not_retrieved" always is) implies inclusion on title and abstract, unless an exclusion is given
    there. Passed over are duplicates, papers with sheets, and papers already decided on at that step or later.
    Deleting a paper deletes its decisions; those that people made here have a `basis` other than "imported".
    """
    member.require_admin()
    given: dict[int, dict[str, tuple[str, str]]] = {}
    for paper_id, step, verdict, reason in (Imported(*each) for each in decisions):
        if step not in Step.values or verdict not in Verdict.values:
            raise Refusal(f"{verdict} at {step} is not a screening decision.")
        step = Step.FULL_TEXT if verdict == Verdict.NOT_RETRIEVED else step
        given.setdefault(paper_id, {})[step] = verdict, reason if verdict == Verdict.EXCLUDE else ""

    with acting(member.user_id):
        member.project.lock()
        papers = member.project.papers.filter(sheets=None).exclude(stage=Stage.DUPLICATE)
        now = dict(papers.values_list("pk", "stage"))
        decided = set(Decision.objects.filter(paper__project=member.project).values_list("paper", "step"))
        rows, stages = [], {}
        for pk, steps in given.items():
            if pk not in now or (pk, Step.FULL_TEXT) in decided:
                continue
            first = steps.setdefault(Step.TITLE_ABSTRACT, (Verdict.INCLUDE, ""))
            if (pk, Step.TITLE_ABSTRACT) in decided:
                todo = [Step.FULL_TEXT] if now[pk] == Stage.FULL_TEXT else []
            else:
                todo = list(Step) if first[0] == Verdict.INCLUDE else [Step.TITLE_ABSTRACT]
            for step in (each for each in todo if each in steps):
                verdict, reason = steps[step]
                stages[pk] = stage_after(step, verdict)
                fields = {"step": step, "verdict": verdict, "reason": reason}
                rows.append(Decision(paper_id=pk, basis=Basis.IMPORTED, screener_id=member.pk, **fields))
        Decision.objects.bulk_create(rows, batch_size=5000)
        move(stages)
    return len(stages)
