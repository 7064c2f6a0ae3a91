from django.urls import reverse

from coding.projects.models import Project
from coding.sheets.models import DecisionPoint, Score, Sheet
from tests.cast import signed_in


def test_one_click_adds_a_synthetic_project_with_papers_to_try(outsider):
    response = signed_in(outsider).post(reverse("reports:demo"))
    project = Project.objects.get()
    assert response.url == reverse("reports:report", args=[project.pk])
    assert project.synthetic
    assert [(version.name, str(version)) for version in project.versions.all()] == [("ODD+LLM", "v1")]
    assert Sheet.objects.exclude(submitted_at=None).count() == 28
    assert (Score.objects.count(), DecisionPoint.objects.count()) == (1484, 705)
    mine = Sheet.objects.filter(coder__user=outsider)
    assert [sheet.state for sheet in mine] == ["assigned"] * 3
    assert all("invented" in sheet.paper.abstract and sheet.paper.abstract.count("\n\n") > 2 for sheet in mine)


def test_the_api_adds_it_too_and_only_for_someone_signed_in(client, outsider):
    assert client.post(reverse("reports-api:demo")).status_code in (401, 403)
    assert signed_in(outsider).get(reverse("reports:demo")).status_code == 405
    assert signed_in(outsider).post(reverse("reports-api:demo")).json() == {"project": Project.objects.get().pk}
