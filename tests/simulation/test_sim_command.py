import json
import subprocess
import sys

import pytest
import yaml
from typer.testing import CliRunner

from coding.cli import app

EXAMPLES = ["naming_game", "prisoners_dilemma", "echo_chamber", "opinion_cohort", "ledger"]


def sim(*arguments):
    return CliRunner().invoke(app, ["sim", *map(str, arguments)])


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_runs_replays_and_is_inspected(name, tmp_path):
    assert name in sim("examples").output
    done = sim("run", name, "--seed", 7, "--ticks", 3, "--set", "population.n=10", "--out", tmp_path)
    result = json.loads((tmp_path / "result.json").read_text())
    assert (done.exit_code, result["status"], result["ticks"], result["format"]) == (0, "completed", 3, 1)
    assert result["digest"] in done.output and result["integrity"]["complete"] is True
    assert {path.name for path in tmp_path.iterdir()} == {
        "scenario.yaml", "spec.yaml", "events.sqlite", "checkpoints", "result.json"
    }  # fmt: skip
    assert "agent" in yaml.safe_load((tmp_path / "spec.yaml").read_text())["odd"]["entities"]
    assert "and the digest" in sim("replay", tmp_path).output
    assert result["digest"] in sim("resume", tmp_path).output
    assert result["digest"] in sim("run", tmp_path / "scenario.yaml", "--seed", 7, "--out", tmp_path / "again").output
    assert any("decision (cause #" in sim("inspect", tmp_path, "--agent", agent).output for agent in range(10))


def test_a_copied_example_runs_and_is_never_copied_over(tmp_path):
    assert sim("examples", "prisoners_dilemma", "--out", tmp_path).exit_code == 0
    assert sim("run", tmp_path / "prisoners_dilemma.yaml", "--out", tmp_path / "out").exit_code == 0
    assert "already there" in sim("examples", "prisoners_dilemma", "--out", tmp_path).output


def test_a_paused_run_says_how_to_go_on(tmp_path):
    (tmp_path / "down.py").write_text(
        "from simulation.kit import Paused, rule_provider\n"
        "def rule(request, rng): raise Paused('the budget is spent')\n"
        "def register(registry): registry.providers.add('down', rule_provider('down', 0, rule))\n"
    )
    provider = "providers=[{kind: down, name: giver}]"
    done = sim("run", "ledger", "--plugin", tmp_path / "down.py", "--set", provider, "--out", tmp_path / "out")
    assert done.exit_code == 75 and "budget is spent" in done.output and "forkpoint sim resume" in done.output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "echo_chambre", "--out"], "did you mean 'echo_chamber'"),
        (["run", "absent.yaml", "--out"], "absent.yaml: No such file"),
        (["run", "ledger", "--set", "population.n", "--out"], "dotted.key=value"),
        (["run", "ledger", "--plugin", "absent.py", "--out"], "absent.py"),
        (["resume"], "is not a run"),
        (["replay"], "is not a run"),
        (["inspect"], "is not a run"),
    ],
)
def test_a_mistake_gets_a_sentence_and_writes_nothing(arguments, message, tmp_path):
    done = sim(*arguments, tmp_path / "out")
    assert (done.exit_code, (tmp_path / "out").exists()) == (1, False) and message in done.output


def test_help_loads_nothing_heavy_and_a_run_loads_no_django(tmp_path):
    code = (
        "import sys; from coding.cli import app\n"
        "app(['sim', '--help'], standalone_mode=False); assert not {'numpy', 'simulation.core'} & set(sys.modules)\n"
        "app(['sim', 'run', 'ledger', '--out', sys.argv[1]], standalone_mode=False); assert 'django' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True)
