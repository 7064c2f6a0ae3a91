import unicodedata

import pytest

from coding.releases.pseudonyms import Pseudonyms

NAMES = {"zebra": ["okapi@stanford.example", "Quagga Tapír"], "A1": ["斑马"], "second_coder": []}


def cleaned(text):
    return Pseudonyms({handle: f"coder_{n}" for n, handle in enumerate(NAMES, 1)}, NAMES, ["A1", "A2"]).text(text)


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("Ask TAPÍR", "Ask coder_1"),
        (unicodedata.normalize("NFD", "Ask Tapír"), "Ask coder_1"),
        ("ask okapi, at okapi@stanford.example", "ask coder_1, at coder_1"),
        ("请斑马和zebra确认", "请coder_2和coder_1确认"),
        ("as second_coder said", "as coder_3 said"),
    ],
)
def test_a_name_is_replaced_however_it_was_typed(text, clean):
    assert cleaned(text) == clean


@pytest.mark.parametrize("text", ["As for A1", "Second round only", "Like the Stanford town", "zebras", "cafe\u0301"])
def test_what_names_nobody_is_left_as_written(text):
    assert cleaned(text) == text
