"""Whole runs on declared call sites, through the real SDK. Whatever goes wrong, the result is the undisturbed one."""

import json
import subprocess
import sys
from collections import Counter
from zlib import crc32

import pytest
import yaml
from typer.testing import CliRunner

from simulation.cli import app
from simulation.core.errors import Paused, ScenarioError
from simulation.core.replay import replay
from simulation.examples import example
from simulation.llm.backends.scripted import Scripted
from simulation.llm.gateway import Gateway
from simulation.multiverse.single import estimate_run, resume_run, run_scenario
from tests.simulation.llm.parts import KEY
from tests.simulation.llm.server import DROP, HANG, Say, Status

TICKS = 8
MODEL = {"params.model": "m", "params.endpoint": "lab"}
COMMAND = ["run", "prisoners_dilemma", "--ticks", TICKS, *(f"--set={key}={value}" for key, value in MODEL.items())]


def player(body):
    return Say(json.dumps({"move": ["cooperate", "defect"][crc32(json.dumps(body["messages"]).encode()) % 2]}))


def dilemma(**settings):
    return example("prisoners_dilemma", MODEL | settings).lasting(TICKS)


def sim(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def result_in(folder):
    return json.loads((folder / "result.json").read_text())


@pytest.fixture
def configure(server, tmp_path, monkeypatch):
    def write(**settings):
        lab = {"kind": "openai", "url": server.url, "key_variable": "TEST_KEY", "backoff": 0.001, "retries": 2}
        prices = {"prices": {"m": {"input": 1000, "output": 2000}}}
        (tmp_path / "endpoints.yaml").write_text(yaml.safe_dump({"endpoints": {"lab": lab | prices | settings}}))

    server.model = player
    monkeypatch.setenv("FORKPOINT_ENDPOINTS", str(tmp_path / "endpoints.yaml"))
    write()
    return write


@pytest.fixture
def undisturbed(server, configure):
    digest = run_scenario(dilemma(), 0).digest
    assert len(server.seen) == TICKS
    server.seen.clear()
    return digest


@pytest.mark.parametrize(
    ("fault", "event", "name"),
    [
        (Status(429, headers={"Retry-After": "0.01"}), "transport_retry", "rate_limit"),
        (Status(500), "transport_retry", "server_error"),
        (HANG, "transport_retry", "timeout"),
        (DROP, "transport_retry", "dropped_connection"),
        (Say('{"mo', "length"), "parse_failure", "unparsed"),
        (Say(""), "parse_failure", "empty"),
        (Say("I would rather not.", "refusal"), "parse_failure", "refused"),
    ],
)
def test_a_passing_fault_is_one_counted_event(server, configure, undisturbed, tmp_path, fault, event, name):
    if fault == HANG:
        configure(timeout=2)
    server.faults = {3: fault}
    result = run_scenario(dilemma(), 0, out=tmp_path / "run")
    assert result.digest == undisturbed and len(server.seen) == TICKS + 1
    [logged] = result.log.events(kind=event)
    assert logged.tick == 3 and name in logged.data.values()
    measured = yaml.safe_load((tmp_path / "run/spec.yaml").read_text())["measured"]["llm"]
    assert measured["transport_retries"] | measured["parse_failures"] == {name: 1}
    assert result.integrity["parse_failures"] == result.integrity["retries"] == (event == "parse_failure")


@pytest.mark.parametrize(
    ("faults", "cause"),
    [
        ([Status(500)] * 3, "tried 3 times"),
        ([Status(401)], "refused the key"),
        ([Status(400, '{"error": {"code": "context_length_exceeded"}}')], "does not fit"),
    ],
)
def test_a_lasting_fault_pauses_and_never_becomes_a_fallback(server, undisturbed, tmp_path, faults, cause):
    server.faults = dict(enumerate(faults, 3))
    with pytest.raises(Paused, match=cause):
        run_scenario(dilemma(), 0, out=tmp_path / "run")
    assert result_in(tmp_path / "run")["status"] == "paused"
    result = resume_run(tmp_path / "run")
    assert (result.digest, result.integrity["fallbacks"], result.cost["calls"]) == (undisturbed, 0, TICKS)
    assert len(server.seen) == TICKS + len(faults)


def test_a_spent_budget_pauses_until_it_is_raised(server, undisturbed, tmp_path):
    out = tmp_path / "run"
    for command in ([*COMMAND, "--out", out, "--max-calls", 3], ["resume", out]):
        paused = sim(*command)
        assert (paused.exit_code, len(server.seen)) == (75, 3) and "budget is spent" in paused.output
    assert sim("resume", out, "--max-calls", TICKS).exit_code == 0
    assert (result_in(out)["digest"], len(server.seen)) == (undisturbed, TICKS)
    assert result_in(out)["cost"]["money"] == pytest.approx(TICKS * 0.05)


def test_after_kill_9_only_the_call_in_flight_is_made_again(server, undisturbed, tmp_path):
    out, server.faults = tmp_path / "run", {5: HANG}
    command = [sys.executable, "-c", "from simulation.cli import app; app()", *map(str, COMMAND), "--out", out]
    with subprocess.Popen(command) as process:
        reached = server.hanging.wait(120)
        process.kill()
    assert reached
    assert resume_run(out).digest == undisturbed
    assert sorted(Counter(json.dumps(seen.body) for seen in server.seen).values()) == [1] * (TICKS - 1) + [2]
    recordings = Gateway(out / "calls.sqlite").recordings
    assert (len(recordings), recordings.spent().calls) == (TICKS, TICKS + 1)
    assert replay(out, None).digest_matched


def test_recorded_calls_rerun_with_no_endpoint_and_a_changed_prompt_is_an_error(
    server, configure, tmp_path, monkeypatch
):
    sim(*COMMAND, "--out", tmp_path / "first")
    monkeypatch.delenv("FORKPOINT_ENDPOINTS")
    again = [*COMMAND, "--recorded", tmp_path / "first", "--out"]
    assert sim(*again, tmp_path / "second").exit_code == 0
    assert result_in(tmp_path / "second") == result_in(tmp_path / "first")
    assert "no call is recorded" in sim(*again, tmp_path / "third", "--set=params.persona_form=table").output
    assert len(server.seen) == TICKS


def test_the_specification_holds_the_declarations_and_what_was_measured(server, configure, tmp_path):
    server.faults = {0: Say("hm"), 1: Status(500, f"bad key {KEY}")}
    run_scenario(dilemma(), 0, out=tmp_path / "run")
    document = yaml.safe_load((tmp_path / "run/spec.yaml").read_text())
    assert document["roles"]["player"]["decoding"]["temperature"] == 0.7
    assert document["call_sites"]["move"]["binding"]["slots"]["persona"]["format"] == "${persona_form}"
    measured = document["measured"]["llm"]
    assert (measured["models"], measured["fingerprints"]) == ({"scripted-2027": 9}, {"fp_1": 9})
    assert (measured["parse_failure_rate"], measured["concurrency"]) == (1 / 9, 1)
    assert "2" <= measured["first_call"] <= measured["last_call"]
    assert not any(KEY.encode() in path.read_bytes() for path in (tmp_path / "run").rglob("*.*"))


def test_the_failure_action_takes_precedence_over_the_executors_fallback():
    def fallbacks(**failure):
        gateway = Gateway(backends={"lab": Scripted(lambda call: "hm")})
        result = run_scenario(dilemma(**{"call_sites.move.resolution.failure": failure}), 0, gateway=gateway)
        assert (result.integrity["fallbacks"], result.integrity["parse_failures"]) == (TICKS, 3 * TICKS)
        return {event.data["action"] for event in result.log.events(kind="fallback")}

    assert fallbacks(action="fallback") == {"defect"}
    assert fallbacks(action="option", option="cooperate") == {"cooperate"}
    assert fallbacks(action="uniform") == {"cooperate", "defect"}


def test_an_estimate_calls_nothing_and_is_near_the_real_count(server, configure):
    estimate = estimate_run(dilemma())
    cost = run_scenario(dilemma(), 0, gateway=Gateway(backends={"lab": Scripted(lambda c: '{"move": "defect"}')})).cost
    assert (estimate.calls, estimate.input_tokens) == (cost["calls"], pytest.approx(cost["input_tokens"], rel=0.1))
    assert estimate.money == pytest.approx(estimate.input_tokens * 0.001 + TICKS * 20 * 0.002)
    assert not server.seen


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"params.endpoint": "lba"}, "roles.player.endpoint: unknown endpoint 'lba'"),
        ({"call_sites.move.signature.inputs.scores": ""}, "unknown input 'scores'; did you mean 'score'"),
        ({"call_sites.move.binding.slots.persona.fields.job": "Job", "params.persona_form": "table"}, "field 'job'"),
    ],
)
def test_a_mistake_costs_nothing(server, configure, settings, message):
    with pytest.raises(ScenarioError, match=message):
        run_scenario(dilemma(**settings), 0)
    assert not server.seen


