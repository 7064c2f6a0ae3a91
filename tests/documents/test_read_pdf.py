import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coding.documents.text.passages import locate
from coding.documents.text.pdf import Broken, Encrypted, read_pdf
from coding.documents.text.ranking import Index
from tests.documents import pdfs
from tests.documents.pdfs import pdf


def passages(*pages):
    return [(page.text[s.start : s.end], s.part) for page in read_pdf(pdf(*pages)).pages for s in page.passages]


def test_a_sentence_has_a_box_for_each_of_its_lines():
    [page] = read_pdf(pdf(["It rained all day. We set the temper-", "ature to 0.7 here. Then we left town."])).pages
    sentence = page.passages[1]
    assert page.text[sentence.start : sentence.end] == "We set the temperature to 0.7 here."
    letter = 7.2
    lines = [[72 + 19 * letter, 697, 72 + 36 * letter, 710], [72, 683, 72 + 18 * letter, 696]]
    assert sentence.boxes == [pytest.approx(box, abs=1) for box in lines]


def test_characters_outside_the_basic_plane_move_no_box():
    [page] = read_pdf((pdfs.REPORTED / "12_astral_offsets.pdf").read_bytes()).pages
    assert locate(page.text, "retry twice", 25) == 23
    assert page.passages[0].boxes[0][2] == pytest.approx(72 + 46 * 7.2, abs=1)


def test_a_compound_keeps_its_hyphen_and_an_abbreviation_ends_no_sentence():
    lines = ["Our off-line agents are all quite off-", "line, as in Fig. A of this very paper."]
    assert passages(lines) == [("Our off-line agents are all quite off-line, as in Fig. A of this very paper.", "body")]


def test_running_heads_and_the_bibliography_are_never_offered_but_the_appendix_is():
    head, filler = "Journal of Temperature", [f"The harbour is {word} at night." for word in "abcdefghij"]
    references = ["References", "Author. On temperature sampling. 2024."]
    found = passages([head, *filler[:2]], [head, *references], [head, *filler, "The temperature was set to 1."])
    offered = Index(found).likeliest(["temperature"], "", 5)
    assert [found[place][0] for place in offered] == ["The temperature was set to 1."]


@pytest.mark.parametrize(
    ("cue", "sentence"),
    [
        ("retry", "Each call is retried."),
        ("randomized order", "It is in randomised order."),
        ("fine-tuned", "No model was finetuned."),
        ("# runs", "We average twenty runs."),
        ("top-p", "It has TOP_P of 1."),
    ],
)
def test_a_cue_is_found_however_it_is_spelt(cue, sentence):
    assert Index([("A run is in no order.", "body"), (sentence, "body")]).likeliest([cue], "", 3)[0] == 1


def test_what_the_authors_did_comes_first_and_a_repeat_is_offered_once():
    ours = ("We sample at a low temperature.", "methods")
    index = Index([("Future work could vary the temperature.", "commentary"), ours, ours, ("No cue here.", "body")])
    assert index.likeliest(["temperature", "..."], "Is a cue here?", 5) == [1, 0]
    assert index.likeliest([], "Is a cue here?", 5) == [3]


def test_files_without_text_say_what_they_are():
    assert read_pdf(pdfs.SCANNED).scanned
    assert not read_pdf(pdf(["Brief."])).scanned
    with pytest.raises(Encrypted):
        read_pdf(pdfs.ENCRYPTED)
    for content in (pdfs.BROKEN, pdf()):
        with pytest.raises(Broken):
            read_pdf(content)


def test_a_garbled_title_does_not_cost_the_text():
    assert read_pdf(pdf(pdfs.STUDY, catalogue="/Title <FEFFD8000041>", trailer="/Info 1 0 R")).pages[0].passages


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text("aB1 .-?", max_size=70), max_size=30))
def test_passages_cover_a_page_in_order_and_each_has_a_place(lines):
    [page] = read_pdf(pdf(lines)).pages
    pieces = [page.text[span.start : span.end] for span in page.passages]
    assert "".join("".join(pieces).split()) == "".join(page.text.split())
    assert all(pieces) and all(span.boxes for span in page.passages)
