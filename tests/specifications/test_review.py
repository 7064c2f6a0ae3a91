from coding.consensus import adjudication
from coding.sheets.models import Record
from coding.specifications.starting import start
from tests.cast import assigned, fill, signed_in, submitted
from tests.planning.scenes import coded
from tests.specifications.scenes import ASKING, SITE, edit, page


def checklist(member, paper_id, query=""):
    address = f"/api/projects/{member.project_id}/specifications/papers/{paper_id}/checklist/{query}"
    return signed_in(member).get(address).json()


def test_a_coded_paper_gets_one_question_for_each_open_decision_point(admin, coder):
    found = checklist(admin, coded(admin, coder)["pairing"].sheet.paper_id)
    assert found["minimum_met"]
    asked = [each["question"] for each in found["questions"]]
    assert asked == ["Which serving precision was used?", "Which pairing was used?"]
    assert [each["item"] for each in found["to_move"]] == ["DB-1", "DB-2"]


def test_the_consensus_is_reviewed_once_there_is_one(admin, coder, second_coder):
    first = submitted(admin, coder, CR1=1)
    submitted(admin, second_coder, first.paper)
    assert not checklist(admin, first.paper_id)["minimum_met"]
    while waiting := adjudication.compare(admin, first.paper_id).open:
        ruling = {"key": waiting[0].key, "base": waiting[0].revision, "answer": "2", "reason": "Stated"}
        adjudication.rule(admin, first.paper_id, **ruling)
    consensus = adjudication.submit(admin, first.paper_id)
    found = checklist(admin, first.paper_id)
    assert (found["sheet"], found["minimum_met"]) == (consensus.pk, True)
    assert not checklist(admin, first.paper_id, f"?sheet={first.pk}")["minimum_met"]


def test_a_role_that_nobody_has_scored_does_not_pass(admin, coder):
    sheet = fill(assigned(admin, coder))
    Record.objects.create(sheet=sheet, kind="role", name="judge")
    unmet = [each for each in checklist(coder, sheet.paper_id)["minimum"] if each["standing"] != "met"]
    assert [(each["item"], each["record"], each["standing"]) for each in unmet] == [("CR1", "judge", "unscored")]


def test_two_are_compared_item_by_item(coder):
    one, other = start(coder, text=ASKING), start(coder, text=ASKING)
    edit(coder, other, [*SITE, "binding", "history", "history", "count"], 3, 5)
    shown = signed_in(coder).get(f"/projects/{coder.project_id}/specifications/compare/?a={one.pk}&b={other.pk}")
    assert [(each.item, each.after) for each in shown.context["differences"]] == [
        ("DB-4", ("history.history.count: 3",))
    ]
    assert "history.count: 5" in shown.text


def test_the_authors_words_stay_text_in_the_appendix_and_the_checklist(coder):
    specification, client = start(coder, title="<script>x</script>\\input{x}"), signed_in(coder)
    for route in ("files/appendix.html", "files/checklist.html", "checklist/", ""):
        assert "<script>x" not in client.get(page(specification, route)).text
    assert "\\input{x}" not in client.get(page(specification, "files/appendix.tex")).text
