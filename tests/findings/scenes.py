"""Small experiments on a published policy. A committed minority moves the winner; with none, its side cannot."""

from coding.sheets.models import DecisionPoint
from tests.cast import signed_in
from tests.reruns.conftest import finished, naming_plan

MINORITY = {"name": "minority", "key": "params.committed", "levels": {"none": 0, "half": 3}}
SIDE = {"name": "side", "key": "params.committed_name", "levels": ["Q", "M"]}
QUICK = {"population.n": 6, "params.max_rounds": 30}


def plan_of(*axes, settings=QUICK, seeds=60, **fields):
    return naming_plan(settings, axes=list(axes), seeds=seeds, **fields)


def point_on(sheet, key):
    return DecisionPoint.objects.filter(sheet=sheet, item__key=key).earliest("pk")


def rerun(admin, point, axis=MINORITY, **fields):
    return finished(admin, plan_of(axis, **fields), decision_points={axis["name"]: point})


def api(member, path):
    response = signed_in(member).get(f"/api/projects/{member.project_id}/{path}")
    assert response.status_code == 200
    return response.json()


def findings(member, paper):
    return {row["item"]: row["finding"] for row in api(member, f"papers/{paper.pk}/effects/")["decision_points"]}


def mapped(member, query=""):
    return {row["item"]: row for row in api(member, f"item-map/{query}")["items"]}
