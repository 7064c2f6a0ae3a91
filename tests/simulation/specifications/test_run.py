import json
import shutil
import sys
from pathlib import Path

import pytest

from simulation import api
from simulation.core.scenario import dump_yaml, load_yaml
from simulation.examples import example_names
from simulation.llm.site import declarations
from tests.simulation.specifications.parts import empty_items, forkpoint, full
from tests.simulation.specifications.test_write import SCHEMA

LIVE = {"params.model": "scripted-demo", "params.endpoint": "scripted"}


def small(name, settings=None):
    return api.example(name, {"population.n": 10} | (settings or {})).lasting(6)


def run(document, out="run", *more):
    Path("spec.yaml").write_text(dump_yaml(document))
    return forkpoint("sim", "run", "spec.yaml", "--ticks", 20, "--out", out, *more)


def digest(folder):
    return json.loads(Path(folder, "result.json").read_text())["digest"]


def filled(spec):
    return {entry.item for entry in api.check_specification(spec).entries if entry.state == "filled"}


@pytest.mark.parametrize(
    ("name", "settings"),
    [*((name, {}) for name in example_names()), *((name, LIVE) for name in example_names() if api.example(name).roles)],
)
def test_a_scenario_and_its_specification_and_its_runs_document_all_run_to_one_digest(name, settings):
    scenario = small(name, settings)
    text = api.dump_specification(api.specification_of(scenario))
    first = api.run_scenario(scenario, 3, out=Path("first"))
    assert api.run_scenario(api.scenario_of(api.read_specification(text)), 3).digest == first.digest
    SCHEMA.validate(load_yaml(Path("first/spec.yaml").read_text()))
    recorded = ["--recorded", "first"] if settings else []
    assert forkpoint("sim", "run", "first/spec.yaml", "--seed", 3, "--out", "second", *recorded).exit_code == 0
    assert digest("second") == first.digest


def test_a_scenarios_specification_states_the_defaults_that_apply_and_nothing_unknown():
    spec = api.specification_of(api.example("echo_chamber"))
    site = spec.call_sites["interview"]
    assert (site["resolution"]["failure"], site["binding"]["budget"]) == ({"action": "fallback"}, "none")
    assert spec.call_sites["act"]["binding"]["slots"]["persona"]["format"] == "${persona_form}"
    assert {key for key in filled(spec) if not key.startswith(("DS", "DB", "DR"))} == {
        "A6",
        "A7",
        "CR3",
        "CR4",
        "DG2",
        "DF-1",
    }
    assert "DR-5" not in filled(spec)


def test_a_stated_default_that_is_then_edited_is_run_as_edited():
    document = api.specification_of(api.example("echo_chamber", LIVE)).model_dump()
    document["call_sites"]["interview"]["resolution"]["failure"]["action"] = "stop"
    document["call_sites"]["interview"]["binding"]["budget"] = {"tokens": 900}
    site = declarations(api.scenario_of(api.Specification(**document)))[1]["interview"]
    assert (site.resolution.failure.action, site.binding.budget.tokens) == ("stop", 900)


def test_editing_a_call_site_or_a_role_changes_the_calls():
    document = full()
    document["call_sites"]["choose"]["binding"]["text"]["score"] = "Score: {{ score }}. Good luck."
    assert run(document).exit_code == 0
    assert "Good luck." in forkpoint("sim", "inspect", "run", "--agent", acted("run")).stdout
    document["roles"]["player"]["model"] = "no-such-model"
    assert "no-such-model" in run(document, "other").stderr


def acted(folder):
    return next(agent for agent in range(24) if any(e.kind == "prompt" for e in api.inspect(Path(folder), agent)))


def test_a_plan_varies_the_parameters_of_a_specification():
    Path("spec.yaml").write_text(dump_yaml(full()))
    Path("plan.yaml").write_text("name: p\nscenario: spec.yaml\naxes: [{name: m, key: params.memory, levels: [5, 2]}]")
    scenario = api.find_plan("plan.yaml").scenario.changed({"params.memory": 2})
    assert declarations(scenario)[1]["choose"].binding.history["history"].count == 2


def test_the_shipped_specification_declares_the_shipped_game():
    ours, example = api.scenario_of(api.shipped_specification()), api.example("naming_game", LIVE)
    apart = {"name", "description", "folder", "call_sites"}
    assert ours.model_dump(exclude=apart) == example.model_dump(exclude=apart)
    differences = api.diff_specifications(api.specification_of(ours), api.specification_of(example))
    assert [each.item for each in differences] == ["name", "odd.purpose"]


