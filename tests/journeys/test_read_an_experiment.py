import re
import zipfile

from playwright.sync_api import expect

from coding.bundles.models import Bundle
from coding.jobs.work import perform
from coding.reruns import services
from tests.reruns.conftest import SCRIPTED, naming_plan, performed
from tests.reruns.pages import address


def test_from_progress_to_the_curve_to_one_prompt_by_keyboard_and_on_to_the_bundle(visit, admin):
    experiment = services.launch(admin, naming_plan(SCRIPTED | {"params.decide": "tabulated"}, seeds=2))
    page = visit(address("reruns:detail", experiment), admin)
    expect(page.get_by_text("Waiting for a worker")).to_be_visible()
    page.get_by_role("button", name="Add seeds").click()
    page.get_by_label("More seeds for every arm").fill("1")
    page.get_by_role("button", name="Add and run them").click()
    expect(page.get_by_text("3 seeds an arm")).to_be_visible()
    performed(experiment)
    expect(page.get_by_role("heading", name="What mattered")).to_be_visible(timeout=30_000)

    page.locator("summary", has_text="P(M)").focus()
    page.keyboard.press("Tab")
    expect(page.locator("svg a:focus")).to_have_attribute("aria-label", re.compile(r": P\(M\) \d"))
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Seed 2").click()
    page.get_by_role("link", name=re.compile("^Tick 1, agent")).first.click(timeout=30_000)
    expect(page.locator("pre", has_text="Which name should")).to_be_visible()
    page.get_by_role("link", name="Previous", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("at tick 0")
    expect(page.get_by_role("link", name="Previous", exact=True)).to_be_focused()

    page.get_by_role("link", name=str(experiment)).click()
    page.get_by_role("link", name="Bundle").click()
    expect(page.get_by_text("Waiting for a worker")).to_be_visible()
    perform(Bundle.objects.get().job_id)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the bundle").click()
    assert f"experiment-{experiment.pk}/calls.sqlite" in zipfile.ZipFile(download.value.path()).namelist()
