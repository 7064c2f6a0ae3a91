from django.urls import reverse
from playwright.sync_api import expect

from tests.cast import add_paper, submitted


def test_filter_page_through_follow_a_figure_and_export(visit, admin, coder, monkeypatch):
    monkeypatch.setattr("coding.reports.report.HEAT_MAP_PAPERS", 2)
    for key, stratum, value in [("P1", "games", 0), ("P2", "games", 1), ("P3", "markets", 2)]:
        submitted(admin, coder, add_paper(admin.project, key, stratum=stratum), value)
    page = visit(reverse("reports:report", args=[admin.project_id]), admin, color_scheme="dark")

    heat_map = page.locator("#heat-map")
    page.get_by_role("button", name="Next").click()
    expect(heat_map).to_contain_text("Papers 3 to 3 of 3")
    page.get_by_label("Page", exact=True).fill("1")
    page.keyboard.press("Enter")
    expect(heat_map).to_contain_text("Papers 1 to 2 of 3")
    page.get_by_label("Key or title").fill("p2")
    page.keyboard.press("Enter")
    expect(heat_map.get_by_role("link", name="Invented paper")).to_have_count(1)

    page.get_by_label("Stratum").select_option("games")
    page.get_by_role("button", name="Apply").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    assert download.value.suggested_filename == "audit-v1-stratum-games-tables.zip"

    page.get_by_role("link", name="0.50").first.click()
    expect(page.get_by_text("58 rows from the sheets of record")).to_be_visible()
