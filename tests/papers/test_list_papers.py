import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.cast import add_paper, assigned, signed_in, submitted


@pytest.fixture
def papers(admin, project, coder, second_coder):
    submitted(admin, coder, add_paper(project, "A", title="Tides of opinion", stratum="games"))
    assigned(admin, second_coder, add_paper(project, "B", abstract="100% tides", claim_type="policy"))
    add_paper(project, "C", coding_pass=2)
    add_paper(project, "D", excluded=True)


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        ({}, "ABCD"),
        ({"q": "TIDES"}, "AB"),
        ({"q": "opinion tides"}, "A"),
        ({"q": "%"}, "B"),
        ({"stratum": "games"}, "A"),
        ({"stratum": "(not set)"}, "BCD"),
        ({"claim_type": "policy"}, "B"),
        ({"coding_pass": "2"}, "C"),
        ({"coding_pass": "null"}, "D"),
        ({"coder": "second"}, "B"),
        ({"status": "excluded"}, "D"),
        ({"status": "included"}, "ABC"),
        ({"status": "unassigned"}, "C"),
        ({"status": "unfinished"}, "B"),
        ({"status": "coded"}, "A"),
    ],
)
def test_the_page_and_the_api_filter_alike(papers, project, viewer, query, keys):
    client = signed_in(viewer)
    page = client.get(reverse("papers:list", args=[project.pk]), query).context["page"]
    results = client.get(reverse("papers-api:list", args=[project.pk]), query).json()["results"]
    assert [paper.key for paper in page] == [paper["key"] for paper in results] == list(keys)


def test_the_list_says_who_is_assigned_and_who_has_submitted(papers, project, coder):
    text = signed_in(coder).get(reverse("papers:list", args=[project.pk])).text
    assert "coder: submitted" in text
    assert "second: assigned" in text
    assert "Apply to ticked" not in text


@pytest.mark.parametrize("query", [{"stratum": "none such"}, {"q": "\0"}, {"coding_pass": "9"}])
def test_a_filter_that_cannot_apply_matches_nothing(papers, admin, project, query):
    client = signed_in(admin)
    assert "No paper matches" in client.get(reverse("papers:list", args=[project.pk]), query).text
    assert client.get(reverse("papers-api:list", args=[project.pk]), query).status_code == 400


@pytest.mark.parametrize("route", ["papers:list", "papers-api:list"])
def test_more_papers_take_no_more_queries(papers, admin, project, coder, route, django_assert_num_queries):
    client, url = signed_in(admin), reverse(route, args=[project.pk])
    with CaptureQueriesContext(connection) as few:
        client.get(url)
    expected = len(few)
    for _ in range(5):
        assigned(admin, coder)
    with django_assert_num_queries(expected):
        client.get(url)


def test_a_paper_page_withholds_other_sheets_until_yours_is_submitted(admin, project, coder, second_coder):
    paper = submitted(admin, coder).paper
    own = assigned(admin, second_coder, paper)
    response = signed_in(second_coder).get(reverse("papers:detail", args=[project.pk, paper.pk]))
    assert response.context["visible"] == {own.pk}
    assert response.text.count("Withheld") == 1


def test_a_paper_s_text_stays_text(admin, project):
    paper = add_paper(project, title="<i>x</i>", url="javascript:alert(1)", extra={"items": "<i>y</i>"})
    text = signed_in(admin).get(reverse("papers:detail", args=[project.pk, paper.pk])).text
    assert "&lt;i&gt;y" in text
    assert "<i>" not in text
    assert 'href="javascript' not in text


@pytest.mark.parametrize("space", ["papers", "papers-api"])
def test_an_outsider_finds_nothing(project, outsider, space):
    client, paper = signed_in(outsider), add_paper(project)
    assert client.get(reverse(f"{space}:list", args=[project.pk])).status_code == 404
    assert client.get(reverse(f"{space}:detail", args=[project.pk, paper.pk])).status_code == 404
