from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coding.analysis.agreement import Units, agreement
from coding.analysis.coefficients import NAMES
from coding.analysis.matching import Listed, group_records

SCALE = np.array([0.0, 1, 2, 5])
seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)
seeds = st.integers(0, 2**32)


def random_units(rng):
    units = rng.integers(1, 30)
    codes = rng.integers(-1, rng.integers(1, 5), size=(units, rng.integers(2, 5))).astype(np.int8)
    return Units(codes, SCALE, rng.integers(6, size=units), 6)


def alpha_by_definition(codes, distance):
    units = [rated for row in codes.tolist() if len(rated := [code for code in row if code >= 0]) > 1]
    values = [code for unit in units for code in unit]
    observed = sum(distance(a, b, values) / (len(unit) - 1) for unit in units for a, b in permutations(unit, 2))
    expected = sum(distance(a, b, values) for a, b in permutations(values, 2))
    return 1 - (len(values) - 1) * observed / expected if expected else None


def ordinal(a, b, values):
    return (sum(map(values.count, range(min(a, b), max(a, b) + 1))) - (values.count(a) + values.count(b)) / 2) ** 2


@seeded
@given(seeds)
def test_alpha_and_kappa_equal_their_definitions_written_out_pair_by_pair(seed):
    units = random_units(np.random.default_rng(seed))
    found = agreement(units, draws=False)
    metrics = {
        "nominal": lambda a, b, _: a != b,
        "ordinal": ordinal,
        "interval": lambda a, b, _: (SCALE[a] - SCALE[b]) ** 2,
    }
    for name, distance in metrics.items():
        assert found[f"alpha_{name}"] == pytest.approx(alpha_by_definition(units.codes, distance))

    two = units.codes[:, :2]
    a, b = SCALE[two[(two >= 0).all(axis=1)]].T
    found = agreement(replace(units, codes=two), draws=False)
    for name, cost in {"cohen_kappa": np.sign, "kappa_linear": abs, "kappa_quadratic": np.square}.items():
        by_chance = cost(abs(a[:, None] - b)).sum()
        assert found[name] == pytest.approx(1 - len(a) * cost(abs(a - b)).sum() / by_chance if by_chance else None)


@seeded
@given(seeds)
def test_the_order_of_coders_and_units_changes_no_coefficient_or_interval(seed):
    rng = np.random.default_rng(seed)
    units = random_units(rng)
    rows, columns = (rng.permutation(size) for size in units.codes.shape)
    one, other = agreement(units), agreement(Units(units.codes[rows][:, columns], SCALE, units.paper_at[rows], 6))
    assert one["undefined"] == other["undefined"]
    for name in NAMES:
        assert one[name] == pytest.approx(other[name])
        assert one["intervals"][name] == pytest.approx(other["intervals"][name])


@seeded
@given(seeds)
def test_the_order_of_coders_and_records_changes_no_proposed_match(seed):
    rng, records = np.random.default_rng(seed), []
    for owner in range(rng.integers(2, 5)):
        for at, name in enumerate(rng.permutation(["Agent", "Judge", "Game master", "Critic"])[: rng.integers(1, 4)]):
            records.append(Listed(len(records), owner, "role", str(name), at == 0))
    owners = rng.permutation(5)
    shuffled = [records[at]._replace(owner=owners[records[at].owner]) for at in rng.permutation(len(records))]
    one, other = ({frozenset(each.key for each in group) for group in group_records(r)} for r in (records, shuffled))
    assert one == other
    assert all(len({records[key].owner for key in group}) == len(group) for group in one)


def test_intervals_resample_papers_and_so_cover_the_truth_when_a_papers_units_are_alike():
    rng, covered = np.random.default_rng(1), {"papers": 0, "units": 0}
    paper_at = np.repeat(np.arange(12), 40)
    for _ in range(60):
        agrees = rng.random(len(paper_at)) < rng.uniform(0.4, 1, 12)[paper_at]
        first = rng.integers(3, size=len(paper_at))
        codes = np.column_stack([first, np.where(agrees, first, (first + 1) % 3)]).astype(np.int8)
        for name, units in {"papers": Units(codes, SCALE[:3], paper_at, 12), "units": Units(codes, SCALE[:3])}.items():
            low, high = agreement(units)["intervals"]["alpha_nominal"]
            covered[name] += low <= (0.7 - 1 / 3) / (2 / 3) <= high
    assert covered["papers"] >= 53 > 42 >= covered["units"]
