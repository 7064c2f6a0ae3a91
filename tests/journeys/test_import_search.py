from playwright.sync_api import expect

from coding.jobs.work import perform
from coding.references import reviewing
from tests.references.scenes import DOUBTFUL, ECHO, ris


def test_an_admin_imports_a_search_and_reviews_its_pairs_from_the_keyboard(admin, project, visit):
    hostile = [each | {"TI": "<img src=x> Price wars between scripted grocers", "AU": "Ddd, Q."} for each in DOUBTFUL]
    data = ris(ECHO, ECHO, {"PY": 2020}, *DOUBTFUL, *(each | {"DO": each["DO"] + "0"} for each in hostile))
    page = visit(f"/projects/{project.pk}/searches/", admin)
    page.get_by_role("link", name="Import a search").click()
    page.get_by_label("Exported files").set_input_files({"name": "a.ris", "mimeType": "text/plain", "buffer": data})
    expect(page.get_by_role("heading", name="7 records: 5 new, 1 duplicate, 1 rejected")).to_be_visible()
    expect(page.get_by_text("a.ris, line 15: This record has no title")).to_be_visible()
    page.get_by_label("Source").fill("Scopus")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Waiting for a worker")).to_be_visible()
    perform(project.searches.get().job_id)
    page.get_by_role("link", name="Review them").click()

    def press(key, shown):
        page.wait_for_load_state()
        with page.expect_navigation():
            page.keyboard.press(key)
        expect(page.get_by_text(shown).first).to_be_visible()

    expect(page.get_by_text("1 of 2")).to_be_visible()
    press("j", "<img src=x> Price wars")
    press("m", "Merged P006 into P005.")
    press("u", "2 of 2")
    press("d", "Kept P005 and P006 apart.")
    press("m", "Nothing to review")
    assert [str(merge) for merge in reviewing.merges_of(project)] == ["P004 into P003", "P002 into P001"]
