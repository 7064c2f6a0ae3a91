from django.urls import reverse
from playwright.sync_api import expect

from coding.reports.demo import DATA, TABLES


def test_a_table_is_mended_previewed_added_and_assigned(visit, admin, project, coder, tmp_path):
    page = visit(reverse("papers:add_table", args=[project.pk]), admin)
    table = tmp_path / "papers.csv"
    table.write_text("title,year\nTides,2024\nShells,soon\n")
    page.get_by_label("Table", exact=True).set_input_files(table)
    expect(page.get_by_role("alert")).to_contain_text('papers.csv, line 3: year "soon"')
    table.write_text("title,year\nTides,2024\nShells,2025\n")
    expect(page.locator(".htmx-settling")).to_have_count(0)
    page.get_by_label("Table", exact=True).set_input_files(table)
    page.get_by_role("button", name="Add 2 papers").click()

    page.get_by_label("Tick P002").check()
    page.get_by_role("checkbox", name="coder", exact=True).check()
    page.get_by_role("button", name="Apply to ticked").click()
    expect(page.get_by_role("row", name="Shells")).to_contain_text("coder: assigned")
    expect(page.get_by_role("row", name="Tides")).to_contain_text("unassigned")


def test_three_tables_are_previewed_and_imported(visit, admin, project):
    page = visit(reverse("reports:import", args=[project.pk]), admin)
    page.get_by_label("Tables").set_input_files([str(DATA / name) for name in TABLES])
    page.get_by_role("button", name="Freeze the instrument and import").click()
    expect(page.get_by_text("Imported 28 sheets.")).to_be_visible()


def test_a_table_chosen_before_the_scripts_have_loaded_is_previewed(visit, admin, project):
    page, held = visit("/", admin), []
    page.route("**/htmx*.js", lambda route: held.append(route))
    page.goto(reverse("papers:add_table", args=[project.pk]), wait_until="commit")
    table = {"name": "papers.csv", "mimeType": "text/csv", "buffer": b"title\nTides\n"}
    page.get_by_label("Table", exact=True).set_input_files(table)
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    expect(page.get_by_role("button", name="Add 1 paper")).to_be_visible()
