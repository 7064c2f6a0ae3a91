import json

import pytest
from django.urls import reverse

from coding.calls.models import Trial
from coding.jobs.work import perform
from coding.site.celery import SIMULATIONS
from tests.calls.parts import configure
from tests.cast import signed_in
from tests.simulation.llm.server import Say, Status


@pytest.fixture
def lab(server, monkeypatch, tmp_path):
    lab = {"kind": "openai", "url": server.url, "key_variable": "TEST_KEY", "concurrency": 32}
    keyless = lab | {"key_variable": "ABSENT_KEY", "models": ["small"]}
    configure(monkeypatch, tmp_path, lab=lab | {"prices": {"big": {"input": 3, "output": 15}}}, keyless=keyless)
    return server


def ask(member, endpoint, model, **more):
    address = reverse("calls-api:tests", args=[member.project_id])
    return signed_in(member).post(address, {"endpoint": endpoint, "model": model, **more})


def outcome(admin, endpoint, model, **more):
    trial = Trial.objects.get(pk=ask(admin, endpoint, model, **more).json()["id"])
    perform(trial.job_id)
    return signed_in(admin).get(reverse("calls-api:test", args=[admin.project_id, trial.pk])).json()


def page(admin):
    return signed_in(admin).get(reverse("calls:endpoints", args=[admin.project_id])).text


def test_endpoints_are_listed_with_their_keys_and_prices_and_without_their_addresses(admin, lab):
    answer = signed_in(admin).get(reverse("calls-api:endpoints", args=[admin.project_id]))
    listed = {each["name"]: each for each in answer.json()}
    assert listed["lab"] == {
        "name": "lab",
        "kind": "openai",
        "concurrency": 32,
        "key": "present",
        "key_variable": "TEST_KEY",
        "models": [{"name": "big", "input": 3, "output": 15, "priced_by": "operator"}],
        "any_model": True,
    }
    keys = [listed[name]["key"] for name in ("keyless", "openai", "bedrock", "scripted")]
    assert keys == ["missing", "missing", "aws", "not_needed"]
    assert lab.url not in answer.text + page(admin) and "No real model is ready" not in page(admin)
    assert not lab.seen


def test_a_fresh_install_says_what_to_do_and_its_scripted_model_answers(admin):
    assert "No real model is ready yet" in page(admin)
    assert outcome(admin, "scripted", "scripted-demo")["answer"] == "ready"


def test_a_broken_file_of_endpoints_is_explained(admin, monkeypatch, tmp_path):
    configure(monkeypatch, tmp_path, lab={"kind": "openai", "concurency": 3})
    assert "unknown key &#x27;concurency&#x27;" in page(admin)
    assert ask(admin, "lab", "m").status_code == 400


def test_a_test_is_one_tiny_call_by_a_worker(admin, lab):
    lab.latency, lab.model = 0.05, lambda body: Say("<b>ready</b>\0")
    assert ask(admin, "lab", "big").json() == ask(admin, "lab", "big").json()
    assert not lab.seen and Trial.objects.get().job.queue == SIMULATIONS and "Waiting for a worker" in page(admin)
    told = outcome(admin, "lab", "big")
    assert (told["state"], told["answer"], told["answered_by"]) == ("done", "<b>ready</b>", "scripted-2027")
    assert told["seconds"] >= 0.05 and "&lt;b&gt;ready" in page(admin)
    assert [(seen.body["model"], seen.body["max_tokens"]) for seen in lab.seen] == [("big", 16)]


@pytest.mark.parametrize(
    ("status", "cause"), [(401, "it refused the key"), (404, "it refused the request"), (500, "HTTP 500"), (429, "429")]
)
def test_a_failure_is_named_at_once(admin, lab, status, cause):
    lab.model = lambda body: Status(status, json.dumps({"error": {"message": "no\0pe \ud83d"}}))
    assert cause in outcome(admin, "lab", "big")["cause"] and cause in page(admin)
    assert len(lab.seen) == 1


def test_a_missing_key_is_named(admin, lab):
    assert "ABSENT_KEY is not set" in outcome(admin, "keyless", "small")["cause"]


def test_an_admin_chooses_only_among_what_the_operator_offers(admin, lab):
    for endpoint, model in [(lab.url, "m"), ("keyless", "other"), ("local", "some/folder"), ("lab", "\0"), ("lab", "")]:
        assert ask(admin, endpoint, model).status_code == 400
    assert not Trial.objects.exists()
    assert outcome(admin, "lab", "m", url=f"{lab.url}/elsewhere", key_variable="ABSENT_KEY")["answer"]
    assert [seen.path for seen in lab.seen] == ["/chat/completions"]


def test_only_admins_see_or_test_endpoints(admin, coder, lab):
    trial = ask(admin, "lab", "big").json()["id"]
    for name, more in [("calls:endpoints", []), ("calls-api:endpoints", []), ("calls-api:test", [trial])]:
        assert signed_in(coder).get(reverse(name, args=[coder.project_id, *more])).status_code == 403
    assert ask(coder, "lab", "big").status_code == 403
