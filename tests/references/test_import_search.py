from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from coding.errors import BadFile
from coding.jobs.work import perform
from coding.papers.models import Stage
from coding.references import importing, reviewing
from coding.references.counts import identified
from coding.references.models import Upload
from tests.cast import add_paper, signed_in
from tests.references.scenes import DOUBTFUL, ECHO, GOSSIP, imported, papers_of, ris, upload

DETAILS = {"source": "Scopus", "searched_on": "2026-01-05"}


def test_imported_duplicate_and_rejected_add_up_to_the_file(admin):
    search = imported(admin, ECHO, {"AU": "Ddd, Q."}, ECHO | {"DO": "10.5555/7"}, GOSSIP)
    assert (search.in_file, search.imported, search.duplicates) == (4, 2, 1)
    assert search.rejected == [{"line": 8, "reason": "This record has no title (Ddd, Q.)."}]
    kept, duplicate, other = papers_of(search)
    assert [kept.stage, duplicate.stage, other.stage] == [Stage.TITLE_ABSTRACT, Stage.DUPLICATE, Stage.TITLE_ABSTRACT]
    assert kept.doi == "10.5555/7" and "doi" not in kept.source_record.fields
    assert not Upload.objects.exists()


def test_new_records_are_matched_with_the_projects_papers(admin, project):
    known = add_paper(project, title=ECHO["TI"], authors="N. Aaa; P. Bbb", year=2024)
    imported(admin, ECHO | {"AB": "An abstract."}, GOSSIP)
    imported(admin, GOSSIP, source="scopus ")
    known.refresh_from_db()
    assert (known.stage, known.abstract) == (Stage.INCLUDED, "An abstract.")
    found = identified(project)
    assert (found.by_source, found.other, found.duplicates, found.remaining) == ({"Scopus": 3}, 1, 2, 2)


def test_a_record_finds_its_paper_through_a_duplicate_with_the_old_title(admin):
    published = ECHO | {
        "TI": "Lunchtime opinion dynamics",
        "T2": "Toy Journal",
        "UR": "https://arxiv.org/abs/2401.00001",
    }
    preprint, kept = papers_of(imported(admin, ECHO | {"T2": "arXiv:2401.00001"}, published))
    (again,) = papers_of(imported(admin, ECHO))
    assert preprint.merge.survivor == again.merge.survivor == kept


def test_two_imports_at_once_see_each_others_papers(admin, monkeypatch):
    (first,) = importing.start_import(admin, {"a.ris": ris(ECHO)}, "A", date(2026, 1, 5))
    plan_import = importing.plan_import

    def overtaken(*arguments):
        plan = plan_import(*arguments)
        monkeypatch.undo()
        imported(admin, ECHO, GOSSIP)
        return plan

    monkeypatch.setattr(importing, "plan_import", overtaken)
    perform(first.job_id)
    assert papers_of(first)[0].stage == Stage.DUPLICATE


def test_a_failed_import_leaves_no_paper_and_the_file_can_be_tried_again(admin, project, monkeypatch):
    (search,) = importing.start_import(admin, {"a.ris": ris(ECHO)}, "A", date(2026, 1, 5))
    monkeypatch.setattr(importing, "merge_all", None)
    perform(search.job_id)
    monkeypatch.undo()
    assert not project.papers.exists()
    assert "Nothing was imported" in signed_in(admin).get(f"/projects/{project.pk}/searches/").text
    assert imported(admin, ECHO).imported == 1


def test_the_same_file_is_not_counted_twice(admin):
    imported(admin, ECHO)
    with pytest.raises(BadFile, match="already imported, from Scopus"):
        importing.preview(admin, {"renamed.ris": ris(ECHO)})


def test_decisions_in_a_table_come_along(admin):
    table = "title,Abstract screening,Full text decision,Reason\nOne,yes,include,\nTwo,yes,exclude,No agents\n"
    papers = papers_of(imported(admin, data=f"{table}Three,no,,\nFour,yes,,\nFive,maybe,,\n".encode()))
    stages = [Stage.INCLUDED, Stage.SCREENED_OUT, Stage.SCREENED_OUT, Stage.FULL_TEXT, Stage.TITLE_ABSTRACT]
    assert [paper.stage for paper in papers] == stages
    assert papers[1].decisions.get(step="full_text").reason == "No agents"


