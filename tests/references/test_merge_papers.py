import random

import pytest

from coding.documents.models import Document
from coding.errors import Conflict, Refusal
from coding.papers import services
from coding.papers.models import Stage
from coding.references import reviewing
from coding.screening.counting import count_flow
from coding.screening.deciding import decide
from coding.screening.rules import change_rules
from tests.cast import add_paper, signed_in, submitted
from tests.references.scenes import DOUBTFUL, ECHO, GOSSIP, imported, papers_of, snapshot


def attach(admin, paper):
    return Document.objects.create(project=paper.project, paper=paper, kind="paper", name="a.pdf", added_by=admin)


def test_the_survivor_takes_what_it_lacks_and_undoing_restores_both(admin, coder, project):
    one, other = papers_of(imported(admin, DOUBTFUL[0] | {"AB": "An abstract."}, DOUBTFUL[1]))
    attach(admin, one), attach(admin, other)
    decide(coder, other.pk, "title_abstract", "include")
    before = snapshot(project)
    merge = reviewing.merge(admin, one, other)
    other.refresh_from_db()
    assert (merge.survivor, other.abstract, other.doi) == (other, "An abstract.", "10.5555/2")
    assert [each.kind for each in other.documents.all()] == ["paper", "supplement"]
    assert not reviewing.doubtful(project).exists()
    reviewing.unmerge(admin, merge.pk)
    assert snapshot(project) == before and reviewing.doubtful(project).count() == 1


@pytest.mark.parametrize(("included", "cited"), [(False, ("Toy Journal", 2025)), (True, ("arXiv", 2024))])
def test_a_preprint_not_yet_included_takes_its_publication_s_venue_and_year(admin, project, included, cited):
    (paper,) = papers_of(imported(admin, ECHO | {"T2": "arXiv"}))
    for step in ("title_abstract", "full_text") * included:
        decide(admin, paper.pk, step, "include")
    before = snapshot(project)
    imported(admin, ECHO | {"T2": "Toy Journal", "PY": 2025})
    paper.refresh_from_db()
    assert (paper.venue, paper.year) == cited
    reviewing.unmerge(admin, paper.merges.get().pk)
    assert snapshot(project)[:1] == before


def test_a_paper_set_free_follows_the_number_of_screeners_now_asked_for(admin, coder):
    change_rules(admin, title_abstract_screeners=2)
    one, other = papers_of(imported(admin, *DOUBTFUL))
    for paper in (one, other):
        decide(coder, paper.pk, "title_abstract", "include")
    merge = reviewing.merge(admin, one, other)
    change_rules(admin, title_abstract_screeners=1)
    reviewing.unmerge(admin, merge.pk)
    assert set(admin.project.papers.values_list("stage", flat=True)) == {Stage.FULL_TEXT}


def test_undoing_keeps_a_field_that_someone_has_since_edited(admin, project):
    kept, _ = papers_of(imported(admin, ECHO, ECHO | {"DO": "10.5555/7", "AB": "An abstract."}))
    services.edit_paper(admin, kept, {"abstract": "Corrected."})
    assert reviewing.unmerge(admin, kept.merges.get().pk).distinct
    kept.refresh_from_db()
    assert (kept.doi, kept.abstract) == ("", "Corrected.")


def test_what_an_undone_merge_gave_is_made_up_from_another_duplicate(admin):
    kept, second, _ = papers_of(imported(admin, ECHO, ECHO | {"AB": "Second."}, ECHO | {"AB": "Third."}))
    reviewing.unmerge(admin, second.merge.pk)
    kept.refresh_from_db()
    assert kept.abstract == "Third."


def test_papers_kept_apart_are_not_joined_by_a_later_import(admin, project):
    _, second = papers_of(imported(admin, ECHO, ECHO))
    reviewing.unmerge(admin, second.merge.pk)
    imported(admin, ECHO)
    assert project.papers.exclude(stage=Stage.DUPLICATE).count() == 2 and not reviewing.doubtful(project).exists()


