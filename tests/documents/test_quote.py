from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction
from django.urls import reverse

from coding.documents import attaching
from coding.documents.models import Quote
from coding.documents.quotes import quotes_on
from coding.instruments.impact import has_work
from coding.instruments.services import freeze, start_later_version
from coding.sheets.carrying import carry_forward
from coding.sheets.history import history
from coding.sheets.submission import submit
from coding.sheets.writing import save_decision_point
from tests.cast import add_paper, assigned, fill, signed_in
from tests.documents.pdfs import attached

WORDS = "temperature 0.7"


@pytest.fixture
def sheet(admin, coder):
    sheet = assigned(admin, coder)
    attached(admin, sheet.paper)
    return sheet


def url(sheet, name="documents-api:quotes"):
    return reverse(name, args=[sheet.paper.project_id, sheet.pk])


def put(sheet, **body):
    usual = {"item": "A1", "document": sheet.paper.documents.first().pk, "page": 1, "text": WORDS}
    return signed_in(sheet.coder).put(url(sheet), usual | body)


def test_an_offered_passage_is_quoted_as_it_came_and_no_score_comes_with_it(sheet):
    offers = {offer["key"]: offer for offer in signed_in(sheet.coder).get(url(sheet, "documents-api:offers")).json()}
    assert set(offers["CR4"]) == {"item", "key", "passages"}
    assert offers["CR5"]["passages"] == []
    passage = offers["DR-3"]["passages"][0]
    assert passage["text"] == "If a reply cannot be parsed we retry twice."
    quote = put(sheet, item="DR-3", record=sheet.records.get(kind="call_site").pk, **passage).json()
    assert {name: quote[name] for name in passage} == passage
    assert not sheet.scores.exists()
    assert has_work(Quote.objects.get().item)  # So its scope cannot be changed under the quote.


def test_a_repeat_is_harmless_and_a_stale_tab_overwrites_nothing(sheet):
    revision = uuid4()
    first = put(sheet, revision=revision).json()
    assert put(sheet, revision=revision).json() == first
    assert put(sheet, uuid=first["uuid"], base=revision, retired=True, text="Other").json()["text"] == WORDS
    assert put(sheet, uuid=first["uuid"], base=revision).status_code == 409
    assert Quote.objects.get().retired
    assert [(entry.who, entry.what, entry.after) for entry in history(sheet)[:2]] == [
        ("coder", "A1, quote", f"removed · “{WORDS}” · study.pdf, page 1"),
        ("coder", "A1, quote", f"“{WORDS}” · study.pdf, page 1"),
    ]


def test_what_is_no_quote_from_this_paper_is_refused(admin, sheet):
    elsewhere = attached(admin, add_paper(admin.project, "Other"))
    for body in [
        {"document": elsewhere.pk},
        {"document": 10**30},
        {"page": 2},
        {"text": "\0"},
        {"item": None},
        {"item": "CR4"},
        {"point": uuid4()},
        {"boxes": [[1, "NaN", 0, 0, 0]]},
        {"boxes": [[0.5, 0, 0, 0, 0]]},
    ]:
        assert put(sheet, **body).status_code == 400, body
    assert not Quote.objects.exists()


def test_quotes_are_blinded_with_their_sheet(admin, second_coder, viewer, sheet):
    put(sheet)
    assigned(admin, second_coder, sheet.paper)
    read = reverse("documents:viewer", args=[admin.project_id, sheet.paper_id])
    for address in (url(sheet), f"{read}?quote={Quote.objects.get().pk}"):
        assert signed_in(second_coder).get(address).status_code == 404
        assert WORDS in signed_in(viewer).get(address).text
    assert WORDS not in signed_in(second_coder).get(read).text
    assert signed_in(second_coder).put(url(sheet), {}).status_code == 404


def test_the_database_locks_quotes_with_their_sheet_and_deletes_none(coder, sheet):
    def refused(write, message):
        with pytest.raises(IntegrityError, match=message), transaction.atomic():
            write()

    put(sheet)
    refused(Quote.objects.all().delete, "never deleted")
    refused(lambda: Quote.objects.update(point=uuid4()), "not on this sheet")
    submit(coder, fill(sheet).pk)
    refused(lambda: Quote.objects.update(text="Other"), "locked")
    assert put(sheet).status_code == 400


def test_a_quote_outlasts_its_document_and_rests_with_its_decision_point(admin, coder, sheet):
    point = save_decision_point(coder, sheet.pk, axis="Tides")
    put(sheet)
    put(sheet, point=point["uuid"])
    attaching.remove(admin, sheet.paper.documents.get().pk)
    assert [quote.item_id is None for quote in quotes_on([sheet.pk])] == [False, True]
    save_decision_point(coder, sheet.pk, uuid=point["uuid"], base=point["revision"], retired=True)
    assert [quote.point for quote in quotes_on([sheet.pk])] == [None]


@pytest.mark.parametrize("finished", [False, True])
def test_quotes_are_carried_forward(admin, coder, sheet, finished):
    fill(sheet, CR4=0)
    put(sheet)
    put(sheet, point=sheet.decision_points.get().uuid)
    if finished:
        submit(coder, sheet.pk)
    freeze(admin)
    start_later_version(admin)
    later = freeze(admin)
    carry_forward(admin, later)
    carried = later.sheets.get()
    point = carried.decision_points.get()
    assert [(q.item.key, q.item.version, q.record, q.point, q.text) for q in quotes_on([carried.pk])] == [
        ("A1", later, None, None, WORDS),
        ("CR4", later, point.record, point.uuid, WORDS),
    ]


def test_opening_a_sheet_with_documents_and_quotes_takes_few_queries(admin, sheet, django_assert_max_num_queries):
    for number in range(3):
        put(sheet, document=attached(admin, sheet.paper, b"%PDF-" + bytes(number), kind="supplement").pk)
    client, address = signed_in(sheet.coder), url(sheet, "sheets:sheet")
    with django_assert_max_num_queries(15):
        assert WORDS in client.get(address).text
