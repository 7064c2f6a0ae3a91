import json
import signal
import subprocess
import sys

import pytest

from simulation.api import Paused, SimulationError, example, replay, resume_run, run_scenario
from simulation.core.folder import Folder

# A file called `kill` or `outage`, holding a tick, makes that happen once, in the middle of that tick.
PLUGIN = """
import os, signal
from pathlib import Path
from simulation.kit import Cost, Paused, Provider

class Fragile(Provider):
    def __init__(self, spec, ctx):
        self.inner, self.asked = ctx.provider("agents", spec.path), 0

    def decide(self, requests, ctx):
        self.asked += len(requests)
        for fault in Path(__file__).parent.glob("fault_*"):
            if fault.read_text() == str(ctx.tick):
                fault.unlink()
                if fault.name == "fault_kill":
                    os.kill(os.getpid(), signal.SIGKILL)
                raise Paused("the endpoint is down")
        answers = self.inner.decide(requests, ctx)
        for answer in answers:
            answer.cost = Cost(1, 10, 2, 0.25)
        return answers

    def audit(self):
        return {"asked": self.asked}

    def get_state(self):
        return self.asked

    def set_state(self, state):
        self.asked = state

def register(registry):
    registry.providers.add("fragile", Fragile)
"""


@pytest.fixture
def scenario(tmp_path):
    (tmp_path / "fragile.py").write_text(PLUGIN)
    base = example("echo_chamber")
    asked = {"questionnaire": {"instrument": "questionnaire", "agents": {"share": 0.5}}}
    nudge = {"agents": {"share": 0.25}, "set": {"agent.stance": 2}, "env": {"news": ["rain"]}}
    post = {"calls": [{"agent": 0, "action": "post", "args": {"text": "Rain."}}]}
    three = {"run": {"ticks": 3}}
    more = [{"kind": "fragile"}, {"kind": "cache", "options": {"provider": "fragile"}}]
    return base.changed(
        {
            "population.n": 20,
            "plugins": [str(tmp_path / "fragile.py")],
            "providers": [*base.model_dump()["providers"], *more],
            "executors.0.options.provider": "cache",
            "metrics.post_share.every": 2,
            "steps": [three, asked, {"checkpoint": "before"}, three, {"intervene": nudge | post}, three, asked],
        }
    )


def outcome(result):
    return {name: value for name, value in result.document().items() if name != "pauses"}


