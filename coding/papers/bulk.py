"""One action on many papers, checked in one place for the list page and the API."""

from typing import Any

from django.db.models import QuerySet
from django.http import QueryDict
from rest_framework import serializers

from coding.errors import Refusal
from coding.papers import services
from coding.papers.filters import PaperFilter
from coding.papers.models import Paper, Pass, Stage
from coding.projects.members import with_handles
from coding.projects.models import Member
from coding.screening import deciding
from coding.sheets import assignment, sharing
from coding.sheets.serializers import if_seen_field

# Each action's name, the field it needs, and what it reports.
ACTIONS = {
    "assign": ("Assign to", "coders", "Made {} assignment{}. Excluded and already assigned papers are passed over."),
    "share": ("Share among", "coders", "Made {} assignment{}, as evenly as the coders' queues allow."),
    "unassign": ("Unassign from", "coders", "Removed {} assignment{}. Work already done is kept."),
    "stratum": ("Set stratum", "stratum", "Changed the stratum of {} paper{}."),
    "claim_type": ("Set claim type", "claim_type", "Changed the claim type of {} paper{}."),
    "pass": ("Set pass", "coding_pass", "Changed the pass of {} paper{}."),
    "exclude": ("Exclude", "reason", "Excluded {} paper{}."),
    "include": ("Include again", "action", "Included {} paper{} again."),
    "screen": (
        "Send to screening",
        "action",
        "Sent {} paper{} to screening. Screeners' own verdicts, and assignments, stand.",
    ),
    "screen_out": ("Screen out", "reason", "Screened out {} paper{} that awaited screening."),
    "delete": ("Delete", "action", "Deleted {} paper{}."),
}


class BulkActionSerializer(serializers.Serializer):
    action = serializers.ChoiceField(list(ACTIONS))
    papers = serializers.ListField(child=serializers.IntegerField(min_value=1, max_value=2**63 - 1), required=False)
    all_matching = serializers.BooleanField(default=False, help_text="Act on all that the address's filters match.")
    coders = serializers.ListField(child=serializers.CharField(), required=False, help_text="Members' handles.")
    per_paper = serializers.IntegerField(min_value=1, max_value=20, default=1, help_text="To share: coders a paper.")
    if_seen = if_seen_field()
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
            return assignment.assign(member, papers, with_handles(member, value), choice["if_seen"])
        case "share":
            return sharing.share(member, papers, with_handles(member, value), choice["per_paper"], choice["if_seen"])
        case "unassign":
            return assignment.unassign(member, papers, with_handles(member, value))
        case "pass":
            return assignment.set_pass(member, papers, value)
        case "exclude":
            return services.exclude(member, papers, value)
        case "include":
            return services.include(member, papers)
        case "screen":
            return deciding.send_to_screening(member, papers)
        case "screen_out":
            return deciding.screen_out(member, papers, value)
        case "delete":
            return services.delete(member, papers)
    return services.set_label(member, papers, action, value)


def offered(stage: str) -> dict[str, tuple[str, str, str]]:
    """The actions that can change a paper in that list."""
    if stage in (Stage.INCLUDED, "all"):
        return {name: action for name, action in ACTIONS.items() if name != "screen_out" or stage == "all"}
    first = "screen" if stage == Stage.SCREENED_OUT else "screen_out"
    return {name: ACTIONS[name] for name in ("stratum", "claim_type", first, "delete")}


def outcome(action: str, count: int) -> str:
    return ACTIONS[action][2].format(f"{count:,}", "" if count == 1 else "s")


def _chosen(member: Member, choice: dict[str, Any], query: QueryDict) -> QuerySet[Paper]:
    if choice["all_matching"]:
        return PaperFilter(query, member).matching()
    if not (ids := set(choice.get("papers", []))):
        raise Refusal("Choose at least one paper first.")
    papers = member.project.papers.filter(pk__in=ids)
    if papers.count() < len(ids):
        raise Refusal("Some of those papers are not in this project, or have been deleted.")
    return papers
