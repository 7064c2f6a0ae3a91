import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.core.errors import ScenarioError, SimulationError
from simulation.llm.backends.scripted import Scripted
from simulation.llm.calls import Reply
from simulation.llm.gateway import Gateway
from tests.simulation.llm.parts import POST, SAY, inputs, question, role, site

PATTERN = {"kind": "pattern", "pattern": r"Answer: (\w+)"}


def read(reply, **resolution):
    reader = site(actions=(SAY, POST), resolution=resolution)
    reading = reader.read(Reply(reply) if isinstance(reply, str) else reply, reader.render(inputs()))
    return reading.problem or dict(reading.args)


def scripted(script):
    return Gateway(backends={"model": Scripted(script)})


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ('Well {maybe}.\n```json\n{"reason": "a } b", "action": "M"}\n```', {"name": "M"}),
        ('{"action": "post", "text": "hi", "reason": "why not"}', {"text": "hi"}),
        ('{"action": "post", "text": "far more than twenty characters"}', "invalid"),
        ('{"action": "post", "text": "\\ud83d"}', "invalid"),
        ('{"action": "post"}', "invalid"),
        ('{"action": "m"}', "invalid"),
        ('{"action": ["M"]}', "invalid"),
        ("M", "unparsed"),
        (" \n", "empty"),
        (Reply('{"action": "M"}', "length"), "truncated"),
        (Reply('{"action": "M"}', "refusal"), "refused"),
    ],
)
def test_json_replies(reply, expected):
    assert read(reply) == expected


def test_pattern_replies():
    assert read("Answer: Q, or rather Answer: M", parser=PATTERN) == {"name": "Q"}
    assert read("Answer: Q, or rather Answer: M", parser=PATTERN | {"pick": "last"}) == {"name": "M"}
    assert read("answer: m", parser=PATTERN, validity={"ignore_case": True}) == {"name": "M"}
    assert read(Reply("Answer: M as", "length"), parser=PATTERN, validity={"truncated": "parse"}) == {"name": "M"}
    assert read("hi <post>", parser={"kind": "pattern", "pattern": "(?P<text>.*) <(?P<answer>.*)>"}) == {"text": "hi"}


def test_tool_calls():
    parser = {"kind": "tool_call"}
    assert read(Reply(tool_calls=[["post", '{"text": "hi"}']]), parser=parser) == {"text": "hi"}
    assert read(Reply(tool_calls=[["post", '{"text": ']]), parser=parser) == "unparsed"
    assert read(Reply(tool_calls=[["shout", "{}"]]), parser=parser) == "invalid"
    assert read('{"action": "M"}', parser=parser) == "unparsed"


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(["{", "}", '"action"', ":", '"M"', '"post"', '"text"', ",", "[", "]", "1", "null"])))
def test_no_reply_makes_the_parser_raise(pieces):
    result = read("".join(pieces))
    assert result in ("empty", "unparsed", "invalid", {"name": "M"}) or set(result) == {"text"}


def test_only_agents_without_an_answer_are_asked_again():
    gateway = scripted(lambda call: '{"action": "M"}' if call.key.attempt >= call.key.agent else "hm")
    outcomes = site(resolution={"retries": {"count": 2}}).ask(gateway, [question(agent) for agent in range(4)])
    assert [(len(o.attempts), o.option, o.parse_ok) for o in outcomes] == [
        (1, 1, True),
        (2, 1, True),
        (3, 1, True),
        (3, None, False),
    ]
    assert gateway.recordings.spent().calls == 9


def test_feedback_shows_the_model_its_reply_and_the_problem():
    asking = site(resolution={"retries": {"count": 1, "feedback": "No: {{ problem }}. Say {{ options }}."}})
    [outcome] = asking.ask(scripted(lambda call: '{"action": "Z"}'), [question(order=(1, 0))])
    assert outcome.attempts[1].prompt.messages[1:] == (
        ("assistant", '{"action": "Z"}'),
        ("user", "No: 'Z' is not one of the options. Say M, Q."),
    )


def test_failure_actions():
    def taken(**failure):
        questions = [question(0, uniform=0.49), question(1, uniform=0.5)]
        return [
            o.args.get("name") for o in site(resolution={"failure": failure}).ask(scripted(lambda c: ""), questions)
        ]

    assert taken(action="uniform") == ["Q", "M"]
    assert taken(action="option", option="M") == ["M", "M"]
    assert taken(action="fallback") == [None, None]
    with pytest.raises(SimulationError, match="agent 0 gave no valid answer.*empty"):
        taken(action="stop")


def test_unlimited_retries_end_in_an_error_and_never_in_a_substitute():
    with pytest.raises(SimulationError, match="in 200 attempts"):
        site(resolution={"retries": {"count": "unlimited"}}).ask(scripted(lambda call: "hm"), [question()])


def one_token(max_tokens=1):
    order = [{"role": "user", "parts": ["ask"]}, {"role": "assistant", "parts": ["start"]}]
    return site(
        played_by=role(max_tokens=max_tokens),
        resolution={"parser": PATTERN, "validity": {"truncated": "parse"}},
        more={"binding": {"text": {"ask": "{{ memory }}", "start": "Answer:"}, "order": order}},
    )


def test_probabilities_go_through_the_parser_keep_what_is_left_over_and_match_samples():
    gateway = scripted(lambda call: {" Q": 0.4, " Q.": 0.1, " M": 0.2, " Maybe": 0.2, "M": 0.1})
    asking = one_token()
    prompts = [asking.render(inputs())]
    assert np.allclose(asking.weigh(gateway, prompts), [[0.5, 0.2, 0.3]])
    assert np.allclose(asking.sample(gateway, prompts, 2000) / 2000, [[0.5, 0.2, 0.3]], atol=0.04)


def test_probabilities_are_refused_where_they_would_not_equal_a_live_call():
    with pytest.raises(ScenarioError, match="longer than one token"):
        one_token(max_tokens=2).weigh(scripted(lambda call: "Q"), [])
