import pytest
from django.urls import reverse
from playwright.sync_api import expect

from coding.calls.models import Trial
from coding.jobs.work import perform
from tests.calls.parts import configure
from tests.simulation.llm.server import Say, Server, Status

pytestmark = pytest.mark.django_db(transaction=True)


def test_an_admin_tests_an_endpoint_and_prices_a_model(visit, admin, monkeypatch, tmp_path):
    with Server(lambda body: Say("ready") if body["model"] == "small" else Status(404, "no such model")) as server:
        prices = {"large": {"input": 3, "output": 15}}
        configure(monkeypatch, tmp_path, lab={"kind": "openai", "url": server.url, "prices": prices})
        page = visit(reverse("calls:endpoints", args=[admin.project_id]), admin)
        lab = page.get_by_role("region", name="lab")
        for model, told in [("smal", "no such model"), ("small", "scripted-2027 answered in")]:
            lab.get_by_label("Model to test").fill(model)
            lab.get_by_label("Model to test").press("Enter")
            expect(lab.get_by_role("status")).to_contain_text(f"Waiting for a worker to test {model}")
            perform(Trial.objects.latest("pk").job_id)
            expect(lab.get_by_role("status")).to_contain_text(told, timeout=30_000)

    lab.get_by_text("Set a price for this project").click()
    for label, typed in [("Model to price", "small"), ("Input", "0.15"), ("Output", "0.6")]:
        lab.get_by_label(label).fill(typed)
    lab.get_by_role("button", name="Save").click()
    expect(lab.get_by_role("row", name="small")).to_contain_text("0.15")
    lab.get_by_role("button", name="Remove the price of small").click()
    expect(lab.get_by_role("row", name="small")).to_have_count(0)
