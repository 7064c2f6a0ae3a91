import csv
from pathlib import Path
from statistics import median

import numpy as np
import pytest

from simulation.api import PUBLISHED_POLICIES, ScenarioError, example, run_scenario, run_sweep
from simulation.plugins.naming_game.table import read_table

RUNS = Path(__file__).parents[3].parent / "shared/data/naming_game/runs.csv"
HEADER = "own_history,partner_history,n_Q,n_M\n"


@pytest.mark.parametrize(
    ("table", "p_m", "stop"),
    [("claude", 0.60, 7.5), ("llama2", 0.91, 14.8), ("llama3", 0.98, 9.0), ("llama31", 1.0, 16.6)],
)
def test_2000_seeds_match_the_reference_figures_for_each_table(table, p_m, stop):
    outcomes = run_sweep(example("naming_game", {"params.table": table}), range(2000)).outcomes
    # The reference figures are rounded estimates from as many seeds, so both sides have sampling error.
    margin = 2.58 * np.sqrt(2)
    assert abs((outcomes["winner"] == "M").mean() - p_m) <= 0.005 + margin * np.sqrt(p_m * (1 - p_m) / 2000)
    low, high = np.quantile(outcomes["interactions"] / 24, 0.5 + np.array([-1, 1]) * margin * np.sqrt(0.25 / 2000))
    assert low - 0.05 <= stop <= high + 0.05


@pytest.mark.skipif(not RUNS.exists(), reason="The published runs are not beside the checkout.")
@pytest.mark.parametrize("name", PUBLISHED_POLICIES)
def test_the_published_figures_are_those_of_the_published_runs(name):
    runs = [
        run for run in csv.DictReader(RUNS.read_text().splitlines()) if run["model"] == name and not run["duplicate_of"]
    ]
    policy = PUBLISHED_POLICIES[name]
    assert (policy.runs, policy.ended_on_m) == (len(runs), sum(run["final_name"] == "M" for run in runs))
    assert policy.median_round == pytest.approx(median(int(run["interactions"]) for run in runs) / 24, abs=0.051)


@pytest.mark.parametrize("pairing", ["random_pair", "perfect_matching"])
def test_the_arrays_keep_the_rules_as_played_out_by_hand(pairing):
    settings = {
        "policy.kind": pairing,
        "population.n": 10,
        "params.memory": 3,
        "params.match": 7,
        "params.mismatch": -2,
    }
    result = run_scenario(example("naming_game", settings), 5)
    memories, scores, successes, streak, streaks = [[] for _ in range(10)], [0] * 10, [], 0, []
    for event in result.log.events(kind="decision"):
        for (a, b), (x, y) in zip(
            event.data["agents"].reshape(-1, 2), event.data["choices"].reshape(-1, 2), strict=True
        ):
            assert a != b
            for agent, own, heard in ((a, x, y), (b, y, x)):
                memories[agent] = [*memories[agent], 2 * own + heard + 1][-3:]
                scores[agent] += 7 if x == y else -2
            successes.append(x == y)
            streak = streak + 1 if x == y else 0
        streaks.append(streak)
    assert max(streaks[:-1]) < 30 <= streak
    assert (result.metrics["interactions"], result.metrics["winner"]) == (len(successes), "QM"[x])
    assert result.world.column("agent.score").tolist() == scores
    assert result.world.column("agent.memory").tolist() == [int("".join(map(str, m)), 5) for m in memories]
    assert result.trajectories["success_rate"] == [np.mean(successes[i : i + 10]) for i in range(0, len(successes), 10)]


def test_a_committed_minority_never_wavers_and_carries_the_rest():
    scenario = example("naming_game", {"params.committed": 6})
    assert (run_sweep(scenario, range(100)).outcomes["winner"] == "Q").all()
    for event in run_scenario(scenario, 0).log.events(kind="decision"):
        assert not event.data["choices"][event.data["agents"] < 6].any()


def test_following_the_majority_converges_on_any_of_three_names():
    settings = {"params.names": ["Q", "M", "Z"], "providers.0": {"kind": "majority", "name": "player"}}
    winners = run_sweep(example("naming_game", settings | {"population.n": 8}), range(60)).outcomes["winner"]
    assert set(winners) == {"Q", "M", "Z"}


def table_of(tmp_path, text):
    (tmp_path / "table.csv").write_text(text, newline="")
    return read_table(tmp_path / "table.csv", ["Q", "M"])


def test_a_thin_state_pools_the_states_that_share_its_longest_suffix_with_enough(tmp_path):
    table = table_of(tmp_path, HEADER + ",,10,10\nQ,M,0,5\nQQ,QM,3,0\nMQ,MM,1,1\n")
    histories = [[], [(0, 1)], [(0, 0), (0, 1)], [(1, 0), (0, 1)], [(1, 1)]]
    p_m = table.probabilities()[[table.memory.encode(history) for history in histories], 1]
    assert p_m.tolist() == [0.5, 1.0, 0.6, 0.6, 16 / 30]


def test_a_table_as_a_spreadsheet_saves_it_reads_the_same(tmp_path):
    clean = table_of(tmp_path, HEADER + ",,4,6\nQ,M,0,5\n")
    saved = table_of(tmp_path, "\ufeffMy counts\r\nOwn_History;Partner_History;N_M;N_Q\r\nq;m; 5;0\r\n;;;\r\n;;6;4\r\n")
    assert saved.fingerprint == clean.fingerprint


@pytest.mark.parametrize(
    ("row", "cause"), [("Q,MM,1,1", "equally long"), ("Q,M,-1,1", "whole number"), (",,1,1", "twice")]
)
def test_a_bad_table_is_refused_with_its_line(tmp_path, row, cause):
    with pytest.raises(ScenarioError, match=f"table.csv, line 3: .*{cause}"):
        table_of(tmp_path, f"{HEADER},,5,5\n{row}\n")
