import csv
import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from coding.cli import app
from coding.errors import BadFile
from coding.formats.references.latex import plain_text
from coding.formats.references.names import split_names
from coding.formats.references.reading import read_references
from coding.formats.references.votes import settled

DATA = Path(__file__).parents[2].parent / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="../shared/data is absent.")

# A file's start, a record, what parts two records, and the file's end.
FORMATS = {
    "RIS": (
        "",
        "TY  - JOUR\nTI  - TITLE\nAU  - Aaa, Ö.\nAU  - Bbb, P.\nPY  - 2024\nDO  - 10.5555/a\nER  - \n",
        "\n",
        "",
    ),
    "PubMed": (
        "",
        "PMID- 1\nDP  - 2024 Mar\nTI  - TITLE\nLID - 10.5555/a [doi]\nFAU - Aaa, Ö.\nFAU - Bbb, P.\n",
        "\n",
        "",
    ),
    "Web of Science": (
        "FN Clarivate\nVR 1.0\n",
        "PT J\nAU Aaa, Ö.\n   Bbb, P.\nTI TITLE\nDI 10.5555/a\nPY 2024\nER\n",
        "\n",
        "\nEF",
    ),
    "EndNote": ("", "%0 Journal Article\n%T TITLE\n%A Aaa, Ö.\n%A Bbb, P.\n%D 2024\n%R 10.5555/a\n", "\n", ""),
    "BibTeX": (
        "",
        '@misc{k,\n title={TITLE},\n author="Aaa, {\\"O}. and Bbb, P.", year=2024, doi={10.5555/a}}\n',
        "",
        "",
    ),
    "CSL-JSON": (
        "[\n",
        ' {"title": "TITLE", "author": [{"family": "Aaa", "given": "Ö."}, {"literal": "Bbb, P."}],\n'
        '  "issued": {"date-parts": [[2024, 3]]}, "DOI": "10.5555/a"}',
        ",\n",
        "\n]",
    ),
    "EndNote XML": (
        "<xml><records>\n",
        "<record><titles><title><style>TITLE</style></title></titles><dates><year>2024</year></dates>\n"
        "<contributors><authors><author>Aaa, Ö.</author><author>Bbb, P.</author></authors></contributors>"
        "<electronic-resource-num>10.5555/a</electronic-resource-num></record>",
        "\n",
        "</records></xml>",
    ),
    "a table": ("Title,Authors,Year,DOI\n", 'TITLE,"Aaa, Ö.; Bbb, P.",2024,https://doi.org/10.5555/a', "\n", "\n"),
}


def written(name, *titles):
    start, record, between, end = FORMATS[name]
    return start + between.join(record.replace("TITLE", title) for title in titles) + end


def read(text, file="export.txt"):
    return read_references(file, text.encode())


def titles(reading):
    return [reference.title for reference in reading.references]


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("utf-8", "\r")])
def test_each_format_gives_the_same_record(name, encoding, newline):
    reading = read_references("export.txt", written(name, "One", "Two").replace("\n", newline).encode(encoding))
    last = reading.references[-1]
    assert (reading.format, titles(reading), reading.rejected) == (name, ["One", "Two"], [])
    assert (last.authors, last.year, last.doi) == (["Aaa, Ö.", "Bbb, P."], 2024, "10.5555/a")


@pytest.mark.parametrize(
    ("name", "title"),
    [
        *((name, "") for name in FORMATS),
        *[("BibTeX", "Open {"), ("BibTeX", "Shut} early"), ("BibTeX", "Shut}"), ("CSL-JSON", 'A " in it')],
        *[("EndNote XML", "A < in it"), ("a table", '"Open'), ("a table", "One, too many")],
    ],
)
def test_a_bad_record_is_reported_by_line_and_costs_no_other(name, title):
    reading = read(written(name, "One", title, "Three"))
    assert titles(reading) == ["One", "Three"]
    assert [each.line for each in reading.rejected] == [read(written(name, "One", "Two")).references[1].line]


