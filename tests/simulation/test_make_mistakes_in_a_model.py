"""Each case makes one slip in the guide's worked example."""

import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from simulation.cli import app

GUIDE = (Path(__file__).parents[2] / "docs" / "plugins.md").read_text()
PLUGIN, SCENARIO = (re.search(f"```{language}\n(.*?)```", GUIDE, re.DOTALL)[1] for language in ("python", "yaml"))


def run_with(folder, right, wrong):
    assert right in PLUGIN + SCENARIO
    (folder / "commons.py").write_text(PLUGIN.replace(right, wrong))
    (folder / "commons.yaml").write_text(SCENARIO.replace(right, wrong))
    return CliRunner().invoke(app, ["run", str(folder / "commons.yaml"), "--ticks", 2, "--out", str(folder / "out")])


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"fed", "int"', '"fed", "integer"', "modules.0: agent.fed has an unknown type 'integer'"),
        ('"fed", "int"', '"fed", "int", 0.5', "modules.0: the default 0.5 does not fit"),
        ('"fed", "int"', '"fed", "int", 0, "add"', "unknown merge rule 'add'"),
        ("return [Column", "[Column", "modules.0: declare must return a list of columns"),
        ("spec.parsed(Pasture)", "Pasture()", "modules.0.options.regrowth: commons takes no options"),
        ("Commons(Module)", "Commons", "modules.0: the module 'commons' must be a Module"),
        ('rule_provider("herder", 0, herder)', "herder", r"providers.0: .*\(spec, ctx\).*commons.py, line \d+"),
        ('("run.grass",)', '("run.grass")', r"commons.py, line \d+: the action graze .* needs its comma"),
        ("graze, Graze,", "graze, {'amount': int},", r"commons.py, line \d+: the params of the action graze"),
        (" * len(ids)", "[0]", "commons must show grass as a list"),
        ('return {"grass"', '{"grass"', "the observe of commons must return a dict"),
        ("{uniform: [40, 60]}", "{choice: [40, high]}", "population.columns.restraint.choice: give all numbers"),
        ("[graze, rest]", "[graze, rest", r"commons.yaml, line \d+: not valid YAML"),
    ],
)
def test_a_mistake_is_named_by_its_place_before_anything_is_written(right, wrong, message, tmp_path):
    done = run_with(tmp_path, right, wrong)
    assert done.exit_code == 1 and re.search(message, done.output)
    assert not (tmp_path / "out").exists()


def test_an_exception_in_a_tick_is_named_by_its_line(tmp_path):
    done = run_with(tmp_path, 'call.args["amount"]', "call.args.amount")
    line = PLUGIN[: PLUGIN.index('call.args["amount"]')].count("\n") + 1
    assert done.exit_code == 1 and f"commons.py, line {line}: AttributeError" in done.output


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('observation["grass"]', 'observation["gras"]', "First failure .*KeyError: 'gras'"),
        ('"run.grass", "agent.fed")', '"run.grass",)', "First rejected effect .*agent.fed is not among the writes"),
    ],
)
def test_a_slip_that_fails_only_agents_is_shown_with_its_cause(right, wrong, message, tmp_path):
    assert re.search(message, run_with(tmp_path, right, wrong).output)


def test_a_class_with_no_options_needs_no_init(tmp_path):
    idle = "class Idle(Module): pass\ndef register(registry):\n    registry.modules.add('idle', Idle)"
    (tmp_path / "idle.py").write_text(f"from simulation.kit import Module\n{idle}")
    given = ["--plugin", str(tmp_path / "idle.py"), "--set", "modules=[{kind: ledger}, {kind: idle}]"]
    assert CliRunner().invoke(app, ["run", "ledger", *given, "--out", str(tmp_path / "out")]).exit_code == 0
