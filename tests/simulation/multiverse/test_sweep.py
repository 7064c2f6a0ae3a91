import pytest

from simulation.api import Sweep, example, run_scenario, run_sweep


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"policy.kind": "perfect_matching", "params.table": "llama2"},
        {"params.committed": 3, "params.max_rounds": 7},
        {"params.seeds_per_resample": 2},
    ],
)
def test_a_stacked_seed_equals_the_same_seed_run_alone_with_its_log(settings):
    scenario, seeds = example("naming_game", settings), [9, 2**62, 0, 4]
    sweep = run_sweep(scenario, seeds)
    for place, seed in enumerate(seeds):
        alone = run_scenario(scenario, seed)
        assert alone.metrics == {name: values[place] for name, values in sweep.outcomes.items()}
        assert alone.trajectories == {name: each.of(place).tolist() for name, each in sweep.trajectories.items()}
        assert alone.integrity == {name: counts[place] for name, counts in sweep.integrity.items()} | {"complete": True}
        assert sum(len(event.data["agents"]) for event in alone.log.events(kind="decision")) == alone.integrity["ok"]


def test_saved_chunks_join_into_the_unbroken_sweep():
    scenario = example("naming_game")
    chunks = [Sweep.from_bytes(run_sweep(scenario, seeds).to_bytes()) for seeds in (range(7), range(7, 20))]
    assert Sweep.joined(chunks).to_bytes() == run_sweep(scenario, range(20)).to_bytes()


def test_a_finished_seed_is_activated_no_more():
    sweep = run_sweep(example("naming_game"), range(50))
    assert len(set(sweep.outcomes["interactions"])) > 10
    assert (sweep.integrity["activated"] == 2 * sweep.outcomes["interactions"]).all()
