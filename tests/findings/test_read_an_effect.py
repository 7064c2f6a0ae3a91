import csv
import io

import numpy as np
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from coding.reruns import services
from coding.reruns.files import arm_runs
from coding.sheets.models import DecisionPoint, Sighting
from simulation.api import runs_csv
from tests.cast import assigned, signed_in, submitted
from tests.findings.scenes import MINORITY, SIDE, api, findings, mapped, plan_of, point_on, rerun
from tests.reports.reading import words
from tests.reruns.conftest import SCRIPTED, finished, performed


@pytest.fixture
def sheet(admin, coder):
    return submitted(admin, coder, A1=0, A2=1, DG2=1)


def pages(member, sheet):
    project, axis = member.project_id, sheet.decision_points.first().axis_id
    return [
        reverse("papers:detail", args=[project, sheet.paper_id]) + "?points=show",
        reverse("sheets:sheet", args=[project, sheet.pk]),
        reverse("consensus:axis", args=[project, axis]),
    ]


def test_an_effect_is_the_experiments_own_contrast_on_the_paper_the_sheet_and_the_axis(admin, sheet):
    experiment = rerun(admin, point_on(sheet, "A1"))
    found = findings(admin, sheet.paper)
    assert {key: each["verdict"] for key, each in found.items()} == {"A1": "moved", "A2": "untested", "DG2": "untested"}
    (effect,) = found["A1"]["effects"]
    headline, contrast = effect["headline"], experiment.summary["arms"][1]["contrasts"]["P(M)"]
    assert [headline[key] for key in ("outcome", "level", "baseline", "seeds")] == ["P(M)", "half", "none", 60]
    assert [headline[key] for key in ("difference", "p_holm")] == [contrast["difference"], contrast["p_holm"]]
    assert [headline["low"], headline["high"]] == contrast["interval"]
    assert "60 seeds" in effect["basis"]
    for path in pages(admin, sheet):
        page = signed_in(admin).get(path).text
        assert "Moved a result" in page
        assert reverse("reruns:detail", args=[admin.project_id, experiment.pk]) in page
    assert [(row["tested"], row["moved"]) for row in api(admin, "axes/use/")["results"]] == [(1, 1)]

    runs = list(csv.DictReader(io.StringIO(runs_csv(experiment.summary, arm_runs(experiment)).decode())))
    for each in effect["measured"]["comparisons"]:
        columns = [[row["minority"] == "half" for row in runs], [float(row[each["outcome"]]) for row in runs]]
        assert each["r"] == pytest.approx(abs(np.corrcoef(columns)[0, 1]))


def test_no_difference_says_what_could_have_been_found_and_more_seeds_narrow_it(admin, sheet):
    experiment, seen = rerun(admin, point_on(sheet, "A1"), SIDE, seeds=3), []
    for more in (37, 160, 0):
        seen.append(findings(admin, sheet.paper)["A1"])
        if more:
            services.add_seeds(admin, experiment.pk, more)
            assert findings(admin, sheet.paper)["A1"]["verdict"] == "running"
            performed(experiment)
    assert [each["verdict"] for each in seen] == ["inconclusive", "no_difference", "no_difference"]
    few, some, many = (each["effects"][0] for each in seen)
    assert "could not reliably have found" in few["sentence"]
    assert some["headline"]["detectable"] > many["headline"]["detectable"] > 0
    assert f"could have found a difference of {many['headline']['detectable']:.3f}" in many["sentence"]


def test_an_experiment_that_was_stopped_gives_no_verdict(admin, sheet):
    experiment = services.launch(admin, plan_of(MINORITY), decision_points={"minority": point_on(sheet, "A1")})
    performed(services.cancel(admin, experiment.pk))
    found = findings(admin, sheet.paper)["A1"]
    assert (found["verdict"], found["effects"][0]["headline"]) == ("unfinished", None)
    assert "was cancelled" in found["effects"][0]["sentence"]
    assert [mapped(admin)["A1"][key] for key in ("verdict", "r", "priority")] == ["unfinished", None, None]


def test_a_branch_that_never_fired_is_not_exercised(admin, sheet):
    rerun(admin, point_on(sheet, "A1"), SIDE | {"branch": "parse_failures"})
    found = findings(admin, sheet.paper)["A1"]
    assert found["verdict"] == "not_exercised"
    assert "No run had any parse failures" in found["effects"][0]["sentence"]


