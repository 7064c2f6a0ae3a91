import re

import pytest
from playwright.sync_api import expect

from coding.planning import services as planning
from coding.reruns.browsing import Run
from coding.reruns.models import Experiment
from coding.specifications.models import Specification
from coding.specifications.starting import start
from simulation.api import read_document, read_specification, run_scenario, scenario_of
from tests.planning.scenes import coded, piloted
from tests.reruns.conftest import SCRIPTED, finished, naming_plan, performed
from tests.specifications.scenes import ASKING, document
from tests.specifications.scenes import page as address

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _patience():
    """Each save waits for a pause in the typing, and a failed one for its next try."""
    expect.set_options(timeout=60_000)
    yield
    expect.set_options(timeout=5_000)


def go(page, name):
    page.get_by_role("navigation", name="Outline").get_by_role("link", name=name).click()
    expect(page.locator("#section-title")).to_contain_text(name)


def item(page, key):
    return page.locator(f'[data-key="{key}"]')


def saved(page):
    expect(page.locator("#saved")).to_have_text("All saved")


def name_it(page, name):
    page.get_by_role("dialog").get_by_label("Name", exact=True).fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()


def downloaded(page, name):
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as download:
        page.locator(".menu").get_by_role("link", name=name, exact=True).click()
    return download.value.path().read_bytes().decode()


def test_writing_from_blank(visit, coder):
    page = visit(f"/projects/{coder.project_id}/", coder)
    page.get_by_role("link", name="Specifications").click()
    page.get_by_role("link", name="New specification").click()
    page.get_by_label("Title").fill("A <b>market</b>")
    page.get_by_role("button", name="Start blank").click()
    expect(page.locator("#answered")).to_have_text("0 of 50 answered")
    page.keyboard.press("Alt+n")
    page.keyboard.type("Prices.")
    go(page, "A. Cognitive")
    page.keyboard.press("Alt+j")
    page.keyboard.type("The last bid.")
    page.keyboard.press("Alt+g")
    expect(item(page, "A1").get_by_text("Everything held is listed")).to_be_visible()

    go(page, "agent")
    page.get_by_role("button", name="Rename").click()
    name_it(page, "trader")
    item(page, "CR1").get_by_label("Model", exact=True).fill("model-1")
    item(page, "CR6").get_by_label("Not applicable").check()
    item(page, "CR6").get_by_label("Why not").fill("Off the shelf")
    item(page, "CR4").get_by_text("As fields").click()
    item(page, "CR4").get_by_label("Temperature").fill("warm")
    expect(item(page, "CR4").get_by_text("valid number")).to_be_visible()
    page.reload()
    expect(item(page, "CR4").get_by_label("Temperature")).to_have_value("warm")
    item(page, "CR4").get_by_label("Temperature").fill("0.70")
    expect(page.locator("#problems")).to_be_hidden()

    go(page, "decide")
    item(page, "DB-1").get_by_text("As fields").click()
    item(page, "DB-1").get_by_role("button", name="Static text").click()
    name_it(page, "ask")
    page.keyboard.type("Bid <b>{{ 2 + 3 }}</b>")
    expect(page.locator("#preview pre")).to_have_text("Bid <b>5</b>")
    item(page, "DB-6").get_by_label("There is none").check()
    page.get_by_role("button", name="Add a call site").click()
    name_it(page, "reflect")
    expect(page.locator("#answered")).to_have_text("6 of 65 answered")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove").click()

    assert read_document(downloaded(page, "YAML")) == {
        "format": 2,
        "title": "A <b>market</b>",
        "odd": {"purpose": "Prices."},
        "answers": {"A1": "The last bid."},
        "roles": {
            "trader": {
                "model": "model-1",
                "answers": {"CR6": {"not_applicable": "Off the shelf"}},
                "decoding": {"temperature": 0.7},
            }
        },
        "call_sites": {
            "decide": {"role": "trader", "binding": {"text": {"ask": "Bid <b>{{ 2 + 3 }}</b>"}, "budget": "none"}}
        },
    }
    assert "The last bid." in downloaded(page, "Appendix as LaTeX")


