import io
from datetime import date

import openpyxl
import pytest

from coding.errors import BadFile
from coding.formats import cells
from coding.formats.paper_table import read_papers
from coding.formats.tables import read_table

COLUMNS = {"title": ("article title",), "year": (), "claim_type": ()}
CLEAN = 'title,year,claim_type\n"Café, naïve",2024,policy\nNA,2025,\n'
ROWS = [
    {"title": "Café, naïve", "year": "2024", "claim_type": "policy"},
    {"title": "NA", "year": "2025", "claim_type": ""},
]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(output := io.BytesIO())
    return output.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("é", "e\u0301"),
        "title;year;claim_type\nCafé, naïve;2024;policy\nNA;2025;\n",
        "title\tyear\tclaim_type\nCafé, naïve\t2024\tpolicy\nNA\t2025\t\n",
        "sep=:\ntitle:year:claim_type\nCafé, naïve:2024:policy\nNA:2025:\n",
        "Our audit; second draft\nTitle:,Audit\n\n" + CLEAN + ",,\n  \n",
        ',Article Title , YEAR,Claim type,\n, "Café, naïve", 2024,policy,\n,,,,\n,NA,2025,,\n',
        'title,year,claim_type\n"Café, naïve",2024,policy,\nNA,2025,,\n',
        CLEAN.replace("NA,", "title,year,claim_type\nNA,"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert read_table("t.csv", text.encode(), COLUMNS).rows.to_dict("records") == ROWS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_usual_encodings_are_read(encoding):
    assert read_table("t.csv", CLEAN.encode(encoding), COLUMNS).rows.to_dict("records") == ROWS


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Café", "cp1252"),
        ("Café", "mac_roman"),
        ("Łódź", "cp1250"),
        ("Бизе", "cp1251"),
        ("社会", "gb18030"),
        ("社会", "sjis"),
    ],
)
def test_an_older_encoding_is_never_guessed(title, encoding):
    with pytest.raises(BadFile, match='t.csv, line 3: .*older encoding.*"CSV UTF-8"'):
        read_table("t.csv", f"title\r\nPlain\r\n{title}\r\n".encode(encoding), COLUMNS)


@pytest.mark.parametrize("title", ["Momo 👩\u200d🔧 ✅", "µm ±5°", "Бизе Дивида", "Sparse coding: cp1252 é"])
def test_sound_utf8_is_never_taken_for_anything_else(title):
    assert read_table("t.csv", f"title\n{title}\n".encode(), COLUMNS).rows["title"].tolist() == [title]


def test_rows_keep_the_line_they_start_on():
    text = 'sep=,\nAudit\ntitle,year\n"Two\nlines",2024\n\nLast,2025\n'
    assert read_table("t.csv", text.encode(), COLUMNS).rows.index.tolist() == [4, 7]


def test_a_list_of_titles_may_hold_commas():
    assert read_papers("t.csv", b"Title\nTalk, trade, and trust\nTides\n").rows["title"][2] == "Talk, trade, and trust"


def test_unknown_columns_are_kept_even_when_unnamed_or_repeated():
    table = read_table("t.csv", b"title,Notes,,Notes\nA,b,c,d\n", COLUMNS)
    assert table.rows.to_dict("records") == [{"title": "A", "Notes": "b", "column 3": "c", "Notes (2)": "d"}]


def test_a_table_with_no_known_names_finds_its_header():
    table = read_table("t.csv", b"Ratings\nSaved;today\nunit;a;b\n1;0;\n2;1;1\n3;2;2\n")
    assert table.rows.to_dict("list") == {"unit": ["1", "2", "3"], "a": ["0", "1", "2"], "b": ["", "1", "2"]}


def test_a_workbook_gives_text_from_the_sheet_that_fits():
    data = workbook(
        About=[["Read me"]], List=[["Audit"], [], ["Title", "Year", "Seen"], [0.1 + 0.2, 2024.0, date(2025, 1, 2)]]
    )
    table = read_table("t.xlsx", data, COLUMNS)
    assert table.rows.to_dict("index") == {4: {"title": "0.3", "year": "2024", "Seen": "2025-01-02"}}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "t: it is empty"),
        (b"name,year\nA,2024\n", 'line 1: there is no "title" column. The header has "name", "year"'),
        (b"title,year\nA,2024\nB, or C,2024\n", "line 3: this row has 3 cells but the header has 2"),
        (b"title,year,doi\nA,2024,\nB, or C,2024,\n", "line 3: this row has 4 cells"),
        (b"title,year\nA,2024\nB\n", "line 3: this row has 1 cell but"),
        (b"title,Year,year\nA,1,2\n", 'line 1: columns 2 and 3 are both named "Year"'),
        (b'title,year\n"A,2024\nB,2025\n', "line 2: a quotation mark"),
        (b"title,year\nA,2024\nTotal,2024\n", "line 3: the last row"),
        (b"title,year\nA,24\n", 'line 2: year "24" is not a year'),
        (b"title,year\nA,2024\n,2024\n", "line 3: this paper has no title"),
        (b"id,title\nS1,A\ns1,B\n", 'line 3: paper "s1" is already on line 2'),
        (b"PK\x03\x04 cut short", "damaged"),
        (workbook(A=[["title", "year"], ["x", "=2000+24"]]), "line 2: the formula in column B has no result"),
        (b"\xd0\xcf\x11\xe0", "old XLS"),
        (workbook(A=[["title"], ["x"]], B=[["title"], ["y"]]), 'sheets "A" and "B"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_table_is_refused_by_line_and_cause(data, message):
    with pytest.raises(BadFile, match=message):
        read_papers("t", data)


@pytest.mark.parametrize("text", ["2", "2.0", "2,0", "2e0", "２"])
def test_a_whole_number_has_many_spellings(text):
    assert cells.whole_number(text) == 2


@pytest.mark.parametrize("text", ["1.5", "-1", "1,000", "inf", "1e99", "two"])
def test_anything_else_is_not_a_whole_number(text):
    with pytest.raises(ValueError):
        cells.whole_number(text)


@pytest.mark.parametrize("text", ["2024", "2024.0", "2,024", "2.024e3", "2024-03-01", "01/03/2024", "Mar 2024"])
def test_a_year_is_found_in_any_date(text):
    assert cells.year(text) == 2024


def test_a_cell_merged_down_rows_applies_to_each():
    book = openpyxl.load_workbook(io.BytesIO(workbook(A=[["title", "year"], ["a", 2024], ["b"], ["c"]])))
    book["A"].merge_cells("B2:B3")
    book.save(output := io.BytesIO())
    assert read_table("t.xlsx", output.getvalue(), COLUMNS).rows["year"].tolist() == ["2024", "2024", ""]


def test_a_separator_after_each_row_but_the_header_does_not_hide_the_separator():
    table = read_table("t.txt", b"AU\tTI\nAsh; Elm\tTides\t\nFir; Oak\tShells\t\n")
    assert table.rows["TI"].tolist() == ["Tides", "Shells"]
