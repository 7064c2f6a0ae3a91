"""What the original's runs came to, for an arm that plays their game on a published policy."""

from functools import cache
from typing import Any

from simulation.core.scenario import Scenario
from simulation.examples import example
from simulation.multiverse.arms import Arm
from simulation.plugins.naming_game.published import PUBLISHED_POLICIES


def observed(arm: Arm) -> dict[str, Any] | None:
    """None for any other game, pairing or population, beside which the published runs would mislead."""
    table = arm.scenario.params.get("table")
    if arm.calls_model or not isinstance(table, str) or table not in PUBLISHED_POLICIES:
        return None
    policy = PUBLISHED_POLICIES[table]
    if policy.model not in arm.decided_by or _game(arm.scenario) != _original():
        return None
    return {"runs": policy.runs, "p_m": policy.ended_on_m / policy.runs, "median_round": policy.median_round}


def _game(scenario: Scenario) -> Any:
    parts = scenario.model_dump(include={"population", "policy", "modules", "executors", "steps"})
    return {name: scenario.filled(part, name) for name, part in parts.items()}


@cache
def _original() -> Any:
    return _game(example("naming_game"))
