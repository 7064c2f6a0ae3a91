import pytest
from django.urls import reverse

from coding.papers.models import Paper
from coding.sheets.models import DecisionPoint
from coding.sheets.submission import submit
from tests.cast import add_paper, assigned, fill, signed_in, submitted
from tests.findings.scenes import MINORITY, SIDE, mapped, plan_of, point_on, rerun
from tests.releases.scenes import api, unzipped
from tests.reports.reading import words
from tests.reruns.conftest import finished


@pytest.fixture
def sheets(admin, coder):
    """A1 is left open in two of four papers, A2 in three and A3 in all. In a third, a supplement settles A1."""
    settled = fill(assigned(admin, coder, add_paper(admin.project, "S", stratum="other")), A1=1, A2=1, A3=0)
    DecisionPoint.objects.filter(item__key="A1").update(determinability="supplement")
    submit(coder, settled.pk)
    return [submitted(admin, coder, A1=a1, A2=a2, A3=0) for a1, a2 in [(0, 0), (1, 1), (2, 2)]]


def test_what_moved_a_result_comes_first_and_untested_is_never_zero(admin, sheets):
    rerun(admin, point_on(sheets[0], "A1"))
    rerun(admin, point_on(sheets[1], "A1"), SIDE)
    rerun(admin, point_on(sheets[0], "A2"), SIDE)
    a1, a2, a3, *rest = mapped(admin).values()
    assert [(row["item"], row["left_open"], row["papers"], row["verdict"]) for row in (a1, a2, a3)] == [
        ("A1", 2, 4, "moved"),
        ("A2", 3, 4, "no_difference"),
        ("A3", 4, 4, "untested"),
    ]
    assert (a1["choices_moved"], a1["choices_tested"], a1["priority"]) == (1, 2, a1["r"] / 2)
    assert 0 < a1["r_low"] < a1["r"] < a1["r_high"] < 1
    assert 0 < a2["detectable_r"] < 1
    assert {(row["r"], row["priority"]) for row in (a2, a3, *rest)} == {(None, None)}

    page = words(signed_in(admin).get(reverse("reports:report", args=[admin.project_id])))
    assert f"50% (2 of 4) Moved a result {a1['r']:.2f} (" in page
    assert f"75% (3 of 4) No difference found could have found {a2['detectable_r']:.2f}" in page
    assert "Effect unknown: 48 of 50 items" in api(admin, "export/item_map.svg").text
    exported = unzipped(api(admin, "export/tables.zip").content)
    for file, lines in {"item_map.csv": 1 + 50, "effects.csv": 1 + 3 * 2}.items():
        assert exported[file] == api(admin, f"export/{file}").content
        assert len(exported[file].splitlines()) == lines


def test_filters_and_exclusion_choose_the_experiments_with_the_papers(admin, sheets):
    rerun(admin, point_on(sheets[0], "A1"))
    finished(admin, plan_of(MINORITY | {"item": "A2"}))

    def verdicts(query=""):
        return [mapped(admin, query)[key]["verdict"] for key in ("A1", "A2")]

    assert verdicts() == ["moved", "moved"]
    assert verdicts("?stratum=other") == ["untested", "untested"]
    Paper.objects.filter(pk=sheets[0].paper_id).update(excluded=True)
    assert verdicts() == ["untested", "moved"]


def test_a_project_with_nothing_coded_has_an_empty_map(admin):
    assert {(row["papers"], row["share_open"]) for row in mapped(admin).values()} == {(0, None)}
    assert api(admin, "export/item_map.svg").status_code == 200
