from uuid import uuid4

import pytest
from django.db.models import F
from django.urls import reverse

from coding.sheets.gaps import gaps
from coding.sheets.models import Record, Score
from tests.cast import assigned, fill


def test_a_score_is_saved_under_any_spelling_of_its_key(desk):
    site = desk.sheet.records.get(kind="call_site")
    assert desk.score("db6", 1, record=site.pk, note="Section 3").status_code == 200
    assert list(Score.objects.values_list("item__key", "record", "status", "value", "note")) == [
        ("DB-6", site.pk, "scored", 1, "Section 3")
    ]


def test_a_stale_write_is_a_conflict_and_overwrites_nothing(desk):
    first = desk.score("A1", 2).json()
    desk.score("A1", 1, base=first["revision"])
    for base in [None, first["revision"]]:
        stale = desk.score("A1", 0, base=base)
        assert (stale.status_code, stale.json()["current"]["value"]) == (409, 1)
    assert Score.objects.get().value == 1


def test_a_write_sent_twice_is_saved_once(desk):
    revision = uuid4()
    assert [desk.score("A1", 1, revision=revision).status_code for _ in range(2)] == [200, 200]
    assert [entry["what"] for entry in desk.get("history").json()].count("A1") == 1


def test_a_score_without_a_note_keeps_the_note(desk):
    desk.score("A1", 1, note="p. 4")
    assert desk.rescore("A1", status="unscored").json() | {"item": 0, "revision": 0} == {
        **{"item": 0, "revision": 0, "record": None, "meaning": 1},
        **{"status": "unscored", "value": None, "note": "p. 4"},
    }


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"item": "A1", "value": 3}, "less than or equal to 2"),
        ({"item": "A1"}, "0, 1 or 2"),
        ({"item": "A1", "status": "unscored", "value": 0}, "has none"),
        ({"item": "Z9", "value": 1}, "no item Z9"),
        ({"item": 10**30, "value": 1}, "no item"),
        ({"item": "CR1", "value": 1}, "roles"),
        ({"item": "CR1", "value": 1, "record": 10**30}, "roles"),
        ({"item": "A1", "value": 1, "record": 1}, "takes no record"),
        ({"item": "DG2", "status": "not_applicable"}, "applies to every paper"),
        ({"item": "A1", "value": 1, "note": "a\0b"}, "Null characters"),
    ],
)
def test_a_bad_score_is_refused_with_its_cause(desk, body, cause):
    response = desk.put("scores", **body)
    assert (response.status_code, Score.objects.count()) == (400, 0)
    assert cause in response.text


def test_another_sheets_record_is_refused(admin, coder, desk):
    other = assigned(admin, coder).records.get(kind="role")
    assert desk.score("CR1", 1, record=other.pk).status_code == 400


def test_only_its_coder_writes_to_a_sheet(admin, second_coder, viewer, desk, desk_of):
    codes = [desk_of(member, desk.sheet).score("A1", 1).status_code for member in (admin, viewer, second_coder)]
    assert (codes, Score.objects.count()) == ([403, 403, 404], 0)


def test_a_score_given_on_wording_that_has_since_changed_needs_recoding(desk):
    desk.sheet.version.items.filter(key="A1").update(meaning=F("meaning") + 1)
    desk.score("A1", 2, meaning=1)
    assert gaps(desk.sheet)[0].lack == "needs_recoding"
    desk.rescore("A1", 2)
    assert gaps(desk.sheet)[0].item == "A2"


def test_the_note_on_a_paper_is_not_overwritten_from_a_stale_tab(desk):
    desk.put("note", note="First")
    assert desk.put("note", note="Second").status_code == 409
    assert desk.get().json()["note"]["note"] == "First"


@pytest.mark.parametrize(("roles", "sites", "cells"), [(1, 1, 50), (3, 9, 182)])
def test_saving_and_opening_take_few_queries(desk, django_assert_max_num_queries, roles, sites, cells):
    for kind, count in [("role", roles), ("call_site", sites)]:
        Record.objects.bulk_create(Record(sheet=desk.sheet, kind=kind, name=f"{kind} {n}") for n in range(count - 1))
    assert fill(desk.sheet, 1).scores.count() == cells
    score = desk.sheet.scores.filter(item__key="DB-4").last()
    scores, page = desk.url("scores"), reverse("sheets:sheet", args=[desk.sheet.paper.project_id, desk.sheet.pk])
    # The dearest save: on a call site, and with a decision point to retire.
    body = {"item": score.item_id, "record": score.record_id, "value": 2, "base": score.revision}
    with django_assert_max_num_queries(12):
        assert desk.client.put(scores, body).status_code == 200
    with django_assert_max_num_queries(15):
        assert desk.client.get(page).status_code == 200
