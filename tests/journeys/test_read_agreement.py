from django.urls import reverse
from playwright.sync_api import expect

from tests.cast import add_paper
from tests.reliability.scenes import coded


def test_correct_a_match_follow_a_figure_and_download_its_ratings(visit, admin, coder, second_coder):
    paper = add_paper(admin.project)
    coded(admin, coder, paper, ["Agent", "<b>Judge</b>"], A1=0)
    coded(admin, second_coder, paper, ["Agent", "Grader"], A1=1)
    page = visit(reverse("reliability:report", args=[admin.project_id]), admin, color_scheme="dark")

    page.get_by_role("link", name="confirmed the matches").click()
    page.get_by_role("link", name="P1").click()
    page.get_by_label("Roles, row 3, list 1").select_option(label="<b>Judge</b>")
    page.get_by_role("button", name="Confirm", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("“<b>Judge</b>” is chosen twice")
    page.get_by_label("Roles, row 2, list 1").select_option(label="(none)")
    page.get_by_role("button", name="Confirm and open the next").click()
    expect(page.get_by_text("0 of 1 to confirm")).to_be_visible()

    page.get_by_role("link", name="Reliability").click()
    expect(page.get_by_text("Provisional")).to_have_count(0)
    expect(page.get_by_role("heading", name="Left out")).to_have_count(0)
    page.get_by_role("link", name="A1 ").first.click()
    expect(page.get_by_role("heading", name="Confusion table")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the ratings").click()
    assert download.value.path().read_text("utf-8-sig").splitlines() == ["unit,coder,second", "P1 | A1,0,1"]
