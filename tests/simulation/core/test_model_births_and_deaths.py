import numpy as np

from simulation.api import default_registry, replay, run_scenario
from simulation.kit import Action, Column, Create, Delete, Inc, Module, Options, Scenario, rule_provider


class Prey(Options):
    prey: int


class Wild(Module):
    writes = ("agent",)

    def __init__(self, born):
        self.born = born

    def declare(self):
        return [Column("agent", "meals", "int")]

    def actions(self):
        def eat(call, ctx):
            return [Inc("agent.meals", call.agent, 1), Delete("agent", call.args["prey"])]

        return [
            Action("eat", "Eat.", eat, Prey, writes=("agent", "agent.meals")),
            Action("rest", "Rest.", lambda call, ctx: [], fallback=True),
        ]

    def step(self, view, t, rng):
        return self.born


def one_tick(out, eats, born=(), **options):
    def rule(request, rng):
        return ("eat", {"prey": eats[request.agent_id]}) if request.agent_id in eats else "rest"

    registry = default_registry()
    registry.modules.add("wild", lambda spec, ctx: Wild(born))
    registry.providers.add("hunt", rule_provider("hunt", 0, rule))
    scenario = Scenario(
        name="wild",
        population={"n": 4},
        modules=[{"kind": "wild"}, {"kind": "memory"}],
        providers=[{"kind": "hunt"}],
        executors=[{"kind": "focal", "options": {"provider": "hunt", "actions": ["eat", "rest"], **options}}],
        steps=[{"run": {"ticks": 1}}],
    )
    result = run_scenario(scenario, 0, registry, out)
    assert replay(out).digest_matched
    return result, result.world.ids("agent").tolist()


def test_an_agent_removed_before_its_turn_is_a_counted_failure(tmp_path):
    result, alive = one_tick(tmp_path, {0: 1, 1: 2}, scheduling="sequential", order="selected")
    assert alive == [0, 2, 3]
    assert [result.integrity[name] for name in ("activated", "ok", "failed", "fallbacks")] == [4, 3, 1, 0]
    assert [event.kind for event in result.log.events(agent=1)] == ["failure"]


def test_an_agent_with_a_memory_can_leave(tmp_path):
    result, alive = one_tick(tmp_path, {2: 2}, components=["memory"])
    assert (alive, result.integrity["dropped_effects"]) == ([0, 1, 3], 0)


def test_prey_whose_hunter_is_eaten_still_acts(tmp_path):
    result, alive = one_tick(tmp_path, {0: 1, 1: 2, 2: 3})
    assert (alive, result.world.column("agent.meals")[alive].tolist()) == ([0, 2], [1, 1])


def test_of_two_who_eat_each_other_the_earlier_wins(tmp_path):
    assert one_tick(tmp_path, {0: 1, 1: 0, 2: 3, 3: 2})[1] == [0, 2]


def test_births_counted_by_numpy_and_given_as_a_range_are_replayed(tmp_path):
    result, alive = one_tick(tmp_path, {}, [Create("agent", {"meals": range(2)}, np.ones(2, bool).sum())])
    assert result.world.column("agent.meals")[alive].tolist() == [0, 0, 0, 0, 0, 1]
