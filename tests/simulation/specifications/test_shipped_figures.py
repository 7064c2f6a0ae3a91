"""The shipped specification reports results, which a change to the game or the stand-in would make untrue."""

from decimal import ROUND_HALF_UP, Decimal
from functools import cache

import pytest

from simulation import api

SPEC = api.shipped_specification()


def swept(settings, seeds=200):
    scenario = api.scenario_of(SPEC).changed({"params.decide": "tabulated"} | settings)
    return api.run_sweep(scenario, range(seeds), gateway=api.Gateway())


@cache
def as_shipped():
    return swept({})


def share(sweep):
    wins = int((sweep.outcomes["winner"] == "M").sum())
    low, high = api.wilson(wins, 200)
    return (Decimal(wins) / 200).quantize(Decimal("0.01"), ROUND_HALF_UP), f"{low:.2f} to {high:.2f}"


def test_the_spread_and_the_failure_rate_are_what_the_game_gives():
    sweep = as_shipped()
    rounds, (value, interval) = sweep.outcomes["rounds"], share(sweep)
    assert set(sweep.outcomes["winner"]) == {"M", "Q"}
    assert f"{value} on M (Wilson 95% interval {interval}), after {rounds.mean():.1f} rounds" in SPEC.answers["E4"]
    assert f"from {rounds.min():.1f} to {rounds.max():.1f})" in SPEC.answers["E4"]
    failures, replies = sweep.integrity["parse_failures"].sum(), sweep.asked.sum()
    rate = f"{failures:,} of {replies:,} replies ({failures / replies:.1%})"
    assert SPEC.call_sites["choose"]["answers"]["DR-5"].startswith(rate)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"params.memory_order": "newest_first"}, "{} ({}) with the newest entry first"),
        ({"params.perspective": "first"}, "{} ({}) with the model addressed as the player"),
    ],
)
def test_each_planted_effect_is_as_reported(settings, words):
    assert words.format(*share(swept(settings))) in SPEC.answers["E5"]


@pytest.mark.parametrize("format", ["table", "narrative", "json"])
def test_the_memorys_format_changes_nothing(format):
    rounds = swept({"params.memory_format": format}, 2).outcomes["rounds"]
    assert list(rounds) == list(as_shipped().outcomes["rounds"][:2])


def test_the_baseline_is_as_reported():
    sweep = swept({"providers.0": {"kind": "majority", "name": "player"}})
    words = "{} ({}) of 200 runs, after {:.1f} rounds".format(*share(sweep), sweep.outcomes["rounds"].mean())
    assert words in SPEC.answers["E7b"]
