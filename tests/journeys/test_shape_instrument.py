from playwright.sync_api import expect

from tests.cast import submitted


def test_two_tabs_edit_one_item_and_the_second_must_choose(visit, admin, coder, project):
    submitted(admin, coder)
    tabs = [visit(f"/projects/{project.pk}/instrument/", admin) for _ in range(2)]
    for tab, text in zip(tabs, ("First tab.", "Second tab,\non two lines."), strict=True):
        tab.get_by_text("Token budget", exact=True).click()
        tab.get_by_role("link", name="Edit DB-6").click()
        tab.get_by_label("Anchor for 0").fill(text)
        tab.get_by_role("button", name="Review the edit").click()
        expect(tab.get_by_text("This edit touches 1 score.")).to_be_visible()
        expect(tab.locator(".changes dt")).to_have_text(["Anchor for 0"])
    first, second = tabs
    first.get_by_role("button", name="Save the edit").click()
    expect(first.get_by_text("1 to recode")).to_be_visible()

    second.get_by_role("button", name="Save the edit").click()
    expect(second.get_by_role("alert")).to_contain_text("Nothing was saved")
    assert project.versions.get().items.get(key="DB-6").anchor_0 == "First tab."
    second.get_by_role("button", name="Keep editing").click()
    expect(second.get_by_label("Anchor for 0")).to_have_value("Second tab,\non two lines.")
    second.get_by_role("button", name="Review the edit").click()
    second.get_by_role("button", name="Replace their change").click()
    expect(second.locator("details[open]")).to_contain_text("Second tab")


def test_blocks_are_edited_and_an_export_is_imported_again(visit, admin, project, tmp_path):
    page = visit(f"/projects/{project.pk}/instrument/", admin)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export YAML").click()
    download.value.save_as(exported := tmp_path / "export.yaml")
    revision = project.versions.get().revision

    page.get_by_role("link", name="Edit name and blocks").click()
    page.get_by_label("Key").nth(4).fill("V")
    page.get_by_label("Place").nth(4).fill("1")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("h2").first).to_have_text("V Validation")

    page.get_by_role("link", name="Import YAML").click()
    page.get_by_label("YAML file").set_input_files(exported)
    page.get_by_role("button", name="Preview the import").click()
    page.get_by_role("button", name="Import into the draft").click()
    expect(page.locator("h2").first).to_have_text("A Cognitive architecture")
    assert project.versions.get().revision == revision
