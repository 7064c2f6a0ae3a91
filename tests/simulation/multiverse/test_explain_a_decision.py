import json

import pytest

from simulation.api import decisions, default_registry, example, explain_decision, neighbours, run_scenario
from tests.simulation.multiverse.planted import MODEL, ONE_TOKEN, TABULATED, gateway, planted

SMALL = {"population.n": 4, "params.memory": 2, "params.max_rounds": 4}


def played(folder, settings, script=lambda call: planted(call, invalid=0.3)):
    """Every decision of a run, explained with nothing but its recordings."""
    with gateway(script, folder / "calls.sqlite") as calling:
        run_scenario(example("naming_game", SMALL | settings), 3, out=folder / "run", gateway=calling).log.close()
        calling.replay = True
        listed = decisions(folder / "run", 1000)
        found = [explain_decision(folder / "run", d["agent"], d["tick"], default_registry(), calling) for d in listed]
    assert [each["decision"]["args"] for each in found] == [each["args"] for each in listed] != []
    return json.loads(json.dumps(found))


@pytest.mark.parametrize("settings", [{}, ONE_TOKEN, ONE_TOKEN | {"params.score": "cumulative"}])
def test_a_tabulated_decision_shows_its_prompt_and_the_draws_that_led_to_what_was_logged(tmp_path, settings):
    found, score = played(tmp_path, TABULATED | settings), {}
    assert any(len(each["table"]["drawn"]) > 1 for each in found)
    for each in found:
        table = each["table"]
        assert table["drawn"][-1] == each["decision"]["args"]["name"] and not any(table["drawn"][:-1])
        for option in table["options"]:
            replies = [reply["chance"] for reply in table["replies"] if reply["option"] == option["option"]]
            assert sum(replies) == pytest.approx(option["chance"])
        shown = score.get(each["agent"], 0) if "params.score" in settings else sum(m["payoff"] for m in table["memory"])
        assert f"Score: {shown}\n" in table["messages"][1]["text"]
        [score[each["agent"]]] = [effect["value"] for effect in each["effects"] if effect["target"] == "agent.score"]


def test_a_live_decision_shows_each_attempt_and_its_prompt_once(tmp_path):
    retried = next(each for each in played(tmp_path, MODEL) if len(each["calls"]) > 1)
    first, *_, last = retried["calls"]
    assert [message["role"] for message in first["messages"]] == ["system", "user"] and last["messages"] is None
    assert first["answer"]["text"] == "Hmm" and first["problem"] and not last["problem"] and not retried["table"]
    assert retried["effects"][0]["by"] == "the decision"


def test_a_failure_action_is_told_from_a_choice(tmp_path):
    found = played(tmp_path, MODEL | {"params.retries": 0, "params.failure": "uniform"}, lambda call: "Hmm")
    assert {(each["decision"]["provenance"], each["notes"][0]["kind"]) for each in found} == {("fallback", "failure")}


def test_a_published_policy_shows_its_counts_and_a_committed_agent_none(tmp_path):
    found = played(tmp_path, {"params.committed": 1})
    assert all((each["table"] is None) == (each["agent"] == 0) for each in found)
    table = next(each["table"] for each in found if each["table"])
    assert table["memory"] == [] and "messages" not in table
    assert sum(option["count"] for option in table["options"]) == table["own_decisions"] > 0


def test_stepping_either_way_visits_every_decision(tmp_path):
    places = [(each["tick"], each["agent"]) for each in played(tmp_path, {})]
    assert places == sorted(set(places))
    for place in places:
        own, near = [each for each in places if each[1] == place[1]], neighbours(tmp_path / "run", *place)
        for prefix, row in (("", [None, *places, None]), ("own_", [None, *own, None])):
            at = row.index(place)
            assert (near[f"{prefix}previous"], near[f"{prefix}next"]) == (row[at - 1], row[at + 1])
