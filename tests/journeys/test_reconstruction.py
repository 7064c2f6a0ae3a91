"""From a quote in the demo's paper to a measured effect and back, on real workers, with no key and no download."""

import re

import pytest
from playwright.sync_api import expect

from coding.reruns.models import Experiment
from simulation.api import figure
from tests.journeys.test_quote_evidence import drag_over, keys, saved

PATIENCE = 120_000


@pytest.fixture(autouse=True)
def _patient():
    expect.set_options(timeout=PATIENCE)
    yield
    expect.set_options(timeout=None)


def row_of(page, axis):
    return page.locator("#decision-points > table > tbody > tr").filter(
        has=page.get_by_role("link", name=axis, exact=True)
    )


def hold(page, number, key, value):
    page.get_by_role("button", name="Add a setting").click()
    page.get_by_label(f"Held setting {number}", exact=True).select_option(key)
    page.get_by_label(f"Value of held setting {number}").fill(value)
    expect(page.locator("#saved")).to_have_text("Saved")


def test_from_a_quote_to_a_measured_effect_and_back(visit, worker, outsider):
    page = visit("about:blank", outsider)
    page.set_default_timeout(PATIENCE)
    page.goto("/")
    page.get_by_role("button", name="Add the demo project").click()
    report = page.url
    page.locator("#item-map").get_by_role("link", name="T04").click()
    expect(page.locator("#decision-points").get_by_text("Untested", exact=True)).to_have_count(5)

    # A sixth decision point, from the paper's own words.
    row_of(page, "memory format").get_by_role("link").click()
    page.wait_for_selector("#points .point")
    drag_over(page, "states the agent's score")
    keys(page, "q", "p")
    page.get_by_role("button", name="cumulative").click()
    assert saved(page)[-1].text == "states the agent's score"
    page.get_by_role("link", name="T04", exact=True).click()
    expect(row_of(page, "score")).to_contain_text(re.compile("states the agent's score.*Untested", re.S))

    page.get_by_role("link", name="Plan a rerun").click()
    page.get_by_role("button", name="Plan with naming_game").click()
    for axis in ("score", "perspective"):
        page.get_by_role("checkbox", name=axis).check()
        page.get_by_role("group", name=axis).wait_for()
    page.get_by_label("A model, tabulated").check()
    expect(page.get_by_label("Model", exact=True)).to_have_value("scripted-demo")
    page.get_by_label("Full factorial").check()
    page.get_by_label("Seeds").fill("50")
    page.get_by_text("Settings changed in every arm").click()
    hold(page, 1, "population.n", "6")
    hold(page, 2, "params.memory", "2")
    hold(page, 3, "params.max_rounds", "10")
    expect(page.locator("#launch")).to_contain_text("200, in 4 arms")
    expect(page.locator("#planner")).to_have_attribute("data-state", "ready")
    page.get_by_role("button", name="Launch").click()

    curve = page.locator("svg").filter(has=page.locator("a")).first
    curve.wait_for()
    expect(curve.locator("a")).to_have_count(4)
    experiment = Experiment.objects.get()
    assert (experiment.state, experiment.summary["runs"]["completed"]) == ("completed", 200)
    curve.get_by_role("link", name=re.compile(r"^first person(?! \+)")).click()
    page.get_by_role("link", name="Seed 0").click()
    page.get_by_role("link", name=re.compile(r"Tick \d+, agent")).last.click()
    expect(page.locator(".messages").first).to_contain_text("Which name should you pick next?")

    page.get_by_role("link", name=f"Experiment {experiment.pk}").click()
    page.get_by_role("link", name="T04").click()
    outcome = experiment.summary["outcomes"][0]
    main = next(each for each in outcome["effects"] if each["levels"] == {"perspective": "first person"})
    for words in (
        "Moved a result",
        f"{outcome['name']} differs by {figure(main['difference'], '+')}",
        "misreading",
        "synthetic",
    ):
        expect(row_of(page, "perspective")).to_contain_text(words)
    # The script never reads the score.
    for words in ("No difference found", "could have found a difference of", "50 seeds · scripted-demo · tabulated"):
        expect(row_of(page, "score")).to_contain_text(words)
    expect(page.locator("#decision-points").get_by_text("Untested", exact=True)).to_have_count(4)

    row_of(page, "score").get_by_role("link", name="score", exact=True).click()
    point = page.locator("#points .point", has_text="◆ score")
    expect(point).to_contain_text(re.compile("No difference found.*“cumulative” against “window”", re.S))
    page.goto(report)
    expect(page.locator("#item-map tbody tr").first).to_contain_text(re.compile("DB-1.*Moved a result", re.S))
