import pytest

from simulation.api import default_registry, example, run_scenario
from simulation.kit import Module


class Ring(Module):
    def graph(self):
        return self

    def neighbors(self, agent):
        return [(agent - 1) % 30, (agent + 1) % 30]


@pytest.mark.parametrize("name", ["opinion_cohort", "echo_chamber"])
def test_a_modules_own_graph_gives_what_the_same_built_in_graph_gives(name):
    registry = default_registry()
    registry.modules.add("ring", Ring)
    scenario = example(name, {"population.n": 30}).lasting(4)
    actions = [action for action in scenario.executors[0].options["actions"] if "follow" not in action]
    scenario = scenario.changed({"executors.0.options.actions": actions})
    if name == "echo_chamber":
        scenario = scenario.changed({"providers.agents.options": {}})
    ring = {"topology": "small_world", "degree": 2, "rewire": 0}
    built_in = run_scenario(scenario.changed({"modules.social_graph.options": ring}), 1)
    own = run_scenario(scenario.changed({"modules.social_graph": {"kind": "ring"}}), 1, registry)
    assert own.metrics == pytest.approx(built_in.metrics)
    assert own.world.column("agent.stance") == pytest.approx(built_in.world.column("agent.stance"))
