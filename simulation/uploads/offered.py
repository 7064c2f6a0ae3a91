"""The scenarios and plans that a server offers: those shipped, and those that its operator installed."""

from functools import cache

from simulation.core.installed import installed
from simulation.core.scenario import Scenario
from simulation.examples import example, example_names, shipped_plans
from simulation.multiverse.plan import Plan
from simulation.uploads.checking import confine
from simulation.uploads.reading import confined_plan, confined_scenario


def offered_scenarios() -> dict[str, Scenario]:
    """By name, and confined like any upload. An installed one takes the place of a shipped one of its name."""
    own = {name: confined_scenario(file.read_bytes(), file.name) for name, file in installed("scenarios").items()}
    return {name: _shipped(name).model_copy(deep=True) for name in example_names()} | own


def offered_plans() -> dict[str, Plan]:
    """By name, and confined like any upload."""
    scenarios, files = offered_scenarios(), shipped_plans() | installed("plans")
    return {name: confined_plan(file.read_bytes(), file.name, scenarios) for name, file in files.items()}


@cache
def _shipped(name: str) -> Scenario:
    return confine(example(name))
