"""The workers' engine against the command line's."""

import json

import pytest

from coding.calls.gateways import export_calls
from coding.errors import Refusal
from coding.reruns import files, services
from simulation.api import Gateway, read_uploaded_plan, replay, run_multiverse
from tests.reruns.conftest import SCRIPTED, finished, naming_plan, performed
from tests.simulation.uploads.conftest import install  # noqa: F401
from tests.simulation.uploads.parts import upload

PLANS = {
    "published": lambda: naming_plan(probes={}),
    "live": lambda: naming_plan(SCRIPTED, seeds=3, probes={"samples": 2}),
    "tabulated": lambda: naming_plan(SCRIPTED | {"params.decide": "tabulated", "params.samples": 2}),
}


@pytest.mark.parametrize("way", PLANS)
def test_a_plan_gives_the_summary_and_the_files_of_the_command_line(admin, tmp_path, way):
    experiment = finished(admin, PLANS[way]())
    assert (experiment.state, experiment.reason, experiment.active) == ("completed", "", False)
    run_multiverse(experiment.plan, tmp_path / "command")
    assert experiment.summary == json.loads((tmp_path / "command/summary.json").read_text())
    files.gather(experiment, tmp_path / "site")
    listed = [
        {path.relative_to(folder) for path in folder.rglob("*") if "sqlite" not in path.name}
        for folder in (tmp_path / "site", tmp_path / "command")
    ]
    assert listed[0] == listed[1]
    assert (tmp_path / "site/runs.csv").read_bytes() == (tmp_path / "command/runs.csv").read_bytes()


def test_the_command_line_goes_on_from_a_gathered_folder_without_a_call(admin, tmp_path):
    experiment = finished(admin, PLANS["live"]())
    files.gather(experiment, tmp_path)
    export_calls(experiment.account, tmp_path / "calls.sqlite")
    with Gateway(tmp_path / "calls.sqlite", replay=True) as gateway:
        assert json.loads(json.dumps(run_multiverse(experiment.plan, tmp_path, gateway=gateway))) == experiment.summary


@pytest.mark.parametrize("way", PLANS)
def test_any_seed_opens_as_a_run_with_its_log_at_no_cost(admin, way):
    experiment = finished(admin, PLANS[way]())
    runs, spent = files.arm_runs(experiment)[1], experiment.account.spent()
    with files.run_folder(experiment, runs.arm.name, 2) as folder:
        result = json.loads((folder / "result.json").read_text())
        assert result["metrics"]["interactions"] == runs.sweep.outcomes["interactions"][2]
        assert replay(folder)
    assert not folder.exists() and experiment.account.spent() == spent


SCRIPT = """
import json, sys
given = dict(zip(sys.argv[1::2], sys.argv[2::2]))
if given["--seed"] == "1":
    sys.exit("no luck")
with open(given["--out"] + "/result.json", "w") as result:
    json.dump({"metrics": {"seed_plus_one": int(given["--seed"]) + 1}}, result)
"""


def test_an_outside_script_runs_seed_by_seed_and_its_failures_are_counted_apart(admin, install, tmp_path):  # noqa: F811
    install("scripts/counting.py", SCRIPT)
    plan = read_uploaded_plan("name: x\nadapter: {kind: script, options: {command: [counting]}}", "x.yaml")
    experiment = finished(admin, plan.model_copy(update={"seeds": 3}))
    [arm] = experiment.summary["arms"]
    assert (experiment.state, arm["runs"]) == ("completed", {"completed": 2, "failed": 1, "unfinished": 0})
    assert arm["outcomes"]["seed_plus_one"]["estimate"] == 2 and arm["failures"][0]["seeds"] == [1]
    files.gather(experiment, tmp_path / "site")
    assert len((tmp_path / "site/runs.csv").read_text().splitlines()) == 4
    with files.run_folder(experiment, "baseline", 2) as folder:
        assert json.loads((folder / "result.json").read_text())["metrics"] == {"seed_plus_one": 3}
    assert performed(services.resume(admin, experiment.pk)).summary["runs"] == arm["runs"]


def test_rules_that_cannot_be_stacked_give_the_summary_of_the_command_line(admin, tmp_path):
    plan = read_uploaded_plan(upload("prisoners_dilemma"), "x.yaml").model_copy(update={"seeds": 2})
    experiment = performed(services.add_seeds(admin, finished(admin, plan).pk, 1))
    assert experiment.state == "completed" and not any(arm.stacked or arm.calls_model for arm in experiment.arms)
    run_multiverse(experiment.plan, tmp_path / "command")
    assert experiment.summary == json.loads((tmp_path / "command/summary.json").read_text())
    with files.run_folder(experiment, "baseline", 2) as folder:
        assert replay(folder)


def test_a_mistake_that_shows_on_assembly_fails_the_experiment_with_its_cause(admin):
    axis = {"name": "perspective", "key": "params.perspective", "levels": ["third", "first"]}
    experiment = finished(admin, naming_plan(axes=[axis]))
    assert (experiment.state, experiment.active, experiment.summary) == ("failed", False, None)
    assert "no prompt is read" in experiment.reason


def test_a_plan_that_names_a_file_is_refused_at_launch(admin):
    with pytest.raises(Refusal, match="table"):
        finished(admin, naming_plan({"params.table": "mine.csv"}))
    assert not admin.project.experiments.exists()
