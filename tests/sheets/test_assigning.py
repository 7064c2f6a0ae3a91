import pytest
from django.core.exceptions import PermissionDenied

from coding.errors import Refusal
from coding.instruments.services import freeze
from coding.sheets import queue
from coding.sheets.assignment import assign, set_pass, unassign
from coding.sheets.models import Sheet
from tests.cast import add_paper, assigned, fill, submitted


def test_assigning_twice_adds_nothing(admin, coder, second_coder, project):
    add_paper(project, "P1"), add_paper(project, "P2"), add_paper(project, "P3", excluded=True)
    assert [assign(admin, project.papers.all(), [coder, second_coder]) for _ in range(2)] == [4, 0]


def test_only_admins_assign_and_only_to_those_who_code(admin, coder, viewer, project):
    with pytest.raises(PermissionDenied):
        assign(coder, project.papers.all(), [coder])
    with pytest.raises(Refusal, match="not a coder"):
        assign(admin, project.papers.all(), [viewer])


def test_pass_two_waits_for_the_freeze_and_is_the_default_after_it(admin, coder, project):
    with pytest.raises(Refusal, match="Freeze the draft first"):
        assigned(admin, coder, add_paper(project, coding_pass=2))
    assert assigned(admin, coder).coding_pass == 1
    freeze(admin)
    assert assigned(admin, coder).coding_pass == 2


def test_an_untouched_paper_can_be_held_out_but_a_coded_one_cannot(admin, coder, project):
    untouched, coded = assigned(admin, coder), fill(assigned(admin, coder))
    freeze(admin)
    with pytest.raises(Refusal, match=coded.paper.key):
        set_pass(admin, project.papers.all(), 2)
    assert set_pass(admin, project.papers.filter(pk=untouched.paper_id), 2) == 1
    assert list(Sheet.objects.order_by("pk").values_list("coding_pass", "paper__coding_pass")) == [(2, 2), (1, 1)]


def test_unassigning_keeps_work_and_assigning_again_brings_it_back(admin, coder, project):
    assigned(admin, coder)
    started, done = fill(assigned(admin, coder)), submitted(admin, coder)
    assert unassign(admin, project.papers.all(), [coder]) == 2
    assert (list(queue.to_code(coder)), set(Sheet.objects.all())) == ([], {started, done})
    assert assign(admin, project.papers.all(), [coder]) == 2
    assert started in queue.to_code(coder)


def test_a_sheet_that_was_opened_outlives_unassigning_so_that_offline_work_can_land(admin, coder, project, desk):
    desk.put("place", place="1:")
    unassign(admin, project.papers.all(), [coder])
    assert "assign the paper again" in desk.score("A1", 2).text
    assign(admin, project.papers.all(), [coder])
    assert desk.score("A1", 2).status_code == 200
