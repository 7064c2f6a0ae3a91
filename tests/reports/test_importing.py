import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from coding.errors import BadFile, Refusal
from coding.history.models import Change
from coding.reports.importing import import_corpus
from coding.sheets.models import DecisionPoint, Score, Sheet
from simulation.api import dump_instrument, shipped_instrument
from tests.cast import add_paper, assigned, fill, signed_in

PAPERS = "paper,title,stratum,pass,order\nS1,Tides,games,1,7\nS2,Shells,,1,3\nS3,Uncoded,,,\n"
SCORES = """paper,coder,record,primary,item,score,note
S1,visitor,,,A1,0,=unsure
S1,Coder,,,A1,2,
S1,visitor,agent,yes,CR1,NA,
S1,visitor,judge,no,CR1,,
S1,visitor,agent,,DB-6,1,
S2,visitor,,,A1,0,
S2,consensus,,,A1,1,
"""
POINTS = """paper,coder,record,item,axis,determinability,levels
S1,visitor,agent,DB-6,Budget,open,"4k\n8k"
S1,visitor,judge,,Other,buried,
S1,coder,,A1,budget,open,
"""


def tables(old="\0", new=""):
    texts = {"papers.csv": PAPERS, "scores.csv": SCORES, "decision_points.csv": POINTS}
    return {name: text.replace(old, new).encode() for name, text in texts.items()}


def uploads(files):
    return [SimpleUploadedFile(name, data) for name, data in files.items()]


def test_every_cell_arrives_under_its_coder_and_the_history_credits_the_importer(admin, project, coder):
    summary, still_open = import_corpus(admin, tables())
    assert (summary.known_coders, summary.new_coders, summary.sheets, still_open) == (["coder"], ["visitor"], 4, 4)
    assert project.members.get(handle="visitor").user is None
    cells = Score.objects.order_by("pk").values_list("sheet__coder__handle", "record__kind", "status", "value", "note")
    assert list(cells) == [
        ("visitor", None, "scored", 0, "=unsure"),
        ("coder", None, "scored", 2, ""),
        ("visitor", "role", "not_applicable", None, ""),
        ("visitor", "role", "unscored", None, ""),
        ("visitor", "call_site", "scored", 1, ""),
        ("visitor", None, "scored", 0, ""),
        (None, None, "scored", 1, ""),
    ]
    points = DecisionPoint.objects.order_by("pk").values_list("item__key", "record__name", "axis__name", "levels")
    assert list(points) == [
        ("DB-6", "agent", "Budget", ["4k", "8k"]),
        (None, "judge", "Other", []),
        ("A1", None, "Budget", []),
    ]
    assert dict(project.papers.values_list("key", "order")) == {"S1": 2, "S2": 1, "S3": None}
    assert set(Change.objects.filter(table_name="sheets_score").values_list("actor", flat=True)) == {admin.user_id}


def test_the_page_previews_before_it_imports(admin, project):
    client, url = signed_in(admin), reverse("reports:import", args=[project.pk])
    assert "3 new" in client.post(url, {"files": uploads(tables())}, format="multipart").text
    assert not project.papers.exists()
    assert client.post(url, {"files": uploads(tables()), "confirm": ""}, format="multipart").status_code == 302
    assert Score.objects.count() == 7


def test_the_api_previews_imports_and_names_a_bad_line(admin, project, coder):
    def post(person, files, **fields):
        url = reverse("reports-api:import", args=[project.pk])
        return signed_in(person).post(url, {"files": uploads(files), **fields}, format="multipart")

    assert post(coder, tables()).status_code == 403
    bad = post(admin, tables("A1,2", "A1,5")).json()
    assert (bad["file"], bad["line"]) == ("scores.csv", 3)
    assert post(admin, tables(), preview=True).json()["open_sheets"] is None
    assert post(admin, tables()).json()["open_sheets"] == 4


def test_a_paper_already_there_keeps_its_details_and_gains_the_missing_ones(admin, project, coder):
    paper = add_paper(project, "P001", title="TIDES", stratum="markets")
    shells = add_paper(project, "S2", title="Shells")
    assigned(admin, coder, paper)
    summary, _ = import_corpus(admin, tables())
    assert (summary.new_papers, summary.known_papers) == (1, 2)
    assert "P001" in summary.notices[0]
    paper.refresh_from_db()
    shells.refresh_from_db()
    assert (paper.stratum, paper.order, shells.coding_pass) == ("markets", 2, 1)
    assert paper.sheets.get(coder=coder).scores.count() == 1


def test_work_is_never_overwritten(admin, project, coder):
    fill(assigned(admin, coder, add_paper(project, "S1", title="Tides")))
    with pytest.raises(BadFile, match='scores.csv, line 3: "Coder" already has work on S1'):
        import_corpus(admin, tables())
    assert (project.papers.count(), Score.objects.count(), project.members.count()) == (1, 50, 2)


def test_a_failure_part_way_leaves_nothing(admin, project, monkeypatch):
    monkeypatch.setattr("coding.sheets.gaps.progress", lambda ids: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        import_corpus(admin, tables("games,1", "games,2"), freeze=True)
    assert (project.papers.count(), project.members.count(), project.versions.get().frozen) == (0, 1, False)


def test_pass_2_waits_for_the_admin_to_freeze(admin, project):
    with pytest.raises(Refusal, match="needs a frozen instrument"):
        import_corpus(admin, tables("games,1", "games,2"))
    import_corpus(admin, tables("games,1", "games,2"), freeze=True)
    assert project.versions.get().frozen


def test_a_paper_with_no_pass_is_never_taken_as_held_out(admin):
    summary, _ = import_corpus(admin, tables("games,1", "games,"))
    assert "go into pass 1" in summary.notices[0]
    assert set(Sheet.objects.values_list("coding_pass", flat=True)) == {1}


def test_a_paper_coded_in_pass_1_elsewhere_cannot_be_held_out_here(admin, project):
    add_paper(project, "S1", title="Tides", coding_pass=2)
    with pytest.raises(BadFile, match="papers.csv, line 2: this paper was coded in pass 1"):
        import_corpus(admin, tables(), freeze=True)


def test_scores_given_against_another_instrument_are_refused(admin):
    other = shipped_instrument().model_copy(update={"name": "Other"})
    with pytest.raises(BadFile, match="not one of this project's versions"):
        import_corpus(admin, tables() | {"instrument.yaml": dump_instrument(other).encode()})
    same = tables() | {"instrument.yaml": dump_instrument(shipped_instrument()).encode()}
    assert import_corpus(admin, same)[0].scores == 7


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("Other", "", "line 4: this decision point has no axis"), ("judge", "j" * 201, "line 5: the text under record")],
    ids=["axis", "record"],
)
def test_what_a_sheet_cannot_hold_is_refused_by_line(admin, old, new, message):
    with pytest.raises(BadFile, match=message):
        import_corpus(admin, tables(old, new))


def test_synthetic_tables_mark_the_project(admin, project):
    import_corpus(admin, tables() | {"papers.csv": b"paper,synthetic\nS1,yes\nS2,yes\n"})
    project.refresh_from_db()
    assert project.synthetic


def test_tables_with_no_rows_import_nothing(admin):
    headers = {name: data.splitlines()[0] for name, data in tables().items()}
    assert import_corpus(admin, headers)[0].sheets == 0
