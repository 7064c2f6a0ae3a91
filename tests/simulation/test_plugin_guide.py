import json
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from coding.cli import app

DOCS = Path(__file__).parents[2] / "docs"


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)[1]


def run_commands(page):
    for line in block(page, "sh").splitlines():
        done = CliRunner().invoke(app, shlex.split(line, comments=True)[1:])
        assert done.exit_code == 0, done.output


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_worked_example_does_what_the_guide_says():
    Path("commons.py").write_text(block("plugins.md", "python"))
    Path("commons.yaml").write_text(block("plugins.md", "yaml"))
    run_commands("plugins.md")
    result = json.loads(Path("commons-7/result.json").read_text())
    grass = result["trajectories"]["grass"]
    assert min(grass[:20]) > 40 and 0 <= grass[-1] < 2
    assert result["integrity"]["rejected_actions"] == result["integrity"]["fallbacks"] > 0


def test_the_manuals_first_commands_run():
    run_commands("simulation.md")
    assert json.loads(Path("echo-7/result.json").read_text())["ticks"] == 10