# Adds to the text of every box and takes it away again, and chooses each list's option afresh. Where that
# queues a write of the very value that it replaces, which the server would ignore, the request is spared.
TOUCH = """() => {
  const all = document.querySelectorAll("#section :is(textarea, select, input:not([type]))");
  const controls = [...all].filter((each) => each.value);
  const typed = (control, value) => Object.assign(control, { value }).dispatchEvent(new Event("input"));
  for (const control of controls) {
    const value = control.value;
    if (control.tagName !== "SELECT") typed(control, `${value} x`);
    typed(control, value);
    for (const [key, entry] of Object.entries(localStorage)) {
      const body = entry.includes('"base"') && JSON.parse(entry).body;
      if (body && JSON.stringify(body.value) === JSON.stringify(body.base)) localStorage.removeItem(key);
    }
  }
  return controls.length;
}"""


def started_from_a_scenario_on_a_tablet(page):
    page.set_viewport_size({"width": 768, "height": 1024})
    page.get_by_role("button", name="Start from the scenario").click()
    go(page, "choose")
    expect(page.locator("#preview")).to_contain_text("Which name should Player 1 pick next?")
    assert len({link.bounding_box()["y"] for link in page.locator(".sections a").all()}) == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 768
    return Specification.objects.get().text


def test_yaml_to_form_to_yaml_loses_nothing_and_runs_to_the_same_digest(visit, coder, tmp_path):
    starting = f"/projects/{coder.project_id}/specifications/new/"
    text = started_from_a_scenario_on_a_tablet(page := visit(starting, coder))
    for old, new in [
        ("  model: null", "  model: scripted-demo\n  '10': '007'\n  '2': '1.0'\n  one: 1.0\n  big: 9007199254740993"),
        ("endpoint: openai", "endpoint: scripted"),
        ("max_rounds: 500", "max_rounds: 2"),
        ("n: 24", "n: 4"),
        ("'Score: {{ score }}'", '"\\n  Score:\\t{{ score }}  \\n\\n"'),
        ("empty: none yet", "empty: '0'"),
    ]:
        assert old in text
        text = text.replace(old, new, 1)
    (file := tmp_path / "game.yaml").write_text(f"# Mine\n{text}")
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(starting)
    page.get_by_label("File").set_input_files(file)
    page.get_by_role("button", name="Start from the YAML").click()
    for name in ("choose", "Parameters", "Details"):
        go(page, name)
    assert downloaded(page, "YAML") == file.read_text()

    touched = 0
    for name in ("Overview", "player", "choose", "Details", "Parameters"):
        go(page, name)
        touched += page.evaluate(TOUCH)
    page.get_by_label("Actions for one").click()
    page.get_by_role("button", name="Move down").click()
    page.get_by_label("Actions for one").click()
    page.get_by_role("button", name="Move up").click()
    page.get_by_label("decide", exact=True).fill("live")
    page.get_by_label("decide", exact=True).clear()
    go(page, "choose")
    item(page, "DB-1").get_by_label("score", exact=True).press("Control+End")
    page.keyboard.type("!")
    saved(page)
    page.keyboard.press("Backspace")
    after = downloaded(page, "YAML")
    assert touched > 100 and "# Mine" not in after
    assert repr(read_document(after)) == repr(read_document(text))
    first, second = (
        run_scenario(scenario_of(read_specification(each)), 3, out=tmp_path / name)
        for name, each in (("before", text), ("after", after))
    )
    assert first.digest == second.digest and first.cost["calls"]


