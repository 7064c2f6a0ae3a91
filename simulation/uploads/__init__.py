"""Scenarios and plans from people who may not run code on this machine."""

from simulation.core.scenario import Scenario
from simulation.multiverse.plan import Plan
from simulation.uploads.checking import check_arms, check_parts
from simulation.uploads.offered import offered_scenarios
from simulation.uploads.reading import confined_plan, confined_scenario, in_file


def read_uploaded(text: str | bytes, name: str) -> Scenario:
    """A confined scenario, or ScenarioError. `name` is the file's, for messages. Its model may be chosen later."""
    scenario = confined_scenario(text, name)
    with in_file(name):
        check_parts(scenario, model_may_change=True)
    return scenario


def read_uploaded_plan(text: str | bytes, name: str) -> Plan:
    """A confined plan, or ScenarioError. A scenario alone is a plan of one arm. Its model may be chosen later.

    The plan's `scenario` is written out in it, or is an offered one's name. This assembles arms: to load a stored
    plan that `check_uploaded` returned, `Plan.model_validate` is enough, as the plan itself says that it is confined.
    """
    plan = confined_plan(text, name, offered_scenarios())
    with in_file(name):
        check_arms(plan, model_may_change=True, hurried=True)
    return plan
