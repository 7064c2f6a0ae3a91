import pytest
from django.urls import reverse

from tests.cast import add_paper, signed_in, submitted


def test_a_title_is_enough_and_keys_count_up(admin, project):
    add_paper(project, "p7", stratum="norm emergence")
    fields = {"title": "Tides", "stratum": "Norm  Emergence"}
    signed_in(admin).post(reverse("papers:add", args=[project.pk]), fields, format="multipart")
    answer = signed_in(admin).post(reverse("papers-api:list", args=[project.pk]), fields).json()
    assert project.papers.get(key="P008").stratum == answer["stratum"] == "norm emergence"
    assert answer["key"] == "P009"


def test_a_taken_key_is_refused_and_the_form_keeps_what_was_typed(admin, project):
    add_paper(project, "S1")
    url = reverse("papers:add", args=[project.pk])
    text = signed_in(admin).post(url, {"title": "Tides", "key": "s1"}, format="multipart").text
    assert "Another paper has the key s1" in text
    assert 'value="Tides"' in text
    assert project.papers.count() == 1


def test_a_stale_form_saves_only_what_was_changed_in_it(admin, project):
    paper = add_paper(project, title="Old", stratum="set meanwhile")
    fields = {"title": "New", "initial-title": "Old", "key": "P1", "initial-key": "P1", "stratum": ""}
    signed_in(admin).post(reverse("papers:edit", args=[project.pk, paper.pk]), fields, format="multipart")
    paper.refresh_from_db()
    assert (paper.title, paper.stratum) == ("New", "set meanwhile")


@pytest.mark.parametrize("coding_pass", [2, None])
def test_a_paper_coded_in_pass_1_stays_there(admin, project, coder, coding_pass):
    paper = submitted(admin, coder).paper
    url = reverse("papers-api:detail", args=[project.pk, paper.pk])
    assert signed_in(admin).patch(url, {"coding_pass": coding_pass, "title": "New"}).status_code == 400
    assert not project.papers.filter(title="New").exists()


@pytest.mark.parametrize("fields", [{"title": ""}, {"title": "\0"}, {"year": 10**12}, {"key": "k" * 101}])
def test_bad_fields_are_refused(admin, project, fields):
    url = reverse("papers-api:list", args=[project.pk])
    assert signed_in(admin).post(url, {"title": "Tides", **fields}).status_code == 400


def test_only_admins_change_papers(project, coder):
    client, paper = signed_in(coder), add_paper(project)
    one = reverse("papers-api:detail", args=[project.pk, paper.pk])
    responses = [
        client.patch(one, {"title": "New"}),
        client.delete(one),
        client.post(reverse("papers-api:list", args=[project.pk]), {"title": "New"}),
        client.post(reverse("papers-api:bulk", args=[project.pk]), {"action": "delete", "papers": [paper.pk]}),
        client.post(reverse("papers-api:add_table", args=[project.pk])),
        *(client.post(reverse(f"papers:{name}", args=[project.pk])) for name in ("add", "add_table", "bulk")),
    ]
    assert {response.status_code for response in responses} == {403}
