import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.api import Scenario, SimulationError, default_registry, example, inspect, replay, run_scenario
from simulation.core.log import EventLog
from simulation.kit import Append, Column, Create, Decision, Delete, EnvSet, Inc, Module, Note, Provider, Set, SetColumn


@pytest.mark.parametrize("name", ["echo_chamber", "opinion_cohort", "prisoners_dilemma", "ledger", "naming_game"])
def test_replay_gives_the_world_of_any_tick(name, tmp_path):
    scenario = example(name, {"population.n": 300 if name == "opinion_cohort" else 10})
    result = run_scenario(scenario.lasting(5), 2, out=tmp_path)
    whole = replay(tmp_path)
    assert (whole.world.hash(), whole.matched, whole.digest_matched) == (result.world.hash(), ["start", "latest"], True)
    for tick in (1, 3, 5):
        assert replay(tmp_path, tick).world.hash() == run_scenario(scenario.lasting(tick), 2).world.hash()
    with pytest.raises(SimulationError, match="from 0 to 5"):
        replay(tmp_path, 6)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("DELETE FROM events WHERE id = (SELECT max(id) FROM events WHERE kind = 'effect')", "do not lead to"),
        ("UPDATE events SET data = replace(data, 'transfer', 'hold') WHERE kind = 'decision'", "digest"),
    ],
)
def test_a_log_that_was_altered_does_not_replay(damage, message, tmp_path):
    run_scenario(example("ledger").lasting(2), 2, out=tmp_path)
    with sqlite3.connect(tmp_path / "events.sqlite") as db:
        db.execute(damage)
    with pytest.raises(SimulationError, match=message):
        replay(tmp_path)


class Scripted(Module):
    concurrency_safe = True
    reads = ("agent.last", "agent.sum")
    writes = ("agent", "agent.last", "agent.sum", "agent.max", "agent.notes", "env.topic")

    def __init__(self, effects, declares):
        self.effects, self.declares = effects, declares

    def declare(self):
        numbers = [Column("agent", "last", "int", 1), Column("agent", "sum", "int", 2, "sum")]
        others = [Column("agent", "max", "float", 0, "max"), Column("agent", "notes", "list", merge="append")]
        return numbers + others if self.declares else []

    def step(self, view, t, rng):
        return self.effects(view)


def scripted(steps, out, ticks=2):
    registry = default_registry()
    registry.modules.add("scripted", lambda spec, ctx: Scripted(steps[int(spec.name)], spec.name == "0"))
    scenario = Scenario(
        name="scripted",
        population={"n": 3},
        modules=[{"kind": "scripted", "name": str(place)} for place in range(len(steps))],
        policy={"kind": "explicit"},
        steps=[{"run": {"ticks": ticks}}],
    )
    return run_scenario(scenario, 0, registry, out)


IDS, KEYS = st.integers(0, 3), st.sampled_from(["agent.last", "agent.sum", "agent.max", "agent.notes"])
VALUES = st.sampled_from([1, 2, 3, np.int64(4), 2**62, 0.1, "é", ("a", (1, None)), float("nan")])
EFFECTS = st.one_of(
    *(st.builds(kind, KEYS, IDS, VALUES) for kind in (Set, Inc, Append)),
    st.builds(lambda key, ids, v: SetColumn(key, np.array(ids, int), [v] * len(ids)), KEYS, st.lists(IDS), VALUES),
    st.builds(lambda value: Create("agent", {"last": value}), VALUES),
    st.builds(lambda: Create("agent", {"sum": np.array([5, 6])}, 2)),
    st.builds(Delete, st.just("agent"), IDS),
    st.builds(EnvSet, st.just("topic"), VALUES),
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(EFFECTS, max_size=2), min_size=1, max_size=6))
def test_any_effects_replay_to_the_same_world_and_every_dropped_one_is_counted(changes):
    with TemporaryDirectory() as out, pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.fsync", lambda file: None)
        result = scripted([lambda view, effects=effects: effects for effects in changes], Path(out))
        assert replay(Path(out)).world.hash() == result.world.hash()
        kept, dropped = (len(result.log.events(kind=kind)) for kind in ("effect", "rejected_effect"))
        assert (kept + dropped, dropped) == (2 * sum(map(len, changes)), result.integrity["dropped_effects"])


def test_two_columns_can_be_swapped_through_their_views(tmp_path):
    def swap(view):
        ids, last, total = view.ids("agent"), view.column("agent.last"), view.column("agent.sum")
        return [SetColumn("agent.last", ids, total), SetColumn("agent.sum", ids, last)]

    for world in (scripted([swap], tmp_path, ticks=1).world, replay(tmp_path).world):
        assert (world.cell("agent.last", 0), world.cell("agent.sum", 0)) == (2, 1)


@pytest.mark.parametrize("values", [range(5, 405), range(400, 0, -1), [128] * 300, [-129] * 300, [2**63 - 1, 0] * 200])
def test_packed_arrays_come_back_as_they_were(values):
    log = EventLog()
    log.add(0, "effect", {"a": np.array(values), "b": np.array(values, float)})
    data = log.events()[0].data
    assert (data["a"].tolist(), data["a"].dtype, data["b"].tolist()) == (list(values), int, list(map(float, values)))


def test_inspect_follows_cause_from_observation_to_effects(tmp_path):
    class Talker(Provider):
        def decide(self, requests, ctx):
            trace = [Note("prompt", {"text": "Give?"}), Note("raw_answer", {"text": "To 0 \ud83d"})]
            return [Decision(r.agent_id, "transfer", {"to": 0, "amount": 1}, "llm", trace=trace) for r in requests]

    registry = default_registry()
    registry.providers.add("talker", lambda spec, ctx: Talker())
    changes = {"population.n": 3, "providers": [{"kind": "talker", "name": "giver"}]}
    run_scenario(example("ledger", changes).lasting(2), 0, registry, tmp_path)
    events = inspect(tmp_path, agent=2, tick=1)
    assert [event.kind for event in events] == ["observation", "prompt", "raw_answer", "decision", "effect", "effect"]
    assert [event.cause for event in events] == [None, *(event.id for event in events[:4]), events[3].id]
    assert (events[0].data["observation"], events[2].data["text"]) == ({"balance": 4}, "To 0 \ud83d")
    received = [e for e in inspect(tmp_path, agent=0, tick=1) if e.kind == "effect" and e.data["value"] == 1]
    assert [event.agent for event in received] == [0, 1, 2]


def test_inspect_picks_one_agent_out_of_a_cohort(tmp_path):
    run_scenario(example("opinion_cohort").lasting(3), 0, out=tmp_path)
    seen, decision, effect = inspect(tmp_path, agent=700, tick=1)
    before, after = (replay(tmp_path, tick).world.cell("agent.stance", 700) for tick in (1, 2))
    assert (seen.data["observed.stance"], effect.data["values"]) == (before, after)
    assert (decision.cause, effect.cause) == (seen.id, decision.id)
    assert decision.data["action"] in ("post_stance", "keep_quiet")
