"""The paper beside the sheet: selecting, quoting, and finding a quote again."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from coding.documents.models import Document, Quote
from coding.jobs.work import perform
from tests.cast import add_paper, assigned
from tests.documents import pdfs
from tests.documents.pdfs import attached, pdf

PATIENCE = 30_000
VIEW = """["scrollTop", "scrollLeft", "scrollHeight"].map((key) => document.querySelector("#reader-pages")[key])"""
# The window's corners of the nth occurrence of some words on a page, and the reader's view then.
WORDS = """([number, words, nth]) => {
  const layer = document.querySelector(`.page[data-page-number="${number}"] .textLayer`);
  const walker = document.createTreeWalker(layer ?? new Text(), NodeFilter.SHOW_TEXT), letters = [];
  for (let node; (node = walker.nextNode()); ) node.data.split("").forEach((_, at) => letters.push([node, at]));
  const start = [...letters.map(([node, at]) => node.data[at]).join("").matchAll(words)][nth];
  if (!start) return null;
  letters[start.index][0].parentNode.scrollIntoView({ block: "center" });
  const [first, last] = [start.index, start.index + start[0].length - 1].map((place) => {
    const range = new Range(), [node, at] = letters[place];
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return range.getBoundingClientRect();
  });
  return [first.left + 1, first.top + first.height / 2, last.right - 1, last.top + last.height / 2, VIEW];
}""".replace("VIEW", VIEW)
# Where the item's first mark is drawn, in points on a page of this width, and whether that is in view.
MARK = """(width) => {
  const mark = document.querySelector(".pdf-mark.current");
  if (!mark?.parentNode.querySelector("canvas")) return null;
  const parts = [mark, mark.parentNode, mark.closest("#reader-pages")];
  const [box, page, frame] = parts.map((part) => part.getBoundingClientRect());
  const edges = [box.left - page.left, page.bottom - box.bottom, box.right - page.left, page.bottom - box.top];
  const seen = box.top > frame.top && box.bottom < frame.bottom && box.left >= frame.left && box.left < frame.right;
  return seen && { box: edges.map((edge) => (edge * width) / page.width), pageWidth: page.width };
}"""


@pytest.fixture
def open_sheet(visit, admin, coder):
    def open_with(content, item="CR4", **options):
        sheet = assigned(admin, coder)
        attached(admin, sheet.paper, content)
        page = visit(reverse("sheets:sheet", args=[admin.project_id, sheet.pk]) + f"?item={item}", coder, **options)
        page.set_default_timeout(PATIENCE)
        page.wait_for_selector("#offers > :not(:text('Looking…'))")
        return page

    return open_with


def until(page, script, argument):
    for _ in range(PATIENCE // 100):
        if result := page.evaluate(script, argument):
            return result
        page.wait_for_timeout(100)
    pytest.fail(f"Nothing came of {script[:60]} for {argument}.")


def drag_over(page, words, nth=0, number=1):
    # A reader that has just opened still fits its zoom and scrolls to a quote, which moves the words under the mouse.
    for _ in range(5):
        left, top, right, bottom, view = until(page, WORDS, [number, words, nth])
        page.mouse.move(left, top)
        page.mouse.down()
        page.mouse.move(right, bottom, steps=3)
        page.mouse.up()
        if page.evaluate(VIEW) == view:
            break
        page.evaluate("getSelection().removeAllRanges()")
    page.wait_for_selector("#quote-bar button")


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)


def saved(page):
    expect(page.locator("#saved")).to_have_text("All saved", timeout=PATIENCE)
    return list(Quote.objects.order_by("pk"))


def after_reload_and_zoom(page, width=612, item="CR4"):
    page.goto(f"{page.url}?item={item}")
    page.wait_for_selector("#offers > *")
    page.click("#quotes .passage")
    for zoom in (0.5, 1, 4):
        page.select_option("#reader-zoom", str(zoom))
        mark = until(page, MARK, width)
        assert mark["pageWidth"] == pytest.approx(width * zoom * 96 / 72, abs=3)
        yield mark["box"]


@pytest.mark.parametrize(
    ("name", "words", "nth", "box", "start"),
    [
        ("11_offset_from_selection", "temperature 0.7", 1, [152, 658, 258, 668], 84),
        ("12_astral_offsets", "retry twice", 0, [238, 698, 316, 708], 23),
        ("13_zoom", "five seeds", 0, [361, 100, 431, 108], 35),
    ],
)
def test_a_quote_stays_on_the_very_words_selected(open_sheet, name, words, nth, box, start):
    page = open_sheet((pdfs.REPORTED / f"{name}.pdf").read_bytes())
    drag_over(page, words, nth)
    keys(page, "q")
    [quote] = saved(page)
    assert (quote.item.key, quote.page, quote.text, quote.start) == ("CR4", 1, words, start)
    assert quote.boxes == [pytest.approx([1, *box], abs=3.5)]
    assert list(after_reload_and_zoom(page)) == [pytest.approx(box, abs=3.5)] * 3


def test_a_quote_from_a_real_paper_survives_reload_and_zoom(open_sheet):
    page = open_sheet(pdfs.real("trust_roleplay_2507.02197v1.pdf"))
    page.wait_for_selector(".textLayer span")
    page.fill("#reader-page", "4")
    keys(page, "Enter", "Escape")
    drag_over(page, "temperature.{60}", number=4)
    page.click("#quote-bar button")
    [quote] = saved(page)
    text = quote.document.pages.get(number=4)
    assert text.text[quote.start :].replace(" ", "").startswith(quote.text.replace(" ", ""))
    # PDFium, on the server, puts that sentence on the same line.
    lines = next(boxes for start, end, boxes, _ in text.passages if start <= quote.start < end)
    assert any(line[1] == pytest.approx(quote.boxes[0][2], abs=3) for line in lines)
    page.evaluate("sessionStorage.clear()")
    assert list(after_reload_and_zoom(page)) == [pytest.approx(quote.boxes[0][1:], abs=1)] * 3


def test_on_a_turned_and_cropped_page_a_selection_and_an_offer_agree(open_sheet):
    stream = "BT /F 12 Tf 0 1 -1 0 200 150 Tm (We use a temperature of 0.7 throughout.) Tj ET"
    page = open_sheet(pdf(stream, page_entries="/Rotate 90 /CropBox [40 60 560 740]"))
    drag_over(page, r"We use.*throughout\.")
    keys(page, "q", "j", "k", "l", "q")
    selected, offered = saved(page)
    assert selected.boxes == [pytest.approx(offered.boxes[0], abs=3)]


def test_offers_are_quoted_from_the_keyboard_offline_and_outlive_the_document(open_sheet, admin):
    page = open_sheet(pdf(pdfs.STUDY), color_scheme="dark")
    expect(page.locator("#offers .passage").first).to_contain_text("temperature 0.7", timeout=PATIENCE)
    page.wait_for_selector(".textLayer span")
    page.context.set_offline(True)
    keys(page, "l", "q", "q", "1", "Shift+A", "Shift+Q")
    expect(page.locator("#points .quote")).to_contain_text("temperature 0.7")
    assert Axe().run(page).response["violations"] == []
    page.context.set_offline(False)
    for_score, for_point = saved(page)
    assert (for_score.point, for_point.point) == (None, for_point.sheet.decision_points.get().uuid)

    attached(admin, for_score.sheet.paper, pdf(["A later version, with other words in it."]), "later.pdf")
    page.goto(f"{page.url}?item=CR4")
    expect(page.locator("#reader-pages")).to_contain_text("A later version", timeout=PATIENCE)
    keys(page, "y")
    assert until(page, MARK, 612)["box"] == pytest.approx(for_score.boxes[0][1:], abs=1)
    expect(page.locator("#reader-notice")).to_contain_text("kept for its quotes")
    page.click("#quotes >> text=Remove >> nth=-1")
    assert [quote.retired for quote in saved(page)] == [True, False]


def test_a_passage_quoted_before_the_pdf_has_come_is_shown_when_it_does(open_sheet):
    page = open_sheet(pdf(["One"], ["Two"], pdfs.STUDY))
    delayed, address = [], page.url
    page.goto("about:blank")  # Or the request held back could be the first visit's.
    page.route("**/file/", lambda route: delayed.append(route))
    with page.expect_request("**/file/"):
        page.goto(f"{address}?item=CR4")
    page.wait_for_selector("#offers .passage")
    keys(page, "l", "q")
    [quote] = saved(page)
    delayed[0].continue_()
    assert until(page, MARK, 612)["box"] == pytest.approx(quote.boxes[0][1:], abs=1)


def test_words_found_in_a_supplement_are_quoted_for_a_miss_and_typing_them_scores_nothing(open_sheet, admin):
    page = open_sheet(pdf(pdfs.STUDY))
    paper = Document.objects.get().paper
    extra = attached(admin, paper, pdf(["Cover"], ["Tides turn <b>every</b> 12 hours."]), "extra.pdf", "supplement")
    keys(page, "m")
    page.keyboard.type("Tides\n")
    page.wait_for_selector("#sheet:focus")
    keys(page, "/")
    page.keyboard.type("12 hours\n")
    expect(page.locator("#reader-pages")).to_contain_text("Tides turn", timeout=PATIENCE)
    page.click("text=Misses and note")
    page.click("#misses >> text=Quote")
    expect(page.locator("#misses .quote")).to_contain_text("suppl. p. 2 Tides turn <b>every</b>")
    [quote] = saved(page)
    assert (quote.document, quote.item, quote.sheet.scores.count()) == (extra, None, 0)


@pytest.mark.parametrize("state", ["SCANNED", "ENCRYPTED", "BROKEN"])
def test_a_pdf_that_cannot_be_read_says_why_and_the_paper_can_be_coded(open_sheet, state):
    page = open_sheet(getattr(pdfs, state))
    why = {"SCANNED": "a scan", "ENCRYPTED": "password", "BROKEN": "damaged"}[state]
    expect(page.locator("#reader-notice")).to_contain_text(why)
    keys(page, "l")
    expect(page.get_by_text("There is no text to search.")).to_have_count(2)
    keys(page, "q", "2")
    assert saved(page) == []
    assert Document.objects.get().paper.sheets.get().scores.get().value == 2


def test_a_pdfs_own_script_does_not_run(visit, admin, viewer):
    paper = add_paper(admin.project)
    attached(admin, paper, pdf(pdfs.STUDY, catalogue="/OpenAction << /S /JavaScript /JS (app.alert(1)) >>"))
    page = visit(reverse("papers:detail", args=[admin.project_id, paper.pk]), viewer)
    dialogs = []
    page.on("dialog", lambda dialog: (dialogs.append(dialog.message), dialog.dismiss()))
    page.click("#documents >> text=study.pdf")
    expect(page.locator("#reader-pages")).to_contain_text("Forty traders", timeout=PATIENCE)
    assert dialogs == []


def test_a_folder_is_matched_and_one_bad_file_costs_no_other(visit, admin, tmp_path):
    paper, other = add_paper(admin.project, title=pdfs.STUDY[0]), add_paper(admin.project, "P2")
    files = {"a.pdf": b"<html>Sign in", "b.PDF": pdf(pdfs.STUDY), "c.pdf": pdf(["Unknown"]), "notes.txt": b"x"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    page = visit(reverse("documents:folder", args=[admin.project_id]), admin)
    page.get_by_label("A folder").set_input_files(tmp_path)
    expect(page.locator("#sent")).to_have_text("3 PDFs found. 1 other file left out.", timeout=PATIENCE)
    expect(page.locator("#refused")).to_contain_text("a.pdf: this is not a PDF")
    for job in Document.objects.values_list("job", flat=True):
        perform(job)
    expect(page.locator("#matches")).to_contain_text("Waiting for a paper (1)", timeout=PATIENCE)
    expect(page.locator("#matches")).to_contain_text("Matched (1)", timeout=PATIENCE)
    page.get_by_label("Paper for c.pdf").fill("p2")
    page.keyboard.press("Enter")
    expect(page.locator(".notice.success")).to_contain_text("c.pdf is attached to P2")
    assert dict(Document.objects.values_list("name", "paper")) == {"b.PDF": paper.pk, "c.pdf": other.pk}
