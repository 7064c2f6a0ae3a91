import io
import zipfile
from dataclasses import replace

import pandas as pd
import pytest

from coding.errors import BadFile
from coding.formats.corpus_files import corpus_csv_files, corpus_workbook, read_corpus, read_corpus_folder
from coding.formats.tables import read_table
from simulation.api import shipped_instrument

PAPERS = "paper,title,year,claim_type,pass,Shelf\nP1,=First,2024,policy,1,11-12\nP2,Second,,policy,2,\n"
SCORES = """paper,coder,record,primary,item,status,score
P1,a,,,A1,scored,0
P1,a,agent,yes,CR1,scored,2
P1,a,agent,yes,CR6,not_applicable,
P1,a,judge,no,CR1,unscored,
P1,a,act,yes,DB-6,scored,1
P2,consensus,,,A1,scored,2
"""
POINTS = "paper,coder,record,item,axis,determinability\nP1,a,act,DB-6,Budget,open\nP1,a,,,Other,buried\n"


def files(papers=PAPERS, scores=SCORES, points=POINTS):
    return {"papers.csv": papers.encode(), "scores.csv": scores.encode(), "decision_points.csv": points.encode()}


def zipped(members):
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return output.getvalue()


def assert_same(one, other):
    assert one.instrument == other.instrument
    for table in ("papers", "scores", "decision_points"):
        pd.testing.assert_frame_equal(getattr(one, table), getattr(other, table))


def test_unscored_not_applicable_and_zero_stay_apart():
    scores = read_corpus(files()).scores
    assert scores["status"].tolist() == ["scored", "scored", "not_applicable", "unscored", "scored", "scored"]
    assert scores["score"].tolist() == [0, 2, pd.NA, pd.NA, 1, 2]
    assert scores["primary"].tolist() == [False, True, True, False, True, False]


def test_a_hand_kept_spreadsheet_reads_as_the_clean_one():
    scores = """Paper ID;Rater;Record;Primary;Item;Score
p1;a;;;a1;0.0
P1;A;agent;TRUE;cr-1;2,0
P1;a;Agent;;CR6;N/A
P1;a;judge;;CR1;
P1;a;act;;db6;1
P2;Consensus;NA;;A1;2
"""
    points = "paper,item,axis,determinability\nP1,db 6,Budget,Open\nP1,,Other,buried\n"
    papers = PAPERS.replace("policy,2", "Policy.,Pass 2")
    assert_same(read_corpus(files(papers, scores, points)), read_corpus(files()))


def test_the_tables_may_be_loose_zipped_or_in_a_folder_under_looser_names(tmp_path):
    named = dict(zip(["Papers.CSV", "Audit - Scores (1).csv", "decision points.tsv"], files().values(), strict=True))
    for name, data in named.items():
        (tmp_path / name).write_bytes(data)
    archive = zipped({f"audit/{name}": data for name, data in named.items()} | {"__MACOSX/._papers.csv": b"\0"})
    for corpus in (read_corpus(named), read_corpus_folder(tmp_path), read_corpus({"audit.zip": archive})):
        assert_same(corpus, read_corpus(files()))


def test_what_is_passed_over_is_reported():
    corpus = read_corpus({"papers.csv": PAPERS.encode(), "scores.csv": b"paper,item,score,Mood\nP1,A1,2,calm\n"})
    assert corpus.papers["Shelf"].tolist() == ["11-12", ""]
    assert corpus.decision_points.empty
    assert "no decision_points table" in corpus.notices[0]
    assert '"Mood"' in corpus.notices[1]


def test_tables_with_no_rows_are_an_empty_corpus():
    corpus = read_corpus(files(*(text.splitlines()[0] for text in (PAPERS, SCORES, POINTS))))
    assert (len(corpus.papers), len(corpus.scores)) == (0, 0)
    assert_same(read_corpus(corpus_csv_files(corpus)), corpus)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("P2,consensus", "P9,consensus", 'scores.csv, line 7: paper "P9" is not in the table of papers'),
        ("A1,scored,0", "Z1,scored,0", 'line 2: item "Z1" is not in the instrument'),
        ("A1,scored,0", ",scored,0", "line 2: this score names no item"),
        ("A1,scored,0", "A1,scored,3", 'line 2: score "3" is not on the scale'),
        ("not_applicable,", "not_applicable,#N/A", 'line 4: score "#N/A" is not on the scale'),
        ("A1,scored,0", "A1,scored,", "line 2: the status is scored but the score is blank"),
        ("A1,scored,0", "A1,not applicable,0", 'line 2: the status is not_applicable but the score is "0"'),
        ("A1,scored,0", "A1,done,0", 'line 2: status "done"'),
        ("CR6", "cr1", 'line 4: CR1 of "agent" in paper "P1" .* is already on line 3'),
        ("P1,a,,,A1", "P1,a,agent,,A1", "line 2: A1 is about the whole system"),
        ("P1,a,,,A1", "P1,,,,A1", "line 2: this score names no coder"),
        ("judge,no", ",no", "line 5: CR1 is scored for each role"),
        ("judge,no", "judge,yes", 'line 5: "judge" .* is a second primary role'),
        ("agent,yes", "agent,no", 'line 3: "agent" .* several roles, and none is primary'),
        ("yes,CR6", "no,CR6", "line 4: .* is marked primary on another row"),
        ("act,DB-6", "plan,DB-6", 'decision_points.csv, line 2: the scores have no call site "plan"'),
        ("P1,a,,,Other", "P1,b,,,Other", 'line 3: paper "P1" has no scores by "b"'),
        ("Budget,open", "Budget,", "line 2: determinability is blank"),
        ("policy,2", "policy,3", 'papers.csv, line 3: pass "3" is neither 1 nor 2'),
        ("P2,Second", ",Second", "papers.csv, line 3: this paper has no key"),
    ],
)
def test_a_fault_is_named_by_file_line_and_cause(old, new, message):
    with pytest.raises(BadFile, match=message):
        read_corpus(files(*(text.replace(old, new) for text in (PAPERS, SCORES, POINTS))))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"papers.csv": b"paper\nP1\n"}, "scores.csv: not found"),
        (files() | {"Scores.tsv": b""}, "could also be the scores"),
        (files() | {"instrument.yaml": b"name: [\n"}, "instrument.yaml, line"),
    ],
)
def test_a_wrong_set_of_files_is_refused(given, message):
    with pytest.raises(BadFile, match=message):
        read_corpus(given)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(BadFile, match="absent: it cannot be opened"):
        read_corpus_folder(tmp_path / "absent")


def test_an_export_reads_back_the_same_with_its_own_instrument():
    own = shipped_instrument().model_copy(update={"name": "Ours", "description": "- One.\n\nTwo."})
    corpus = read_corpus(files(), own)
    assert_same(read_corpus(corpus_csv_files(corpus)), corpus)
    assert_same(read_corpus({"all.xlsx": corpus_workbook(corpus, {"mean scores": pd.DataFrame({"n": [1]})})}), corpus)


def test_synthetic_papers_are_marked_on_every_row_of_every_table():
    corpus = read_corpus(files())
    corpus = replace(corpus, papers=corpus.papers.assign(synthetic=True))
    exported = corpus_csv_files(corpus)
    for name in files():
        assert set(read_table(name, exported[name]).rows["synthetic"]) == {"yes"}
    book = corpus_workbook(corpus, {"means": pd.DataFrame({"mean": [1.5]})})
    assert read_table("all.xlsx", book, {"mean": ()}).rows["synthetic"].tolist() == ["yes"]
    assert read_corpus(exported | {"papers.csv": PAPERS.encode()}).papers["synthetic"].all()
