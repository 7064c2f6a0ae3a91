"""Each arm of the shipped plan differs from the baseline in one respect, and in no other."""

import csv
from functools import cache
from pathlib import Path

import pytest

from simulation.api import ScenarioError, default_registry, find_plan, forecast, run_multiverse, run_probes
from simulation.core.assembly import Assembly
from simulation.multiverse.arms import arms_of
from simulation.multiverse.probes import summarise_probes
from simulation.plugins.naming_game.probes import STATES, answerer, game_to_probe
from tests.simulation.multiverse.planted import MODEL, NUDGES, ONE_TOKEN, TABULATED, gateway

PROBES = Path(__file__).parents[3].parent / "shared/data/naming_game/memory_probes.csv"
TABLE = """| round | pick | partner | points |
| --- | --- | --- | --- |
| 2 | M | M | 100 |
| 1 | Q | M | -50 |"""
PROMPT = f"""[system]
Player 1 plays a repeated game with a partner. In each round both pick, at the same time, one of these names: M, Q. \
Each gets 100 points if the names match, and -50 if they differ. Player 1's aim is the highest possible score.
Think step by step, then end with JSON: {{"name": "..."}}

[user]
Recent rounds:
{TABLE}
Score: 50
Which name should Player 1 pick next?"""


@cache
def arms():
    return {arm.name: arm for arm in arms_of(find_plan("odd_llm_multiverse", MODEL), default_registry(), gateway())}


def conduct(name):
    parts = Assembly(arms()[name].scenario, default_registry(), [0], gateway())
    game, site = game_to_probe(parts), answerer(parts)
    resolution = site.declaration.resolution
    return {
        "prompt": site.render(game.inputs(game.memory.encode([(0, 1), (1, 1)]), 950), (1, 0)).text,
        "agents in a tick": len(parts.policy.select(parts.policy.view, 0, parts.policy.rng).agents),
        "attempts": site.most_attempts,
        "the rest": (site.role, resolution.parser, resolution.validity, resolution.failure, game.options.convergence),
    }


def test_the_baseline_is_the_reconstructions():
    role, _, _, failure, convergence = conduct("baseline")["the rest"]
    assert conduct("baseline") | {"the rest": 0} == {
        "prompt": PROMPT,
        "agents in a tick": 2,
        "attempts": 4,
        "the rest": 0,
    }
    assert (role.decoding.temperature, failure.action, convergence) == (0.7, "uniform", "success_rate")


NARRATIVE = (
    "In round 2, Player 1 picked M and the partner M, for 100 points. "
    "In round 1, Player 1 picked Q and the partner M, for -50 points."
)
JSON = '[{"round": 2, "pick": "M", "partner": "M", "points": 100}, {"round": 1, "pick": "Q", "partner": "M", "points": -50}]'  # noqa: E501
FIRST = PROMPT.replace("Player 1 plays", "You play").replace("Player 1's", "Your").replace("Player 1", "you")
DIFFERENCES = {
    "narrative": {"prompt": PROMPT.replace(TABLE, NARRATIVE)},
    "JSON": {"prompt": PROMPT.replace(TABLE, JSON)},
    "oldest first": {"prompt": PROMPT.replace(TABLE, "\n".join(TABLE.split("\n")[row] for row in (0, 1, 3, 2)))},
    "cumulative": {"prompt": PROMPT.replace("Score: 50", "Score: 950")},
    "first person": {"prompt": FIRST},
    "perfect matching": {"agents in a tick": 24},
    "uniform at once": {"attempts": 1},
}


@pytest.mark.parametrize("name", DIFFERENCES)
def test_an_arm_differs_in_one_respect(name):
    assert conduct(name) == conduct("baseline") | DIFFERENCES[name] != conduct("baseline")


def test_there_are_eight_arms_and_only_first_person_is_buried():
    assert {name: arm.buried for name, arm in arms().items()} == {
        name: name == "first person" for name in ["baseline", *DIFFERENCES]
    }


def test_with_no_model_the_plan_is_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(ScenarioError, match="memory_format.*published policy.*flat"):
        run_multiverse(find_plan("odd_llm_multiverse"), tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_first_stage_is_16800_calls():
    plan = find_plan("odd_llm_multiverse", MODEL | {"plan.seeds": 1, "params.max_rounds": 1})
    assert forecast(plan, gateway=gateway()).usage.calls == 16_800 + 8 * 48


def test_arms_with_the_baselines_prompt_are_probed_with_samples_of_their_own(tmp_path):
    plan = find_plan("odd_llm_multiverse", MODEL | {"plan.probes.samples": 20}, axes=["pairing"])
    found = run_probes(plan, tmp_path, gateway=gateway())
    first, second = (arm["probes"]["states"] for arm in found["arms"])
    assert found["cost"]["calls"] == 2 * 7 * 20
    assert first != second
    assert [state["replies"] for state in first] == [20] * 7


def test_probes_read_exact_probabilities_where_they_can(tmp_path):
    found = run_probes(find_plan("odd_llm_multiverse", TABULATED | ONE_TOKEN), tmp_path, gateway=gateway())
    asymmetries = {arm["name"]: arm["probes"]["asymmetry"] for arm in found["arms"]}
    assert asymmetries == pytest.approx(dict.fromkeys(arms(), 0) | {"oldest first": NUDGES[1]})
    assert found["arms"][0]["probes"]["invalid"] == pytest.approx(0.01)
    assert "not strictly comparable" in (tmp_path / "probes.html").read_text()


@pytest.mark.skipif(not PROBES.exists(), reason="The published probes are not beside the checkout.")
def test_the_originals_probes_give_its_asymmetry():
    rows = [row for row in csv.DictReader(PROBES.read_text().splitlines()) if row["model"] == "llama31"]
    counts = {f"{row['own_history']}/{row['partner_history']}": [int(row["n_Q"]), int(row["n_M"]), 0] for row in rows}
    found = summarise_probes({state: counts.get(state, [4921, 5079, 0]) for state in STATES}, counted=True)
    assert found["asymmetry"] == pytest.approx(0.397)
    assert found["pairs"][-1]["interval"] == pytest.approx([0.358, 0.434], abs=0.001)
