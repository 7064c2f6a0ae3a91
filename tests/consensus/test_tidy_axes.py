import pytest
from django.urls import reverse

from coding.consensus import axes
from coding.consensus.twins import likely_twins
from coding.errors import Conflict, Refusal
from coding.history.models import Change
from coding.sheets.models import Axis
from coding.sheets.writing import axis_named, save_decision_point
from tests.cast import assigned, signed_in

NAMES = ["Memory order", "Order of memories", "Recall order"]


def get(member, name, *more):
    return signed_in(member).get(reverse(name, args=[member.project_id, *more]))


def curve(member):
    return get(member, "reports-api:statistics").json()["decision_points"]["new_axes"]


@pytest.fixture
def ids(admin, coder, code):
    """Three papers, each with an axis of its own."""
    found = [axis_named(admin, name) for name in NAMES]
    for axis in found:
        code(coder, after=lambda sheet, axis=axis: sheet.decision_points.update(axis=axis), A1=0)
    Axis.objects.exclude(name__in=NAMES).delete()
    return [axis.pk for axis in found]


def test_the_curve_and_exports_follow_a_merge_and_its_undoing_while_no_sheet_is_written(admin, ids):
    written = Change.objects.exclude(sheet_id=None).count()
    body = {"axes": [ids[1]], "into": ids[0]}
    assert signed_in(admin).post(reverse("consensus-api:merge", args=[admin.project_id]), body).status_code == 200
    assert curve(admin) == [1, 0, 1]
    assert get(admin, "reports:export", "decision_points.csv").text.count("Memory order") == 2
    assert [row["papers"] for row in get(admin, "consensus-api:axes").json()["results"]] == [2, 1]
    axes.merge(admin, [ids[0]], ids[2])
    assert curve(admin) == [1, 0, 0]
    axes.unmerge(admin, ids[0])
    assert curve(admin) == [1, 0, 1]
    axes.unmerge(admin, ids[1])
    assert curve(admin) == [1, 1, 1]
    assert Change.objects.exclude(sheet_id=None).count() == written


def test_typing_a_merged_or_former_name_gives_the_surviving_one(admin, coder, ids):
    axes.merge(admin, [ids[1]], ids[0])
    axes.rename(admin, ids[0], "Memory  sequence")
    sheet = assigned(admin, coder)
    assert save_decision_point(coder, sheet.pk, item="A1", axis="order of MEMORIES")["axis"] == "Memory sequence"
    with pytest.raises(Refusal, match="“Memory sequence” is already logged"):
        save_decision_point(coder, sheet.pk, item="A1", axis="Memory order")
    assert [row["name"] for row in get(coder, "sheets-api:axes").json()["results"]] == ["Memory sequence", NAMES[2]]


def test_points_that_a_merge_made_twins_can_still_be_edited_and_come_apart_again(admin, coder, ids):
    sheet = assigned(admin, coder)
    _, point = (save_decision_point(coder, sheet.pk, item="A1", axis=name) for name in NAMES[:2])
    axes.merge(admin, [ids[1]], ids[0])
    save_decision_point(coder, sheet.pk, uuid=point["uuid"], base=point["revision"], axis=NAMES[0], question="Which?")
    axes.unmerge(admin, ids[1])
    assert [each["axis"] for each in get(coder, "sheets-api:sheet", sheet.pk).json()["decision_points"]] == NAMES[:2]


def test_renaming_back_and_forth(admin, ids):
    for name in ("Sequence", "memory order", "Memory Order"):
        assert axes.rename(admin, ids[0], name).name == name
    assert list(Axis.objects.filter(former_name=True).values_list("name", "survivor")) == [("Sequence", ids[0])]
    with pytest.raises(Refusal, match="Merge the two instead"):
        axes.rename(admin, ids[1], "sequence")
    with pytest.raises(Conflict):
        axes.rename(admin, ids[0], "Mine", was="Sequence")


def test_two_admins_cannot_merge_in_a_circle(admin, ids):
    axes.merge(admin, [ids[0]], ids[1])
    with pytest.raises(Conflict, match="has been merged"):
        axes.merge(admin, [ids[1]], ids[0])


def test_a_merge_settles_a_disagreement_that_was_only_of_name(admin, coder, second_coder, ids, code, bench_of):
    paper = coder.sheets.earliest("pk").paper
    code(second_coder, paper, after=lambda sheet: sheet.decision_points.update(axis=ids[1]), A1=0)
    assert bench_of(admin, paper).waiting() == ["A1"]
    axes.merge(admin, [ids[1]], ids[0])
    assert bench_of(admin, paper).waiting() == []


def test_coders_see_the_names_but_not_where_others_used_them(second_coder, ids):
    rows = get(second_coder, "consensus-api:axes").json()["results"]
    assert [(row["name"], row["papers"], row["items"]) for row in rows] == [(name, 0, []) for name in NAMES]
    assert "3 sheets are withheld" in get(second_coder, "consensus:axis", ids[0]).text
    merge = reverse("consensus-api:merge", args=[second_coder.project_id])
    assert signed_in(second_coder).post(merge, {"axes": ids[1:], "into": ids[0]}).status_code == 403


def test_twins_are_offered_until_an_admin_tells_them_apart(admin, ids):
    assert get(admin, "consensus-api:twins").json() == [{"axes": ids[:2]}]
    assert "Likely twins" in get(admin, "consensus:axes").text
    signed_in(admin).post(reverse("consensus:keep_apart", args=[admin.project_id]), {"axes": ids[1::-1]}, "multipart")
    assert get(admin, "consensus-api:twins").json() == []


@pytest.mark.parametrize(
    ("one", "other", "twins"),
    [
        ("Tie-breaking", "tie break", True),
        ("Time step", "Timestep", True),
        ("Behaviour prompt", "Behavior prompt", True),
        ("Retry limit", "Retry limti", True),
        ("Memory window", "Memory window length", True),
        ("Memory", "Memory window", False),
        ("Max tokens", "Min tokens", False),
        ("Memory order", "Option order", False),
        ("Choice 1001", "Choice 1002", False),
        ("DB-6 choice 1", "DB-1 choice 1", False),
        ("DB-2 choice 1", "DB-1 choice 2", False),
        ("?", "!", False),
    ],
)
def test_which_names_are_twins(one, other, twins):
    assert bool(likely_twins({1: one, 2: other})) is twins
