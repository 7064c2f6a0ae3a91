"""Find before launch whatever confinement would refuse later. It reads no file, builds no graph and calls no model."""

import math
from time import thread_time

from simulation.core.assembly import Assembly
from simulation.core.confinement import size_of
from simulation.core.errors import PluginError, ScenarioError
from simulation.core.limits import within
from simulation.core.registry import Registry
from simulation.core.scenario import Scenario, checked
from simulation.llm.confined import check_offered, confined_role
from simulation.llm.gateway import Gateway
from simulation.multiverse.arms import arm_scenarios, in_arm
from simulation.multiverse.plan import Plan
from simulation.plugins import default_registry

# Of processor time. The arms that are left are assembled by the worker, which confines them just the same.
_HURRIED_SECONDS = 2


def server_registry() -> Registry:
    """The built-in kinds and those of installed packages. A scenario adds an installed plugin file by its name."""
    return default_registry()


def confine(scenario: Scenario) -> Scenario:
    """The scenario as data, or ScenarioError. It stays confined through `changed`, YAML and other processes.

    Confine a scenario that was not read by `read_uploaded` before anything assembles or previews it.
    """
    if scenario.confined:
        return scenario
    return checked(Scenario, dict(scenario.portable()) | {"confined": True})


def check_uploaded(plan: Plan, *, every_arm: bool = True, hurried: bool = False) -> Plan:
    """Check every arm, after settings, models and levels. Store and run the plan returned, which is confined.

    Without `every_arm`, each level of a factorial is checked once. `hurried` is for when a person is waiting: the
    limits hold for all those arms, but no more are assembled after a few seconds.
    """
    plan = checked(Plan, dict(plan) | {"scenario": confine(plan.scenario)})
    check_arms(plan if every_arm else plan.model_copy(update={"design": "one_at_a_time"}), hurried=hurried)
    return plan


def check_arms(plan: Plan, model_may_change: bool = False, hurried: bool = False) -> None:
    stop_at = thread_time() + _HURRIED_SECONDS if hurried else math.inf
    arms, agents, values, characters = [], 0, 0, 0
    # The limits come first, as they cost far less than assembling does.
    for prefix, variant, _, scenario in arm_scenarios(plan):
        arms.append((prefix + variant, scenario))
        size = size_of(scenario)
        within("agent_runs", agents := agents + scenario.population.n * plan.seeds, "seeds")
        within("arm_values", values := values + size.values, "axes")
        within("arm_characters", characters := characters + size.characters, "axes")
    registry = server_registry()
    for name, scenario in arms:
        with in_arm(name):
            check_parts(scenario, model_may_change, registry)
        if thread_time() > stop_at:
            return


def check_parts(scenario: Scenario, model_may_change: bool = False, registry: Registry | None = None) -> None:
    # With nothing to replay, it cannot call a model.
    gateway = Gateway(replay=True)
    for name, entry in scenario.filled(scenario.roles, "roles").items():
        if isinstance(entry, dict) and entry.get("model") is not None:
            role = confined_role(entry, f"roles.{name}")
            if not model_may_change:
                check_offered(role, gateway.endpoint(role, f"roles.{name}"), f"roles.{name}")
    try:
        parts = Assembly(scenario, registry or server_registry(), [0], gateway)
        if scenario.adapter:
            parts.adapter()
    except PluginError as error:
        raise ScenarioError("scenario", str(error)) from None
    except ScenarioError as error:
        if not (model_may_change and error.path.endswith((".model", ".endpoint"))):
            raise
