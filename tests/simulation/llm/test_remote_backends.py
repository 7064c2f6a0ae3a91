"""The real SDKs, against a scripted server."""

import json
import logging
import time
import traceback
from email.utils import formatdate
from unittest.mock import ANY

import pytest

from simulation.core.errors import Paused, SimulationError
from simulation.llm.calls import Key, Message, ModelCall, Prompt
from simulation.llm.gateway import Gateway
from tests.simulation.llm.parts import KEY, KINDS, POST, calls, endpoint, question, role, site
from tests.simulation.llm.server import DROP, HANG, Say, Server, Status

every_kind = pytest.mark.parametrize("kind", KINDS)


def gateway(server, kind="openai", path=None, **settings):
    return Gateway(path, endpoints={"model": endpoint(server, kind, **settings)})


@every_kind
def test_the_request_holds_exactly_what_was_declared(server, kind):
    prompt = Prompt((Message("system", "S"), Message("user", "U"), Message("assistant", "A")))
    decoding = {"max_tokens": 9, "temperature": 0, "top_p": 0.9, "top_k": 10}
    [reply] = gateway(server, kind).complete(
        [ModelCall(Key("r"), role(**decoding, stop=["."], extra={"x": 1}), prompt)]
    )
    messages = [{"role": speaker, "content": text} for speaker, text in prompt.messages]
    claude = {"system": "S", "messages": messages[1:], "stop_sequences": ["."]}
    continued = {"continue_final_message": True, "add_generation_prompt": False}
    path, own, header, value = {
        "openai": (
            "/chat/completions",
            {"model": "m", "messages": messages, "stop": ["."]} | continued,
            "authorization",
            KEY,
        ),
        "anthropic": ("/v1/messages", claude | {"model": "m"}, "authorization", KEY),
        "bedrock": (
            "/model/m/invoke",
            claude | {"anthropic_version": ANY},
            "authorization",
            "AWS4-HMAC",
        ),
    }[kind]
    [seen] = server.seen
    assert (seen.path, seen.body) == (path, own | decoding | {"x": 1})
    assert value in seen.headers[header]
    assert (reply.text, reply.model, reply.input_tokens, reply.output_tokens) == (
        '{"action": "Q"}',
        "scripted-2027",
        40,
        5,
    )
    assert reply.raw["usage"]


@every_kind
def test_tools_go_out_and_their_calls_come_back(server, kind):
    server.model = lambda body: Say(tool=("post", {"text": "hi"}))
    asking = site(actions=(POST,), resolution={"parser": {"kind": "tool_call"}})
    [outcome] = asking.ask(gateway(server, kind), [question(order=(0,))])
    assert outcome.args == {"text": "hi"}
    [tool] = server.seen[0].body["tools"]
    assert (tool.get("input_schema") or tool["function"]["parameters"])["required"] == ["text"]


@every_kind
def test_each_transient_fault_is_one_counted_retry_and_only_a_lost_answer_stays_charged(server, kind):
    server.faults = dict(
        enumerate([Status(429), Status(500), Status(529), DROP, Status(200, "<html>"), Status(200, "{}")])
    )
    through = gateway(server, kind)
    [reply] = through.complete(calls(1))
    assert (
        reply.transport_retries
        == ["rate_limit", "server_error", "overloaded", "dropped_connection"] + ["malformed"] * 2
    )
    assert len(server.seen) == 7
    assert sum(through.recordings.faults().values()) == 6
    assert through.recordings.spent().calls == 4


@every_kind
def test_a_time_out_is_counted(server, kind):
    server.model = lambda body: HANG
    through = gateway(server, kind, timeout=0.2, retries=0)
    with pytest.raises(Paused, match="did not answer in time|cannot be reached"):
        through.complete(calls(1))
    assert sum(through.recordings.faults().values()) == 1


@pytest.mark.parametrize("header", [{"Retry-After": "0.3"}, {"retry-after-ms": "300"}])
def test_retry_after_is_honoured(server, header):
    server.faults = {0: Status(429, headers=header)}
    gateway(server).complete(calls(1))
    assert server.seen[1].at - server.seen[0].at >= 0.3


def test_a_very_long_retry_after_pauses(server):
    server.faults = {0: Status(429, headers={"Retry-After": formatdate(time.time() + 3600, usegmt=True)})}
    with pytest.raises(Paused, match=r"asks for a wait of 3\d\d\d s"):
        gateway(server).complete(calls(1))


def test_a_server_that_is_down_pauses_and_costs_nothing():
    with Server(None) as stopped:
        through = gateway(stopped, retries=1)
    with pytest.raises(Paused, match="cannot be reached.*tried 2 times"):
        through.complete(calls(1))
    assert through.recordings.spent().calls == 0


@every_kind
@pytest.mark.parametrize(
    ("status", "error", "message"),
    [
        (Status(401), Paused, "refused the key"),
        (Status(429, '{"error": {"code": "insufficient_quota"}}'), Paused, "no credit"),
        (Status(400, '{"error": {"code": "context_length_exceeded"}}'), Paused, "does not fit"),
        (Status(400, '{"error": {"message": "prompt is too long: 9 tokens > 8"}}'), Paused, "does not fit"),
        (Status(400, '{"error": {"message": "Unknown parameter: top_k"}}'), SimulationError, "top_k"),
        (Status(307, headers={"Location": "/elsewhere"}), SimulationError, "HTTP 307"),
    ],
)
def test_what_a_retry_cannot_mend_stops_at_once_with_its_cause(server, kind, status, error, message):
    server.model = lambda body: status
    with pytest.raises(error, match=message) as raised:
        gateway(server, kind, concurrency=1).complete(calls(5))
    assert raised.type is error and len(server.seen) == 1


@every_kind
def test_truncated_empty_and_refused_answers_are_told_apart(server, kind):
    server.faults = dict(enumerate([Say('{"action": "M"}', "length"), Say(""), Say("No.", "refusal")]))
    [outcome] = site(resolution={"retries": {"count": 3}}).ask(gateway(server, kind), [question()])
    assert [attempt.reading.problem for attempt in outcome.attempts] == ["truncated", "empty", "refused", ""]


@every_kind
def test_a_key_that_the_server_quotes_reaches_no_file_log_or_error(server, kind, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    quoted = json.dumps({"error": {"message": f"Incorrect key: {KEY}"}})
    server.faults = {0: Status(500, quoted), 1: Say(f"Your key is {KEY}"), 2: Status(401, quoted)}
    with pytest.raises(Paused, match=r"Incorrect key: \[key\]") as raised:
        gateway(server, kind, tmp_path / "calls", concurrency=1).complete(calls(2))
    files = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert b"Your key is [key]" in files and KEY.encode() not in files
    assert KEY not in caplog.text + "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize("kind", ["openai", "anthropic"])
def test_the_makers_key_is_not_sent_to_another_address(server, kind, monkeypatch):
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, KEY)
    gateway(server, kind, key_variable=None).complete(calls(1))
    assert KEY not in str(server.seen[0].headers)


def test_a_missing_key_is_named_before_anything_is_sent(server):
    with pytest.raises(Paused, match="LAB_KEY is not set"):
        gateway(server, key_variable="LAB_KEY").complete(calls(1))
    assert not server.seen
