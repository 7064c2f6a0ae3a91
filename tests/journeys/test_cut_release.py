from playwright.sync_api import expect

from tests.cast import submitted


def test_a_worker_cuts_a_release_that_someone_else_opens(visit, worker, admin, coder, outsider, tmp_path):
    submitted(admin, coder, A1=0)
    page = visit(f"/projects/{admin.project_id}/report/", admin)
    page.get_by_role("link", name="Releases").click()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Cut a release").click()
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("link", name="Download release 1").click(timeout=120_000)
    download.value.save_as(tmp_path / "release.zip")

    page = visit("/", outsider)
    page.get_by_role("link", name="Open a release").click()
    page.get_by_label("The release's zip").set_input_files(tmp_path / "release.zip")
    page.get_by_role("button", name="Open").click()
    expect(page.locator(".project-name")).to_have_text("Audit, release 1", timeout=30_000)