def user(call):
    text = call.prompt.text
    if '"answer"' in text:
        return {'{"answer": "Often"}': 1, '{"answer": "never"}': 1}
    seen = text.partition('"post_id": ')[2].partition(",")[0]
    liked = {f'{{"action": "like", "post_id": {seen}}}': 2} if seen else {}
    return {'{"action": "post", "text": "Fewer cars, please."}': 2, "I wonder.": 1} | liked


def test_the_echo_chamber_acts_and_answers_through_its_call_sites():
    scenario = example("echo_chamber", MODEL | {"population.n": 20}).lasting(3)
    result = run_scenario(scenario, 1, gateway=Gateway(backends={"lab": Scripted(user)}))
    taken = {(event.data["action"], event.data["provenance"]) for event in result.log.events(kind="decision")}
    assert taken == {("post", "llm"), ("like", "llm"), ("answer", "interview")}
    assert {answer["answer"] for answer in result.answers} <= {"often", "never"}
    assert result.cost["calls"] == result.integrity["activated"] + result.integrity["retries"]
    assert any("That did not work" in str(event.data) for event in result.log.events(kind="prompt"))


@pytest.mark.parametrize(("scheduling", "sees_posts"), [("simultaneous", False), ("sequential", True)])
def test_the_call_sites_scheduling_decides_whether_agents_see_this_ticks_actions(scheduling, sees_posts):
    scenario = example("echo_chamber", MODEL | {"population.n": 20, "call_sites.act.scheduling": scheduling})
    result = run_scenario(scenario.lasting(1), 1, gateway=Gateway(backends={"lab": Scripted(user)}))
    prompts = [event.data for event in result.log.events(kind="prompt", tick=0)]
    assert any("Fewer cars" in prompt["messages"][1]["text"] for prompt in prompts) == sees_posts
