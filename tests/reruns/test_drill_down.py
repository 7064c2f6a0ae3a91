import pytest
from django.utils.html import escape

from coding.calls.models import Call
from coding.reruns import kept
from simulation.api import Endpoint, Scripted, offered_scenarios
from tests.cast import signed_in
from tests.reruns.conftest import SCRIPTED, SMALL, finished, naming_plan
from tests.reruns.pages import address, get, rows

pytestmark = pytest.mark.django_db(transaction=True)
# Any model but the demo's has its replies sampled, where the demo's are weighed.
SAMPLED = SCRIPTED | {"params.model": "own", "params.endpoint": "openai"}
HOSTILE = "<script>alert(1)</script> {{ 1 }} \ud83d"


def test_an_arms_runs_are_filtered_ordered_and_paged(admin):
    experiment = finished(admin, naming_plan({"population.n": 4, "params.max_rounds": 8}, seeds=60))
    runs = [row for row in rows(get(admin, "reruns:runs", experiment)) if row["arm"] == "baseline"]

    def listed(**query):
        return [row["seed"] for row in get(admin, "reruns-api:arm", experiment, 1, **query).json()["results"]]

    for winner in ("M", "Q", "", "X"):
        chosen = sorted((row for row in runs if row["winner"] == winner), key=lambda row: -float(row["rounds"]))
        assert listed(only=f"winner={winner}", order="-rounds") == [int(row["seed"]) for row in chosen]
    assert listed(only="failed") == []
    last = get(admin, "reruns:arm", experiment, 1, page=2)
    assert [row["seed"] for row in last.context["rows"]] == list(range(50, 60))
    for door in ("reruns", "reruns-api"):
        for query in ({"only": "rounds"}, {"only": "\0"}, {"order": "nothing"}):
            assert get(admin, f"{door}:arm", experiment, 1, **query).status_code == 400
        for ids in ((0, 0), (3, 0), (10**30, 0), (1, 60), (1, 10**30)):
            assert get(admin, f"{door}:run", experiment, *ids).status_code == 404
        assert get(admin, f"{door}:decision", experiment, 1, 0, tick=10**30).status_code == 400


def test_a_stacked_seed_is_run_again_once_behind_an_indicator_and_has_no_prompt(admin, viewer, monkeypatch):
    experiment = finished(admin, naming_plan(SMALL))
    url = address("reruns:run", experiment, 1, 5)
    assert "Running seed 5 again" in signed_in(viewer).get(url).text
    run = get(viewer, "reruns-api:run", experiment, 1, 5).json()
    assert run["result"]["metrics"] == get(viewer, "reruns-api:arm", experiment, 1).json()["results"][5]["metrics"]
    assert len(run["decisions"]) == run["result"]["integrity"]["activated"]
    monkeypatch.delattr(kept, "run_folder")
    assert "Tick 0, agent" in signed_in(viewer).get(url).text
    assert "No prompt exists" in get(viewer, "reruns:decision", experiment, 1, 5).text
    assert "made no decision" in get(viewer, "reruns:decision", experiment, 1, 5, agent=99, tick=0).text


@pytest.mark.parametrize("way", ["live", "tabulated"])
def test_a_models_prompt_and_answers_are_shown_as_text_and_nothing_is_called_for_it(admin, monkeypatch, way):
    def script(call):
        return HOSTILE if (call.key.attempt if way == "live" else call.key.agent) == 0 else '{"name": "M"}'

    monkeypatch.setattr(Endpoint, "connect", lambda self: Scripted(script))
    settings = SAMPLED | {"params.decide": way, "params.samples": 4, "params.max_rounds": 1}
    experiment = finished(admin, naming_plan(settings, axes=[], seeds=1))
    monkeypatch.delattr(Endpoint, "connect")
    found, page = (
        get(admin, "reruns-api:decision", experiment, 1, 0).json(),
        get(admin, "reruns:decision", experiment, 1, 0),
    )
    messages = (found["calls"][0] if way == "live" else found["table"])["messages"]
    assert [message["role"] for message in messages] == ["system", "user"]
    assert all(escape(message["text"]) in page.text for message in messages)
    assert escape(HOSTILE[:-1]) in page.text and "<script>alert" not in page.text and "not valid" in page.text
    assert ("Retry 1" if way == "live" else "asked this prompt 4 times") in page.text
    assert found["decision"]["args"] == {"name": "M"} and found["effects"][0]["target"] == "agent.said"
    following = get(admin, "reruns-api:decision", experiment, 1, 0, **found["next"]).json()
    assert following["previous"] == {"tick": found["tick"], "agent": found["agent"]}


@pytest.mark.parametrize("way", ["live", "tabulated"])
def test_a_failed_run_says_why_at_every_level(admin, monkeypatch, way):
    monkeypatch.setattr(Endpoint, "connect", lambda self: Scripted(lambda call: "Hmm"))
    settings = SAMPLED | {"params.decide": way, "params.samples": 2, "params.retries": 1}
    experiment = finished(admin, naming_plan(settings, axes=[], seeds=1))
    for route, ids in (("detail", ()), ("arm", (1,)), ("run", (1, 0))):
        assert "valid" in get(admin, f"reruns:{route}", experiment, *ids).text
    assert "made no decision" in get(admin, "reruns:decision", experiment, 1, 0).text


def test_a_seed_that_no_longer_gives_its_stored_result_is_not_passed_off_as_that_run(admin):
    experiment = finished(admin, naming_plan(SCRIPTED | {"params.decide": "tabulated"}, axes=[], seeds=2))
    assert "Recorded probabilities" in get(admin, "reruns:decision", experiment, 1, 0).text
    Call.objects.all().delete()
    assert "did not give the result that was stored" in get(admin, "reruns:run", experiment, 1, 1).text


def test_an_unfinished_run_says_that_it_has_not_been_made(admin):
    experiment = finished(admin, naming_plan(SCRIPTED | {"params.decide": "tabulated"}, budget={"calls": 0}))
    assert "has not been made yet" in get(admin, "reruns:run", experiment, 1, 0).text
    assert get(admin, "reruns-api:decision", experiment, 1, 0).status_code == 400


def test_a_run_of_focal_agents_is_read_too(admin):
    scenario = offered_scenarios()["echo_chamber"].lasting(2)
    experiment = finished(admin, naming_plan(scenario=scenario, axes=[], outcomes=[], seeds=1))
    first = get(admin, "reruns-api:run", experiment, 1, 0).json()["decisions"][0]
    assert first["action"] in get(admin, "reruns:run", experiment, 1, 0).text
    page = get(admin, "reruns:decision", experiment, 1, 0, agent=first["agent"], tick=first["tick"]).text
    assert f"<strong>{first['action']}" in page and "What the agent observed" in page
