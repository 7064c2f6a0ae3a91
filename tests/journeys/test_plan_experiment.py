import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from coding.planning import services
from coding.reruns.models import Experiment
from tests.planning.scenes import coded, drafted, piloted

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def patience():
    """Each step is a round trip, which a busy machine can stretch."""
    expect.set_options(timeout=30_000)
    yield
    expect.set_options(timeout=None)


def settled(page, admin):
    """Once the page has saved, do its pilot's work, and wait for the page to show it."""
    expect(page.locator("#saved")).to_have_text("Saved")
    piloted(admin, services.drafts(admin)[0])
    expect(page.locator("#planner")).not_to_have_attribute("data-state", "checking")


def test_from_decision_points_to_a_launched_factorial(visit, admin, coder):
    points = coded(admin, coder)
    page = visit(
        f"{reverse('planning:start', args=[admin.project_id])}?paper={points['pairing'].sheet.paper_id}", admin
    )
    page.get_by_role("button", name="Plan with naming_game").click()
    page.get_by_role("checkbox", name="perspective").check()
    page.get_by_role("checkbox", name="pairing").check()
    expect(page.get_by_role("group", name="perspective").get_by_label("Value of level 2")).to_have_value("first")
    settled(page, admin)
    expect(page.locator("#launch")).to_contain_text("no prompt is read")
    expect(page.get_by_role("button", name="Launch")).to_be_disabled()

    page.get_by_label("A model, live").check()
    page.get_by_label("Full factorial").check()
    page.get_by_role("button", name="Add an axis").click()
    page.get_by_role("group", name="New axis").get_by_label("Setting").select_option(
        "call_sites.choose.binding.text.question"
    )
    wording = page.get_by_label("Value of level 2").last
    expect(wording).to_have_value(re.compile("Which name should"))
    wording.fill("")
    # Slowly enough that the page is redrawn under the cursor.
    wording.press_sequentially("<b>Pick", delay=60)
    expect(page.locator("#saved")).to_have_text("Saved")
    page.keyboard.type(" one</b>")
    page.get_by_label("Seeds").fill("3")
    settled(page, admin)
    expect(page.locator("#arms ins", has_text="<b>Pick one</b>").first).to_be_visible()
    expect(page.locator("#launch")).to_contain_text("24, in 8 arms")

    page.reload()
    page.get_by_role("button", name="Launch").dblclick()
    page.wait_for_url(re.compile(r"/reruns/\d+/$"))
    experiment = Experiment.objects.get()
    assert [binding.decision_point for binding in experiment.bindings.all()] == [
        points["perspective"],
        points["pairing"],
        None,
    ]
    assert (experiment.plan.design, experiment.plan.seeds) == ("factorial", 3)


def test_nothing_typed_is_lost_to_a_second_tab_or_a_dropped_connection(visit, admin):
    draft = drafted(admin)
    address = reverse("planning:draft", args=[admin.project_id, draft.pk])
    page = visit(address, admin)
    page.context.set_offline(True)
    page.get_by_label("Seeds").fill("300")
    page.get_by_label("Name").fill("Typed offline")
    expect(page.locator("#unsaved")).to_contain_text("cannot be reached")

    other = visit(address, admin)
    other.get_by_label("Seeds").fill("40")
    expect(other.locator("#saved")).to_have_text("Saved")
    page.context.set_offline(False)
    expect(page.get_by_label("Yours")).to_have_value("300")
    expect(page.get_by_label("Seeds")).to_have_value("40")
    page.get_by_role("button", name="Use mine").click()
    expect(other.get_by_label("Seeds")).to_have_value("300")
    expect(other.get_by_label("Name")).to_have_value("Typed offline")
    settled(page, admin)
