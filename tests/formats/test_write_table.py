import io

import openpyxl
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from coding.errors import Refusal
from coding.formats.cells import tidy
from coding.formats.tables import read_table
from coding.formats.writing import csv_bytes, workbook_bytes

RISKY = ["=1+1", "+1", "-1", "@SUM(A1)", "'=1", "11-12", "2599.01230", "<r>x</r>", "_x0041_", "http://a.test", "{=1}"]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.text("=+-@'\",;|\t\n aé林0.").map(tidy), min_size=1, max_size=8))
@example([text for text in RISKY if text != "_x0041_"])
def test_text_comes_back_unchanged(texts):
    frame = pd.DataFrame({"title": texts, "year": 2024, "=other": "x"})
    for data in (csv_bytes(frame), workbook_bytes({"papers": frame})):
        rows = read_table("t", data, {"title": (), "year": ()}).rows
        assert rows["title"].tolist() == texts
        assert list(rows) == ["title", "year", "=other"]


def test_csv_has_a_byte_order_mark_and_nothing_a_spreadsheet_would_run():
    frame = pd.DataFrame({"text": ["=1+1", "\t@a"], "n": pd.array([-1, None]), "flag": [True, False]})
    assert csv_bytes(frame) == b"\xef\xbb\xbftext,n,flag\r\n'=1+1,-1,yes\r\n'\t@a,,no\r\n"


def test_a_workbook_holds_text_as_text_and_numbers_as_numbers():
    data = workbook_bytes({"t": pd.DataFrame({"text": RISKY, "n": 0.5})})
    rows = list(openpyxl.load_workbook(io.BytesIO(data))["t"].iter_rows(min_row=2))
    assert [(text.value, text.data_type, n.value) for text, n in rows] == [(text, "s", 0.5) for text in RISKY]


def test_text_too_long_for_a_cell_is_refused_rather_than_cut():
    with pytest.raises(Refusal, match="Row 2 of t .note. does not fit"):
        workbook_bytes({"t": pd.DataFrame({"note": ["x" * 40_000]})})
