from django.core.files.base import ContentFile
from playwright.sync_api import expect

from coding.documents.attaching import attach
from coding.reports.demo import DATA
from coding.screening.models import Decision
from coding.screening.rules import change_rules
from tests.screening.scenes import give, records, stage


def test_screening_from_the_keyboard_goes_on_offline_and_can_be_undone(visit, coder, project):
    papers = records(project, 34, abstract="Agents <b>trade</b> shells.")
    page = visit(f"/projects/{project.pk}/screening/title-abstract/", coder)
    expect(page.locator("#paper")).to_contain_text("Agents <b>trade</b> shells.")
    page.context.set_offline(True)
    page.keyboard.type("ieu3snIt is unclear\ni")
    expect(page.locator("#paper h2")).to_have_text("Invented record 5")
    expect(page.locator("#saving")).to_contain_text("not saved yet")
    page.context.set_offline(False)
    for number in range(5, 35):
        expect(page.locator("#paper h2")).to_have_text(f"Invented record {number}", timeout=30_000)
        page.keyboard.press("e")
    expect(page.locator("#paper h2")).to_have_text("Invented record 3", timeout=30_000)
    page.keyboard.type("oA survey\n")
    expect(page.locator("#done")).to_be_visible()
    expect(page.locator("#saving")).to_have_text("All saved", timeout=60_000)
    assert list(Decision.objects.order_by("paper").values_list("verdict", "reason", "note")[:4]) == [
        ("include", "", ""),
        ("exclude", "No interaction", ""),
        ("exclude", "A survey", ""),
        ("include", "", "It is unclear"),
    ]
    assert {stage(paper) for paper in papers[4:]} == {"screened_out"}


def test_an_admin_rules_on_a_conflict(visit, admin, coder, second_coder, project):
    change_rules(admin, title_abstract_screeners=2)
    (paper,) = records(project, 1)
    give(coder, paper, "include")
    give(second_coder, paper, "exclude", reason="No interaction")
    page = visit(f"/projects/{project.pk}/screening/", admin)
    page.get_by_role("link", name="Resolve 1 conflict").click()
    expect(page.locator("#paper")).to_contain_text("Exclude: No interaction")
    page.keyboard.press("i")
    expect(page.locator("#saving")).to_have_text("All saved", timeout=30_000)
    assert stage(paper) == "full_text"


def test_at_full_text_the_pdf_is_beside_the_verdicts_and_keys_work_from_inside_it(visit, coder, project):
    read, missing = records(project, 2, "full_text")
    attach(coder, read, ContentFile((DATA / "T01.pdf").read_bytes(), "T01.pdf"))
    page = visit(f"/projects/{project.pk}/screening/full-text/", coder)
    page.frame_locator("iframe").locator(".textLayer span").first.click(timeout=60_000)
    page.keyboard.press("i")
    expect(page.locator("#paper h2")).to_have_text("Invented record 2")
    page.keyboard.press("r")
    expect(page.locator("#saving")).to_have_text("All saved", timeout=30_000)
    assert (stage(read), missing.decisions.get().verdict) == ("included", "not_retrieved")
