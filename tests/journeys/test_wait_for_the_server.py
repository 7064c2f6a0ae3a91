import threading

from django.urls import reverse
from playwright.sync_api import expect

from coding.errands.models import Errand
from coding.jobs.work import perform
from coding.reports import exports, importing_views
from tests.cast import submitted

# Playwright cannot look into a page that is being left, so the page reports on itself.
WATCH = """() => {
  new MutationObserver(() => console.log(`busy: ${busy.textContent}`)).observe(busy, {childList: true});
}"""
FOLLOW = """href => {
  const link = document.body.appendChild(Object.assign(document.createElement("a"), {href}));
  setTimeout(() => link.click());
}"""


def test_a_slow_form_shows_the_sign_and_is_sent_once(visit, admin, monkeypatch):
    asked, answer = [], threading.Event()
    monkeypatch.setattr(importing_views, "create_demo", lambda user: asked.append(answer.wait(60)) or admin)
    page = visit("/", admin)
    with page.expect_console_message(lambda line: line.text == "sent twice"):
        page.evaluate("""() => {
          const form = document.querySelector("form[action='/demo/']");
          const again = () => (form.requestSubmit(), console.log("sent twice"));
          new MutationObserver(again).observe(busy, {childList: true});
          setTimeout(() => form.requestSubmit());
        }""")
    answer.set()
    page.wait_for_url("**/report/")
    assert asked == [True]
    page.go_back()
    expect(page.locator("#busy")).to_be_empty()


def test_the_sign_ends_when_a_download_starts_and_a_long_one_follows_its_job(visit, admin, coder, monkeypatch):
    submitted(admin, coder)
    answer, download = threading.Event(), exports.download
    monkeypatch.setattr(exports, "download", lambda *given: answer.wait(60) and download(*given))
    page = visit("/", admin)
    page.evaluate(WATCH)
    address = reverse("reports:export", args=[admin.project_id, "scores.csv"])
    with page.expect_console_message(lambda line: line.text == "busy: Working…"):
        page.evaluate(FOLLOW, address)
    with page.expect_download():
        answer.set()
    expect(page.locator("#busy")).to_be_empty()

    monkeypatch.setitem(exports._LONG_SHEETS, "scores.csv", 0)
    page.goto(address)
    expect(page.get_by_text("Waiting for a worker")).to_be_visible()
    with page.expect_download() as started:
        perform(Errand.objects.get().pk)
    assert started.value.suggested_filename.endswith("scores.csv")
    expect(page.locator("#busy")).to_be_empty()
