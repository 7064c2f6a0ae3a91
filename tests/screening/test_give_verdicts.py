from uuid import uuid4

import pytest

from coding.history.models import Change
from coding.screening.models import Decision
from coding.screening.rules import change_rules
from tests.cast import assigned, signed_in
from tests.screening.scenes import FIRST, SECOND, api, give, queued, records, stage


@pytest.fixture
def paper(project):
    return records(project, 1)[0]


@pytest.fixture
def two_screeners(admin):
    change_rules(admin, title_abstract_screeners=2, full_text_screeners=2)


def test_a_paper_passes_both_steps_and_each_can_be_undone(coder, paper):
    path = [(FIRST, "include"), (SECOND, "include"), (SECOND, None), (FIRST, None), (FIRST, "exclude")]
    stages = [give(coder, paper, verdict, step) and stage(paper) for step, verdict in path]
    assert stages == [SECOND, "included", SECOND, FIRST, "screened_out"]
    assert Change.objects.filter(table_name="screening_decision", actor=coder.user).count() == 5


def test_an_exclusion_at_full_text_needs_a_reason_and_takes_the_criterions_spelling(coder, paper):
    assert give(coder, paper, "not_retrieved").status_code == 400
    assert give(coder, paper, "include", SECOND).status_code == 400
    give(coder, paper, "include")
    assert "reason" in give(coder, paper, "exclude", SECOND).json()["detail"]
    assert give(coder, paper, "exclude", SECOND, reason="no  INTERACTION").json()["reason"] == "No interaction"
    assert "full text" in give(coder, paper, "exclude").json()["detail"]


def test_a_write_sent_twice_does_no_harm_and_a_stale_tab_overwrites_nothing(coder, paper):
    write = {"base": None, "revision": str(uuid4())}
    assert [give(coder, paper, "include", **write).status_code for _ in range(2)] == [200, 200]
    stale = give(coder, paper, "exclude", base=None, revision=str(uuid4()))
    assert (stale.status_code, stale.json()["current"]["revision"], stage(paper)) == (409, write["revision"], SECOND)


def test_two_screeners_must_agree_or_an_admin_rules(two_screeners, admin, coder, second_coder, paper):
    give(coder, paper, "include")
    assert (stage(paper), queued(coder), queued(second_coder)) == (FIRST, [], ["R1"])
    give(second_coder, paper, "exclude")
    assert (stage(paper), queued(admin), queued(admin, ruling=True)) == (FIRST, [], ["R1"])
    assert give(admin, paper, "include").status_code == 400
    assert give(coder, paper, "include", ruling=True).status_code == 403
    give(admin, paper, "include", ruling=True)
    assert (stage(paper), queued(admin, ruling=True)) == (SECOND, [])
    assert give(second_coder, paper, "include").status_code == 400

    give(coder, paper, "exclude", SECOND, reason="No interaction")
    give(second_coder, paper, "exclude", SECOND, reason="Outside the years")
    assert queued(admin, ruling=True, step=SECOND) == ["R1"]
    give(second_coder, paper, "exclude", SECOND, reason="No interaction")
    assert stage(paper) == "screened_out"


def test_nothing_that_others_see_depends_on_a_lone_first_verdict(two_screeners, admin, coder, second_coder, paper):
    project = f"/projects/{paper.project_id}/"
    pages = ["screening/", "screening/flow/flow.csv", "screening/title-abstract/", f"papers/{paper.pk}/"]
    pages += [f"screening/title-abstract/{end}{paper.pk}/" for end in ("", "rulings/")]
    pages += [f"papers/?stage=all&verdict={verdict}" for verdict in ("include", "exclude")]
    paths = [project + page for page in pages] + [api(admin, end) for end in ("", "queue/", f"papers/{paper.pk}/")]

    def seen():
        texts = (signed_in(who).get(path).content.decode() for who in (admin, second_coder) for path in paths)
        return [[line for line in text.splitlines() if "csrf" not in line.lower()] for text in texts]

    give(coder, paper, "include")
    before = seen()
    give(coder, paper, "exclude", reason="Hidden reason", note="Hidden note")
    assert seen() == before
    give(second_coder, paper, "include")
    assert "Hidden note" in signed_in(second_coder).get(f"{project}papers/{paper.pk}/").text


def test_a_late_second_verdict_is_kept_and_a_differing_one_is_a_conflict(admin, coder, second_coder, paper):
    give(coder, paper, "exclude")
    give(second_coder, paper, "include")
    assert (stage(paper), queued(admin, ruling=True)) == (FIRST, ["R1"])


def test_people_who_screen_at_once_start_on_different_papers(project, coder, second_coder):
    first, second, *_ = records(project, 80)
    give(coder, first, "exclude")
    give(second_coder, second, "exclude")
    assert len({*queued(coder), *queued(second_coder)}) == 60


def test_viewers_duplicates_and_assigned_papers_are_refused(admin, coder, viewer, project):
    (duplicate,), (paper,) = records(project, 1, "duplicate"), records(project, 1, SECOND)
    assert give(viewer, paper, "include", SECOND).status_code == 403
    assert "duplicate" in give(coder, duplicate, "include").json()["detail"]
    give(coder, paper, "include", SECOND)
    assigned(admin, coder, paper)
    assert "assigned" in give(coder, paper, None, SECOND).json()["detail"]
    assert (stage(paper), Decision.objects.count()) == ("included", 1)


def test_a_screeners_verdict_is_not_deleted_with_its_paper(admin, coder, paper):
    give(coder, paper, "exclude")
    assert signed_in(admin).delete(f"/api/projects/{paper.project_id}/papers/{paper.pk}/").status_code == 400
    assert stage(paper) == "screened_out"


def test_search_takes_phrases_at_any_stage(admin, project):
    records(project, 1, abstract="Agents trade shells")
    records(project, 1, "screened_out", abstract="Shells trade agents")
    client, path = signed_in(admin), f"/api/projects/{project.pk}/papers/"
    counts = [
        client.get(path, {"stage": "all", "q": q}).json()["count"] for q in ("AGENTS trade", '"agents trade"', "%")
    ]
    assert counts == [2, 1, 0]


def test_only_included_papers_are_listed_and_exported(admin, project):
    for each in (FIRST, SECOND, "included", "screened_out", "duplicate"):
        records(project, 1, each)
    client, root = signed_in(admin), f"/api/projects/{project.pk}/"
    assert [paper["key"] for paper in client.get(root + "papers/").json()["results"]] == ["R3"]
    assert client.get(root + "papers/?stage=all").json()["count"] == 5
    assert client.get(root + "export/papers.csv").text.count("Invented record") == 1


def test_bulk_rulings_can_be_taken_back_and_hand_added_papers_can_be_screened(admin, project):
    (waiting,), (added,) = records(project, 1), records(project, 1, "included")
    client, bulk = signed_in(admin), f"/api/projects/{project.pk}/papers/bulk/?stage=all"
    assert client.post(bulk, {"action": "screen_out", "reason": "Old", "all_matching": True}).json() == {"changed": 1}
    assert (stage(waiting), stage(added)) == ("screened_out", "included")
    assert client.post(bulk, {"action": "screen", "all_matching": True}).json() == {"changed": 2}
    assert queued(admin) == ["R1", "R2"]


@pytest.mark.parametrize("path", ["screening/", "screening/title-abstract/", "papers/?stage=all"])
def test_pages_take_as_many_queries_for_many_papers(admin, project, path, django_assert_max_num_queries):
    records(project, 60)
    client = signed_in(admin)
    with django_assert_max_num_queries(25):
        assert client.get(f"/projects/{project.pk}/{path}").status_code == 200
