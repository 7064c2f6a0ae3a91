import re
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pypdfium2
import pytest
from markdown_it import MarkdownIt

from simulation.api import Specification, preview_prompt, render_specification, shipped_specification
from tests.simulation.specifications.parts import full

needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="Needs pdflatex.")

MARKUP = [
    r"\end{verbatim}\end{fpverbatim} \input{x} 100% $5 #1 a_b ^^5c ~ & {a} -- it's",
    "<script>alert(1)</script></pre> &amp; [a](b) ![c](d) *e* _f_ ~~g~~ | h |",
    "``` `tick` ````",
    "# heading",
    "1. list",
    "- bullet",
    "===",
    "> quote",
]
WIDE = "Café Łódź naïve α ≤ 中文 😀"
PROMPT = "\n".join(["  indented", *MARKUP, "", "```", WIDE])


def hostile(prompt=PROMPT):
    document, words = full(), "\n".join([*MARKUP, WIDE])
    document["title"] = document["odd"]["purpose"] = document["answers"]["A1"] = words
    site = document["call_sites"][MARKUP[1]] = document["call_sites"].pop("choose")
    site["binding"]["text"][MARKUP[0]] = prompt
    document["roles"]["player"]["model"] = MARKUP[2]
    document["gaps"] = [{"item": MARKUP[0], "record": MARKUP[2], "question": words, "levels": MARKUP}]
    return Specification(**document)


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


def compiled(spec, engine="pdflatex"):
    Path("a.tex").write_text(render_specification(spec, "latex"), encoding="ascii")
    done = subprocess.run([engine, "-halt-on-error", "-no-shell-escape", "a.tex"], capture_output=True, input=b"")
    log = Path("a.log").read_text(errors="replace")
    assert done.returncode == 0 and "Missing character" not in log and ".600pk" not in log, log[-1500:]
    return pypdfium2.PdfDocument("a.pdf"), log


def position(pdf, heading):
    """In pages, where the margins are 22 mm."""
    for number, page in enumerate(pdf):
        text, margin = page.get_textpage(), 22 / 25.4 * 72
        if found := text.search(heading).get_next():
            return number + (page.get_height() - margin - text.get_charbox(found[0])[3]) / (
                page.get_height() - 2 * margin
            )
    raise AssertionError(f"{heading} is on no page")


@needs_latex
def test_the_naming_games_blocks_c_and_d_take_about_two_pages():
    pdf, log = compiled(shipped_specification())
    assert 1.5 < position(pdf, "Block E. Validation") - position(pdf, "Block C. Inference") < 2
    assert "Overfull" not in log


@needs_latex
def test_latex_shows_markup_as_typed_and_wraps_long_lines():
    every_symbol = "".join(
        map(chr, [*range(1, 0x250), *range(0x370, 0x400), *range(0x1E00, 0x1F00), *range(0x2000, 0x2300)])
    )
    document = hostile("\n".join([PROMPT, "x" * 3000, "word " * 1000, every_symbol])).model_dump()
    document["answers"]["A2"] = f"{every_symbol} https://example.org/{'y' * 300}"
    document["gaps"][0]["item"] = "A1"
    pdf, log = compiled(Specification(**document))
    text = re.sub(r"\s", "", "".join(page.get_textpage().get_text_range() for page in pdf))
    for line in MARKUP[:2]:
        assert text.count(line.replace(" ", "").replace("it's", "")) >= 3
    assert "U+4E2DU+6587U+1F600" in text and "Overfull \\hbox" not in log


NAMES = "Wałęsa, Nguyễn Việt Phương, Đặng Hải, Ștefan, €5"


@needs_latex
def test_pdflatex_boxes_no_accented_letter_or_euro():
    pdf, _ = compiled(Specification(title=NAMES, answers={"A1": NAMES, "B3": NAMES}))
    assert not re.search(r"U\+|boxed", "".join(page.get_textpage().get_text_range() for page in pdf))


@needs_latex
def test_lualatex_sets_the_characters_themselves():
    if not shutil.which("lualatex") or subprocess.run(["kpsewhich", "luaotfload.sty"], capture_output=True).returncode:
        pytest.skip("Needs lualatex with luaotfload.")
    pdf, _ = compiled(Specification(answers={"B3": f"{NAMES} `a' -- 中"}), "lualatex")
    assert f"{NAMES} `a' -- U+4E2D" in "".join(page.get_textpage().get_text_range() for page in pdf)


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_users_text_stays_text_and_prompts_are_verbatim(format):
    def parsed(spec):
        text = render_specification(spec, format)
        return Parsed(MarkdownIt().enable(["table", "strikethrough"]).render(text) if format == "markdown" else text)

    page = parsed(hostile())
    assert page.tags - {"br"} == parsed(shipped_specification()).tags
    assert PROMPT in [text.strip("\n") for text in page.texts] and MARKUP[2] in page.texts
    assert "".join(page.texts).count("\n".join([*MARKUP, WIDE])) == 3


@pytest.mark.parametrize("format", ["markdown", "html", "latex"])
def test_nine_call_sites_render_nine_records(format):
    document = full()
    site = document["call_sites"].pop("choose")
    for number in range(9):
        document["call_sites"][f"site{number}"] = site | {"answers": {"DR-5": f"Failed {number} times."}}
    text = render_specification(Specification(**document), format)
    assert re.findall(r"Call site: site(\d).*?Failed (\d) times", text, re.DOTALL) == [(n, n) for n in "012345678"]
    assert text.count("Static text") == 9


def test_the_appendix_has_values_for_parameters_and_says_nothing_that_is_not_written():
    document = full()
    document["params"]["memory"], document["simulation"]["folder"] = 3, "/home/private"
    document["notes"] = [{"item": "A1", "text": "private note"}]
    del document["call_sites"]["choose"]["resolution"]["retries"]
    text = render_specification(Specification(**document))
    assert "last 3 interactions" in text and "at most 3;" in text and "${" not in text and "private note" not in text
    assert "**DR-3 Retry policy.** *Not stated.*" in text and "/home" not in text


def test_a_preview_follows_an_edit():
    document = full()
    document["params"] |= {"memory_format": "json", "memory": 1}
    _, user = preview_prompt(Specification(**document), "choose").messages
    assert '[{"round": 1, "pick": "M", "partner": "M", "points": 100}]' in user.text


def test_a_draft_is_previewed_with_placeholders_or_says_what_is_wrong():
    def preview(text):
        site = {"signature": {"inputs": {"news": ""}}, "binding": {"text": {"ask": text}}}
        return preview_prompt(Specification(call_sites={"c": site}), "c")

    assert preview("Read {{ news }}.").messages[0].text == "Read ‹news›."
    assert "did you mean 'news'" in preview("{{ new }}").problem and "template" in preview("{{ news").problem
