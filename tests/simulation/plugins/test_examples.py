import numpy as np
import pytest

from simulation.api import default_registry, example, run_scenario
from simulation.examples import ledger


def test_opinion_cohort_drifts_to_its_known_mean():
    result = run_scenario(example("opinion_cohort", {"population.n": 100_000}), 7)
    assert result.metrics["mean_stance"] == pytest.approx(0.515, abs=0.015)
    assert (result.world.count("edge"), result.integrity["ok"]) == (400_000, 2_000_000)


@pytest.mark.parametrize("directed", [False, True])
def test_a_cohorts_tick_is_the_rule_applied_to_each_agent(directed):
    scenario = example("opinion_cohort", {"population.n": 60, "modules.0.options.directed": directed})
    result = run_scenario(scenario.lasting(1), 3)
    stance = result.log.events(kind="observation")[0].data["observed.stance"]
    posted, world = result.log.events(kind="decision")[0].data["choices"] == 0, result.world
    edges = list(zip(world.column("edge.source"), world.column("edge.target"), strict=True))
    assert posted.any() and (stance[posted] > 0).all()
    for agent in range(60):
        heard = [stance[b] for a, b in {*edges, *(edge[::-1] for edge in edges)} if a == agent and posted[b]]
        pull = (1 - world.cell("agent.stubbornness", agent)) * (np.mean(heard) - stance[agent]) if heard else 0
        assert world.cell("agent.stance", agent) == pytest.approx(stance[agent] + 0.2 * pull)


@pytest.mark.parametrize(
    ("opponent", "scores", "rate"),
    [("always_defect", [19, 24], 1 / 40), ("always_cooperate", [60, 60], 1), ("tit_for_tat", [60, 60], 1)],
)
def test_tit_for_tat_meets_each_opponent(opponent, scores, rate):
    result = run_scenario(example("prisoners_dilemma", {"params.opponent": opponent}), 0)
    assert (result.world.column("agent.score").tolist(), result.metrics["cooperation_rate"]) == (scores, rate)


def test_tit_for_tat_repeats_a_random_opponent():
    log = run_scenario(example("prisoners_dilemma"), 0).log
    own, other = ([event.data["action"] for event in log.events(kind="decision", agent=agent)] for agent in (0, 1))
    assert own == ["cooperate", *other[:-1]] and len(set(other)) == 2


def test_the_ledger_runs_from_code_and_keeps_its_money():
    registry = default_registry()
    ledger.register(registry)
    result = run_scenario(ledger.scenario(), 1, registry)
    balances = result.world.column("agent.balance")
    assert (balances.sum(), balances.min()) == (250, 0)
    assert result.metrics["gini"] == pytest.approx(abs(balances[:, None] - balances).mean() / 2 / 5)


@pytest.mark.parametrize("ranking", ["similar", "recent", "popular"])
def test_a_feed_holds_the_best_recent_posts_of_those_followed(ranking):
    scenario = example("echo_chamber", {"population.n": 30, "params.ranking": ranking})
    world, later = (run_scenario(scenario.lasting(6), 5).world, run_scenario(scenario.lasting(7), 5))
    posts = [world.row("post", id) | {"id": id} for id in world.ids("post").tolist()]
    edges = {tuple(world.row("edge", id).values()) for id in world.ids("edge")}
    for event in later.log.events(kind="observation", tick=6):
        own, seen = event.data["state"]["stance"], event.data["observation"]
        score = {
            post["id"]: {"similar": abs(post["stance"] - own), "recent": -post["tick"], "popular": -post["likes"]}[
                ranking
            ]
            for post in posts
            if post["tick"] >= 3 and (event.agent, post["author"]) in edges
        }
        assert [score[post["post_id"]] for post in seen["feed"]] == sorted(score.values())[:5]
        assert not any((event.agent, post["agent_id"]) in edges for post in seen["suggested"])


def test_echo_chamber_supplies_persona_and_memory_and_counts_its_actions():
    result = run_scenario(example("echo_chamber", {"population.n": 30}).lasting(8), 5)
    decided = [event for event in result.log.events(kind="decision") if event.data["provenance"] == "rule"]
    slots = result.log.events(kind="observation", tick=7, agent=4)[0].data["slots"]
    own = [{"tick": e.tick, "action": e.data["action"], "args": e.data["args"]} for e in decided if e.agent == 4]
    assert slots["memory"] == own[2:7]
    assert slots["persona"]["occupation"] == result.world.cell("agent.occupation", 4)
    assert result.metrics["post_share"] == result.world.count("post") / 240
    assert {event.data["action"] for event in decided} == {"post", "like", "follow", "unfollow", "do_nothing"}
    assert result.world.column("post.likes").tolist() == [len(set(by)) for by in result.world.column("post.liked_by")]


def test_a_questionnaire_is_answered_and_changes_nothing():
    asked = example("echo_chamber", {"population.n": 20, "steps.0.run.ticks": 2})
    run, questions = asked.model_dump()["steps"]
    result, unasked = (run_scenario(asked.changed({"steps": s}), 1) for s in ([run, questions, run], [run, run]))
    assert result.world.hash() == unasked.world.hash() and result.digest != unasked.digest
    assert len(result.answers) == 4 and {a["answer"] for a in result.answers} <= {"never", "sometimes", "often"}
    assert sum(event.data["provenance"] == "interview" for event in result.log.events(kind="decision")) == 4
