from django.db.models import F
from django.urls import reverse

from coding.sheets import queue
from tests.cast import assigned, fill, signed_in, submitted


def test_a_sheet_with_gaps_is_not_submitted_and_they_are_listed(desk):
    fill(desk.sheet)
    desk.rescore("A2", 1)
    desk.rescore("B1", status="unscored")
    response = desk.post("submit")
    assert response.json()["detail"] == "This sheet has gaps: A2 needs a decision point; B1 is unscored."
    assert [gap["item"] for gap in desk.get("gaps").json()] == ["A2", "B1"]
    desk.point("A2")
    desk.rescore("B1", 2)
    assert desk.post("submit").json()["state"] == "submitted"
    assert "locked" in desk.rescore("A1", 0).text


def test_papers_are_numbered_in_the_order_in_which_they_were_first_submitted(admin, coder, desk, desk_of):
    later = desk_of(coder, fill(assigned(admin, coder)))
    fill(desk.sheet)
    for each in (later, desk):
        each.post("submit")
    later.post("reopen", reason="A typo")
    later.post("submit")
    assert dict(admin.project.papers.values_list("key", "order")) == {"P2": 1, "P1": 2}


def test_reopening_takes_a_reason_and_the_history_shows_who_did_what(admin, viewer, desk, desk_of):
    fill(desk.sheet)
    desk.post("submit")
    assert desk.post("reopen", reason=" ").status_code == 400
    assert desk_of(viewer, desk.sheet).post("reopen", reason="Why not").status_code == 403
    desk_of(admin, desk.sheet).post("reopen", reason="See the appendix")
    desk.rescore("A1", 1, note="p. 12")
    assert [[entry[key] for key in ("who", "what", "before", "after")] for entry in desk.get("history").json()[:2]] == [
        ["coder", "A1", "2", "1 · “p. 12”"],
        ["admin", "Sheet", "submitted · pass 1, v1", "open · reopened because: See the appendix · pass 1, v1"],
    ]


def test_the_queue_starts_where_the_coder_stopped(admin, coder, desk, desk_of):
    second = desk_of(coder, assigned(admin, coder))
    submitted(admin, coder)
    assert list(queue.to_code(coder)) == [desk.sheet, second.sheet]
    second.score("A1", 2)
    assert "Resume P2" in desk.client.get(reverse("sheets:queue", args=[admin.project_id])).text


def test_the_queue_names_submitted_sheets_that_need_recoding(admin, coder):
    sheet = submitted(admin, coder)
    assert not queue.overtaken(coder)
    sheet.version.items.filter(key="A1").update(meaning=F("meaning") + 1)
    assert list(queue.overtaken(coder)) == [sheet]
    assert "meaning changed" in signed_in(coder).get(reverse("sheets:queue", args=[admin.project_id])).text


def test_the_queue_names_submitted_sheets_that_lack_a_new_item(admin, coder):
    sheet = submitted(admin, coder)
    sheet.version.items.create(key="A10", block="A", position=99)
    assert list(queue.overtaken(coder)) == [sheet]


def test_a_sheet_that_nobody_could_submit_again_is_not_reopened(admin, coder, desk_of):
    sheet = submitted(admin, coder)
    coder.user = None
    coder.save()
    assert "Nobody could submit" in desk_of(admin, sheet).post("reopen", reason="A typo").text
