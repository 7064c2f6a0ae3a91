"""The simplest launch: the naming game on published policies, with an arm for each model and pairing."""

from collections.abc import Collection
from typing import Any

from django.db.models import TextChoices

from coding.errors import Refusal
from coding.limits import Limit
from coding.projects.models import Member
from coding.reruns import services
from coding.reruns.models import Experiment
from simulation.api import PUBLISHED_POLICIES, Plan, example

MODELS = [(name, policy.model) for name, policy in PUBLISHED_POLICIES.items()]
DEFAULT_SEEDS = 2_000
MAX_SEEDS = Limit.PUBLISHED_SEEDS.most


class Pairing(TextChoices):
    RANDOM_PAIR = "random_pair", "Random pair"
    PERFECT_MATCHING = "perfect_matching", "Perfect matching"


def launch_published(member: Member, models: Collection[str], pairings: Collection[str], seeds: int) -> Experiment:
    member.require_admin()
    for noun, given, known in (("model", models, list(PUBLISHED_POLICIES)), ("pairing", pairings, Pairing.values)):
        if not given or not set(given) <= set(known):
            raise Refusal(f"Choose at least one {noun}, from: {', '.join(known)}.")
    if not 1 <= seeds <= MAX_SEEDS:
        raise Refusal(f"Choose from 1 to {MAX_SEEDS:,} seeds.")
    return services.launch(member, published_plan(models, pairings, seeds))


def published_plan(models: Collection[str], pairings: Collection[str], seeds: int) -> Plan:
    policies = {name: policy for name, policy in PUBLISHED_POLICIES.items() if name in models}
    levels = {label.lower(): kind for kind, label in Pairing.choices if kind in pairings}
    plan: dict[str, Any] = {
        "name": f"The naming game on {', '.join(policy.model for policy in policies.values())}",
        "description": "Decided by what each model chose in the runs of Flint Ashery, Aiello and Baronchelli (2025).",
        "scenario": example("naming_game"),
        "models": {policy.model: {"params.table": name} for name, policy in policies.items()},
        "seeds": seeds,
        "outcomes": [
            {"name": "P(M)", "metric": "winner", "equals": "M"},
            {"name": "convergence round", "metric": "rounds"},
            {"name": "not converged", "metric": "winner", "equals": ""},
        ],
    }
    if len(levels) > 1:
        axis = {"name": "pairing", "item": "DG2", "key": "policy.kind", "determinability": "supplement"}
        plan["axes"] = [axis | {"levels": levels}]
    else:
        [(label, kind)] = levels.items()
        plan |= {"name": f"{plan['name']} ({label})", "settings": {"policy.kind": kind}}
    return Plan.model_validate(plan)
