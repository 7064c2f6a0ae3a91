import io
import zipfile
from xml.etree import ElementTree

import openpyxl
import pytest
from django.urls import reverse

from coding.analysis.statistics import corpus_statistics
from coding.analysis.summary import summarise
from coding.formats.corpus_files import read_corpus
from coding.projects.models import Project
from coding.reports.exports import FIGURES, FILES
from coding.sheets.models import Axis, DecisionPoint, Record, Sheet
from coding.sheets.submission import submit
from tests.cast import add_paper, assigned, fill, signed_in, submitted
from tests.reports.reading import get, statistics

FORMULA = '=SUM(1, 2) "<b>"\nsecond line'


@pytest.fixture
def varied(admin, coder, second_coder):
    """Double coding, a second call site, a miss, a score to recode, an open sheet, an exclusion, an uncoded paper."""
    project = admin.project
    sheet = assigned(admin, coder, add_paper(project, "-1", title=FORMULA, stratum="Games", extra={"Lab": "+x"}))
    Record.objects.create(sheet=sheet, kind="call_site", name="reflect")
    fill(sheet, 1).scores.filter(item__key="A2").update(note=FORMULA)
    sheet.scores.filter(item__key="CR6").update(status="not_applicable", value=None)
    axis = Axis.objects.create(project=project, name="@other")
    DecisionPoint.objects.create(sheet=sheet, axis=axis, determinability="buried", question=FORMULA, levels=["a", "b"])
    submit(coder, sheet.pk)
    submitted(admin, second_coder, sheet.paper, 0)
    submitted(admin, coder, add_paper(project, "two", stratum="games", venue="CHI", year=2024), A1=0)
    project.papers.filter(pk=submitted(admin, coder, value=0).paper_id).update(excluded=True)
    Sheet.objects.filter(pk=assigned(admin, coder).pk).update(counted_at=sheet.assigned_at)
    add_paper(project, "uncoded")
    sheet.version.items.filter(key="B1").update(meaning=2)


@pytest.mark.parametrize("query", [{}, {"stratum": "games", "call_sites": "all"}])
def test_statistics_from_either_export_equal_the_report(admin, varied, query):
    expected = statistics(admin, **query)
    assert expected.pop("basis")["scores_to_recode"] == 2
    for file in ("tables.zip", "report.xlsx"):
        corpus = read_corpus({file: get(admin, "reports:export", file, **query).content})
        assert summarise(corpus_statistics(corpus, "call_sites" in query)) == expected


def test_what_people_wrote_comes_back_unchanged(admin, varied):
    corpus = read_corpus({"tables.zip": get(admin, "reports:export", "tables.zip").content})
    assert corpus.papers.loc[0, ["paper", "title", "Lab"]].tolist() == ["-1", FORMULA, "+x"]
    assert corpus.scores.loc[corpus.scores["note"] != "", ["item", "note"]].to_numpy().tolist() == [["A2", FORMULA]]
    misses = corpus.decision_points.query("item == ''")
    assert misses[["axis", "question", "levels"]].to_numpy().tolist() == [["@other", FORMULA, "a\nb"]]


@pytest.mark.parametrize("route", ["reports:scores", "reports:points"])
def test_rows_show_notes_and_questions_as_text(admin, varied, route):
    assert get(admin, route, paper="-1").text.count("=SUM(1, 2) &quot;&lt;b&gt;&quot;") == 1


def test_the_workbook_holds_the_results_and_no_formula(admin, varied):
    workbook = openpyxl.load_workbook(io.BytesIO(get(admin, "reports:export", "report.xlsx").content))
    assert [cell.value for cell in workbook["Items"][2]][:3] == ["A1", "Working memory", 0.5]
    assert not [cell for sheet in workbook for row in sheet for cell in row if cell.data_type == "f"]


def test_a_table_alone_is_the_one_in_the_zip_and_the_api_gives_the_same(admin, varied):
    archive = zipfile.ZipFile(io.BytesIO(get(admin, "reports:export", "tables.zip").content))
    for file in ("papers.csv", "scores.csv", "decision_points.csv"):
        address = reverse("reports-api:export", args=[admin.project_id, file])
        assert signed_in(admin).get(address, headers={"Accept": "text/csv"}).content == archive.read(file)


def test_a_synthetic_project_says_so_in_every_file_and_its_name(admin, coder):
    submitted(admin, coder, A1=0)
    assert "synthetic" not in get(admin, "reports:export", "scores.csv")["Content-Disposition"]
    Project.objects.update(synthetic=True)
    for file in FILES:
        response = get(admin, "reports:export", file)
        assert response["Content-Disposition"] == f'attachment; filename="synthetic-audit-v1-{file}"'
        if file in FIGURES:
            assert "Synthetic data" in "".join(ElementTree.fromstring(response.content).itertext())
        elif file.endswith(".csv"):
            assert "synthetic" in response.text.splitlines()[0]
        elif file != "instrument.yaml":
            assert read_corpus({file: response.content}).papers["synthetic"].all()


def test_an_empty_project_exports_and_an_unknown_file_is_not_found(admin):
    assert [get(admin, "reports:export", file).status_code for file in [*FILES, "x.pdf"]] == [200] * len(FILES) + [404]
