"""What a paper's page says of its screening."""

from typing import Any

from coding.papers.models import Paper, Stage
from coding.projects.models import Member
from coding.screening.deciding import visible_decisions
from coding.screening.models import Basis, Step


def panel(member: Member, paper: Paper) -> dict[str, Any]:
    decisions = visible_decisions(member, paper, paper.decisions.select_related("screener"))
    step = paper.stage if paper.stage in Step.values else decisions[-1].step if decisions else None
    at_step = [each for each in decisions if each.step == step]
    room = len(at_step) < 2 or any(each.screener_id == member.pk for each in at_step)
    return {
        "decisions": decisions,
        "open_step": None if paper.stage == Stage.DUPLICATE or paper.sheets.all() else step,
        "may_screen": member.can_code and room and all(each.basis == Basis.OWN for each in at_step),
    }
