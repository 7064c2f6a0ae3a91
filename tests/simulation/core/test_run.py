import json
import os
import sqlite3
import subprocess
import sys

import numpy as np
import pytest

from simulation.api import (
    Scenario,
    ScenarioError,
    SimulationError,
    default_registry,
    example,
    read_scenario,
    run_scenario,
    run_sweep,
)
from simulation.core.actions import Action
from simulation.core.components import FAILED, CohortProvider, Module
from simulation.core.effects import Inc
from simulation.core.errors import PluginError
from simulation.core.scenario import Options
from simulation.core.world import Column
from simulation.kit import Metric


class Purses(Module):
    def declare(self):
        return [Column("agent", "coins", "int", 10)]


class Gift(Options):
    to: int


def test_a_model_built_in_code_applies_each_action_whole_or_not_at_all():
    def give(call, ctx):
        return [Inc("agent.coins", call.agent, -3), Inc("agent.coins", call.args["to"], 3)]

    registry = default_registry()
    registry.modules.add("purses", lambda spec, ctx: Purses())
    registry.actions.add("give", Action("give", "Give 3 coins.", give, Gift, ("purses",), writes=("agent.coins",)))
    calls = [{"tick": 0, "agent": a, "action": "give", "args": {"to": to}} for a, to in [(0, 1), (1, 99), (7, 0)]]
    scenario = Scenario(
        name="gifts",
        population={"n": 2},
        modules=[{"kind": "purses"}],
        policy={"kind": "explicit", "options": {"calls": calls}},
        steps=[{"run": {"ticks": 2}}],
    )
    result = run_scenario(scenario, 0, registry)
    assert result.world.column("agent.coins").tolist() == [7, 13]
    assert [result.integrity[name] for name in ("activated", "dropped_effects", "rejected_actions")] == [3, 2, 1]
    assert {event.cause for event in result.log.events(kind="rejected_effect")} == {result.log.events(agent=1)[0].id}
    with pytest.raises(ScenarioError, match="cannot share a world"):
        run_sweep(scenario, [0, 1], registry)
    with pytest.raises(PluginError, match="'purses' is already registered"):
        registry.modules.add("purses", Purses)


def answering(answer):
    class Scripted(CohortProvider):
        def decide(self, request, view, rng):
            return answer(len(request.agents))

    registry = default_registry()
    registry.providers.add("scripted", lambda spec, ctx: Scripted())
    scenario = example(
        "naming_game", {"providers.0.kind": "scripted", "providers.0.options": {}, "params.max_rounds": 4}
    )
    return run_scenario(scenario, 0, registry)


def test_failed_decisions_are_counted_and_make_no_consensus():
    result = answering(lambda count: np.full(count, FAILED))
    assert (result.metrics["winner"], result.metrics["success_rate"]) == ("", 0)
    assert [result.integrity[name] for name in ("activated", "ok", "failed", "fallbacks")] == [192, 0, 192, 192]
    assert len(result.log.events(kind="fallback")) == 96


def test_an_answer_of_the_wrong_length_stops_the_run():
    with pytest.raises(PluginError, match="one whole number for each agent"):
        answering(lambda count: np.zeros(count + 1, int))


def test_the_digest_follows_the_seed_and_not_the_process_and_the_import_is_light():
    code = (
        "import sys; from simulation.api import *; print(run_scenario(example('naming_game'), 3).digest,"
        "*{'scipy', 'pandas', 'matplotlib', 'django'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "1"}, text=True)
    same, other = (run_scenario(example("naming_game"), seed).digest for seed in (3, 4))
    assert printed.strip() == same != other


def test_the_log_holds_every_change_and_only_reads():
    result = run_scenario(example("naming_game"), 1)
    scores = np.zeros(24, int)
    for event in result.log.events(kind="effect"):
        assert event.cause < event.id
        if event.data["column"] == "agent.score":
            scores[event.data["ids"]] = event.data["values"]
    assert scores.tolist() == result.world.column("agent.score").tolist()
    with pytest.raises(sqlite3.DatabaseError):
        result.log.query("DELETE FROM events")


def test_a_run_folder_can_be_run_again_but_not_overwritten(tmp_path):
    digest = run_scenario(example("naming_game"), 1, out=tmp_path).digest
    assert json.loads((tmp_path / "result.json").read_text())["digest"] == digest
    assert run_scenario(read_scenario(tmp_path / "scenario.yaml"), 1).digest == digest
    with pytest.raises(SimulationError, match="already holds a run"):
        run_scenario(example("naming_game"), 2, out=tmp_path)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"params.tabel": "x"}, "params.tabel: .*did you mean 'table'"),
        ({"params.table": "cluade"}, "providers.0.options.table: .*did you mean 'claude'"),
        ({"policy.kind": "random_pairs"}, "policy.kind: .*did you mean 'random_pair'"),
        ({"modules.0.options.memroy": 3}, "modules.0.options.memroy: .*did you mean 'memory'"),
        ({"params.memory": 0}, "modules.0.options.memory: .*greater than 0"),
        ({"params.names": ["A", "B", "C"]}, "only the names Q and M"),
        ({"params.committed": 25}, "only 24 agents"),
        ({"executors.1.options.actions": ["say"]}, "executors.1.options.actions: exactly one"),
        ({"metrics.0.options.column": "run.winer"}, "metrics.0: .*did you mean 'run.winner'"),
        ({"steps.0.run.until": "run.streak"}, "steps.0.run.until: "),
        ({"policy.kind": "perfect_matching", "population.n": 5}, "population.n: .*even"),
    ],
)
def test_a_mistake_is_named_by_its_path_before_anything_is_written(changes, message, tmp_path):
    with pytest.raises(ScenarioError, match=message):
        run_scenario(example("naming_game", changes), 0, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_metric_that_gives_a_whole_column_keeps_each_ticks_own_values():
    class Stances(Metric):
        reads = ("agent.stance",)

        def compute(self, view, log, runs):
            return [view.column("agent.stance")]

    registry = default_registry()
    registry.metrics.add("stances", lambda spec, ctx: Stances())
    scenario = example("opinion_cohort", {"population.n": 20, "metrics": [{"kind": "stances", "every": 1}]})
    first = run_scenario(scenario.lasting(1), 0, registry).metrics["stances"]
    trajectory = run_scenario(scenario.lasting(3), 0, registry).trajectories["stances"]
    assert trajectory[0] == first != trajectory[2]
