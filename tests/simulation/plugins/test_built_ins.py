import numpy as np
import pytest

from simulation.api import Scenario, ScenarioError, default_registry, example, run_scenario, run_sweep
from simulation.kit import Create, Delete, Module, rule_provider


def graph(n, calls=(), **options):
    scenario = Scenario(
        name="graph",
        population={"n": n, "columns": {"x": {"uniform": [0, 1]}}},
        modules=[{"kind": "social_graph", "options": options}],
        policy={"kind": "explicit", "options": {"calls": list(calls)}},
        metrics=[{"kind": "assortativity", "options": {"column": "agent.x"}}],
        steps=[{"run": {"ticks": 2}}],
    )
    result = run_scenario(scenario, 1)
    return result, np.array(
        [result.world.column(f"edge.{end}")[result.world.ids("edge")] for end in ("source", "target")]
    )


@pytest.mark.parametrize(
    ("topology", "n", "edges", "largest"),
    [
        ("complete", 9, 36, range(8, 9)),
        ("random", 10, 40, range(8, 10)),
        ("random", 2000, 8000, range(15, 30)),
        ("small_world", 2000, 8000, range(10, 16)),
        ("small_world", 9, 36, range(8, 9)),
        ("power_law", 2000, 7984, range(70, 400)),
    ],
)
def test_each_topology_is_a_simple_graph_of_its_shape(topology, n, edges, largest):
    result, ends = graph(n, topology=topology)
    assert len({frozenset(edge) for edge in ends.T.tolist() if edge[0] != edge[1]}) == ends.shape[1] == edges
    assert np.bincount(ends.ravel()).max() in largest
    x = result.world.column("agent.x")
    assert result.metrics["assortativity"] == pytest.approx(np.corrcoef(x[ends.ravel()], x[ends[::-1].ravel()])[0, 1])


@pytest.mark.parametrize(("directed", "left"), [(True, [[0, 1], [2, 0]]), (False, [[2, 0]])])
def test_following_and_unfollowing(directed, left):
    moves = [(0, 0, "follow", 1), (0, 1, "follow", 0), (0, 2, "follow", 0), (1, 1, "unfollow", 0), (1, 2, "follow", 0)]
    calls = [
        {"tick": t, "agent": a, "action": do, "args": {"agent_id": b}} for t, a, do, b in [*moves, (1, 0, "follow", 7)]
    ]
    result, ends = graph(3, calls, degree=0, directed=directed)
    assert (ends.T.tolist(), result.integrity["rejected_actions"]) == (left, 1)


def game(executor, provider, **more):
    payoffs = {"cooperate": {"cooperate": 3, "defect": 0}, "defect": {"cooperate": 5, "defect": 1}}
    executor["options"] |= {"provider": provider["kind"], "actions": ["play", "abstain"]}
    return Scenario(
        name="game",
        population={"n": 4, "columns": {"kindness": {"uniform": [0, 1]}}},
        modules=[{"kind": "matrix_game", "options": {"payoffs": payoffs}}],
        providers=[provider],
        executors=[executor],
        policy={"kind": "perfect_matching"},
        metrics=[{"kind": "column_mean", "options": {"column": "agent.score"}}],
        steps=[{"run": {"ticks": 4}}],
    ).changed(more)


def play(move, **conditions):
    return {"action": "play", "args": {"move": move}, **conditions}


@pytest.mark.parametrize("kind", ["focal", "cohort"])
def test_rules_written_in_the_scenario_play_a_matrix_game_on_either_executor(kind):
    cases = [play("defect", equals={"partner_move": "cooperate"}), play("cooperate", below={"score": 7})]
    executor = {"kind": kind, "options": {"transition": {"kind": "play_moves"}} if kind == "cohort" else {}}
    scenario = game(executor, {"kind": "rule", "options": {"cases": cases}}, **{"steps.0.run.ticks": 5})
    result = run_scenario(scenario.changed({"metrics": [{"kind": "cooperation_rate"}]}), 0)
    # Cooperate, defect, cooperate, defect, and then no case holds.
    assert result.world.column("agent.score").tolist() == [8] * 4
    assert (result.metrics["cooperation_rate"], result.integrity["fallbacks"]) == (0.5, 4)
    with pytest.raises(ScenarioError, match="cases.1: .*did you mean 'score'"):
        run_scenario(scenario.changed({"providers.0.options.cases.1.below": {"scor": 1}}), 0)


def test_a_matrix_game_stacks_its_seeds():
    options = {"column": "agent.kindness", "above": 0.3, "chance": 0.8}
    provider = {"kind": "threshold", "options": options | {"then": play("cooperate"), "otherwise": play("defect")}}
    scenario = game({"kind": "cohort", "options": {"transition": {"kind": "play_moves"}}}, provider)
    alone = [run_scenario(scenario, seed).metrics["column_mean"] for seed in range(5)]
    assert run_sweep(scenario, range(5)).outcomes["column_mean"].tolist() == alone and len(set(alone)) > 1


def test_bernoulli_selects_its_share_and_modes_choose_the_executor():
    options = {"provider": "giver", "actions": ["transfer", "hold"]}
    executors = [{"kind": "focal", "name": mode, "mode": mode, "options": options} for mode in ("llm", "rule")]
    policy = {"kind": "bernoulli", "options": {"p": 0.4, "rule_share": 0.25}}
    log = run_scenario(
        example("ledger", {"population.n": 2000, "policy": policy, "executors": executors}).lasting(1), 0
    ).log
    askers = [event.data["executor"] for event in log.events(kind="observation")]
    assert [askers.count("llm"), askers.count("rule")] == pytest.approx([600, 200], abs=50)


def test_an_explicit_policy_activates_and_interviews():
    interview = {"tick": 1, "agents": [7], "mode": "interview", "instrument": "questionnaire"}
    policy = {"kind": "explicit", "options": {"activations": [{"tick": 0, "agents": [3, 1]}, interview]}}
    result = run_scenario(example("echo_chamber", {"policy": policy, "steps": [{"run": {"ticks": 2}}]}), 0)
    assert [(event.tick, event.agent) for event in result.log.events(kind="decision")] == [(0, 1), (0, 3), (1, 7)]
    assert [answer["agent"] for answer in result.answers] == [7]


@pytest.mark.parametrize("policy", ["random_pair", "perfect_matching", "all"])
def test_policies_follow_births_and_deaths(policy):
    class Turnover(Module):
        writes = ("agent",)

        def step(self, view, t, rng):
            return [Delete("agent", t), Create("agent")]

    registry = default_registry()
    registry.modules.add("turnover", lambda spec, ctx: Turnover())
    registry.providers.add("idle", rule_provider("idle", 0, lambda request, rng: "hold"))
    changes = {"population.n": 2, "policy.kind": policy, "modules": [{"kind": "ledger"}, {"kind": "turnover"}]}
    scenario = example("ledger", changes | {"providers": [{"kind": "idle", "name": "giver"}]}).lasting(3)
    assert [event.agent for event in run_scenario(scenario, 0, registry).log.events(kind="decision")] == [
        0,
        1,
        1,
        2,
        2,
        3,
    ]
