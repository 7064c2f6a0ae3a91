"""The one place where decisions become a paper's stage."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from coding.papers.models import Paper, Stage
from coding.screening.models import Basis, Decision, Step, Verdict

AFTER = {Step.TITLE_ABSTRACT.value: Stage.FULL_TEXT, Step.FULL_TEXT.value: Stage.INCLUDED}


def stage_after(step: str, verdict: str | None) -> str:
    if verdict is None:
        return step
    return AFTER[step] if verdict == Verdict.INCLUDE else Stage.SCREENED_OUT


def outcome(decisions: Sequence[Decision], screeners: int) -> str | None:
    """The verdict that one paper's decisions at one step come to, or None while they are too few or in conflict.

    PRISMA counts each report under one reason, so two exclusions at full text must agree on theirs.
    """
    if ruling := next((each for each in decisions if each.basis != Basis.OWN), None):
        return ruling.verdict
    views = {(each.verdict, each.reason if each.step == Step.FULL_TEXT else "") for each in decisions}
    return decisions[0].verdict if len(decisions) >= screeners and len(views) == 1 else None


def stages_at(step: str, paper_ids: Collection[int], screeners: int) -> dict[int, str]:
    """Where the decisions at this step leave each paper."""
    by_paper = defaultdict(list)
    for decision in Decision.objects.filter(paper__in=paper_ids, step=step):
        by_paper[decision.paper_id].append(decision)
    return {pk: stage_after(step, outcome(by_paper[pk], screeners)) for pk in paper_ids}


def move(stages: Mapping[int, str]) -> None:
    for stage in set(stages.values()):
        ids = [pk for pk, its in stages.items() if its == stage]
        Paper.objects.filter(pk__in=ids).exclude(stage=stage).update(stage=stage)
