from itertools import product

import numpy as np
import pytest
from typer.testing import CliRunner

from simulation.api import Gateway, default_registry, example, find_plan, run_multiverse, run_scenario, run_sweep
from simulation.cli import app
from simulation.core.assembly import Assembly

DEMO = {"params.model": "scripted-demo", "params.endpoint": "scripted"}
TABULATED = DEMO | {"params.decide": "tabulated"}
ANSWERS = [
    {},
    {"params.answer": "reasoned", "params.truncated": "reject"},
    {"params.answer": "prefilled", "params.max_tokens": 1},
]
MEMORIES = [[], [(0, 1)], [(0, 1), (1, 0)], [(1, 1), (0, 1), (0, 0), (1, 0), (1, 1)]]


def chances(settings):
    gateway = Gateway()
    player = Assembly(example("naming_game", TABULATED | settings), default_registry(), [0], gateway).providers[
        "player"
    ]
    inputs = [player.game.inputs(player.game.memory.encode(memory)) for memory in MEMORIES]
    return player.site.weigh(
        gateway, [player.site.render(each, order) for each in inputs for order in ((0, 1), (1, 0))]
    )


@pytest.mark.parametrize(("order", "perspective"), list(product(["oldest_first", "newest_first"], ["third", "first"])))
def test_the_formats_of_memory_and_answer_change_nothing(order, perspective):
    held = {"params.memory_order": order, "params.perspective": perspective}
    plain = chances(held)
    assert plain[:, -1] == pytest.approx(0.01) and plain[2, 1] > 0.9
    for answer, form in product(ANSWERS, ["lines", "bullets", "table", "narrative", "json"]):
        assert chances(held | answer | {"params.memory_format": form}) == pytest.approx(plain)


def games(order, perspective):
    settings = TABULATED | {"params.memory_order": order, "params.perspective": perspective}
    return run_sweep(example("naming_game", settings), range(300), gateway=Gateway()).outcomes


@pytest.mark.parametrize(
    ("order", "perspective", "share"),
    [("oldest_first", "third", 0.49), ("newest_first", "third", 0.28), ("oldest_first", "first", 1)],
)
def test_games_converge_with_the_documented_shares(order, perspective, share):
    outcomes = games(order, perspective)
    assert (outcomes["winner"] == "M").mean() == pytest.approx(share, abs=0.07)
    assert all(outcomes["winner"]) and np.median(outcomes["rounds"]) < 14


@pytest.mark.parametrize("prefill", [False, True])
def test_a_persona_in_prose_forgives_more(prefill):
    def rate(form):
        settings = {"params.persona_form": form, "params.prefill": prefill, "params.opponent": "always_defect"}
        result = run_scenario(example("prisoners_dilemma", DEMO | settings).lasting(100), 0)
        assert result.integrity["parse_failures"] < 5
        return 2 * result.metrics["cooperation_rate"]

    assert (rate("narrative"), rate("table")) == pytest.approx((0.5, 0.1), abs=0.13)


def test_it_takes_every_action_of_the_echo_chamber_and_answers_the_interview():
    result = run_scenario(example("echo_chamber", DEMO | {"population.n": 30, "steps.0.run.ticks": 8}), 0)
    taken = {event.data["action"] for event in result.log.events(kind="decision")}
    assert taken >= {"post", "like", "follow", "unfollow", "do_nothing"} and len(result.answers) == 6
    assert result.integrity["failed"] == result.integrity["rejected_actions"] == 0


def test_every_result_says_that_it_is_synthetic(tmp_path):
    summary = run_multiverse(find_plan("prisoners_dilemma", DEMO | {"plan.seeds": 2}), tmp_path / "many")
    settings = [f"--set={key}={value}" for key, value in DEMO.items()]
    alone = CliRunner().invoke(app, ["run", "prisoners_dilemma", "--out", str(tmp_path / "one"), *settings])
    for text in (summary["caveats"][0], (tmp_path / "many/report.html").read_text(), alone.output):
        assert "say nothing about any real model" in text
