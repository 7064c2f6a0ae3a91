import pytest
from django.urls import reverse

from coding.sheets.models import Sheet
from coding.sheets.submission import reopen, submit
from tests.cast import assigned, fill, signed_in, submitted

ROUTES = ["sheets:sheet", "sheets:history", "sheets:gaps", "sheets-api:sheet", "sheets-api:history", "sheets-api:gaps"]


def sees(member, sheet):
    client = signed_in(member)
    answers = {client.get(reverse(name, args=[member.project_id, sheet.pk])).status_code == 200 for name in ROUTES}
    listed = client.get(reverse("sheets-api:list", args=[member.project_id])).json()["results"]
    answers.add(sheet.pk in [row["id"] for row in listed])
    answers.add(sheet not in Sheet.objects.withheld_from(member))
    (answer,) = answers
    return answer


@pytest.fixture
def theirs(admin, second_coder):
    return submitted(admin, second_coder)


def test_a_coder_sees_anothers_sheet_only_while_their_own_is_submitted(admin, coder, theirs):
    assert not sees(coder, theirs)
    own = fill(assigned(admin, coder, theirs.paper))
    assert sees(coder, own) and not sees(coder, theirs)
    submit(coder, own.pk)
    assert sees(coder, theirs)
    reopen(coder, own.pk, "A typo")
    assert not sees(coder, theirs)


def test_an_admin_sees_all_but_papers_that_they_still_have_to_code(admin, viewer, theirs):
    assert sees(admin, theirs) and sees(viewer, theirs)
    own = fill(assigned(admin, admin, theirs.paper))
    assert not sees(admin, theirs)
    submit(admin, own.pk)
    assert sees(admin, theirs)
