from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.urls import reverse

from coding.errors import Conflict, Refusal
from coding.jobs.work import perform
from coding.planning import services
from coding.planning.models import Draft
from coding.reruns.models import Experiment
from tests.cast import signed_in
from tests.planning.scenes import SMALL, axis, changed, coded, drafted, edited, paid_endpoint, piloted
from tests.reruns.conftest import performed

FORMAT = axis("params.memory_format", "table", "json")
LIVE = {"way": "live", "settings": SMALL, "seeds": 2}


@pytest.fixture
def paid(admin, tmp_path, monkeypatch):
    paid_endpoint(tmp_path, monkeypatch)
    return drafted(admin, **LIVE | {"seeds": 20}, axes=[FORMAT], endpoint="lab", model="priced")


def launched(admin, draft):
    return services.launch(admin, draft.pk, services.find(admin, draft.pk).draft.revision)


def test_a_prompt_axis_on_a_published_policy_is_refused_with_the_reason(admin):
    draft = drafted(admin, axes=[FORMAT])
    assert piloted(admin, draft).state == "mistaken"
    with pytest.raises(Refusal, match="no prompt is read"):
        launched(admin, draft)
    assert piloted(admin, changed(admin, draft, **LIVE)).state == "ready"


def test_a_misspelt_winner_is_refused_before_anything_runs(admin):
    ready = piloted(admin, drafted(admin, outcomes=[{"metric": "winner", "equals": "m"}]))
    assert "unknown name 'm'" in ready.problems[0].message


def test_levels_that_change_nothing_are_flagged(admin):
    twins = {"key": "params.temperature", "levels": [{"name": "warm", "value": "1"}, {"name": "hot", "value": "1.0"}]}
    ready = piloted(admin, drafted(admin, **LIVE, axes=[FORMAT, twins]))
    [warning] = ready.warnings
    assert warning.startswith("“warm” and “hot” of “temperature” run exactly the same simulation")


def test_an_estimate_never_outlives_the_plan_that_it_was_for(admin):
    draft = drafted(admin, **LIVE)
    first = piloted(admin, draft).estimate
    edited(admin, draft, "name", "naming_game", "Renamed")
    edited(admin, draft, "cap.calls", "", "5")
    assert services.find(admin, draft.pk).estimate == first
    edited(admin, draft, "seeds", "2", "10")
    overtaken = services.find(admin, draft.pk).job
    edited(admin, draft, "seeds", "10", "20")
    perform(overtaken.pk)
    ready = services.find(admin, draft.pk)
    assert (ready.state, ready.estimate, ready.preview) == ("checking", None, None)
    with pytest.raises(Refusal, match="still being checked"):
        launched(admin, draft)
    ready = piloted(admin, draft)
    assert ready.estimate["calls"] > 5 * first["calls"] and "under the estimate" in ready.warnings[0]


def test_a_paid_endpoint_gets_a_cap_from_the_estimate(admin, paid):
    estimate = piloted(admin, paid).estimate
    assert estimate["money"] == pytest.approx((estimate["input_tokens"] * 300 + estimate["output_tokens"] * 1500) / 1e6)
    cap = launched(admin, paid).account.budget()
    assert (cap.calls, cap.money) == (
        pytest.approx(1.25 * estimate["calls"], abs=1),
        pytest.approx(1.25 * estimate["money"], abs=0.01),
    )


def test_a_typed_cap_takes_the_defaults_place(admin, paid):
    piloted(admin, changed(admin, paid, cap={"money": "3"}))
    assert launched(admin, paid).account.budget().model_dump() == {"calls": None, "tokens": None, "money": 3}


def test_a_model_with_no_price_is_capped_by_calls_until_it_has_one(admin, paid, project):
    ready = piloted(admin, changed(admin, paid, model="unpriced"))
    assert ready.estimate["money"] is ready.cap.money is None and ready.cap.calls > ready.estimate["calls"]
    changed(admin, paid, cap={"money": "3"})
    with pytest.raises(Refusal, match="needs a price"):
        launched(admin, paid)
    project.prices.create(endpoint="lab", model="unpriced", input=1, output=1)
    assert services.find(admin, paid.pk).estimate is None
    assert piloted(admin, paid).estimate["money"] > 0


def test_a_plan_that_changed_in_another_tab_is_not_launched_unseen(admin):
    draft = drafted(admin)
    edited(admin, draft, "seeds", "20", "2000")
    piloted(admin, draft)
    with pytest.raises(Conflict):
        services.launch(admin, draft.pk, draft.revision)
    assert not Experiment.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_double_click_launches_once(admin):
    draft = piloted(admin, drafted(admin)).draft

    def click(_):
        try:
            return services.launch(admin, draft.pk, draft.revision).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(click, range(2))) == [Experiment.objects.get().pk] * 2
    assert not services.drafts(admin)
    page = signed_in(admin).get(reverse("planning:draft", args=[admin.project_id, draft.pk]))
    assert page["Location"] == reverse("reruns:detail", args=[admin.project_id, Experiment.objects.get().pk])


def test_the_api_goes_from_a_decision_point_to_an_experiment_and_plans_again(admin, coder):
    point, client = coded(admin, coder)["perspective"], signed_in(admin)
    base = f"/api/projects/{admin.project_id}/"
    assert "naming_game" in client.get(f"{base}scenarios/").json()["scenarios"]
    made = client.post(f"{base}drafts/", {"scenario": "naming_game", "paper": point.sheet.paper_id}).json()
    address = f"{base}drafts/{made['id']}/"
    assert [each["id"] for each in client.get(f"{base}drafts/").json()] == [made["id"]]
    assert "params.perspective" in [each["key"] for each in client.get(f"{address}settings/").json()]
    offered = {each["id"]: each for each in client.get(f"{address}points/").json()}
    assert offered[point.pk]["likely"][0] == "params.perspective"
    revision = client.post(f"{address}points/", {"id": point.pk}).json()["revision"]
    assert client.patch(address, {"revision": revision, "choices": {"colour": 1}}).status_code == 400
    assert client.patch(address, {"revision": revision, "choices": LIVE}).json()["state"] == "checking"
    assert client.patch(address, {"revision": revision, "choices": LIVE}).status_code == 409
    plan = piloted(admin, Draft.objects.get()).plan
    shown = client.get(address).json()
    assert shown["state"] == "ready" and ["added", "you"] in shown["preview"]["arms"][1]["prompts"][0]["diff"]

    done = client.post(f"{address}launch/", {"revision": shown["revision"]}).json()
    experiment = performed(Experiment.objects.get(pk=done["experiment"]))
    assert (experiment.state, experiment.plan, experiment.bindings.get().decision_point) == ("completed", plan, point)
    assert client.delete(address).status_code == 400

    again = client.post(f"{base}drafts/", {"experiment": experiment.pk}).json()
    assert again["choices"]["axes"][0]["point"] == point.pk and services.find(admin, again["id"]).plan == plan
    assert client.delete(f"{base}drafts/{again['id']}/").status_code == 204
