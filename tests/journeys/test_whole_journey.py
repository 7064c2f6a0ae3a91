"""From an empty home to a result, in a browser, on the processes that `forkpoint up` starts."""

import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from playwright.sync_api import expect

PASSWORD = "a long test password"


def click(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).first.click()
    page.wait_for_load_state()


def create_account(page, username):
    page.get_by_label("Username").fill(username)
    page.locator("[type=password]").nth(0).fill(PASSWORD)
    page.locator("[type=password]").nth(1).fill(PASSWORD)
    page.keyboard.press("Enter")


def assign(page, key, coding_pass, coder):
    click(page, "Papers")
    for action, choose in [
        ("pass", lambda: page.get_by_label("New pass").select_option(coding_pass)),
        ("assign", lambda: page.get_by_role("checkbox", name=coder).check()),
    ]:
        page.get_by_label(f"Tick {key}").check()
        page.get_by_label("Action").select_option(action)
        choose()
        click(page, "Apply to ticked")
    expect(page.get_by_text(f"{coder}: assigned")).to_be_visible()


def code_by_keyboard(page, scores):
    """From the queue to a submitted sheet. A 0 or 1 costs one more key."""
    click(page, "Queue")
    expect(page.get_by_role("link", name=re.compile("^Start"))).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#item-title")).to_contain_text("A1")
    for score in scores:
        page.keyboard.type(score if score == "2" else f"{score}\n")
    expect(page.get_by_role("button", name="Submit sheet")).to_be_focused(timeout=30_000)
    page.keyboard.press("Enter")
    expect(page.get_by_text("is submitted.")).to_be_visible()


def test_from_the_first_admin_to_a_rerun(up, browser, tmp_path):
    site = up().ready()
    admin, coder = browser.new_page(), browser.new_page()

    admin.goto(site.link())
    create_account(admin, "admin")
    click(admin, "New project")
    admin.get_by_label("Name").fill("Audit")
    click(admin, "Create project")

    click(admin, "People")
    click(admin, "Make an invitation link")
    coder.goto(admin.locator("input[readonly]").input_value())
    create_account(coder, "coder")
    expect(coder.get_by_role("heading", name="Nothing to code")).to_be_visible()

    click(admin, "Papers")
    click(admin, "Add from a table")
    table = b"Key;Title;Year\nP1;Invented pilot paper;2025\nP2;Invented held-out paper;2026\n"
    admin.locator("[type=file]").set_input_files({"name": "papers.csv", "mimeType": "text/csv", "buffer": table})
    click(admin, "Add 2 papers")
    assign(admin, "P1", "1", "admin")
    code_by_keyboard(admin, "2" * 40 + "1" * 10)

    click(admin, "Instrument")
    admin.get_by_text("Working memory", exact=True).first.click()
    click(admin, "Edit A1")
    admin.get_by_label("Question", exact=True).first.fill("Can you list all that the agent holds between two calls?")
    click(admin, "Review the edit")
    expect(admin.locator("main")).to_contain_text("1 score")
    click(admin, "Save the edit")
    click(admin, "Freeze…")
    click(admin, "Freeze version 1")
    expect(admin.locator("main")).to_contain_text(re.compile("[0-9a-f]{64}"))

    assign(admin, "P2", "2", "coder")
    code_by_keyboard(coder, "01" * 10 + "2" * 30)

    click(admin, "Report")
    expect(admin.get_by_role("heading", name="Scores by paper and item")).to_be_visible()
    with admin.expect_download() as download:
        click(admin, "Export CSV")
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "export")
    command = [Path(sys.executable).with_name("forkpoint"), "stats", tmp_path / "export", "--json"]
    figures = json.loads(subprocess.check_output(command))
    assert (figures["papers"], figures["decision_points"]["total"]) == (2, 30)
    # The pilot's A1 was given before the item's meaning changed, so only the held-out paper's 0 counts.
    assert (figures["items"]["A1"]["n"], figures["items"]["A1"]["mean"]) == (1, 0)
    assert (figures["blocks"]["E"]["n"], figures["blocks"]["E"]["mean"]) == (20, 1.5)
    expect(admin.locator("main")).to_contain_text(f"{figures['scopes']['system']['mean']:.2f}")

    click(admin, "Reruns")
    click(admin, "Launch the naming game")
    for model in admin.locator("[name=models]").all():
        model.set_checked(model.input_value() == "llama3")
    admin.get_by_label("Seeds").fill("200")
    click(admin, "Launch")
    expect(admin.get_by_text("Beside the published runs").first).to_be_visible(timeout=120_000)
    expect(admin.get_by_role("row", name=re.compile("^baseline")).first).to_contain_text(re.compile(r"0\.9\d|1\.00"))