@pytest.mark.parametrize("name", FORMATS)
def test_files_joined_end_to_end_are_read_whole(name):
    assert titles(read(written(name, "One") + "\n\ufeff" + written(name, "Two"))) == ["One", "Two"]


@pytest.mark.parametrize("name", FORMATS)
def test_damage_in_one_record_never_crashes_or_costs_the_others(name):
    draw, text = random.Random(name), written(name, "One", "Two", "Three", "Four", "Five")
    middle = text.index("Three")
    for _ in range(60):
        at = middle + draw.randint(0, 25)
        damaged = text[:at] + draw.choice(["", *'{}"<>\\,@\n$%&']) + text[at + draw.randint(0, 3) :]
        assert {"One", "Two", "Five"} <= set(titles(read(damaged))), damaged


def test_a_lost_end_tag_costs_nothing_and_a_cut_download_is_reported():
    text = written("RIS", "One", "Two")
    assert titles(read(text.replace("ER  - \n", ""))) == ["One", "Two"]
    assert "file ends" in read(text[:-14]).rejected[0].reason


def test_bibtex_strings_cross_references_and_comments_are_followed():
    reading = read(
        '@string{toy = "Toy"}\n@comment{\n@misc{old, title={Old}}\n}\n% @misc{older, title={Older}}\n'
        '@inproceedings{a, title = toy # " towns", crossref={b}, author={{Toys and Games Ltd} and others},\n'
        " journal={arXiv preprint arXiv:2401.01230v2}, keywords={x}, keywords={y, z}}\n"
        "@proceedings{b, title={Proceedings}, date={2023-05}}"
    )
    first = reading.references[0]
    assert titles(reading) == ["Toy towns", "Proceedings"]
    assert (first.authors, first.year, first.arxiv_id) == (["Toys and Games Ltd"], 2023, "2401.01230")
    assert first.keywords == ["x", "y", "z"]


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"R{\'{e}}mi Garc{\'\i}a S\o ren \v{S}i\c{c}", "Rémi García Søren Šiç"),
        (r"50% of {LLMs} \& \textit{all} {\em agents}", "50% of LLMs & all agents"),
        (r"$\alpha$-{R}ank costs $5 or $6", "α-Rank costs $5 or $6"),
        (r"\ours{} beats \LaTeX", "ours beats LaTeX"),
    ],
)
def test_latex_becomes_plain_text(latex, text):
    assert " ".join(plain_text(latex).split()) == text


@pytest.mark.parametrize(
    ("cell", "count"),
    [
        *[("Aaa, Bee Cee", 1), ("van der Aaa, Bee Cee", 1), ("Aaa Bbb, Cee", 1), ("Aaa, B., Jr.", 1)],
        *[("Aaa B, Ccc DE.", 2), ("Aaa, B., Ccc, D.E.", 2), ("Bee Aaa, Dee Ccc", 2), ("['Aaa, B.', 'Ccc, D.']", 2)],
        *[("Bee Aaa, Dee Ccc, and Eff Eee", 3), ("Aaa, B., Ccc, D., & Eee, F.", 3), ("Aaa, B. and Ccc, D. et al.", 2)],
        ("Bee Aaa, Dee Ccc, Solo, Eff Eee", 4),
    ],
)
def test_authors_are_told_apart_however_they_are_listed(cell, count):
    assert len(split_names(cell)) == count


def test_numbers_that_a_spreadsheet_has_reformatted_are_restored():
    (paper,) = read("title;arXiv id;volume;page start;page end\nA;2401,0123;12.0;1 084;1.092").references
    assert (paper.arxiv_id, paper.volume, paper.pages) == ("2401.01230", "12", "1084-1092")


