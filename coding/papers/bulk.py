"""One action on many papers, checked in one place for the list page and the API."""

from typing import Any

from django.db.models import QuerySet
from django.http import QueryDict
from rest_framework import serializers

from coding.errors import Refusal
from coding.papers import services
from coding.papers.filters import PaperFilter
from coding.papers.models import Paper, Pass
from coding.projects.models import Member
from coding.sheets import assignment

# Each action's name, the field it needs, and what it reports.
ACTIONS = {
    "assign": ("Assign to", "coders", "Made {} assignment{}. Excluded and already assigned papers are passed over."),
    "unassign": ("Unassign from", "coders", "Removed {} assignment{}. Work already done is kept."),
    "stratum": ("Set stratum", "stratum", "Changed the stratum of {} paper{}."),
    "claim_type": ("Set claim type", "claim_type", "Changed the claim type of {} paper{}."),
    "pass": ("Set pass", "coding_pass", "Changed the pass of {} paper{}."),
    "exclude": ("Exclude", "reason", "Excluded {} paper{}."),
    "include": ("Include again", "action", "Included {} paper{} again."),
    "delete": ("Delete", "action", "Deleted {} paper{}."),
}


class BulkActionSerializer(serializers.Serializer):
    action = serializers.ChoiceField(list(ACTIONS))
    papers = serializers.ListField(child=serializers.IntegerField(min_value=1, max_value=2**63 - 1), required=False)
    all_matching = serializers.BooleanField(default=False, help_text="Act on all that the address's filters match.")
    coders = serializers.ListField(child=serializers.CharField(), required=False, help_text="Members' handles.")
    stratum = serializers.CharField(max_length=200, allow_blank=True, required=False)
    claim_type = serializers.CharField(max_length=200, allow_blank=True, required=False)
    coding_pass = serializers.ChoiceField(Pass.choices, required=False)
    reason = serializers.CharField(allow_blank=True, required=False)


def act(member: Member, choice: dict[str, Any], query: QueryDict) -> int:
    """Carry out a checked choice, and return how many papers or assignments changed."""
    member.require_admin()
    action = choice["action"]
    needed = ACTIONS[action][1]
    if (value := choice.get(needed)) in (None, []):
        raise Refusal(f"Choose the {needed.replace('_', ' ')} first.")
    papers = _chosen(member, choice, query)
    match action:
        case "assign":
            return assignment.assign(member, papers, _coders(member, value))
        case "unassign":
            return assignment.unassign(member, papers, _coders(member, value))
        case "pass":
            return assignment.set_pass(member, papers, value)
        case "exclude":
            return services.exclude(member, papers, value)
        case "include":
            return services.include(member, papers)
        case "delete":
            return services.delete(member, papers)
    return services.set_label(member, papers, action, value)


def outcome(action: str, count: int) -> str:
    return ACTIONS[action][2].format(f"{count:,}", "" if count == 1 else "s")


def _chosen(member: Member, choice: dict[str, Any], query: QueryDict) -> QuerySet[Paper]:
    if choice["all_matching"]:
        return PaperFilter(query, member.project).matching()
    if not (ids := set(choice.get("papers", []))):
        raise Refusal("Choose at least one paper first.")
    papers = member.project.papers.filter(pk__in=ids)
    if papers.count() < len(ids):
        raise Refusal("Some of those papers are not in this project, or have been deleted.")
    return papers


def _coders(member: Member, handles: list[str]) -> list[Member]:
    members = {each.handle: each for each in member.project.members.all()}
    if unknown := [handle for handle in handles if handle not in members]:
        raise Refusal(f"This project has no member called {unknown[0]}.")
    return [members[handle] for handle in handles]
