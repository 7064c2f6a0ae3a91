"""Coding from the keyboard, and what happens when the connection, the sign-in or another tab gets in the way."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from coding.history.models import Change
from coding.instruments.models import Item
from coding.sheets.models import DecisionPoint, Score, Sheet
from tests.cast import PASSWORD, assigned
from tests.servers import eventually


@pytest.fixture
def page(visit, admin, coder):
    return visit(reverse("sheets:sheet", args=[admin.project_id, assigned(admin, coder).pk]), coder)


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)


def saved(page):
    expect(page.locator("#saved")).to_have_text("All saved", timeout=15_000)
    return dict(Score.objects.values_list("item__key", "value"))


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def test_one_key_scores_and_one_more_logs_the_decision_point(page):
    keys(page, "2", "0", "Enter", "1", "s", "Shift+A", "b")
    expect(page.locator("#item-title")).to_contain_text("A4")
    assert saved(page) == {"A1": 2, "A2": 0, "A3": 1}
    axes = {item.key: item.axes for item in Sheet.objects.get().version.items.all()}
    assert list(DecisionPoint.objects.order_by("pk").values_list("axis__name", "levels", "determinability")) == [
        (axes[key][place]["name"], axes[key][place]["levels"], determinability)
        for key, place, determinability in [("A2", 0, "open"), ("A3", 0, "supplement"), ("A3", 1, "supplement")]
    ]


def test_notes_own_axes_and_misses_are_kept_as_the_text_they_are(page):
    markup = "<img src=x onerror=alert(1)> 012n"
    keys(page, "t")
    page.keyboard.type(markup)
    keys(page, "Escape", "0", "w")
    page.keyboard.type(f"{markup}\n")
    keys(page, "m")
    page.keyboard.type("Time zone\n")
    assert saved(page) == {"A1": 0}
    assert Change.objects.filter(table_name="sheets_score").count() < len(markup) / 2
    page.reload()
    page.locator("[data-key=A1]").click()
    expect(page.locator("#item-note")).to_have_value(markup)
    expect(page.locator("#points")).to_contain_text(markup)
    expect(page.locator("#misses")).to_contain_text("Time zone")


def test_a_point_retired_by_a_two_comes_back_with_a_lower_score_even_offline(page):
    page.context.set_offline(True)
    keys(page, "0", "Enter", "k", "2", "k", "1", "Enter")
    page.context.set_offline(False)
    assert saved(page) == {"A1": 1}
    assert not DecisionPoint.objects.get().retired


def test_a_score_typed_while_offline_arrives(page):
    page.context.set_offline(True)
    keys(page, "1", "Enter", "2")
    expect(page.locator("#unsent")).to_contain_text("cannot be reached")
    expect(page.locator("[data-key=A1]")).to_contain_text("unsent")
    assert not Score.objects.exists()
    page.context.set_offline(False)
    assert saved(page) == {"A1": 1, "A2": 2}
    assert DecisionPoint.objects.count() == 1


def test_offline_work_outlives_its_tab(page):
    context = page.context
    context.set_offline(True)
    keys(page, "2", "t")
    page.keyboard.type("half a thou")
    page.goto("about:blank")
    page.close()
    context.set_offline(False)
    context.new_page().goto("/")
    eventually(lambda: Score.objects.count() == 2, 15)
    assert dict(Score.objects.values_list("note", "value")) == {"": 2, "half a thou": None}


def test_a_save_whose_answer_was_lost_is_no_conflict(page):
    page.route("**/scores/", lambda route: (route.fetch(), route.abort()), times=1)
    keys(page, "1", "Escape", "2")
    assert saved(page) == {"A1": 2}


def test_a_score_given_while_the_database_is_away_is_sent_when_it_is_back(page):
    page.route("**/scores/", lambda route: route.fulfill(status=503), times=1)
    keys(page, "2")
    assert saved(page) == {"A1": 2}


def test_work_typed_after_the_sign_in_expired_arrives_after_signing_in(page):
    Session.objects.all().delete()
    keys(page, "2")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="sign in again").click()
    opened.value.get_by_label("Username").fill("coder")
    opened.value.get_by_label("Password").fill(PASSWORD)
    opened.value.keyboard.press("Enter")
    assert saved(page) == {"A1": 2}


@pytest.mark.parametrize(("choice", "value"), [("Keep the saved one", 2), ("Use mine", 1)])
def test_two_tabs_cannot_overwrite_each_other(page, choice, value):
    stale = another_tab(page)
    keys(page, "2")
    saved(page)
    keys(stale, "0", "1")
    expect(stale.locator("#unsent")).to_contain_text("A1 was changed elsewhere and is now 2")
    expect(stale.locator("#unsent")).to_contain_text("A1: 1")
    assert Score.objects.get().value == 2
    stale.get_by_role("button", name=choice).click()
    assert saved(stale) == {"A1": value}
    expect(stale.locator("[data-key=A1] .score")).to_have_text(str(value))
    keys(stale, "j", "2")
    assert saved(stale) == {"A1": value, "A2": 2}


def test_a_server_error_holds_up_no_other_score_and_is_tried_again(page):
    first = Item.objects.get(key="A1").pk
    page.route(
        "**/scores/", lambda r: r.fulfill(status=500) if r.request.post_data_json["item"] == first else r.continue_()
    )
    keys(page, "2", "2")
    expect(page.locator("#unsent")).to_contain_text("The server answered 500")
    expect(page.locator("#saved")).to_have_text("1 change not saved yet")
    page.unroute("**/scores/")
    assert saved(page) == {"A1": 2, "A2": 2}


def test_a_decision_point_left_half_written_is_still_there(page):
    keys(page, "0", "w")
    page.keyboard.type("Scratchpad")
    keys(page, "Escape")
    expect(page.locator("#sheet")).to_be_focused()
    keys(page, "w")
    expect(page.get_by_label("Axis")).to_have_value("Scratchpad")


def test_a_coder_resumes_where_they_stopped(page, visit, coder):
    keys(page, "2", "j", "j")
    eventually(lambda: Sheet.objects.get().place == f"{Item.objects.get(key='A4').pk}:", 15)
    elsewhere = visit(reverse("sheets:queue", args=[coder.project_id]), coder)
    elsewhere.get_by_role("link", name="Resume P1").click()
    expect(elsewhere.locator("#item-title")).to_contain_text("A4")


def test_another_role_brings_its_items_and_the_review_leads_to_each_gap(page):
    keys(page, "r")
    page.keyboard.type("judge\n")
    expect(page.locator("#progress-text")).to_have_text("0 of 56 done")
    keys(page, "Escape")
    page.get_by_role("button", name="Review and submit").click()
    page.get_by_role("link", name="CR2 (judge) is unscored").click()
    expect(page.locator("#item-where")).to_contain_text("judge")
    keys(page, "2")
    saved(page)
    assert Score.objects.get().record.name == "judge"
