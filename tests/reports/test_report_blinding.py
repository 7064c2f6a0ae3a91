import io
import re
import zipfile

import pytest
from django.urls import reverse

from coding.reports.exports import FILES
from coding.sheets.models import Axis, DecisionPoint, Record
from coding.sheets.submission import reopen, submit
from tests.cast import assigned, fill, signed_in, submitted
from tests.reports.reading import get, statistics, words

ROUTES = [[f"reports:{page}"] for page in ("report", "heat_map", "scores", "points", "papers")]
ROUTES += [["reports-api:statistics"], ["reports-api:export", "scores.csv"], *(["reports:export", f] for f in FILES)]


def everything_seen_by(member):
    seen = {}
    for route in ROUTES:
        response = get(member, *route)
        assert response.status_code == 200
        if response.content.startswith(b"PK"):
            archive = zipfile.ZipFile(io.BytesIO(response.content))
            seen |= {(*route, name): archive.read(name) for name in archive.namelist() if "docProps" not in name}
        else:
            seen[*route] = re.sub(r'"\w{64}"', "a CSRF token", response.text)
    return seen


@pytest.mark.parametrize("who", ["coder", "admin"])
def test_changing_a_withheld_sheet_changes_nothing_seen_or_downloaded(request, who, admin, second_coder, viewer):
    blinded = request.getfixturevalue(who)
    submitted(admin, blinded, A1=1)
    hidden = submitted(admin, second_coder)
    own = assigned(admin, blinded, hidden.paper)
    before, unblinded = everything_seen_by(blinded), statistics(viewer)

    reopen(second_coder, hidden.pk, "Second thoughts")
    hidden.scores.update(value=0, note="marker")
    Record.objects.create(sheet=hidden, kind="role", name="marker")
    axis = Axis.objects.create(project=admin.project, name="marker")
    DecisionPoint.objects.create(sheet=hidden, axis=axis, determinability="open", question="marker")

    assert statistics(viewer)["scopes"] != unblinded["scopes"]
    assert everything_seen_by(blinded) == before
    assert "1 sheet is withheld" in words(get(blinded, "reports:report"))
    assert "1-withheld" in get(blinded, "reports:export", "scores.csv")["Content-Disposition"]
    assert (statistics(blinded)["papers"], statistics(blinded)["basis"]["withheld_sheets"]) == (1, 1)

    submit(blinded, fill(own).pk)
    assert statistics(blinded) == statistics(viewer)


def test_a_coder_sees_nothing_of_papers_that_are_not_theirs(admin, coder, second_coder):
    submitted(admin, second_coder)
    assert (statistics(coder)["papers"], statistics(coder)["basis"]["withheld_sheets"]) == (0, 1)


def test_an_outsider_finds_nothing(project, outsider):
    client = signed_in(outsider)
    assert {client.get(reverse(name, args=[project.pk, *more])).status_code for name, *more in ROUTES} == {404}