@pytest.mark.parametrize(("tick", "every"), [(0, 99), (2, 0), (5, 99), (8, 0)])
def test_a_run_killed_in_mid_tick_resumes_to_the_unbroken_result(scenario, tmp_path, tick, every):
    unbroken, out = run_scenario(scenario, 4), tmp_path / "out"
    (tmp_path / "fault_kill").write_text(str(tick))
    code = (
        "import sys, pathlib; from simulation.api import *; from simulation.core import run, log\n"
        f"run.SAVE_EVERY, log._BUFFERED_BYTES = {every}, 5000\n"
        "run_scenario(Scenario.model_validate_json(sys.argv[1]), 4, out=pathlib.Path(sys.argv[2]))"
    )
    assert subprocess.run([sys.executable, "-c", code, scenario.model_dump_json(), out]).returncode == -signal.SIGKILL
    assert json.loads((out / "result.json").read_text())["status"] == "running"
    assert replay(out).tick == (tick if every == 0 else tick // 3 * 3)
    resumed = resume_run(out)
    assert outcome(resumed) == outcome(unbroken)
    assert resumed.log.query("SELECT * FROM events") == unbroken.log.query("SELECT * FROM events")
    assert len(resumed.answers) == 20
    assert replay(out).digest_matched


def test_an_outage_pauses_the_run_and_never_becomes_a_fallback(scenario, tmp_path):
    unbroken, out = run_scenario(scenario, 4), tmp_path / "out"
    (tmp_path / "fault_first").write_text("4")
    (tmp_path / "fault_second").write_text("7")
    with pytest.raises(Paused, match="endpoint is down"):
        run_scenario(scenario, 4, out=out)
    paused = json.loads((out / "result.json").read_text())
    assert (paused["status"], paused["ticks"], paused["digest"], paused["metrics"]) == ("paused", 4, "", {})
    assert (paused["integrity"]["complete"], paused["integrity"]["fallbacks"]) == (False, 0)
    with pytest.raises(Paused):
        resume_run(out)
    resumed = resume_run(out)
    assert (outcome(resumed), resumed.pauses) == (outcome(unbroken), 2)
    assert outcome(resume_run(out)) == outcome(unbroken)


@pytest.mark.parametrize("name", ["opinion_cohort", "naming_game", "prisoners_dilemma", "ledger"])
def test_an_interrupted_example_resumes(name, tmp_path, monkeypatch):
    def interrupt(tick):
        if tick == 4:
            raise KeyboardInterrupt

    monkeypatch.setattr("simulation.core.run.SAVE_EVERY", 0)
    with pytest.raises(KeyboardInterrupt):
        run_scenario(example(name).lasting(6), 1, out=tmp_path, progress=interrupt)
    ticks = []
    assert outcome(resume_run(tmp_path, progress=ticks.append)) == outcome(run_scenario(example(name).lasting(6), 1))
    assert ticks[0] == 3


def test_a_moved_plugin_can_be_named_again(scenario, tmp_path):
    digest = run_scenario(scenario, 4, out=tmp_path / "out").digest
    moved = (tmp_path / "fragile.py").rename(tmp_path / "out" / "fragile.py")
    with pytest.raises(SimulationError, match="fragile.py"):
        resume_run(tmp_path / "out")
    assert resume_run(tmp_path / "out", plugins=[moved]).digest == digest


def test_an_edited_plugin_is_resumed_only_when_allowed_and_then_stays_on_record(scenario, tmp_path):
    out = tmp_path / "out"
    (tmp_path / "fault_first").write_text("4")
    (tmp_path / "fault_second").write_text("7")
    with pytest.raises(Paused):
        run_scenario(
            scenario.changed({"steps.5": {"checkpoint": "after"}, "steps.6": {"run": {"ticks": 3}}}), 4, out=out
        )
    before = (out / "result.json").read_text()
    (tmp_path / "fragile.py").write_text(PLUGIN.replace("0.25", "0.5"))
    with pytest.raises(SimulationError, match="fragile.py has been edited.*--allow-edits"):
        resume_run(out)
    assert (out / "result.json").read_text() == before
    with pytest.raises(Paused):
        resume_run(out, allow_edits=True)
    assert resume_run(out).edits == [{"plugin": "fragile.py", "tick": 3}]


def test_a_state_keyed_by_agent_comes_back_as_it_was_given(scenario, tmp_path):
    keyed = PLUGIN.replace("return self.asked", "return {7: {(1, 2): (self.asked,)}, '$tuple': None}")
    check = "assert type(state[7][1, 2]) is tuple and '$tuple' in state; self.asked = state[7][1, 2][0]"
    (tmp_path / "fragile.py").write_text(keyed.replace("self.asked = state", check))
    unbroken = run_scenario(scenario, 4)
    (tmp_path / "fault_first").write_text("4")
    with pytest.raises(Paused):
        run_scenario(scenario, 4, out=tmp_path / "out")
    assert outcome(resume_run(tmp_path / "out")) == outcome(unbroken)


def test_a_run_that_is_going_or_whose_scenario_was_edited_is_not_resumed(tmp_path):
    run_scenario(example("ledger").lasting(2), 1, out=tmp_path)
    before = (tmp_path / "result.json").read_text()
    with Folder(tmp_path).locked(), pytest.raises(SimulationError, match="another process"):
        resume_run(tmp_path)
    (tmp_path / "scenario.yaml").write_text((tmp_path / "scenario.yaml").read_text().replace("ticks: 2", "ticks: 3"))
    with pytest.raises(SimulationError, match="has changed"):
        resume_run(tmp_path)
    assert (tmp_path / "result.json").read_text() == before


def test_a_run_does_not_overwrite_a_scenario_that_is_in_its_folder(tmp_path):
    (tmp_path / "scenario.yaml").write_text("mine")
    with pytest.raises(SimulationError, match="would overwrite"):
        run_scenario(example("ledger"), 1, out=tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("scenario.yaml", "mine")]
