import pytest
from django.urls import reverse

from coding.instruments import services as instruments
from coding.papers.models import Paper
from coding.reports.importing import import_corpus
from coding.sheets.carrying import carry_forward
from coding.sheets.models import Score
from coding.sheets.submission import reopen, submit
from tests.cast import join, signed_in

AXIS = "Some choice"


@pytest.fixture
def settled(bench):
    bench.rule("A1", "1", AXIS)
    bench.rule("A2", "2")
    assert bench.submit().status_code == 200
    return bench


def recode(coder, **scores):
    sheet = reopen(coder, coder.sheets.get().pk, "A slip")
    for key, value in scores.items():
        Score.objects.filter(sheet=sheet, item__key=key).update(value=value)
        sheet.decision_points.filter(item__key=key).update(retired=value == 2)
    submit(coder, sheet.pk)


def test_a_coders_later_change_leaves_the_consensus_and_asks_again_only_where_it_matters(settled, coder):
    recode(coder, A1=1, A3=2)
    assert (settled.entry()["state"], settled.value("A3")) == ("out of date", 1)
    assert settled.reopen().status_code == 200
    assert {key: settled.questions()[key]["state"] for key in ("A1", "A2", "A3")} == {
        "A1": "changed",
        "A2": "ruled",
        "A3": "open",
    }
    settled.rule("A3", "2")
    assert (settled.entry()["state"], settled.value("A3")) == ("reopened", 1)
    settled.rule("A1", "1", AXIS)
    settled.submit()
    assert (settled.entry()["state"], settled.value("A3")) == ("submitted", 2)


def test_a_ruling_on_answers_that_have_since_changed_is_refused(bench, coder):
    read = bench.questions()["A1"]
    recode(coder, A1=1)
    assert bench.rule(read, "2").status_code == 409


def test_coders_who_come_round_to_the_ruling_raise_no_question(bench, second_coder):
    bench.rule("A2", "2")
    recode(second_coder, A2=2)
    assert bench.questions()["A2"]["state"] == "agreed"


def test_a_third_coder_adds_a_side(settled, project, code):
    code(join(project, "third", "coder"), settled.paper, A3=1, A4=0)
    assert (settled.entry()["state"], settled.entry()["coders"]) == ("out of date", 3)
    settled.reopen()
    assert settled.waiting() == ["A1", "A2", "A4"]
    asked = settled.questions()["A1"]
    assert (sorted(side["answer"] for side in asked["sides"]), asked["ruling"]["answer"]) == (["0", "2", "2"], "1")


def test_rulings_outlast_carrying_forward(settled, admin):
    instruments.freeze(admin)
    instruments.start_later_version(admin)
    carry_forward(admin, instruments.freeze(admin))
    assert (settled.sheet.version.number, settled.entry()["state"], settled.waiting()) == (2, "submitted", [])
    settled.reopen()
    assert settled.submit().status_code == 200
    assert settled.value("A1") == 1


def test_an_imported_consensus_is_kept_through_reopening(admin, bench_of):
    items = list(admin.project.versions.get().items.all())
    rows = ["paper,coder,record,primary,item,score,note"]
    for who, roles in {"consensus": ["agent", "judge"], "one": ["agent"], "two": ["agent"]}.items():
        for item in items:
            for name in {"system": [""], "role": roles, "call_site": ["act"]}[item.scope]:
                score = {("consensus", "A1"): 1, ("one", "A2"): 0}.get((who, item.key), 2)
                primary = name and ("no" if name == "judge" else "yes")
                rows.append(f"P1,{who},{name},{primary},{item.key},{score},Imported note")
    points = "paper,coder,record,item,axis,determinability\nP1,consensus,,A1,X,open\nP1,one,,A2,Y,open"
    files = {"papers.csv": "paper,title\nP1,One", "scores.csv": "\n".join(rows), "decision_points.csv": points}
    import_corpus(admin, {name: text.encode() for name, text in files.items()})
    bench = bench_of(admin, Paper.objects.get())

    def tables():
        names = ["scores.csv", "decision_points.csv"]
        return [signed_in(admin).get(reverse("reports:export", args=[admin.project_id, name])).text for name in names]

    before = tables()
    assert (bench.entry()["state"], bench.waiting()) == ("submitted", [])
    for _ in range(2):
        bench.reopen()
        assert bench.submit().status_code == 200
        assert tables() == before
