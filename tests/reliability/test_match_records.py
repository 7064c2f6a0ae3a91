import pytest
from django.urls import reverse

from coding.errors import Refusal
from coding.instruments import services as instruments
from coding.reliability.matching import confirm, confirm_plain, paper_to_match
from coding.sheets.carrying import carry_forward
from coding.sheets.models import Record
from tests.cast import add_paper, assigned, signed_in
from tests.reliability.scenes import coded, unlock


@pytest.fixture
def paper(admin, coder, second_coder):
    paper = add_paper(admin.project)
    coded(admin, coder, paper, ["Trader", "Game master", "Judge"])
    coded(admin, second_coder, paper, ["Buyer", "game-master", "Grader"])
    return paper


def roles(member, paper):
    found = paper_to_match(member, paper.pk)
    names = {key: name for coding in found.codings for key, name in coding.names.items()}
    return [sorted(names[record.key] for record in group) for group in found.groups if group[0].kind == "role"]


def ids(*names):
    return [Record.objects.filter(name=name).latest("pk").pk for name in names]


def test_matches_are_proposed_by_name_and_primary_flag(admin, paper):
    assert roles(admin, paper) == [["Buyer", "Trader"], ["Game master", "game-master"], ["Grader"], ["Judge"]]
    assert not paper_to_match(admin, paper.pk).confirmed


def test_a_correction_outlasts_carrying_forward_and_renaming(admin, paper):
    confirm(admin, paper.pk, [ids("Judge", "Grader")])
    instruments.freeze(admin)
    instruments.start_later_version(admin)
    carry_forward(admin, instruments.freeze(admin))
    judge = Record.objects.get(pk=ids("Judge")[0])
    unlock(judge.sheet).records.filter(name="Judge").update(name="Umpire")
    assert roles(admin, paper) == [["Buyer"], ["Trader"], ["Game master"], ["game-master"], ["Grader", "Umpire"]]
    assert paper_to_match(admin, paper.pk).confirmed


def test_a_third_coder_joins_the_confirmed_groups_as_a_proposal(admin, paper):
    confirm(admin, paper.pk, [ids("Judge", "Grader"), ids("Trader", "Buyer")])
    coded(admin, admin, paper, ["Seller", "JUDGE"])
    assert {("Buyer", "Seller", "Trader"), ("Grader", "JUDGE", "Judge")} < set(map(tuple, roles(admin, paper)))
    assert not paper_to_match(admin, paper.pk).confirmed


@pytest.mark.parametrize(
    ("groups", "cause"),
    [([("Judge", "Trader")], "one coder's list"), ([("Judge", "Grader"), ("Judge", "Buyer")], "chosen twice")],
)
def test_impossible_groups_are_refused(admin, paper, groups, cause):
    with pytest.raises(Refusal, match=cause):
        confirm(admin, paper.pk, [ids(*group) for group in groups])


def test_the_page_saves_a_correction_and_a_stale_tab_overwrites_nothing(admin, paper):
    client, url = signed_in(admin), reverse("reliability:match", args=[admin.project_id, paper.pk])
    revision = client.get(url).context["revision"]
    assert client.post(url, {"revision": revision, "role-0": ids("Judge", "Grader")}, "multipart").status_code == 302
    stale = client.post(url, {"revision": revision, "role-0": ids("Judge", "Buyer")}, "multipart")
    assert "changed after you opened" in stale.text
    assert ["Grader", "Judge"] in roles(admin, paper)


def test_only_an_admin_confirms_through_the_api(admin, coder, paper):
    url = reverse("reliability-api:matches", args=[admin.project_id, paper.pk])
    assert signed_in(coder).put(url, {}, "json").status_code == 403
    assert signed_in(admin).put(url, {"groups": [[10**30]]}, "json").status_code == 400
    answer = signed_in(admin).put(url, {}, "json").json()
    assert answer["confirmed"]
    assert [len(group) for group in answer["groups"]] == [2, 2, 1, 1, 2]


def test_only_identical_lists_are_confirmed_in_bulk(admin, coder, second_coder, paper):
    same = add_paper(admin.project, "P2")
    for each in (coder, second_coder):
        coded(admin, each, same)
    assert confirm_plain(admin) == 1
    listed = signed_in(admin).get(reverse("reliability-api:papers", args=[admin.project_id])).json()
    assert [(row["key"], row["confirmed"], row["unmatched"]) for row in listed] == [
        ("P1", False, ["Grader", "Judge"]),
        ("P2", True, []),
    ]


def test_an_admin_who_still_has_to_code_the_paper_sees_no_records(admin, paper):
    assigned(admin, admin, paper)
    client = signed_in(admin)
    assert client.get(reverse("reliability:match", args=[admin.project_id, paper.pk])).status_code == 403
    assert "Judge" not in client.get(reverse("reliability:papers", args=[admin.project_id])).text