@pytest.mark.parametrize(
    ("cell", "arxiv_id"),
    [
        *[("2401.0123", "2401.01230"), ("2401.1", "2401.10000"), ("704.001", "0704.0010"), ("1412.698", "1412.6980")],
        *[("2401.01234v2", "2401.01234"), ("arXiv:2401.01234", "2401.01234"), ("cs/0112017", "cs/0112017")],
    ],
)
def test_an_arxiv_id_gets_back_the_zeros_that_a_spreadsheet_dropped(cell, arxiv_id):
    assert read(f"title,arXiv id\nA,{cell}").references[0].arxiv_id == arxiv_id


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *[("  - ", " - "), ("  - ", "- "), ("  - ", "   – "), ("  - ", "\t- "), ("  - ", "  -"), ("\n", "\n  ")],
        *[("TI  ", "ti  "), ("TI  ", "Ti  "), ("DO  ", "DOI  "), ("ER  - ", "ER"), ("TY  - JOUR\n", "")],
        *[("TY  ", "ID  - 7\nTY  "), ("AU  - Aaa", "ZZ  - x\nAU  - Aaa"), ("DO  - ", "N1  - doi: ")],
        *[("5/a", "5%2Fa"), ("DO  - ", "UR  - https://doi-org.proxy.example.org/")],
    ],
)
def test_odd_ris_tags_give_the_same_records(old, new):
    reading = read(written("RIS", "One", "Two").replace(old, new))
    assert [(each.title, each.authors, each.year, each.doi) for each in reading.references] == [
        (title, ["Aaa, Ö.", "Bbb, P."], 2024, "10.5555/a") for title in ("One", "Two")
    ]


@pytest.mark.parametrize("line", ["US - China trade", "CT- and MRI-guided care"])
def test_a_wrapped_ris_line_is_not_taken_for_a_tag(line):
    assert titles(read(written("RIS", f"Agents in\n{line}"))) == [f"Agents in {line}"]


def test_only_bibtex_entries_count_as_records():
    reading = read("@misc{a, title={On {Pass}@k (and more)}}\n@set{s, entryset={a,b}}\n@misc(b, title={Two})")
    assert (titles(reading), reading.rejected) == (["On Pass@k (and more)", "Two"], [])


def test_a_number_that_tells_namesakes_apart_is_no_part_of_the_name():
    assert read(written("RIS", "One").replace("Bbb, P.", "Pe Bbb 0002")).references[0].authors[1] == "Pe Bbb"


def test_a_search_service_s_json_keeps_its_authors():
    (paper,) = read('{"total": 1, "data": [{"title": "One", "authors": [{"name": "Pe Bbb"}]}]}').references
    assert (paper.title, paper.authors) == ("One", ["Pe Bbb"])


def test_the_command_loads_neither_the_kernel_nor_pandas_for_a_tagged_file(tmp_path):
    (file := tmp_path / "a.ris").write_text(written("RIS", "One"))
    script = "import sys; from coding.cli import app; app(sys.argv[1:], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, "refs", file, "--dedupe"], text=True).split()
    assert {"One", "simulation.core", "pandas", "django"} & set(loaded) == {"One"}


def test_a_terminal_that_lacks_a_letter_still_gets_the_preview(tmp_path):
    (file := tmp_path / "a.ris").write_text(written("RIS", "Ωne"), "utf-8")
    result = CliRunner(charset="cp1252").invoke(app, ["refs", str(file)])
    assert (result.exit_code, "?ne" in result.output) == (0, True)


def test_a_tabbed_title_may_open_with_a_quotation_mark():
    assert titles(read('PT\tTI\tPY\nJ\t"Trust" games\t2024\t\nJ\tOther\t2025\t\n')) == ['"Trust" games', "Other"]


RAYYAN = 'title,notes\nA,"RAYYAN-INCLUSION: {{""one""=>""Excluded"", ""two""=>""{}""}} | RAYYAN-EXCLUSION-REASONS: why"'
PASSED = ("title_abstract", "include", "")


