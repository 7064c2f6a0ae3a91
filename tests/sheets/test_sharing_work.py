import random
from collections import Counter
from itertools import combinations, product

import pytest
from django.urls import reverse

from coding.errors import Refusal
from coding.sheets.balancing import Need, balance
from coding.sheets.independence import NotBlind, saw
from coding.sheets.models import Sheet
from coding.sheets.sharing import hand_over, share
from tests.cast import add_paper, assigned, signed_in, submitted


def queues():
    return Counter(Sheet.objects.filter(withdrawn_at=None, submitted_at=None).values_list("coder__handle", flat=True))


@pytest.mark.parametrize("seed", range(25))
def test_no_other_sharing_is_more_even(seed):
    draw = random.Random(seed)
    loads = {coder: draw.randint(0, 2) for coder in range(4)}
    needs = [Need(paper, draw.randint(1, 2), draw.sample(range(4), draw.randint(2, 3))) for paper in range(6)]

    def spread(coders):
        return sorted((loads[coder] + coders.count(coder) for coder in loads), reverse=True)

    pairs = balance(needs, loads)
    assert Counter(paper for paper, _ in pairs) == {need.paper: need.lacks for need in needs}
    assert all(coder in needs[paper].candidates for paper, coder in pairs)
    ways = product(*(combinations(need.candidates, need.lacks) for need in needs))
    assert spread([coder for _, coder in pairs]) == min(spread(sum(way, ())) for way in ways)


def test_each_paper_gets_two_coders_and_each_coder_the_same_load(admin, coder, second_coder, project):
    for number in range(6):
        add_paper(project, f"P{number}")
    body = {"action": "share", "all_matching": True, "coders": ["admin", "coder", "second"], "per_paper": 2}
    address = reverse("papers-api:bulk", args=[project.pk])
    assert signed_in(admin).post(address, body).data == {"changed": 12}
    assert queues() == {"admin": 4, "coder": 4, "second": 4}
    assert set(Counter(Sheet.objects.values_list("paper", flat=True)).values()) == {2}
    assert signed_in(admin).post(address, body).data == {"changed": 0}


def test_a_newcomer_relieves_others_of_unopened_sheets_only(admin, coder, second_coder, project, desk_of):
    sheets = [assigned(admin, coder) for _ in range(6)]
    desk_of(coder, sheets[0]).score("A1", 2)
    desk_of(coder, sheets[1]).put("place", place="1:")
    assert share(admin, project.papers.all(), [coder, second_coder]) == 3
    assert queues() == {"coder": 3, "second": 3}
    assert coder.sheets.filter(pk__in=[sheets[0].pk, sheets[1].pk]).count() == 2


def test_a_second_coder_is_one_who_has_not_seen_the_first_sheet(admin, coder, second_coder, project):
    saw(admin, [submitted(admin, coder).pk for _ in range(2)], "export")
    with pytest.raises(NotBlind):
        share(admin, project.papers.all(), [admin, coder], 2)
    share(admin, project.papers.all(), [admin, coder, second_coder], 2)
    assert queues() == {"second": 2}


def test_too_few_coders_are_refused(admin, coder, project):
    add_paper(project)
    with pytest.raises(Refusal, match="too few to give P1 2 coders"):
        share(admin, project.papers.all(), [coder], 2)
    assert not Sheet.objects.exists()


def test_replacing_a_coder_keeps_their_work_theirs(admin, coder, second_coder, project, desk_of):
    done, begun, untouched = submitted(admin, coder), assigned(admin, coder), assigned(admin, coder)
    desk_of(coder, begun).score("A1", 2)
    client = signed_in(admin)
    asked = client.post(reverse("projects:remove_member", args=[project.pk, coder.pk]), format="multipart")
    assert "2 unfinished papers" in client.get(asked.url).text
    client.post(asked.url, {"coders": ["admin", "second"]}, format="multipart")
    assert queues() == {"admin": 1, "second": 1}
    assert {sheet.pk: sheet.state for sheet in coder.sheets.all()} == {done.pk: "submitted", begun.pk: "withdrawn"}
    assert begun.scores.count() == 1
    assert untouched.paper.sheets.count() == 1


def test_a_paper_that_the_successor_already_codes_stays_with_the_leaver(admin, coder, second_coder):
    assigned(admin, second_coder, assigned(admin, coder).paper)
    assert hand_over(admin, coder, [second_coder]) == (0, 1)
    assert queues() == {"coder": 1, "second": 1}


def test_only_an_admin_hands_over(admin, coder, second_coder, project):
    assigned(admin, coder)
    address = reverse("sheets-api:hand_over", args=[project.pk, coder.pk])
    assert signed_in(second_coder).post(address, {"coders": ["second"]}).status_code == 403
    assert signed_in(admin).post(address, {"coders": ["second"]}).data == {"papers": 1, "kept": 0}
