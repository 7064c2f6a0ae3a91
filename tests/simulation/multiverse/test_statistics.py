import numpy as np
import pytest

from simulation.api import Plan, example, run_multiverse
from simulation.multiverse.statistics import censored_quantile, wilson, with_table_uncertainty
from simulation.multiverse.sweep import Trajectories


@pytest.mark.parametrize(
    ("hits", "interval"), [(7, (0.18, 0.57)), (9, (0.26, 0.66)), (6, (0.15, 0.52)), (20, (0.84, 1))]
)
def test_wilson_gives_the_published_intervals(hits, interval):
    assert wilson(hits, 20) == pytest.approx(interval, abs=0.005)


@pytest.mark.parametrize("spread", [0.05, 0.1])
def test_the_interval_recovers_a_planted_spread_between_tables(spread):
    random = np.random.default_rng(0)
    resampled = random.random((2000, 100)) < random.normal(0.5, spread, (2000, 1))
    low, high = with_table_uncertainty(500_000, 1_000_000, resampled)
    assert (high - low) / 2 == pytest.approx(1.96 * spread, rel=0.1)


def test_a_certain_table_leaves_wilsons_interval():
    assert with_table_uncertainty(20, 20, np.ones((10, 10), bool)) == pytest.approx(wilson(20, 20))


def test_a_quantile_among_capped_runs_is_unknown():
    times = np.array([2.0, 4, 9, 9, 9])
    assert [censored_quantile(times, times < 9, q) for q in (0.125, 0.25, 0.5)] == [3, 4, None]


def test_a_stopped_run_keeps_its_last_value_in_the_mean():
    assert Trajectories(np.array([1, 3]), np.array([1.0, 0, 0.5, 1])).mean().tolist() == [0.5, 0.75, 1]


def baseline(out, settings, **fields):
    outcomes = [
        {"name": "P(M)", "metric": "winner", "equals": "M"},
        {"name": "unconverged", "metric": "winner", "equals": ""},
        {"name": "rounds", "metric": "rounds"},
    ]
    plan = Plan(name="One arm", scenario=example("naming_game", settings), outcomes=outcomes, **fields)
    return run_multiverse(plan, out)["arms"][0]["outcomes"]


def test_unconverged_runs_stay_in_the_denominator(tmp_path):
    found = baseline(tmp_path, {"params.max_rounds": 7}, seeds=200, bootstrap={"resamples": 5, "seeds_each": 5})
    assert 100 < found["rounds"]["censored"] == round(200 * found["unconverged"]["estimate"]) < 200
    assert (found["P(M)"]["n"], found["rounds"]["median"]) == (200, None)


def test_claudes_table_is_far_less_certain_than_2000_seeds(tmp_path):
    found = baseline(tmp_path, {}, seeds=2000)["P(M)"]
    assert 0.07 < np.ptp(found["interval"]) / 2 < 0.13
    assert np.ptp(found["seeds_interval"]) / 2 < 0.022
