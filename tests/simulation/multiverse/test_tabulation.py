from collections import Counter

import numpy as np
import pytest

from simulation.api import ScenarioError, SimulationError, example, find_plan, run_multiverse, run_scenario, run_sweep
from tests.simulation.multiverse.planted import MODEL, ONE_TOKEN, TABULATED, gateway, planted

SMALL = {"population.n": 4, "params.memory": 2, "params.max_rounds": 4, "params.convergence": "success_rate"}
FLAKY = SMALL | ONE_TOKEN | {"params.retries": 1, "params.failure": "uniform"}


def flaky(call):
    return planted(call, invalid=0.3)


def test_tabulated_and_live_runs_agree_parse_failures_included():
    live = [run_scenario(example("naming_game", FLAKY | MODEL), seed, gateway=gateway(flaky)) for seed in range(120)]
    table = run_sweep(example("naming_game", FLAKY | TABULATED), range(20_000), gateway=gateway(flaky))
    pairs = {
        "on M": ([run.metrics["winner"] == "M" for run in live], table.outcomes["winner"] == "M"),
        "rounds": ([run.metrics["rounds"] for run in live], table.outcomes["rounds"]),
        "calls": ([run.cost["calls"] for run in live], table.asked),
    }
    for name in ("parse_failures", "retries", "fallbacks", "failed"):
        pairs[name] = np.array([run.integrity[name] for run in live]), table.integrity[name]
    for name, (few, many) in pairs.items():
        assert abs(np.mean(few) - many.mean()) < 3.3 * many.std() / np.sqrt(len(few)), name
    decisions = table.integrity["activated"].sum()
    assert table.integrity["parse_failures"].sum() / decisions == pytest.approx(0.3 + 0.09, abs=0.005)
    assert table.integrity["fallbacks"].sum() / decisions == pytest.approx(0.09, abs=0.002)


@pytest.mark.parametrize(
    "settings", [{}, {"params.score": "cumulative", "params.failure": "fallback"}, {"params.max_tokens": 9}]
)
def test_a_stacked_seed_equals_itself_alone_on_the_stored_answers(tmp_path, settings):
    scenario, recordings = example("naming_game", FLAKY | TABULATED | settings), tmp_path / "calls.sqlite"
    sweep = run_sweep(scenario, range(6), gateway=gateway(flaky, recordings))
    for seed in range(6):
        alone = run_scenario(scenario, seed, gateway=gateway(None, recordings, replay=True))
        assert alone.metrics == {name: values[seed] for name, values in sweep.outcomes.items()}
        assert alone.integrity == {name: counts[seed] for name, counts in sweep.integrity.items()} | {"complete": True}
    assert sweep.integrity["parse_failures"].sum() > 10


def test_no_prompt_is_asked_twice_by_any_arm(tmp_path):
    asked = Counter()

    def counting(call):
        asked[call.prompt] += 1
        return planted(call)

    plan = find_plan("odd_llm_multiverse", TABULATED | ONE_TOKEN | SMALL, axes=["score", "pairing", "parse_failure"])
    summary = run_multiverse(plan.model_copy(update={"seeds": 200}), tmp_path, gateway=gateway(counting))
    assert set(asked.values()) == {1}
    assert 21 * 2 < summary["cost"]["calls"] == len(asked) < summary["cost"]["calls_if_live"] / 20
    assert {arm["decided_by"] for arm in summary["arms"]} == {"tabulated (token probabilities)"}


def test_a_prompt_with_no_valid_answer_fails_only_the_runs_that_reach_it():
    def stumped(call):
        return {"Hmm": 1} if call.prompt.text.count("points: -50") == 2 else planted(call)

    scenario = example("naming_game", FLAKY | TABULATED)
    sweep = run_sweep(scenario, range(12), gateway=gateway(stumped))
    assert 0 < np.count_nonzero(sweep.failures) < 12
    for seed, reason in enumerate(sweep.failures.tolist()):
        if reason:
            with pytest.raises(SimulationError, match="no reply is valid when the memory is [QM]{2}/[QM]{2}"):
                run_scenario(scenario, seed, gateway=gateway(stumped))
        else:
            assert (
                run_scenario(scenario, seed, gateway=gateway(stumped)).metrics["rounds"]
                == sweep.outcomes["rounds"][seed]
            )


def test_a_sampled_tables_noise_widens_the_interval_and_cancels_between_arms_that_share_it(tmp_path):
    settings = {"params.samples": 5, "plan.seeds": 4000, "plan.probes": None, "plan.bootstrap.resamples": 40}
    plan = find_plan("odd_llm_multiverse", TABULATED | SMALL | settings, axes=["parse_failure", "perspective"])
    summary = run_multiverse(plan, tmp_path, gateway=gateway())
    baseline, other_table, same_table = summary["arms"]
    found = baseline["outcomes"]["P(M)"]
    assert np.ptp(found["interval"]) > 4 * np.ptp(found["seeds_interval"])
    assert other_table["contrasts"]["P(M)"]["table_spread"] > 0.1 > 5 * same_table["contrasts"]["P(M)"]["table_spread"]
    assert other_table["contrasts"]["P(M)"]["p"] > 0.01
    assert summary["cost"]["calls"] == 2 * 21 * 2 * 5


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"params.decide": "tabulated"}, "need a model"),
        (MODEL | {"params.decide": "published"}, "would never ask planted"),
        (TABULATED | {"call_sites.choose.resolution.retries.feedback": "Again."}, "cannot be tabulated"),
        (TABULATED | {"params.memory": 12}, "too many states"),
    ],
)
def test_a_way_of_deciding_that_cannot_work_is_refused(settings, cause):
    with pytest.raises(ScenarioError, match=cause):
        run_sweep(example("naming_game", settings), [0], gateway=gateway())
