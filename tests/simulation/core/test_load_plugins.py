import os
import subprocess
import sys

import pytest

from simulation.api import PluginError, default_registry, read_scenario, run_scenario

PLUGIN = """
from simulation.kit import rule_provider

def register(registry):
    registry.providers.add("tithe", rule_provider("tithe", 0, lambda request, rng: ("transfer", dict(to=0, amount=1))))
"""
SCENARIO = """
name: tithes
population: {n: 3}
modules: [{kind: ledger}]
providers: [{kind: tithe}]
executors: [{kind: focal, options: {provider: tithe, actions: [transfer, hold]}}]
steps: [{run: {ticks: 2}}]
"""


def written(folder, plugins, **files):
    for name, text in files.items():
        (folder / f"{name}.py").write_text(text)
    (folder / "model.yaml").write_text(f"{SCENARIO}plugins: {plugins}")
    return read_scenario(folder / "model.yaml")


def test_a_file_beside_the_scenario_loads_once_and_leaves_the_registry_as_it_was(tmp_path):
    registry, scenario = default_registry(), written(tmp_path, ["tithe.py", "./tithe.py"], tithe=PLUGIN)
    for seed in (0, 1):
        assert run_scenario(scenario, seed, registry).world.column("agent.balance").tolist() == [104, 98, 98]
    assert "tithe" not in registry.providers.entries


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (PLUGIN, ", line 5: the provider 'tithe' is already registered"),
        (PLUGIN.replace('add("tithe"', 'add("mock"'), ", line 5: the provider 'mock' is already registered"),
        ("\nimport not_installed", ", line 2: ModuleNotFoundError"),
        ("def register(:", ": SyntaxError.*line 1"),
        ("raise SystemExit(0)", ", line 1: SystemExit"),
        ("", ": it has no function register"),
    ],
)
def test_a_broken_plugin_is_named_by_its_path_before_anything_is_written(source, cause, tmp_path):
    scenario = written(tmp_path, ["tithe.py", "other.py"], tithe=PLUGIN, other=source)
    with pytest.raises(PluginError, match=f"{tmp_path / 'other.py'}{cause}"):
        run_scenario(scenario, 0, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("broken", ["", "import not_installed"])
def test_an_installed_package_registers_through_its_entry_point(broken, tmp_path):
    site = tmp_path / "site"
    (info := site / "tithes-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: tithes\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[forkpoint.plugins]\ntithes = tithes\n")
    (site / "tithes.py").write_text(PLUGIN + broken)
    written(tmp_path, [])
    command = [sys.executable, "-c", "from coding.cli import main; main()", "sim", "run", tmp_path / "model.yaml"]
    environment = os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run([*command, "--out", tmp_path / "out"], env=environment, capture_output=True, text=True)
    assert done.returncode == bool(broken)
    assert f"{site / 'tithes.py'}, line 6" in done.stderr if broken else "activated 6, ok 6" in done.stdout
