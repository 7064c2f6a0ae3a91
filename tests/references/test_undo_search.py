from datetime import date

import pytest

from coding.errors import Refusal
from coding.jobs.work import perform
from coding.papers.models import Stage
from coding.references import importing
from coding.references.searches import undo_search
from coding.screening.deciding import decide
from tests.references.scenes import DOUBTFUL, ECHO, GOSSIP, imported, papers_of, ris, snapshot


def test_undoing_an_import_leaves_the_project_as_it_was(admin, project):
    imported(admin, ECHO, DOUBTFUL[0])
    before = snapshot(project)
    search = imported(admin, ECHO | {"AB": "An abstract.", "N1": "ASReview_irrelevant"}, DOUBTFUL[1], DOUBTFUL[1])
    assert project.papers.get(key="P001").stage == Stage.SCREENED_OUT
    undo_search(admin, search)
    assert snapshot(project) == before and project.searches.count() == 1


def test_later_searches_keep_their_papers_their_merges_and_their_decisions(admin):
    first = imported(admin, ECHO)
    second = imported(admin, ECHO | {"AB": "An abstract."}, ECHO | {"N1": "ASReview_relevant"})
    undo_search(admin, first)
    duplicate, kept = papers_of(second)
    assert (kept.stage, kept.abstract, duplicate.merge.survivor) == (Stage.FULL_TEXT, "An abstract.", kept)


def test_an_import_that_people_have_screened_stays(admin, coder, project):
    search = imported(admin, ECHO, ECHO, GOSSIP)
    decide(coder, papers_of(search)[0].pk, "title_abstract", "include")
    before = snapshot(project)
    with pytest.raises(Refusal, match="screening decisions made here on P001"):
        undo_search(admin, search)
    assert snapshot(project) == before


def test_undoing_one_waiting_file_spares_those_given_with_it(admin, project):
    first, second = importing.start_import(admin, {"a": ris(ECHO), "b": ris(GOSSIP)}, "A", date(2026, 1, 5))
    undo_search(admin, first)
    perform(second.job_id)
    assert [paper.title for paper in project.papers.all()] == [GOSSIP["TI"]]
