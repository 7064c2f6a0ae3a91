from uuid import uuid4

from coding.sheets.content import own_axes
from coding.sheets.models import Axis, DecisionPoint
from tests.cast import assigned


def test_raising_a_score_to_two_retires_only_its_open_points(desk):
    desk.score("A1", 0)
    desk.point("A2", "elsewhere")
    for determinability in ["open", "buried", "supplement"]:
        desk.point("A1", determinability, determinability=determinability)
    desk.rescore("A1", 2)
    retired = dict(DecisionPoint.objects.values_list("axis__name", "retired"))
    assert retired == {"open": True, "buried": False, "supplement": False, "elsewhere": False}


def test_a_two_takes_a_buried_point_but_no_open_one(desk):
    desk.score("A1", 2)
    assert desk.point("A1", determinability="open").status_code == 400
    assert desk.point("A1", determinability="buried").status_code == 200


def test_a_stale_edit_does_not_bring_back_a_retired_point(desk):
    desk.score("A1", 0)
    point = desk.point("A1").json()
    desk.rescore("A1", 2)
    assert desk.point("A1", uuid=point["uuid"], base=point["revision"], determinability="buried").status_code == 409
    assert DecisionPoint.objects.get().retired


def test_an_axis_is_one_name_whatever_its_case_and_spacing(desk):
    assert [desk.point(*point).json()["axis"] for point in [("A1", "Memory order"), ("A2", " memory  ORDER")]] == [
        "Memory order"
    ] * 2
    assert Axis.objects.count() == 1


def test_a_miss_has_no_item(desk):
    assert desk.point(None, "Time zone", levels=["UTC", "local"]).json()["item"] is None
    assert desk.point(None, "Time zone", levels=["UTC"]).status_code == 400


def test_a_coder_is_offered_their_own_earlier_axes_and_nobody_elses(admin, coder, second_coder, desk, desk_of):
    desk.point("A1", "Mine")
    desk_of(second_coder, assigned(admin, second_coder, desk.sheet.paper)).point("A1", "Theirs")
    assert [axis["name"] for axis in own_axes(coder)["A1"]] == ["Mine"]


def test_names_that_differ_only_in_one_direction_of_case_folding_are_saved(desk):
    assert [desk.point(*point).status_code for point in [("A1", "straße"), ("A2", "STRAẞE")]] == [200, 200]


def test_an_item_takes_each_axis_once(desk):
    assert [desk.point("A1").status_code for _ in range(2)] == [200, 400]


def test_a_point_sent_twice_is_logged_once(desk):
    revision = uuid4()
    assert [desk.point("A1", revision=revision).status_code for _ in range(2)] == [200, 200]
    assert DecisionPoint.objects.count() == 1


def test_a_change_keeps_what_it_does_not_name(desk):
    point = desk.point("A1", question="Which?", levels=["a", "b"]).json()
    changed = desk.put("decision_points", uuid=point["uuid"], base=point["revision"], determinability="buried").json()
    assert changed == point | {"determinability": "buried", "revision": changed["revision"]}