def test_a_run_adds_what_it_measured_to_the_authors_words_once_even_if_it_paused():
    document = full()
    del document["roles"]["player"]["answers"]["CR2"], document["answers"]["CS2"]
    assert run(document, "run", "--max-calls", 9).exit_code == 75
    assert forkpoint("sim", "resume", "run", "--max-calls", 999).exit_code == 0
    spec, result = api.specification_of_run(Path("run")), json.loads(Path("run/result.json").read_text())
    own, measured = spec.call_sites["choose"]["answers"]["DR-5"].split("\n\nMeasured in this run: ")
    assert own == document["call_sites"]["choose"]["answers"]["DR-5"]
    assert measured.startswith(f"{result['integrity']['parse_failures']} of {result['cost']['calls']} replies")
    assert "accessed on 2" in spec.roles["player"]["answers"]["CR3"] and empty_items(spec.model_dump()) == []
    assert (spec.title, spec.answers["A8"]) == ("The naming game", api.shipped_specification().answers["A8"])


def test_a_run_on_another_model_does_not_keep_what_was_said_of_the_first():
    assert run(full(), "run", "--set", "params.model=null").exit_code == 0
    spec = api.specification_of_run(Path("run"))
    assert [item for item, _ in empty_items(spec.model_dump())] == ["CS1", "CS2", "CR1", "CR2", "CR5", "CR6", "DR-5"]
    assert spec.gaps[0].question.startswith("This run changed params.model, steps.0.run.ticks.")
    assert forkpoint("sim", "run", "run/spec.yaml", "--out", "again").exit_code == 0
    assert api.specification_of_run(Path("again")).gaps == spec.gaps


def test_a_run_that_called_no_model_claims_no_measurement_of_one():
    api.run_scenario(small("naming_game"), 0, out=Path("run"))
    spec = api.specification_of_run(Path("run"))
    assert not filled(spec) & {"CR1", "CR2", "CS2", "DR-5"} and "published policy" in spec.answers["A7"]


def test_an_outside_simulations_run_writes_one_too():
    Path("s.py").write_text("import sys; open(sys.argv[sys.argv.index('--out') + 1] + '/result.json', 'w').write('{}')")
    adapter = {"kind": "script", "options": {"command": [sys.executable, "s.py"]}}
    api.run_scenario(api.Scenario(name="outside", adapter=adapter), 0, out=Path("run"))
    assert api.scenario_of(api.read_specification(Path("run/spec.yaml").read_text())).adapter.kind == "script"


def test_a_run_folder_in_format_1_still_opens():
    shutil.copytree(Path(__file__).with_name("format_1"), "old")
    alone = api.specification_of_run(Path("old/spec.yaml").read_text())
    assert {"CR1", "CR2", "DB-5", "DR-5"} <= filled(alone) and "payoff" in api.render_specification(alone)
    assert forkpoint("spec", "new", "new.yaml", "--from", "old").exit_code == 0
    spec = api.read_specification(Path("new.yaml").read_text())
    assert "0 of 3 replies" in spec.call_sites["move"]["answers"]["DR-5"]
    assert api.scenario_of(spec).call_sites == api.read_scenario(Path("old/scenario.yaml")).call_sites


def test_a_specification_written_elsewhere_finds_its_scenarios_files():
    forkpoint("sim", "examples", "prisoners_dilemma", "--out", "model")
    forkpoint("spec", "new", "paper/spec.yaml", "--from", "model/prisoners_dilemma.yaml")
    assert "folder: ../model\n" in Path("paper/spec.yaml").read_text()
    assert forkpoint("sim", "run", "paper/spec.yaml", "--out", "run").exit_code == 0


@pytest.mark.parametrize(
    ("change", "key", "cause"),
    [
        (
            lambda d: d["call_sites"]["choose"].update(scheduling="asynchronous"),
            "scheduling",
            "documented, but not run",
        ),
        (lambda d: d["call_sites"]["choose"]["binding"].pop("truncation"), "DB-5", "words cannot be run"),
        (lambda d: d["call_sites"]["choose"]["binding"].update(truncation={}), "DB-5", "words cannot be run"),
        (lambda d: d["simulation"].pop("policy"), "DG2", "write its 'simulation.policy' too"),
        (lambda d: d["simulation"]["policy"].update(kind="random_pairs"), "kind", "did you mean 'random_pair'"),
        (lambda d: d["call_sites"]["choose"]["binding"]["text"].update(score="{{ scor }}"), "score", "'scor'"),
    ],
)
def test_what_can_be_documented_but_not_run_is_refused_at_its_line(change, key, cause):
    change(document := full())
    message = run(document).stderr
    assert message.startswith("spec.yaml, line ") and cause in message and not Path("run/result.json").exists()
    line = int(message.split()[2].rstrip(","))
    assert Path("spec.yaml").read_text().splitlines()[line - 1].strip().startswith(f"{key}:")
    assert forkpoint("spec", "check", "spec.yaml").exit_code == 0


def test_a_retry_that_the_default_count_would_never_make_is_not_run():
    document = full()
    document["call_sites"]["choose"]["resolution"]["retries"] = {"feedback": "Again."}
    assert "retries: 'count' is missing" in run(document).stderr


def test_the_shipped_specification_is_a_plan_of_one_arm():
    assert api.find_plan("naming_game_specification").scenario.params["model"] == "scripted-demo"


def test_a_system_built_elsewhere_is_not_run():
    assert "runs elsewhere" in run(full() | {"simulation": {}}).stderr