@pytest.mark.parametrize(
    ("file", "text", "outcomes"),
    [
        ("a.csv", RAYYAN.format("Excluded"), [("title_abstract", "exclude", "why")]),
        ("a.csv", RAYYAN.format("Included"), []),
        ("a.csv", "title,asreview_label,asreview_prior\nA,1.0,0", [PASSED]),
        ("a.csv", "title,included\nA,-1", []),
        ("a.csv", "title,label_included,label_abstract_screening\nA,0,1", [PASSED, ("full_text", "exclude", "")]),
        ("review_1_irrelevant_csv_2.csv", "Title,Covidence #\nA,#1", [("title_abstract", "exclude", "")]),
        ("a.csv", "Title,Covidence #,Notes\nA,#1,Exclusion reason: why;", [PASSED, ("full_text", "exclude", "why")]),
        ("a.csv", "Title,Reviewer 1,Reviewer 2,Final decision\nA,no,yes,Include", [PASSED]),
        ("a.csv", "Title,Reviewer 1,Reviewer 2\nA,no,yes", []),
        ("a.csv", "Title,Excluded?,Reason\nA,yes,why", [("title_abstract", "exclude", "why")]),
        ("a.csv", "Title,Include,Exclude\nA,x,", [PASSED]),
        ("a.csv", "Title,Include,Exclude\nA,,X", [("title_abstract", "exclude", "")]),
        ("a.csv", "Title,Decision\nA,x", []),
        ("a.csv", "Title,Status\nA,Exclude (why)", [("title_abstract", "exclude", "why")]),
        ("a.csv", "Title,Screened,Full text,Includes code,Status,Relevance rank\nA,no,no,no,Accepted,1", []),
    ],
)
def test_screening_decisions_are_found_and_other_columns_are_not_taken_for_them(file, text, outcomes):
    (reference,) = read(text, file).references
    assert [(vote.stage, vote.verdict, vote.reason) for vote in settled(reference.votes)] == outcomes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("%PDF-1.7", "a PDF"),
        ("<html><body>Sign in</body></html>", "web page"),
        ("title,year\n", "no records"),
        (written("BibTeX", "One") + "\n" + written("RIS", "Two"), "line 5: RIS records follow BibTeX"),
    ],
)
def test_a_file_that_is_no_export_says_what_it_is(text, cause):
    with pytest.raises(BadFile, match=cause):
        read(text)


def refs(*arguments):
    return CliRunner().invoke(app, ["refs", *map(str, arguments)], catch_exceptions=False).stdout


def test_the_command_previews_several_files(tmp_path):
    files = [tmp_path / "a.ris", tmp_path / "b.bib"]
    files[0].write_text(written("RIS", "Gossip among agents", ""), encoding="utf-8")
    files[1].write_text(written("BibTeX", "Gossip among agents"), encoding="utf-8")
    result = json.loads(refs(*files, "--dedupe", "--json"))
    assert (len(result["records"]), result["duplicates"], result["review"]) == (2, [[0, 1]], [])
    assert [(each["file"], each["line"]) for each in result["rejected"]] == [(str(files[0]), 9)]
    assert "Duplicates: 1. Left: 1." in refs(*files, "--dedupe")


@needs_data
def test_real_exports_give_their_expected_values():
    for row in csv.DictReader((DATA / "references" / "expected.csv").read_text(encoding="utf-8").splitlines()):
        result = json.loads(refs(DATA / "references" / row["file"], "--json"))
        first = result["records"][0]
        got = [len(result["records"]), first["title"], first["year"], first["doi"] or "", len(first["authors"])]
        assert (list(map(str, got)), result["rejected"]) == (list(row.values())[1:6], []), row["file"]


@needs_data
def test_faults_reported_in_other_tools_do_not_occur():
    def result(number):
        return json.loads(refs(*(DATA / "reported").glob(f"{number}_*"), "--dedupe", "--json"))

    assert [(each["year"], len(each["authors"])) for each in result("01")["records"]] == [(2024, 1), (2025, 1)]
    assert [each["doi"] for each in result("03")["records"]] == ["10.5555/toy.031", "10.5555/toy.032"]
    (only,) = result("04")["records"]
    assert (len(only["authors"]), len(only["keywords"])) == (2, 3)
    assert only["abstract"] == "Forty agents lend shells, and most repay."
    assert (result("06")["duplicates"], result("07")["duplicates"]) == ([], [[0, 1]])
