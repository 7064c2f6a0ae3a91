import json

import pytest

from simulation.api import ScenarioError, run_scenario
from simulation.plugins.adapters.script import Script

START = """
import argparse, json, pathlib, sys, time
parser = argparse.ArgumentParser()
for name in ("config", "seed", "out"):
    parser.add_argument("--" + name)
given = parser.parse_args()
config, result = json.load(open(given.config)), pathlib.Path(given.out, "result.json")
"""


def script(folder, body):
    (folder / "my model.py").write_text(START + body)
    return Script.to_scenario(folder / "my model.py")


def test_a_script_gets_its_parameters_and_seed_and_its_result_is_kept(tmp_path):
    body = "result.write_text(json.dumps({'metrics': {'y': config['x'] * int(given.seed)}, 'cost': {'calls': 4}}))"
    scenario = script(tmp_path, body).changed({"params": {"x": 3}})
    assert run_scenario(scenario, 2).metrics == {"y": 6}
    run_scenario(scenario, 5, out=tmp_path / "out")
    kept = json.loads((tmp_path / "out" / "result.json").read_text())
    assert (kept["format"], kept["status"], kept["metrics"], kept["cost"]["calls"]) == (1, "completed", {"y": 15}, 4)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("result.write_text('{}'); sys.exit('out of memory')", "exited with status 1: out of memory"),
        ("time.sleep(60)", "timed out after 0.3 s"),
        ("pass", "result.json is missing"),
        ("result.write_text('{')", "no usable result.json"),
        ("result.write_text('{\"metrics\": [1]}')", "no usable result.json: metrics"),
        ('result.write_text(\'{"status": "diverged"}\')', "'diverged'"),
    ],
)
def test_whatever_goes_wrong_is_a_failed_run_with_its_reason(body, reason, tmp_path):
    scenario = script(tmp_path, body).changed({"adapter.options.timeout": 0.3 if "sleep" in body else 60})
    result = run_scenario(scenario, 0)
    assert (result.status, result.metrics) == ("failed", {}) and reason in result.reason


def test_a_file_that_is_in_the_folder_is_not_overwritten(tmp_path):
    (tmp_path / "config.json").write_text("mine")
    assert "would overwrite" in run_scenario(script(tmp_path, "pass"), 0, out=tmp_path).reason
    assert (tmp_path / "config.json").read_text() == "mine"


def test_a_missing_script_is_found_before_any_run(tmp_path):
    with pytest.raises(ScenarioError, match="adapter.options.command: there is no program 'absent.py'"):
        run_scenario(Script.to_scenario(tmp_path / "absent.py"), 0)
