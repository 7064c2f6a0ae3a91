import pytest

from simulation.api import (
    ScenarioError,
    SimulationError,
    check_uploaded,
    offered_plans,
    offered_scenarios,
    read_uploaded,
    read_uploaded_plan,
    run_multiverse,
    run_scenario,
)
from tests.simulation.uploads.parts import DEMO, plan, upload

PLUGIN = """
from simulation.kit import Metric

class Length(Metric):
    def __init__(self, spec, ctx):
        self.text = ctx.scenario.path(spec.options["file"], f"{spec.path}.options.file").read_text()

    def compute(self, view, log, runs):
        return [len(self.text)] * len(runs)

def register(registry):
    registry.metrics.add("length", Length)
"""
SCRIPT = """
import json, sys
given = dict(zip(sys.argv[1::2], sys.argv[2::2]))
with open(given["--config"]) as config, open(given["--out"] + "/result.json", "w") as result:
    json.dump({"metrics": {"double": 2 * json.load(config)["x"]}}, result)
"""


def measuring(file):
    return upload("opinion_cohort", plugins=["lab"], metrics=[{"kind": "length", "options": {"file": file}}])


def test_a_plugin_is_chosen_by_name_and_reads_only_installed_data(install, tmp_path):
    install("plugins/lab.py", PLUGIN)
    install("data/notes.txt", "four")
    (tmp_path / "other.txt").write_text("not installed")
    assert run_scenario(read_uploaded(measuring("notes.txt"), "mine.yaml"), 0).metrics == {"length": 4}
    with pytest.raises(ScenarioError, match="metrics.0.options.file: an upload cannot name a file.*notes.txt"):
        read_uploaded(measuring(str(tmp_path / "other.txt")), "mine.yaml")


@pytest.mark.parametrize(("file", "text"), [("plugins/lab.py", PLUGIN + "\n"), ("data/notes.txt", "longer")])
def test_an_experiment_does_not_go_on_with_an_edited_file(install, tmp_path, file, text):
    install("plugins/lab.py", PLUGIN)
    install("data/notes.txt", "four")
    one_seed = read_uploaded_plan(measuring("notes.txt"), "mine.yaml").model_copy(update={"seeds": 1})
    run_multiverse(one_seed, tmp_path / "out")
    install(file, text)
    with pytest.raises(SimulationError, match="other settings or files"):
        run_multiverse(one_seed, tmp_path / "out")


def test_a_script_is_chosen_by_name_and_takes_no_arguments(install):
    install("scripts/doubling.py", SCRIPT)
    text = "name: x\nparams: {x: 21}\nadapter: {kind: script, options: {command: [doubling%s]}}"
    assert run_scenario(read_uploaded(text % "", "mine.yaml"), 0).metrics == {"double": 42}
    with pytest.raises(ScenarioError, match="command: an upload gives a script's name alone"):
        read_uploaded(text % ", --other", "mine.yaml")


def test_a_population_and_a_table_are_chosen_by_name(install):
    install("data/people.csv", "age\n" + "30\n" * 4)
    install("data/always_m.csv", "own_history,partner_history,n_Q,n_M\n,,0,9\n")
    scenario = read_uploaded(upload(settings={"params.table": "always_m.csv"}, population={"csv": "people.csv"}), "a")
    assert run_scenario(scenario, 0).metrics["winner"] == "M"


def test_a_scripted_model_is_chosen_by_name(install):
    chosen = read_uploaded_plan(upload("prisoners_dilemma", DEMO | {"params.model": "saint"}), "mine.yaml")
    with pytest.raises(ScenarioError, match="unknown model 'saint'; choose from: scripted-demo"):
        check_uploaded(chosen)
    install("models/saint.py", """def answer(call):\n    return '{"move": "cooperate"}'\n""")
    scenario = check_uploaded(chosen).scenario.changed({"params.opponent": "tit_for_tat"})
    assert run_scenario(scenario, 0).metrics["cooperation_rate"] == 1


def test_installed_scenarios_and_plans_are_offered_beside_the_shipped(install):
    install("scenarios/small.yaml", upload(settings={"population.n": 4}))
    install("plans/small_plan.yaml", plan(scenario="small"))
    assert {"small", "naming_game", "prisoners_dilemma"} < offered_scenarios().keys()
    plans = offered_plans()
    assert plans["small_plan"].scenario.population.n == 4
    for name in ("odd_llm_multiverse", "dilemma_persona_form", "echo_chamber_persona_form"):
        with_model = plans[name].model_copy(update={"settings": plans[name].settings | DEMO})
        assert check_uploaded(with_model).scenario.confined
