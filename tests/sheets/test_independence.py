import pytest
from django.urls import reverse

from coding.papers.models import Paper
from coding.reports.importing import import_corpus
from coding.sheets.assignment import unassign
from coding.sheets.independence import saw
from coding.sheets.models import Sheet, Sighting
from coding.sheets.submission import reopen, submit
from tests.cast import add_paper, assigned, fill, signed_in, submitted


@pytest.fixture
def first(admin, coder):
    """One of two coded papers, so that a corpus figure is not this paper's own."""
    submitted(admin, coder)
    return submitted(admin, coder, A1=0)


def assign_by_api(admin, papers, **more):
    body = {"action": "assign", "papers": [paper.pk for paper in papers], "coders": ["admin"], **more}
    return signed_in(admin).post(reverse("papers-api:bulk", args=[admin.project_id]), body)


@pytest.mark.parametrize(
    ("path", "independent"),
    [
        ("/projects/{project}/sheets/{sheet}/", False),
        ("/projects/{project}/sheets/{sheet}/history/", False),
        ("/api/projects/{project}/sheets/{sheet}/", False),
        ("/api/projects/{project}/sheets/{sheet}/history/", False),
        ("/api/projects/{project}/export/scores.csv", False),
        ("/api/projects/{project}/export/heat_map.svg", False),
        ("{report}", False),
        ("{papers}", False),
        ("/api/projects/{project}/export/papers.csv", True),
        ("/api/projects/{project}/statistics/", True),
        ("/api/projects/{project}/sheets/", True),
        ("/projects/{project}/papers/{paper}/", True),
    ],
)
def test_a_second_sheet_is_independent_unless_its_coder_saw_the_first(admin, first, path, independent):
    project = admin.project_id
    pages = {"report": reverse("reports:report", args=[project]), "papers": reverse("reports:papers", args=[project])}
    address = path.format(project=project, sheet=first.pk, paper=first.paper_id, **pages)
    assert signed_in(admin).get(address).status_code == 200
    assert assigned(admin, admin, first.paper).independent is independent


def test_stepping_off_a_paper_to_look_and_stepping_back_is_noticed(admin, first, desk_of):
    own = assigned(admin, admin, first.paper)
    desk_of(admin, own).score("A1", 2)
    assert desk_of(admin, first).get().status_code == 404
    unassign(admin, Paper.objects.filter(pk=first.paper_id), [admin])
    assert desk_of(admin, first).get().status_code == 200
    again = assigned(admin, admin, first.paper)
    assert (again.pk, again.independent) == (own.pk, False)
    assert "not independent" in desk_of(admin, own).get("history").data[0]["after"]


def test_looking_after_the_first_submission_changes_nothing(admin, first, second_coder, desk_of):
    own = submit(second_coder, fill(assigned(admin, second_coder, first.paper)).pk)
    assert desk_of(second_coder, first).get().status_code == 200
    reopen(second_coder, own.pk, "A slip")
    assigned(admin, admin, first.paper)
    assert submit(second_coder, own.pk).independent


def test_a_look_that_crosses_with_the_assignment_is_caught_on_submitting(admin, first):
    own = fill(assigned(admin, admin, first.paper))
    saw(admin, [first.pk], "export")
    assert not submit(admin, own.pk).independent


def test_an_empty_sheet_gives_nothing_away(admin, coder, desk_of):
    empty = assigned(admin, coder)
    assert desk_of(admin, empty).get().status_code == 200
    assert assigned(admin, admin, empty.paper).independent


def test_whoever_imports_sheets_has_seen_them_but_those_sheets_are_independent(admin):
    files = {"papers.csv": b"paper,title\nP1,One\nP2,Two", "scores.csv": b"paper,coder,item,score\nP1,coder,A1,2\n"}
    files["scores.csv"] += b"P2,coder,A1,2\nP2,admin,A1,2"
    import_corpus(admin, files)
    assert set(Sheet.objects.values_list("independent", flat=True)) == {True}
    assert not assigned(admin, admin, Paper.objects.get(key="P1")).independent


def test_the_api_asks_before_such_an_assignment(admin, first):
    saw(admin, [first.pk], "sheet")
    papers = [first.paper, add_paper(admin.project, "New")]
    refused = assign_by_api(admin, papers)
    assert refused.status_code == 400
    assert "admin has already seen another's sheet on P2" in refused.data["detail"]
    assert not admin.sheets.exists()
    assert assign_by_api(admin, papers, if_seen="skip").data == {"changed": 1}
    assert assign_by_api(admin, papers, if_seen="assign").data == {"changed": 1}
    assert dict(admin.sheets.values_list("paper__key", "independent")) == {"New": True, "P2": False}


def test_the_page_warns_and_carries_the_form_along(admin, first):
    saw(admin, [first.pk], "export")
    form = {"action": "assign", "papers": [first.paper_id], "coders": ["admin"]}
    page = signed_in(admin).post(reverse("papers:bulk", args=[admin.project_id]), form, format="multipart")
    assert "The sheet of coder" in page.text
    assert f'name="papers" value="{first.paper_id}"' in page.text
    assert not admin.sheets.exists()


def test_only_the_first_sighting_is_kept_and_any_number_take_one_query(admin, first, django_assert_num_queries):
    sheets = list(Sheet.objects.values_list("pk", flat=True))
    saw(admin, [first.pk], "sheet")
    with django_assert_num_queries(1):
        saw(admin, sheets, "export")
    assert list(Sighting.objects.order_by("sheet").values_list("how", flat=True)) == ["export", "sheet"]


def test_opening_anothers_sheet_takes_few_queries(admin, first, django_assert_max_num_queries):
    client = signed_in(admin)
    with django_assert_max_num_queries(15):
        assert client.get(reverse("sheets:sheet", args=[admin.project_id, first.pk])).status_code == 200
