"""However an experiment is taken up again, it keeps its recorded calls and its cap."""

import json

import pytest
import yaml
from typer.testing import CliRunner

from simulation.cli import app
from simulation.llm.backends.scripted import Scripted
from simulation.llm.endpoints import Endpoint

SETTINGS = {"params.model": "m", "params.endpoint": "local", "population.n": 4, "params.max_rounds": 2}
GAME = ["naming_game", *(f"--set={key}={value}" for key, value in SETTINGS.items())]
CALLS = 16


@pytest.fixture(autouse=True)
def asked(monkeypatch, tmp_path):
    calls = []

    def script(call):
        calls.append(call.id)
        return '{"name": "M"}'

    monkeypatch.delenv("FORKPOINT_ENDPOINTS", raising=False)
    monkeypatch.setattr(Endpoint, "connect", lambda self: Scripted(script))
    monkeypatch.chdir(tmp_path)
    return calls


def sim(*words):
    return CliRunner().invoke(app, list(map(str, words)))


def multiverse(out, *words, seeds=1):
    return sim("multiverse", *GAME, "--seeds", seeds, "--out", out, *words)


def test_a_seed_resumed_by_itself_keeps_the_experiments_calls_and_cap(asked, tmp_path):
    assert multiverse("out", "--max-calls", 5).exit_code == 75
    [seed] = (tmp_path / "out").rename(tmp_path / "moved").glob("arms/*/seed-0")
    assert (sim("resume", seed).exit_code, len(asked)) == (75, 5)
    assert sim("resume", seed, "--max-calls", 100).exit_code == multiverse("moved").exit_code == 0
    assert len(asked) == len(set(asked)) == CALLS


def test_a_run_from_recordings_is_never_resumed_live(asked):
    sim("run", *GAME, "--out", "first", "--max-calls", 5)
    for command in (["run", *GAME, "--out", "again", "--recorded", "first"], ["resume", "again", "--max-calls", 100]):
        assert "no call is recorded" in sim(*command).output
    assert len(asked) == 5


def test_shared_calls_stay_shared_when_the_option_is_left_out(asked, tmp_path):
    multiverse("first", "--max-calls", CALLS + 3)
    assert multiverse("second", "--calls-in", "first", seeds=2).exit_code == 75
    assert (multiverse("second", seeds=2).exit_code, len(asked)) == (75, CALLS + 3)
    (tmp_path / "first").rename(tmp_path / "moved")
    assert "which is gone" in multiverse("second", seeds=2).output
    assert multiverse("second", "--calls-in", "moved", "--max-calls", 100, seeds=2).exit_code == 0
    assert len(asked) == json.loads((tmp_path / "second/summary.json").read_text())["cost"]["calls"] == 2 * CALLS


def test_probes_and_every_new_plan_are_estimated_before_launch(asked):
    assert "Estimate: 14 calls" in sim("probe", *GAME, "--out", "out", "--samples", 2).output
    assert len(asked) == 14
    assert ["Estimate" in multiverse("out", seeds=seeds).output for seeds in (1, 1, 2)] == [True, False, True]


def test_a_tabulated_run_owns_up_to_its_calls(asked, tmp_path):
    done = sim("run", *GAME, "--out", "out", "--set", "params.decide=tabulated", "--set", "params.samples=2")
    assert f"Model calls so far: {len(asked)}." in done.output
    [build] = yaml.safe_load((tmp_path / "out/spec.yaml").read_text())["measured"]["player"]["answered_by"]
    assert (build["asked"], build["calls"]) == ("m", len(asked))


def test_calls_are_not_shared_with_a_mistyped_folder_or_in_place_of_ones_own(asked):
    assert "no recorded calls" in multiverse("first", "--calls-in", "typo").output
    for out in ("first", "second"):
        multiverse(out, "--max-calls", 2)
    assert "calls of its own" in multiverse("second", "--calls-in", "first").output
    assert len(asked) == 4
