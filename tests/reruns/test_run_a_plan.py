"""The workers' engine against the command line's."""

import json

import pytest

from coding.calls.gateways import export_calls
from coding.errors import Refusal
from coding.reruns import files
from simulation.api import Gateway, replay, run_multiverse
from tests.reruns.conftest import SCRIPTED, finished, naming_plan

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


def test_a_mistake_that_shows_on_assembly_fails_the_experiment_with_its_cause(admin):
    axis = {"name": "perspective", "key": "params.perspective", "levels": ["third", "first"]}
    experiment = finished(admin, naming_plan(axes=[axis]))
    assert (experiment.state, experiment.active, experiment.summary) == ("failed", False, None)
    assert "no prompt is read" in experiment.reason


def test_a_plan_that_names_a_file_is_refused_at_launch(admin):
    with pytest.raises(Refusal, match="table"):
        finished(admin, naming_plan({"params.table": "mine.csv"}))
    assert not admin.project.experiments.exists()
