"""An experiment stops rather than report runs of two scenarios as one, or a figure that only a slip produced."""

import numpy as np
import pytest

from simulation.api import Gateway, ScenarioError, SimulationError, find_plan, run_multiverse
from simulation.llm.calls import Backend, Reply
from simulation.multiverse.outcomes import values_of
from simulation.multiverse.plan import Outcome
from simulation.multiverse.sweep import Sweep
from tests.simulation.multiverse.planted import MODEL, gateway

QUICK = {"plan.seeds": 3, "plan.bootstrap": {"resamples": 2, "seeds_each": 2}}


@pytest.fixture(autouse=True)
def in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def test_a_changed_table_in_the_working_folder_is_refused(tmp_path):
    table, plan = tmp_path / "counts.txt", find_plan("naming_game", QUICK | {"params.table": "counts.txt"})
    table.write_text("own_history,partner_history,n_Q,n_M\n,,0,9\n")
    run_multiverse(plan, tmp_path / "out")
    table.write_text("own_history,partner_history,n_Q,n_M\n,,9,0\n")
    with pytest.raises(SimulationError, match="other settings or files"):
        run_multiverse(plan, tmp_path / "out")


def test_columns_shown_in_another_order_are_another_prompt(tmp_path):
    def attempt(*fields):
        shown = {"call_sites.choose.binding.slots.history.fields": dict(zip(fields, fields, strict=True))}
        plan = find_plan("naming_game", QUICK | MODEL | shown | {"population.n": 4, "params.max_rounds": 1})
        run_multiverse(plan, tmp_path, gateway=gateway())

    attempt("own", "partner")
    with pytest.raises(SimulationError, match="other settings or files"):
        attempt("partner", "own")


def test_a_plugin_edited_in_mid_experiment_stops_it_and_fails_no_seed(tmp_path):
    plugin, source = tmp_path / "mine.py", "def register(registry): pass\n"
    plugin.write_text(source)
    plan = find_plan("prisoners_dilemma", QUICK, plugins=[plugin])

    def edit(stage, done, total):
        if done:
            plugin.write_text(f"{source}# edited")

    with pytest.raises(SimulationError, match="changed while it was running"):
        run_multiverse(plan, tmp_path / "out", progress=edit)
    assert [path.name for path in tmp_path.glob("out/arms/*/seed-*.json")] == ["seed-0.json"]
    with pytest.raises(SimulationError, match="other settings or files"):
        run_multiverse(plan, tmp_path / "out")
    plugin.write_text(source)
    assert run_multiverse(plan, tmp_path / "out")["runs"] == {"completed": 3, "failed": 0, "unfinished": 0}


class Build(Backend):
    def __init__(self, name):
        self.name = name

    def answer(self, call):
        return Reply('{"name": "M"}', model=self.name, fingerprint="fp", raw={"logprob": -np.inf})


def test_a_model_that_changes_behind_its_name_is_reported(tmp_path):
    for seeds, build in ((1, "january"), (2, "march")):
        plan = find_plan("naming_game", MODEL | {"plan.seeds": seeds, "population.n": 4, "params.max_rounds": 1})
        with Gateway(tmp_path / "calls.sqlite", backends={"scripted": Build(build)}) as changing:
            summary = run_multiverse(plan, tmp_path, gateway=changing)
        assert sum("different models" in caveat for caveat in summary["caveats"]) == seeds - 1
    assert [(build["model"], build["calls"]) for build in summary["answered_by"]] == [("january", 8), ("march", 8)]
    page = (tmp_path / "report.html").read_text()
    assert "different models: january, march" in page and "march (fp): 8 calls, 20" in page


def test_a_table_that_a_model_would_override_is_refused(tmp_path):
    axis = {"name": "table", "key": "params.table", "levels": ["claude", "llama2"]}
    with pytest.raises(ScenarioError, match="llama2 would never be read"):
        run_multiverse(find_plan("naming_game", MODEL | {"plan.axes": [axis]}), tmp_path, gateway=gateway(None))


@pytest.mark.parametrize(("metric", "cause"), [("winner", "did you mean 'M'"), ("rounds", "is not text")])
def test_an_outcome_that_could_never_match_is_no_share_of_nought(tmp_path, metric, cause):
    settings = {"params.table": "llama31", "plan.outcomes": [{"name": "y", "metric": metric, "equals": "m"}]}
    with pytest.raises(ScenarioError, match=cause):
        run_multiverse(find_plan("naming_game", QUICK | settings), tmp_path)


def test_an_arm_in_which_no_run_had_a_winner_keeps_its_runs():
    sweep = Sweep.of_results([{"seed": seed, "status": "completed", "metrics": {"winner": None}} for seed in (0, 1)])
    assert np.array_equal(values_of(Outcome(name="y", metric="winner", equals="M"), sweep), [0, 0])
