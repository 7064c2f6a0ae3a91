import json
import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.core.draws import Draws
from simulation.core.errors import ScenarioError
from simulation.llm import rendering
from tests.simulation.llm.parts import POST, SAY, WAIT, inputs, site

MEMORY = [{"own": "Q", "other": "M"}, {"own": "M", "other": "M"}, {"own": "M", "other": "Q"}]


def shown(memory=MEMORY, *args, **binding):
    return site(*args, **binding).render(inputs(memory)).messages[-1].text


@pytest.mark.parametrize(
    ("slot", "expected"),
    [
        ({"format": "lines"}, "own: Q, other: M\nown: M, other: M"),
        ({"format": "bullets", "line": "{{ own }}/{{ other }}"}, "- Q/M\n- M/M"),
        ({"format": "narrative", "sentence": "You said {{ own }}."}, "You said Q. You said M."),
        ({"format": "table", "fields": {"other": "They"}}, "| They |\n| --- |\n| M |\n| M |"),
        ({"format": "json"}, '[{"own": "Q", "other": "M"}, {"own": "M", "other": "M"}]'),
    ],
)
def test_each_format(slot, expected):
    assert shown(MEMORY[:2], slots={"memory": slot}) == expected


def test_a_single_record_has_a_line_for_each_field():
    assert (
        shown({"age": np.int64(30), "job": "nurse"}, slots={"memory": {"format": "bullets"}})
        == "- age: 30\n- job: nurse"
    )


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ({"count": 2}, "1MM\n2MQ"),
        ({"count": 2, "order": "newest_first"}, "2MQ\n1MM"),
        ({"count": 5}, "1QM\n2MM\n3MQ"),
        ({"policy": "first", "count": 1}, "1QM"),
        ({"count": 0}, "nothing yet"),
    ],
)
def test_history_is_chosen_then_numbered_then_ordered(history, expected):
    slot = {"number": "n", "line": "{{ n }}{{ own }}{{ other }}", "empty": "nothing yet"}
    assert shown(slots={"memory": slot}, history={"memory": history}) == expected


def test_truncation_cuts_each_text_and_marks_the_cut():
    assert shown(["abcdef", "abc"], truncation={"memory": {"characters": 3}}) == "abc...\nabc"
    assert shown("abcdef", truncation={"memory": {"characters": 2, "keep": "end", "marker": "~"}}) == "~ef"


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.text("abc", min_size=1, max_size=9), max_size=12), st.integers(1, 15))
def test_a_budget_keeps_as_many_of_the_newest_entries_as_fit(memory, tokens):
    text = shown(memory, ">{{ memory }}", budget={"tokens": tokens, "drop": ["memory"]})
    fitting = (">" + "\n".join(memory[start:]) for start in range(len(memory) + 1))
    assert text == next(candidate for candidate in fitting if len(candidate) <= 4 * tokens)


def test_a_long_history_is_cut_to_its_budget_in_a_few_tries(monkeypatch):
    tries = []
    monkeypatch.setattr(rendering, "Meter", lambda meter=rendering.Meter: tries.append(1) or meter())
    memory = [f"{number:03}" for number in range(1000)]
    assert shown(memory, ">{{ memory }}", budget={"tokens": 3, "drop": ["memory"]}) == ">997\n998\n999"
    assert len(tries) < 25


def test_a_prompt_that_cannot_fit_its_budget_is_an_error():
    with pytest.raises(ScenarioError, match="nothing left to drop"):
        shown(MEMORY, "a long fixed text {{ memory }}", budget={"tokens": 2, "drop": ["memory"]})


def test_messages_follow_the_declared_order_and_a_last_assistant_message_is_a_prefill():
    order = [
        {"role": "system", "parts": ["b", "a"]},
        {"role": "user", "parts": ["a"]},
        {"role": "assistant", "parts": ["b"]},
    ]
    declared = {"binding": {"text": {"a": "A", "b": "{{ constants.x }}"}, "constants": {"x": "B"}, "order": order}}
    prompt = site(more=declared).render(inputs())
    assert prompt.messages == (("system", "B\nA"), ("user", "A"), ("assistant", "B"))
    assert prompt.prefill == "B"


def test_options_can_be_limited_renamed_and_described():
    encoding = {"offer": ["post", "say"], "labels": {"Q": "F"}, "option": "{{ label }}{{ parameters }}"}
    declared = {"text": {"a": "{{ options }}"}, "order": [{"role": "user", "parts": ["a"]}], "actions": encoding}
    assert shown(actions=(SAY, POST, WAIT), more={"binding": declared}) == "post['text'], F[], M[]"


def test_shuffling_is_even_and_depends_on_the_seed_and_agent_alone():
    declared = {"text": {"a": "x"}, "order": [{"role": "user", "parts": ["a"]}], "actions": {"shuffle": True}}
    shuffling, agents = site(actions=(SAY, WAIT), more={"binding": declared}), np.arange(6000)
    orders = shuffling.orders(Draws([1], 6000, "p"), agents)
    counts = Counter(map(tuple, orders.tolist()))
    assert len(counts) == 6 and all(abs(count - 1000) < 120 for count in counts.values())
    assert (shuffling.orders(Draws([1], 6000, "p"), agents[[77, 3]]) == orders[[77, 3]]).all()
    assert (shuffling.orders(Draws([2], 6000, "p"), agents) != orders).any()


def test_what_an_agent_wrote_stays_text():
    post = "{{ 7 * 7 }} | x\n| forged | row |"
    assert shown(post) == post
    assert len(shown([post], slots={"memory": {"format": "table"}}).splitlines()) == 3
    assert json.loads(shown([post], slots={"memory": {"format": "json"}})) == [post]


@pytest.mark.parametrize("template", ["{{ memory.__class__ }}", "{{ data.memory.append(1) }}", "{{ 'a' * 999 }}"])
def test_templates_are_sandboxed(template):
    with pytest.raises(ScenarioError, match="binding.text.ask: the template failed"):
        shown(MEMORY, template)


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ({"text": "{{ memroy }}"}, "binding.text.ask: unknown input 'memroy'; did you mean 'memory'?"),
        ({"text": "a\n{{ memory"}, "binding.text.ask: line 2 of the template"),
        ({"slots": {"memory": {"fromat": "json"}}}, "did you mean 'format'?"),
        ({"slots": {"memory": {"format": "narrative"}}}, "a narrative needs a 'sentence'"),
        ({"history": {"memories": {"count": 1}}}, "binding.history.memories: unknown input"),
        ({"resolution": {"parser": {"kind": "pattern", "pattern": "("}}}, "not a regular expression"),
        ({"resolution": {"failure": {"action": "option", "option": "Z"}}}, "unknown option 'Z'"),
        ({"more": {"scheduling": "asynchronous"}}, "can be documented, but not run"),
    ],
)
def test_mistakes_are_found_before_any_call(declared, message):
    with pytest.raises(ScenarioError, match=re.escape(message)):
        site(**declared)
