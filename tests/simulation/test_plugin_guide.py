import json
from pathlib import Path

import pytest

from tests.manual import blocks, commands, run


def run_commands(page):
    for arguments in commands(page):
        run(arguments)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_worked_example_does_what_the_guide_says():
    Path("commons.py").write_text(blocks("plugins.md", "python")[0])
    Path("commons.yaml").write_text(blocks("plugins.md", "yaml")[0])
    run_commands("plugins.md")
    result = json.loads(Path("commons-7/result.json").read_text())
    grass = result["trajectories"]["grass"]
    assert min(grass[:20]) > 40 and 0 <= grass[-1] < 2
    assert result["integrity"]["rejected_actions"] == result["integrity"]["fallbacks"] > 0


def test_the_manuals_first_commands_run():
    run_commands("simulation.md")
    assert json.loads(Path("echo-7/result.json").read_text())["ticks"] == 10
