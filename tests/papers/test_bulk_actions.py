import pytest
from django.urls import reverse

from coding.projects.services import create_project
from coding.sheets.models import Sheet
from simulation.api import shipped_instrument
from tests.cast import add_paper, assigned, fill, signed_in, submitted


@pytest.fixture
def act(admin, project):
    def post(action, papers=(), query=None, **fields):
        url = reverse("papers-api:bulk", args=[project.pk], query=query)
        return signed_in(admin).post(url, {"action": action, "papers": [paper.pk for paper in papers], **fields})

    return post


def test_ticked_papers_are_labelled_moved_assigned_and_unassigned(act, project, coder, second_coder):
    ticked, other = add_paper(project, "A"), add_paper(project, "B")
    act("stratum", [ticked], stratum="games")
    act("claim_type", [ticked], claim_type="policy")
    act("pass", [ticked], coding_pass=1)
    assert act("assign", [ticked], coders=["coder", "second"]).json() == {"changed": 2}
    act("unassign", [ticked, other], coders=["second"])
    rows = project.papers.order_by("key").values_list("stratum", "claim_type", "coding_pass", "sheets__coder")
    assert list(rows) == [("games", "policy", 1, coder.pk), ("", "", None, None)]


def test_all_matching_reaches_past_the_page_and_no_further(admin, project, coder, monkeypatch):
    monkeypatch.setattr("coding.papers.views.PAGE_SIZE", 1)
    for key, stratum in zip("ABC", ["games", "games", "markets"], strict=True):
        add_paper(project, key, stratum=stratum)
    url = reverse("papers:bulk", args=[project.pk], query={"stratum": "games", "status": "unassigned", "page": 1})
    fields = {"action": "assign", "coders": "coder", "all_matching": "true", "stratum": "", "coding_pass": 1}
    assert "Made 2 assignments" in signed_in(admin).post(url, fields, format="multipart", follow=True).text
    assert sorted(Sheet.objects.values_list("paper__key", flat=True)) == ["A", "B"]


@pytest.mark.parametrize("query", [{"stratum": "gone"}, {"stratun": "games"}])
def test_a_bad_filter_never_widens_an_action(act, project, query):
    add_paper(project)
    assert act("delete", query=query, all_matching=True).status_code == 400
    assert project.papers.exists()


def test_an_incomplete_choice_is_refused(act, project, viewer):
    paper = add_paper(project)
    assert "at least one paper" in act("include").text
    assert "Choose the coders" in act("assign", [paper]).text
    assert "no member called" in act("assign", [paper], coders=["nobody"]).text
    assert "not a coder" in act("assign", [paper], coders=["viewer"]).text
    assert "Give a reason" in act("exclude", [paper], reason=" ").text


def test_another_project_s_papers_are_out_of_reach(act, outsider):
    theirs = add_paper(create_project(outsider, "Other", shipped_instrument()).project)
    assert act("delete", [theirs]).status_code == 400


def test_an_excluded_paper_keeps_its_sheets_and_can_come_back(act, admin, coder):
    sheet = submitted(admin, coder)
    act("exclude", [sheet.paper], reason="Only one agent")
    sheet.refresh_from_db()
    assert (sheet.paper.excluded, sheet.paper.exclusion_reason, sheet.scores.count()) == (True, "Only one agent", 50)
    act("include", [sheet.paper])
    sheet.paper.refresh_from_db()
    assert (sheet.paper.excluded, sheet.paper.exclusion_reason) == (False, "")


def test_papers_are_deleted_only_where_nobody_has_coded(act, admin, project, coder):
    untouched, begun = assigned(admin, coder).paper, fill(assigned(admin, coder)).paper
    assert f"coding has begun on {begun.key}" in act("delete", [untouched, begun]).text
    assert project.papers.count() == 2
    assert signed_in(admin).delete(reverse("papers-api:detail", args=[project.pk, untouched.pk])).status_code == 204
    assert list(project.papers.all()) == [begun]
