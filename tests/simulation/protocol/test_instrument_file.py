import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.api import (
    Instrument,
    InstrumentError,
    dump_instrument,
    instrument_sha256,
    load_instrument,
    shipped_instrument,
)

SMALL = """\
name: Small
blocks:
- key: A
  title: Agents
items:
- key: A-1
  block: A
  title: Memory
  question: Is it given?
  anchor_0: Absent
  anchor_1: Partly
  anchor_2: Fully
"""
ITEM = SMALL.split("items:\n")[1]


@pytest.mark.parametrize("text", ["no", "1.10", "007", "null", "2024-01-01", "1:30", "0x1F", "~"])
def test_text_that_yaml_would_convert_stays_text(text):
    instrument = load_instrument(SMALL.replace("Memory", text) + f"  cues: [{text}]\n")
    assert (instrument.items[0].title, instrument.items[0].cues) == (text, (text,))
    assert load_instrument(dump_instrument(instrument)) == instrument


def test_a_file_as_editors_save_it_has_the_same_digest():
    saved = "\ufeff# Ours\n---\n" + SMALL.replace("Absent", '"Absent "') + "  example:\n  scope: System\n---\n"
    assert instrument_sha256(load_instrument(saved.replace("\n", "\r\n"))) == instrument_sha256(load_instrument(SMALL))


def test_any_change_of_content_changes_the_digest():
    texts = [SMALL, SMALL.replace("Partly", "In part"), SMALL + "  cues: [x]\n", SMALL + "  minimum_disclosure: yes\n"]
    assert len({instrument_sha256(load_instrument(text)) for text in texts}) == 4


@pytest.mark.parametrize("word", ["no", "false", "Never."])
def test_not_applicable_no_does_not_allow_it(word):
    assert load_instrument(f"{SMALL}  not_applicable: {word}\n").items[0].not_applicable == ""


def test_items_can_share_anchors_through_an_alias():
    text = SMALL.replace("- key: A-1", "- &first\n  key: A-1") + "- <<: *first\n  key: A-2\n"
    assert [(item.key, item.anchor_2) for item in load_instrument(text).items] == [("A-1", "Fully"), ("A-2", "Fully")]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "empty"),
        ("paper,title\n", 1, "the file must be a set of 'key: value' lines"),
        (SMALL.replace("question", "qestion"), 9, "unknown key 'qestion'; did you mean 'question'?"),
        (SMALL + "  axes:\n  - name: x\n    question: y\n    level: [a]\n", 16, "did you mean 'levels'?"),
        (SMALL + "zzz: 1\n", 13, "the keys here are name, description, blocks, items"),
        (SMALL + "  title: Again\n", 13, "'title' is given twice, first on line 8"),
        (SMALL.replace("  anchor_1: Partly\n", ""), 6, "'anchor_1' is missing"),
        (SMALL.replace("Partly", "' '"), 11, "'anchor_1' must not be empty"),
        (SMALL.replace("Partly", "[a, b]"), 11, "'anchor_1' must be text"),
        (SMALL.replace("Partly", "Some: not all"), 11, "put text that holds a colon in quotes"),
        (SMALL.replace("Absent", '"Absent'), 10, "not valid YAML"),
        (SMALL.replace("  anchor_1", "\tanchor_1"), 11, "tab"),
        (SMALL.replace("Partly", '"a\\0b"'), 11, "NUL"),
        (SMALL.replace("Small", "é" * 90).replace("Partly", "a\0b"), 11, "control character"),
        (SMALL.replace("Partly", "!!python/name:os.getcwd"), 11, "tags are not read"),
        (SMALL.replace("A-1", "K" * 21), 6, "at most 20 characters"),
        (SMALL.replace("A-1", "'--'"), 6, "a letter or a digit"),
        (SMALL.replace("block: A", "block: Z"), 7, "item A-1 is in block 'Z', but the blocks are A"),
        (SMALL + ITEM.replace("A-1", "a1"), 13, "the item 'a1' is listed twice"),
        (SMALL + "  cues: memory\n", 13, "'cues' must be a list"),
        (SMALL + "  scope: paper\n", 13, "'scope' must be 'system', 'role' or 'call_site'"),
        (SMALL + "  minimum_disclosure: perhaps\n", 13, "true or false"),
        (SMALL + "---\nname: Other\n", 14, "second document"),
        ("name: &a [*a]\n", 1, "refers to nothing"),
        ("name: " + "[" * 100 + "]" * 100, 1, "nested"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else None,
)
def test_a_bad_file_is_refused_with_its_line_and_cause(text, line, cause):
    with pytest.raises(InstrumentError) as refusal:
        load_instrument(text)
    assert refusal.value.line == line
    assert cause in refusal.value.cause


def test_nested_aliases_are_refused_before_they_are_expanded():
    lines = ["a0: &a0 [x, x]"] + [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 20)]
    with pytest.raises(InstrumentError, match="aliases repeat too much"):
        load_instrument("\n".join(lines))


def test_the_shipped_instrument_round_trips():
    assert load_instrument(dump_instrument(shipped_instrument())) == shipped_instrument()


LETTERS = st.characters(exclude_categories=["Cs"], exclude_characters="\0") | st.sampled_from(
    " \n\t:#'\"-\x85\u2028\ufeff"
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text(LETTERS, max_size=150).filter(str.strip))
def test_any_text_round_trips(text):
    content = load_instrument(SMALL).model_dump()
    content["items"][0].update(title=text, anchor_2=text, cues=[text])
    instrument = Instrument.model_validate(content)
    assert load_instrument(dump_instrument(instrument)) == instrument
