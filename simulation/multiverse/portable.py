"""A plan and its checked arms as text, for processes that share no folder."""

from collections.abc import Sequence
from functools import cache, lru_cache

from pydantic import TypeAdapter

from simulation.core.scenario import checked, dump_yaml, load_yaml
from simulation.multiverse.arms import Arm
from simulation.multiverse.plan import Plan


def dump_plan(plan: Plan) -> str:
    return dump_yaml(plan.model_dump(mode="json", exclude_defaults=True))


@lru_cache(16)
def load_plan(text: str) -> Plan:
    return checked(Plan, load_yaml(text))


def dump_arms(arms: Sequence[Arm]) -> str:
    return _arms().dump_json([(arm, arm.fingerprint) for arm in arms], exclude_defaults=True).decode()


def load_arms(text: str) -> list[Arm]:
    """Each keeps the fingerprint that it was checked with, so that a machine with other files refuses to run it."""
    pairs = _arms().validate_json(text)
    for arm, fingerprint in pairs:
        vars(arm)["fingerprint"] = fingerprint
    return [arm for arm, _ in pairs]


@cache
def _arms() -> TypeAdapter[list[tuple[Arm, str]]]:
    return TypeAdapter(list[tuple[Arm, str]])