def test_of_two_copies_judged_differently_the_included_one_is_kept(admin):
    papers = papers_of(imported(admin, ECHO | {"N1": "ASReview_irrelevant"}, ECHO | {"N1": "ASReview_relevant"}))
    assert [paper.stage for paper in papers] == [Stage.DUPLICATE, Stage.FULL_TEXT]


def test_the_api_previews_then_imports_several_files(admin, project):
    client, address = signed_in(admin), f"/api/projects/{project.pk}/searches/"

    def files():
        return {"files": [upload(ris(ECHO, {"PY": 2020}), "a.ris"), upload(ris(ECHO, *DOUBTFUL), "b.ris")]}

    preview = client.post(f"{address}preview/", files(), format="multipart").json()
    assert list(preview["counts"].values()) == [5, 3, 1, 1, 1, 0, 0] and not project.searches.exists()
    assert preview["rejected"]["a.ris"][0]["line"] == 8
    started = client.post(address, files() | DETAILS, format="multipart")
    assert (started.status_code, [each["state"] for each in started.json()]) == (202, ["queued", "queued"])
    perform(project.searches.first().job_id)
    last = client.get(address).json()["results"][0]
    assert (last["state"], last["percent"], last["imported"], last["duplicates"]) == ("done", 100, 2, 1)
    records = client.get(f"{address}{last['id']}/records/").json()["results"]
    assert [bool(each["merged_into"]) for each in records] == [True, False, False]
    assert client.patch(f"{address}{last['id']}/", {"source": "DBLP"}).json()["source"] == "DBLP"
    assert reviewing.doubtful(project).count() == 1


@pytest.mark.parametrize("change", [{"searched_on": "2999-01-01"}, {"source": "a\0"}, {"files": b"Not\0references"}])
def test_bad_input_stores_nothing(admin, project, change):
    for prefix, status in (("/api", 400), ("", 200)):
        data = DETAILS | change | {"files": upload(change.get("files", ris(ECHO))), "confirm": ""}
        address = f"{prefix}/projects/{project.pk}/searches/{'' if prefix else 'add/'}"
        assert signed_in(admin).post(address, data, format="multipart").status_code == status
    assert not project.searches.exists()


def test_only_admins_change_anything(admin, coder, project):
    search = imported(admin, ECHO, ECHO, *DOUBTFUL)
    pair, merge = reviewing.doubtful(project).get(), reviewing.merges_of(project).get()
    client, base = signed_in(coder), f"/projects/{project.pk}/"
    pages = ["searches/add/", f"searches/{search.pk}/", f"searches/{search.pk}/undo/", f"duplicates/{pair.pk}/"]
    data = DETAILS | {"first": "P003", "second": "P004", "answer": "merge"}
    answers = [client.post(base + each, data, format="multipart") for each in (*pages, "merges/")]
    answers += [client.delete(f"/api{base}{each}/") for each in (f"searches/{search.pk}", f"merges/{merge.pk}")]
    answers.append(client.patch(f"/api{base}duplicates/{pair.pk}/", {"distinct": True}))
    assert {each.status_code for each in answers} == {403}


def test_queries_do_not_grow_with_the_records(admin, project):
    client, counts = signed_in(admin), []
    for size in (2, 12):
        records = [
            ECHO | {"TI": f"Paper {size} {n}", "AU": f"{chr(size + n + 97) * 3}, N.", "DO": f"10.5555/{size}.{n}"}
            for n in range(size)
        ]
        with CaptureQueriesContext(connection) as queries:
            search = imported(admin, *records, *(each | {"AB": "More."} for each in records))
            for page in ("searches/", f"searches/{search.pk}/", "merges/", f"searches/{search.pk}/progress/"):
                assert client.get(f"/projects/{project.pk}/{page}").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
