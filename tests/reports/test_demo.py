from django.urls import reverse

from coding.analysis.statistics import corpus_statistics
from coding.analysis.summary import summarise
from coding.formats.corpus_files import read_corpus_folder
from coding.projects.models import Project
from coding.reports.demo import DATA, create_demo
from coding.sheets.models import DecisionPoint, Score, Sheet
from tests.cast import signed_in


def test_one_click_adds_a_synthetic_project_with_papers_to_try(outsider):
    response = signed_in(outsider).post(reverse("reports:demo"))
    project = Project.objects.get()
    assert response.url == reverse("reports:report", args=[project.pk])
    assert project.synthetic
    assert [(version.name, str(version)) for version in project.versions.all()] == [("ODD+LLM", "v1")]
    assert Sheet.objects.exclude(submitted_at=None).count() == 28 + 8
    first = {"sheet__coder__handle": "coder1"}
    assert (Score.objects.filter(**first).count(), DecisionPoint.objects.filter(**first).count()) == (1484, 705)
    mine = Sheet.objects.filter(coder__user=outsider).order_by("paper__key")
    assert [sheet.state for sheet in mine] == ["assigned"] * 3 + ["in progress"]
    assert all("invented" in sheet.paper.abstract and sheet.paper.abstract.count("\n\n") > 2 for sheet in mine)


def test_the_second_coder_gives_agreement_to_show_and_changes_no_corpus_figure(outsider):
    client, project = signed_in(outsider), [create_demo(outsider).project_id]
    agreement = client.get(reverse("reliability-api:agreement", args=project)).json()
    assert (agreement["papers"], len(agreement["unmatched"]), len(agreement["needs_anchors"])) == (8, 1, 5)
    assert agreement["items"]["CR2"]["alpha_ordinal"] is None
    shown = client.get(reverse("reports-api:statistics", args=project)).json()
    alone = summarise(corpus_statistics(read_corpus_folder(DATA), False))
    for figure in ("papers", "scopes", "blocks", "layers", "items", "undetermined", "full_marks", "decision_points"):
        assert shown[figure] == alone[figure]


def test_the_api_adds_it_too_and_only_for_someone_signed_in(client, outsider):
    assert client.post(reverse("reports-api:demo")).status_code in (401, 403)
    assert signed_in(outsider).get(reverse("reports:demo")).status_code == 405
    assert signed_in(outsider).post(reverse("reports-api:demo")).json() == {"project": Project.objects.get().pk}
