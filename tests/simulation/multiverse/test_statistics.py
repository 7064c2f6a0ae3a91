import numpy as np
import pytest

from simulation.api import TableBootstrap, example, run_sweep, summarise_naming_game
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


def summary(settings, seeds, bootstrap):
    arm = example("naming_game", settings)
    return summarise_naming_game(
        arm, run_sweep(arm, range(seeds)), bootstrap, run_sweep(bootstrap.scenario(arm), bootstrap.seeds)
    )


def test_unconverged_runs_stay_in_the_denominator():
    found = summary({"params.max_rounds": 7}, 200, TableBootstrap(5, 5))
    assert 100 < found["unconverged"] == 200 - sum(found["winners"].values()) < 200
    assert (found["p_m"], found["rounds"]["median"]) == (found["winners"]["M"] / 200, None)
    assert found["trajectories"]["converged"][-1] == pytest.approx(1 - found["unconverged"] / 200)


def test_claudes_table_is_far_less_certain_than_2000_seeds():
    found = summary({}, 2000, TableBootstrap())
    assert 0.07 < np.ptp(found["interval"]) / 2 < 0.13
    assert np.ptp(found["wilson"]) / 2 < 0.022
