import pytest

from coding.reliability.matching import confirm
from coding.sheets.models import Record


def listing(*names, primary=None):
    def before(sheet):
        sheet.records.filter(kind="role").delete()
        for name in names:
            Record.objects.create(sheet=sheet, kind="role", name=name, primary=name == (primary or names[0]))

    return before


@pytest.fixture
def coded(admin, coder, second_coder, code, bench_of):
    def both(one, other):
        paper = code(coder, before=one).paper
        code(second_coder, paper, before=other)
        return bench_of(admin, paper)

    return both


def roles(bench):
    return dict(bench.sheet.records.filter(kind="role", retired=False).values_list("name", "primary"))


def test_a_record_that_one_coder_lists_is_kept_with_their_scores_or_left_out(coded):
    bench = coded(listing("agent", "judge"), listing("agent"))
    assert bench.waiting() == ["Role “judge”"]
    assert bench.rule("Role “judge”", "keep judge").json()["open"] == 0
    assert roles(bench) == {"agent": True, "judge": False}
    assert set(bench.sheet.scores.filter(record__name="judge").values_list("value", flat=True)) == {2}
    bench.rule("Role “judge”", "drop")
    assert bench.submit().status_code == 200
    assert roles(bench) == {"agent": True}


def test_differently_named_records_are_not_taken_as_one_until_someone_says_so(coded, admin):
    bench = coded(listing("agent"), listing("citizen"))
    assert bench.waiting() == ["Role “agent”"]
    bench.rule("Role “agent”", "keep citizen")
    assert roles(bench) == {"citizen": True}
    other = coded(listing("agent"), listing("citizen"))
    confirm(admin, other.paper.pk)
    assert other.waiting() == []


def test_the_primary_record_is_ruled_on(coded):
    bench = coded(listing("agent", "judge"), listing("agent", "judge", primary="judge"))
    assert bench.waiting() == ["Primary role"]
    for answer, text in bench.questions()["Primary role"]["options"].items():
        bench.rule("Primary role", answer)
        assert roles(bench) == {name: name in text for name in ("agent", "judge")}


def test_namesakes_that_were_matched_apart_can_both_be_kept(coded, admin):
    bench = coded(listing("agent", "judge"), listing("agent", "judge"))
    pairs = [list(Record.objects.filter(name=name).values_list("pk", flat=True)) for name in ("agent", "choose action")]
    confirm(admin, bench.paper.pk, pairs)
    for question in bench.client.get(bench.url("consensus-api:paper")).json()["questions"]:
        if not question["outcome"]:
            bench.rule(question, "keep judge")
    assert bench.submit().status_code == 200
    assert roles(bench) == {"agent": True, "judge": False, "judge (2)": False}


def test_a_consensus_needs_a_role(coded):
    bench = coded(listing("agent"), listing("agent"))
    bench.rule("Role “agent”", "drop")
    assert "Every role is left out" in bench.submit().data["detail"]
