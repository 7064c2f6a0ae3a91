from itertools import product

import numpy as np
import pytest
from scipy import stats

from simulation.multiverse.estimates import Sample, bootstrap_mean, contrast, holm, newcombe
from simulation.multiverse.factorial import effects, variance_shares
from simulation.multiverse.power import detectable, power_for_shares
from simulation.multiverse.statistics import wilson


def test_wilson_gives_the_published_interval_for_perfect_matching():
    assert wilson(11, 20) == pytest.approx((0.34, 0.74), abs=0.005)


def test_20_seeds_tell_035_from_055_with_the_power_that_simulation_gives():
    runs = np.random.default_rng(0).random((2, 1500, 20)) < np.array([0.35, 0.55])[:, None, None]
    found = [
        contrast([Sample(a * 1.0, True), Sample(b * 1.0, True)], [-1, 1])["p"] <= 0.05
        for a, b in zip(*runs, strict=True)
    ]
    assert power_for_shares(0.35, 0.55, 20) == pytest.approx(np.mean(found), abs=0.025)
    assert power_for_shares(0.35, 0.55, 20) == pytest.approx(0.15, abs=0.025)
    assert power_for_shares(0.35, 0.5, 201) == pytest.approx(power_for_shares(0.35, 0.5, 200), abs=0.01)


def test_the_detectable_difference_has_the_stated_power_or_does_not_exist():
    baseline = Sample(np.arange(20) < 7, True)
    assert power_for_shares(0.35, 0.35 + detectable(baseline, 0.05, 0), 20) == pytest.approx(0.8, abs=0.01)
    assert detectable(Sample(np.array([0.0, 1, 1, 0]), True), 0.05, 0) is None


def test_contrasts_pair_by_seed_and_skip_seeds_that_one_arm_lacks():
    random = np.random.default_rng(1)
    first = random.normal(0, 10, 40)
    second = first + random.normal(0.5, 1, 40)
    second[3] = np.nan
    found = contrast([Sample(second, False), Sample(first, False)], [1, -1])
    expected = stats.ttest_rel(second, first, nan_policy="omit")
    assert (found["n"], found["p"]) == (39, pytest.approx(expected.pvalue))
    assert found["interval"] == pytest.approx(expected.confidence_interval(), abs=0.04)


def test_the_interval_for_paired_shares_covers_the_truth():
    random = np.random.default_rng(2)
    shared, own = random.random((2, 2000, 30))
    second = np.where(own < 0.5, shared, random.random((2000, 30))) < 0.3
    intervals = [newcombe(a * 1.0, b * 1.0) for a, b in zip(shared < 0.5, second, strict=True)]
    assert 0.935 < np.mean([low < 0.2 < high for low, high in intervals]) < 0.975


@pytest.mark.parametrize("n", [300, 30_000])
def test_the_bootstrap_interval_has_the_width_that_theory_gives(n):
    values = np.random.default_rng(3).exponential(1, n) + 1e9
    assert np.ptp(bootstrap_mean(values)) == pytest.approx(2 * 1.96 * values.std() / np.sqrt(n), rel=0.08)


def test_the_bootstrap_interval_covers_the_truth_with_only_five_seeds():
    intervals = map(bootstrap_mean, np.random.default_rng(5).normal(0, 1, (1000, 5)))
    assert 0.925 < np.mean([low < 0 < high for low, high in intervals]) < 0.975


def test_holm_steps_down_and_never_reverses_the_order():
    tests = [{"p": p} for p in (0.04, 0.01, 0.03, 0.6)]
    holm(tests)
    assert [test["p_holm"] for test in tests] == pytest.approx([0.09, 0.04, 0.09, 0.6])


FACTORS = {"a": "012", "b": "01", "c": "01", "d": "01"}
ARMS = [dict(zip(FACTORS, levels, strict=True)) for levels in product(*FACTORS.values())]


def truth(arm):
    return 0.4 + 0.1 * (arm["a"] == "2") + 0.1 * (arm["b"] == arm["c"] == "1")


@pytest.mark.parametrize("arms", [ARMS, [arm for arm in ARMS if (arm["a"], arm["d"]) != ("2", "1")]])
def test_a_factorial_recovers_what_was_planted_even_with_exclusions(arms):
    random = np.random.default_rng(4)
    found = effects(FACTORS, arms, [Sample((random.random(4000) < truth(arm)) * 1.0, True) for arm in arms])
    significant = {"".join(each["levels"]): each["difference"] for each in found if each["p_holm"] < 0.05}
    assert significant == pytest.approx({"a": 0.1, "b": 0.05, "c": 0.05, "bc": 0.1}, abs=0.015)
    shares = variance_shares(FACTORS, arms, np.array([truth(arm) for arm in arms]))
    assert {"".join(term["axes"]) for term in shares if term["share"] > 1e-9} == {"a", "b", "c", "bc"}


def test_variance_shares_of_a_full_factorial_are_the_textbook_ones():
    shares = {"".join(t["axes"]): t["share"] for t in variance_shares(FACTORS, ARMS, np.array(list(map(truth, ARMS))))}
    total = 2 / 9 + 3 / 16
    assert (shares["a"], shares["bc"], sum(shares.values())) == pytest.approx((2 / 9 / total, 1 / 16 / total, 1))