def test_a_factorial_gives_its_main_effect_and_names_an_interaction(admin, sheet):
    points = {"minority": point_on(sheet, "A1"), "side": point_on(sheet, "A2")}
    summary = finished(admin, plan_of(MINORITY, SIDE, design="factorial"), decision_points=points).summary
    main = next(each for each in summary["outcomes"][0]["effects"] if each["levels"] == {"side": "M"})
    (effect,) = findings(admin, sheet.paper)["A2"]["effects"]
    assert (effect["verdict"], effect["headline"]["difference"]) == ("moved", main["difference"])
    assert "main effect, averaged over minority" in effect["basis"]
    assert any(note.startswith("Its effect on P(M) depends on minority") for note in effect["notes"])


def test_the_headline_is_the_experiment_with_most_seeds_whatever_it_found(admin, sheet):
    point = point_on(sheet, "A1")
    larger, smaller = rerun(admin, point, SIDE, seeds=80), rerun(admin, point)
    found = findings(admin, sheet.paper)["A1"]
    assert [each["experiment"] for each in found["effects"]] == [str(larger.pk), str(smaller.pk)]
    assert (found["verdict"], found["experiments_disagree"]) == ("no_difference", True)


def test_a_buried_point_tests_a_misreading(admin, coder):
    sheet = assigned(admin, coder)
    axis = admin.project.axes.create(name="Minority")
    point = DecisionPoint.objects.create(sheet=sheet, axis=axis, determinability="buried")
    rerun(admin, point)
    assert "tests a misreading" in findings(admin, sheet.paper)[None]["effects"][0]["notes"][0]


def test_a_scripted_model_is_no_evidence_about_a_real_paper(admin, sheet):
    axis = MINORITY | {"levels": {"none": 0, "most": 3}}
    settings = SCRIPTED | {"params.memory": 1, "params.decide": "tabulated", "params.max_rounds": 30}
    rerun(admin, point_on(sheet, "A1"), axis, settings=settings)
    found = findings(admin, sheet.paper)["A1"]
    assert (found["verdict"], found["effects"][0]["verdict"]) == ("synthetic_only", "moved")
    assert "says nothing about how a real model" in found["effects"][0]["notes"][0]
    assert [mapped(admin)["A1"][key] for key in ("verdict", "r")] == ["synthetic_only", None]

    type(admin.project).objects.update(synthetic=True)
    assert [findings(admin, sheet.paper)["A1"][key] for key in ("verdict", "synthetic")] == ["moved", True]
    assert [mapped(admin)["A1"][key] for key in ("verdict", "synthetic_model")] == ["moved", True]


def test_an_effect_is_withheld_with_the_sheets_even_on_ones_own_twin_of_the_point(admin, second_coder, sheet):
    rerun(admin, point_on(sheet, "A1"))
    own = assigned(admin, second_coder, sheet.paper)
    theirs = point_on(sheet, "A1")
    DecisionPoint.objects.create(sheet=own, item=theirs.item, axis=theirs.axis, determinability="open")
    assert {key: each["verdict"] for key, each in findings(second_coder, sheet.paper).items()} == {"A1": "untested"}
    assert api(second_coder, "effects/") == {"effects": []}
    assert mapped(second_coder)["A1"]["verdict"] == "untested"
    assert not any("Moved" in signed_in(second_coder).get(path).text for path in pages(second_coder, own))
    assert not Sighting.objects.filter(member=second_coder).exists()


def test_opening_a_papers_page_leaves_an_admin_free_to_code_it(admin, sheet):
    client, path = signed_in(admin), reverse("papers:detail", args=[admin.project_id, sheet.paper_id])
    assert "Some choice" not in words(client.get(path))
    assert not Sighting.objects.exists()
    assert "Some choice" in words(client.get(f"{path}?points=show"))
    assert Sighting.objects.get().member == admin
    assert "Some choice" in words(client.get(path))


def test_more_experiments_and_points_take_no_more_queries(admin, coder, sheet):
    def counts():
        client, found = signed_in(admin), []
        for path in [*pages(admin, sheet), reverse("reports:report", args=[admin.project_id])]:
            client.get(path)
            with CaptureQueriesContext(connection) as queries:
                client.get(path)
            found.append(len(queries))
        return found

    submitted(admin, coder, A1=0)
    rerun(admin, point_on(sheet, "A1"), seeds=2)
    few = counts()
    for point in (point_on(sheet, "A2"), point_on(sheet, "DG2"), point_on(submitted(admin, coder, value=0), "DB-2")):
        rerun(admin, point, seeds=2)
    assert counts() == few
