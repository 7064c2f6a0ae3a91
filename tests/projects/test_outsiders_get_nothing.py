"""Walks the URL configuration, so that a new route is checked without being listed here."""

import pytest
from rest_framework.test import APIClient

from coding.calls.services import start_trial
from coding.documents.attaching import link_code
from coding.history.models import Change
from coding.projects import members
from coding.projects.models import Link
from coding.projects.services import create_project
from coding.reruns.published import launch_published
from coding.specifications.starting import start
from simulation.api import shipped_instrument
from tests.cast import add_paper, signed_in, submitted
from tests.planning.scenes import drafted
from tests.references.scenes import reference_ids
from tests.releases.scenes import release_ids
from tests.routes import METHODS, address, routes

MARK = "Confidential"
PUBLIC = (
    "healthz",
    "sign-in/",
    "first-admin/<",
    "join/<",
    "reset/<",
    "specification.schema.json",
    "api/schema/",
    "api/docs/",
)


@pytest.fixture
def ids(admin, coder, project):
    """Real rows for the addresses to name, so that a 404 comes from the guard and not from an empty table."""
    sheet = submitted(admin, coder, add_paper(project, title=MARK), A1=0)
    item = sheet.version.items.first()
    sheet.version.items.update(title=MARK)
    point = sheet.decision_points.first()
    return {
        "project_id": project.pk,
        "paper_id": sheet.paper_id,
        "sheet_id": sheet.pk,
        "record_id": sheet.records.first().pk,
        "document_id": link_code(admin, sheet.paper, f"https://example.org/{MARK}").pk,
        **reference_ids(admin, MARK),
        **release_ids(admin),
        "axis_id": point.axis_id,
        "item_id": item.pk,
        "member_id": coder.pk,
        "trial_id": start_trial(admin, "scripted", "scripted-demo").pk,
        "experiment_id": launch_published(admin, ["claude"], ["random_pair"], 1).pk,
        "specification_id": start(admin, title=MARK).pk,
        "arm_number": 1,
        "seed": 0,
        "draft_id": drafted(admin, sheet.paper, name=MARK).pk,
        "invitation_id": members.invite(admin, "coder", MARK)[0].pk,
    }


def answers(client, chosen, ids):
    before = Change.objects.count(), Link.objects.count()
    assert chosen
    for route in chosen:
        for method in METHODS:
            response = getattr(client, method)(address(route, ids))
            assert MARK.encode() not in response.getvalue(), (method, route)
            yield f"{method} {route}", response
    assert (Change.objects.count(), Link.objects.count()) == before


def project_routes():
    return [route for route in routes() if "project_id>" in route]


def test_every_route_that_names_a_row_is_under_a_project_or_ones_own_account():
    loose = [route for route in routes() if "<" in route and route not in project_routes()]
    assert [route for route in loose if not route.startswith((*PUBLIC, "account/", "accounts/", "api/account/"))] == []


def test_anonymous_visitors_are_sent_to_sign_in(ids):
    for request, response in answers(APIClient(), [r for r in routes() if not r.startswith(PUBLIC)], ids):
        assert response.status_code in (401, 403) or response.get("Location", "").startswith("/sign-in/"), request


@pytest.mark.parametrize("who", ["server admin", "removed member"])
def test_to_a_non_member_the_project_does_not_exist(ids, admin, coder, outsider, who):
    outsider.is_server_admin = True
    outsider.save()
    members.remove(admin, coder.pk)
    client = signed_in(outsider if who == "server admin" else coder)
    for request, response in answers(client, project_routes(), ids):
        assert response.status_code in (404, 405), request


def test_an_admin_of_another_project_cannot_reach_rows_through_their_own(ids, outsider):
    own = create_project(outsider, "Other", shipped_instrument())
    naming_rows = [route for route in project_routes() if any(f"{name}>" in route for name in list(ids)[1:])]
    for request, response in answers(signed_in(own), naming_rows, ids | {"project_id": own.project_id}):
        assert response.status_code in (400, 404, 405), request