def test_nothing_typed_is_lost_to_a_second_writer_or_a_dropped_connection(visit, coder, admin):
    specification = start(coder, text=ASKING)
    mine, theirs = (visit(address(specification, "#A"), each) for each in (coder, admin))
    mine.context.set_offline(True)
    item(mine, "A1").get_by_role("textbox").fill("Mine")
    item(mine, "A2").get_by_role("textbox").fill("Also mine")
    expect(mine.locator("#unsent")).to_contain_text("cannot be reached")
    item(theirs, "A1").get_by_role("textbox").fill("Theirs")
    item(theirs, "A3").get_by_role("textbox").fill("Also theirs")
    saved(theirs)

    mine.context.set_offline(False)
    expect(mine.locator("#unsent")).to_contain_text("is now “Theirs”")
    expect(item(mine, "A3").get_by_role("textbox")).to_have_value("Also theirs")
    expect(item(mine, "A1").get_by_role("textbox")).to_have_value("Mine")
    mine.get_by_role("button", name="Use mine").click()
    saved(mine)
    assert document(specification)["answers"] == {"A1": "Mine", "A3": "Also theirs", "A2": "Also mine"}

    theirs.get_by_role("link", name="History").click()
    theirs.get_by_role("row", name="Wrote answers.A1").get_by_role("link").click()
    theirs.get_by_role("button", name="Restore it").click()
    go(theirs, "A. Cognitive")
    expect(item(theirs, "A1").get_by_role("textbox")).to_have_value("Theirs")


def test_reviewing_a_coded_paper_and_filling_its_gaps(visit, admin, coder):
    sheet = coded(admin, coder)["pairing"].sheet
    paper = f"/projects/{admin.project_id}/papers/{sheet.paper_id}/"
    page = visit(paper, admin)
    page.get_by_role("link", name="Referee's checklist").click()
    expect(page.get_by_role("heading", name="The minimum disclosure is met")).to_be_visible()
    asked, to_move = (page.locator(".checklist ol").nth(each).locator("li") for each in (0, 1))
    expect(asked).to_contain_text(["Which serving precision was used?", "Which pairing was used?"])
    expect(to_move).to_contain_text(["easy to miss", "supplement"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Markdown").click()
    assert "Which pairing was used?" in download.value.path().read_text()

    page.goto(paper)
    page.get_by_role("button", name="Start a specification").click()
    go(page, sheet.records.get(kind="call_site").name)
    expect(item(page, "DB-2")).to_contain_text("“agents recall past rounds” (page 3)")
    go(page, "D. Behavioural")
    expect(item(page, "DG2")).to_contain_text("Which pairing was used?")
    item(page, "DG2").get_by_role("button", name="Mark as settled").click()
    page.keyboard.type("One random pair at a time.")
    page.get_by_role("link", name="Checklist").click()
    expect(page.get_by_role("heading", name="The minimum disclosure is not met")).to_be_visible()
    expect(page.locator(".checklist")).to_contain_text("Which serving precision was used?")
    expect(page.locator(".checklist")).not_to_contain_text("DG2")


def test_a_runs_call_site_is_edited_and_launched_as_a_rerun(visit, admin):
    first = finished(admin, naming_plan(SCRIPTED, seeds=1, axes=[]))
    page = visit(f"/projects/{admin.project_id}/reruns/{first.pk}/arms/1/runs/0/", admin)
    page.get_by_role("button", name="Start a specification").click()
    go(page, "choose")
    expect(item(page, "DR-5").get_by_role("textbox")).to_have_value(re.compile("Measured in this run"))
    item(page, "DB-1").get_by_label("question", exact=True).fill("Say  which\nname comes next.")
    page.get_by_role("button", name="Run this").click()

    page.get_by_label("Seeds").fill("1")
    page.get_by_label("Seeds").blur()
    expect(page.locator("#saved")).to_have_text("Saved")
    piloted(admin, planning.drafts(admin)[0])
    page.get_by_role("button", name="Launch").click()
    page.wait_for_url(re.compile(r"/reruns/\d+/$"))
    rerun = performed(Experiment.objects.exclude(pk=first.pk).get())
    assert (rerun.state, rerun.arms[0].scenario.params["model"]) == ("completed", "scripted-demo")
    recorded = [str(Run(each, 1, 0).decision_at(None, None)) for each in (first, rerun)]
    assert ["Say  which\\nname comes next." in each for each in recorded] == [False, True]
    assert Specification.objects.get().experiment == first
