import json
import threading

import pytest
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from coding.consensus.models import Ruling
from coding.history.models import Change
from coding.sheets.models import Axis, DecisionPoint, Sheet
from tests.cast import assigned, join, signed_in

AXIS = "Some choice"


def statistics(member):
    return signed_in(member).get(reverse("reports-api:statistics", args=[member.project_id])).json()


def test_only_disagreements_wait_and_the_rest_is_filled_in(bench):
    assert bench.waiting() == ["A1", "A2"]
    assert bench.rule("A1", "1", AXIS).json()["open"] == 1
    assert (bench.sheet.coder, bench.sheet.scores.count(), bench.value("A1"), bench.value("A3")) == (None, 49, 1, 1)
    assert sorted(bench.sheet.decision_points.values_list("item__key", flat=True)) == ["A1", "A3"]
    assert bench.sheet.scores.get(item__key="A1").note == "See section 3"
    assert (bench.entry()["state"], bench.entry()["disagreements"], bench.entry()["open"]) == ("in progress", 2, 1)


def test_once_submitted_the_consensus_is_the_sheet_of_record(bench, admin):
    bench.rule("A1", "1", AXIS)
    assert "Still to rule on: 1" in bench.submit().data["detail"]
    bench.rule("A2", "2")
    assert statistics(admin)["items"]["A1"]["mean"] == 0
    assert bench.submit().data["state"] == "submitted"
    assert statistics(admin)["items"]["A1"]["mean"] == 1
    assert "locked" in bench.rule("A1", "2").data["detail"]


@pytest.mark.parametrize("answers", ["02", "21", "10"])
def test_adjudication_changes_no_coders_sheet_and_no_reliability_figure(bench, admin, answers):
    def untouched():
        changes = Change.objects.filter(sheet_id__in=Sheet.objects.exclude(coder=None).values("pk")).count()
        figures = signed_in(admin).get(reverse("reliability-api:agreement", args=[admin.project_id]))
        assert figures.status_code == 200
        return changes, figures.json()

    before = untouched()
    for key, answer in zip(["A1", "A2"], answers, strict=True):
        bench.rule(key, answer, *[AXIS] * (answer != "2"))
    bench.rule("A4", "0", "Overruled")
    assert bench.submit().status_code == 200
    assert untouched() == before


@pytest.mark.parametrize(
    ("ruling", "cause"),
    [
        ({"answer": "1", "points": []}, "needs a decision point"),
        ({"answer": "2"}, "leaves nothing open"),
        ({"answer": "3"}, "Choose one of these"),
        ({"reason": " "}, "Give the reason"),
        ({"points": [{"axis": "New"}, {"axis": "new", "determinability": "buried"}]}, "chosen twice"),
        ({"points": [{"axis": "New", "levels": ["only"]}]}, "two or more levels"),
    ],
)
def test_a_faulty_ruling_is_refused_and_leaves_nothing(bench, ruling, cause):
    answer = ruling.pop("answer", "1")
    assert cause in bench.rule("A1", answer, AXIS, **ruling).data["detail"]
    assert (Ruling.objects.count(), Sheet.objects.count(), Axis.objects.count()) == (0, 2, 1)


def test_a_second_adjudicator_overwrites_nothing(bench, bench_of, project):
    other, read = bench_of(join(project, "other", "admin"), bench.paper), bench.questions()
    bench.rule(read["A1"], "2")
    refused = other.rule(read["A1"], "0", AXIS)
    assert (refused.status_code, bench.value("A1")) == (409, 2)
    assert "admin ruled on this after you opened it" in refused.data["detail"]
    assert other.rule(read["A2"], "2").status_code == 200
    assert other.rule("A1", "0", AXIS).status_code == 200
    assert list(Ruling.objects.filter(key=read["A1"]["key"]).order_by("pk").values_list("answer")) == [("2",), ("0",)]
    with pytest.raises(IntegrityError):
        Ruling.objects.update(reason="Rewritten")


@pytest.mark.django_db(transaction=True)
def test_of_two_rulings_at_once_one_is_saved(bench, bench_of, project):
    read, codes = bench.questions()["A1"], []

    def rule(each):
        codes.append(each.rule(read, "2").status_code)
        connection.close()

    benches = [bench, bench_of(join(project, "other", "admin"), bench.paper)]
    threads = [threading.Thread(target=rule, args=[each]) for each in benches]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(codes) == [200, 409]


def test_the_page_keeps_what_was_typed_when_it_comes_too_late(bench):
    asked = bench.questions()["A1"]
    bench.rule(asked, "2")
    form = {"key": asked["key"], "base": asked["revision"], "answer": "0", "point": f"open:{AXIS}", "reason": "Mine"}
    page = bench.client.post(bench.url("consensus:paper"), form, format="multipart")
    assert page.status_code == 409
    assert 'value="Mine"' in page.text
    assert "Yours was not saved" in page.text


def test_the_sides_are_unnamed_and_in_no_fixed_order(admin, coder, second_coder, code, bench_of):
    paper = code(coder, value=0).paper
    code(second_coder, paper, value=1)
    bench = bench_of(admin, paper)
    sides = [each["sides"] for each in bench.questions().values() if each["item"]]
    assert {pair[0]["answer"] for pair in sides} == {"0", "1"}
    assert not {"coder", "second", "sheet"} & set(json.dumps(sides).split('"'))
    assert "second" not in bench.client.get(bench.url("consensus:paper")).text


def test_decision_points_and_misses_are_reconciled(admin, coder, second_coder, code, bench_of, project):
    def log(name, key, **more):
        def after(sheet):
            axis, item = Axis.objects.get_or_create(project=project, name=name)[0], sheet.version.items.filter(key=key)
            DecisionPoint.objects.create(sheet=sheet, item=item.first(), axis=axis, determinability="open", **more)

        return after

    paper = code(coder, after=log("Tie rule", "A1", question="How are ties broken?", levels=["a", "b"]), A1=1).paper
    code(second_coder, paper, after=log("Currency", None), A1=1)
    bench = bench_of(admin, paper)
    assert bench.waiting() == ["A1", "Misses"]
    bench.rule("A1", "1", AXIS)
    bench.rule("A1", "1", "tie rule")
    bench.rule("Misses", "", "Currency")
    bench.submit()
    points = bench.sheet.decision_points.filter(retired=False).order_by("pk")
    assert list(points.values_list("item__key", "axis__name", "question", "levels")) == [
        ("A1", "Tie rule", "How are ties broken?", ["a", "b"]),
        (None, "Currency", "", []),
    ]


def test_coders_and_viewers_read_but_do_not_rule(bench, bench_of, coder, viewer):
    for member in (coder, viewer):
        theirs = bench_of(member, bench.paper)
        assert "Rule and go on" not in theirs.client.get(theirs.url("consensus:paper")).text
        assert (theirs.rule("A1", "2").status_code, theirs.submit().status_code) == (403, 403)


def test_an_adjudicator_can_no_longer_code_the_paper_blind(bench, admin):
    bench.questions()
    assert not assigned(admin, admin, bench.paper).independent


def test_the_list_takes_as_many_queries_for_more_papers(bench, admin, coder, second_coder, code):
    counts = []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            assert bench.client.get(reverse("consensus:list", args=[admin.project_id])).status_code == 200
        counts.append(len(queries))
        code(second_coder, code(coder, A1=1).paper)
    assert counts[0] == counts[1]