def test_imported_decisions_pass_to_a_known_paper_and_stay_once_built_on(admin, coder):
    (known,) = papers_of(imported(admin, ECHO))
    (new,) = papers_of(imported(admin, ECHO | {"N1": "ASReview_relevant"}))
    decide(coder, known.pk, "full_text", "include")
    reviewing.unmerge(admin, new.merge.pk)
    known.refresh_from_db(), new.refresh_from_db()
    assert (known.stage, known.decisions.count()) == (Stage.INCLUDED, 2)
    assert (new.stage, new.decisions.count()) == (Stage.FULL_TEXT, 1)


def test_a_coded_paper_survives_and_two_are_not_merged(admin, coder, project):
    plain, coded, also_coded = (add_paper(project, key) for key in "ABC")
    submitted(admin, coder, coded), submitted(admin, coder, also_coded)
    assert reviewing.merge(admin, plain, coded).survivor == coded
    with pytest.raises(Refusal, match="both assigned"):
        reviewing.merge(admin, coded, also_coded)


def test_an_answer_from_a_stale_tab_changes_nothing(admin, project):
    one, other = papers_of(imported(admin, *DOUBTFUL))
    pair = reviewing.doubtful(project).get()
    reviewing.merge(admin, one, other)
    with pytest.raises(Conflict):
        reviewing.merge(admin, one, other)
    with pytest.raises(Conflict):
        reviewing.set_distinct(admin, pair, True)


def test_a_merged_paper_is_not_deleted(admin, project):
    for paper in papers_of(imported(admin, ECHO, ECHO)):
        with pytest.raises(Refusal, match="merged with another"):
            services.delete(admin, project.papers.filter(pk=paper.pk))


@pytest.mark.parametrize("seed", range(8))
def test_merges_undone_in_any_order_restore_every_paper(admin, coder, project, seed):
    draw = random.Random(seed)
    fields = ("AB", "T2", "AU")
    records = [{"TI": f"Paper {n}"} | {tag: f"{tag}x{n}" for tag in fields if draw.random() < 0.4} for n in range(6)]
    papers = papers_of(imported(admin, *records))
    for paper in draw.sample(papers, 2):
        decide(coder, paper.pk, "title_abstract", draw.choice(["include", "exclude"]))
    for paper in draw.sample(papers, 3):
        attach(admin, paper)
    before, merges = snapshot(project), []
    while len(papers) > 1:
        merges.append(reviewing.merge(admin, *draw.sample(papers, 2)))
        papers.remove(merges[-1].duplicate)
        assert count_flow(project).duplicates == len(merges)
    for merge in draw.sample(merges, len(merges)):
        reviewing.unmerge(admin, merge.pk)
    assert snapshot(project) == before


def test_pairs_and_merges_through_the_api(admin, project):
    one, other = papers_of(imported(admin, *DOUBTFUL))
    client, base = signed_in(admin), f"/api/projects/{project.pk}/"
    (pair,) = client.get(f"{base}duplicates/?distinct=false").json()["results"]
    assert client.patch(f"{base}duplicates/{pair['id']}/", {"distinct": True}).json()["distinct"]
    assert client.post(f"{base}merges/", {"papers": [one.pk, one.pk]}).status_code == 400
    merge = client.post(f"{base}merges/", {"papers": [one.pk, other.pk]}).json()
    assert (merge["survivor"], merge["duplicate"]) == (one.pk, other.pk)
    assert client.delete(f"{base}merges/{merge['id']}/").status_code == 204
    assert not project.papers.filter(stage=Stage.DUPLICATE).exists()


def test_any_two_papers_can_be_merged_by_key(admin, project):
    imported(admin, ECHO, GOSSIP)
    client, address = signed_in(admin), f"/projects/{project.pk}/merges/"
    assert "No paper has the key P9" in client.post(address, {"first": "P001", "second": "P9"}, format="multipart").text
    page = client.post(address, {"first": "p002", "second": "P001"}, format="multipart", follow=True)
    assert "Merged P002 into P001." in page.text
