import pytest
from django.urls import reverse

from coding.calls.gateways import gateway_for, open_account
from coding.projects.services import create_project
from simulation.api import Budget, ScenarioError, shipped_instrument
from tests.calls.parts import configure
from tests.cast import signed_in
from tests.simulation.llm.parts import calls, role


@pytest.fixture(autouse=True)
def _endpoint(server, monkeypatch, tmp_path):
    model = {"kind": "openai", "url": server.url, "prices": {"big": {"input": 3, "output": 15}}}
    configure(monkeypatch, tmp_path, model=model)


def price(member, **given):
    given = {"endpoint": "model", "model": "m", "input": 2, "output": 10} | given
    return signed_in(member).put(reverse("calls-api:prices", args=[member.project_id]), given)


def estimate(project):
    with gateway_for(None, project=project) as gateway:
        return gateway.estimate(role(max_tokens=10), [calls(1, text="x" * 400)[0].prompt], 1000).money


def test_a_price_counts_in_its_own_projects_estimates_only(admin, project, outsider):
    assert price(admin).status_code == 200
    assert estimate(project) == pytest.approx(0.3)
    assert estimate(create_project(outsider, "Other", shipped_instrument()).project) is None
    signed_in(admin).delete(reverse("calls-api:prices", args=[project.pk]) + "?endpoint=model&model=m")
    assert estimate(project) is None


def test_an_account_keeps_the_price_that_it_was_opened_with(admin, project):
    unpriced = open_account(project, Budget(money=1))
    price(admin)
    account = open_account(project, Budget(money=1))
    price(admin, input=200)
    with gateway_for(account) as gateway:
        gateway.complete(calls(3))
    assert account.spent().money == pytest.approx(3 * (40 * 2 + 5 * 10) / 1e6)
    with gateway_for(unpriced) as gateway, pytest.raises(ScenarioError, match="needs a price"):
        gateway.complete(calls(1))


def test_a_price_that_the_operator_sets_later_prevails(admin, project, monkeypatch, tmp_path, server):
    price(admin, input=0, output=0)
    model = {"kind": "openai", "url": server.url, "prices": {"m": {"input": 2, "output": 10}}}
    configure(monkeypatch, tmp_path, model=model)
    assert estimate(project) == pytest.approx(0.3)


def test_bad_prices_are_refused(admin, coder, project):
    free = {"endpoint": "scripted", "model": "scripted-demo"}
    for given in [
        {"model": "big"},
        free,
        {"endpoint": "nowhere"},
        {"input": -1},
        {"input": "nan"},
        {"output": 10**400},
    ]:
        assert price(admin, **given).status_code == 400, given
    assert price(coder).status_code == 403
    typed = {"action": "price", "endpoint": "model", "model": "typed-name", "input": "-1", "output": "1"}
    shown = signed_in(admin).post(reverse("calls:endpoints", args=[project.pk]), typed, format="multipart").text
    assert "A price is a number from 0" in shown and "typed-name" in shown
    assert not project.prices.exists()


def test_caps_stay_until_they_are_given_again_or_lifted(project):
    account = open_account(project, Budget(calls=0, money=2.5))
    account.cap(Budget(tokens=10**30))
    assert account.budget() == Budget(calls=0, tokens=2**63 - 1, money=2.5)
    account.cap(Budget(calls=5), lift=True)
    assert account.budget() == Budget(calls=5)
