"""Changing the criteria and the number of screeners."""

from typing import Any

from django.db.models import Case, Value, When

from coding.errors import Refusal
from coding.history.acting import acting
from coding.projects.models import Member
from coding.screening.models import Decision, Rules, Step
from coding.screening.stages import move, stages_at


def change_rules(member: Member, criteria: list[dict[str, str]] | None = None, **screeners: Any) -> Rules:
    """A criterion that names the reason it `was` renames that reason in the decisions too.

    Going from two screeners to one settles the papers that have one verdict. Going to two reopens nothing.
    """
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        rules = Rules.of(member.project)
        if criteria is not None:
            rules.criteria = [
                {"requirement": each["requirement"], "reason": " ".join(each["reason"].split())} for each in criteria
            ]
            reasons = [each["reason"] for each in rules.criteria]
            if len({reason.casefold() for reason in reasons}) < len(reasons):
                raise Refusal("Two criteria have the same reason. Give each its own.")
            renamed = zip((each.get("was") for each in criteria), reasons, strict=True)
            _rename(member, {old: new for old, new in renamed if old and old != new})
        for field, number in screeners.items():
            setattr(rules, field, number)
        rules.save()
        for step in Step.values:
            begun = member.project.papers.filter(stage=step, decisions__step=step).values_list("pk", flat=True)
            move(stages_at(step, set(begun), rules.screeners(step)))
    return rules


def _rename(member: Member, names: dict[str, str]) -> None:
    decisions = Decision.objects.filter(paper__project=member.project_id, reason__in=names)
    if names:
        decisions.update(reason=Case(*(When(reason=old, then=Value(new)) for old, new in names.items())))
