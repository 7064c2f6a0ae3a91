"""Requests that are too large, or too many."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from rest_framework.test import APIClient

from coding.limits import Limit
from coding.projects.accounts import create_token
from coding.sheets.models import Score
from coding.site import rate
from tests.cast import assigned, signed_in

FORM = "multipart/form-data; boundary=b"


class Unreadable:
    def read(self, *_):
        raise AssertionError("The body was read.")

    readline = read


def announce(client, path, length, content_type=FORM, **headers):
    client.handler.enforce_csrf_checks = True
    client.cookies["forkpoint_csrf"] = "c" * 32
    body = {"wsgi.input": Unreadable(), "CONTENT_LENGTH": str(length)}
    return client.generic("POST", path, content_type=content_type, **body, **headers)


@pytest.mark.parametrize(
    ("route", "content_type", "limit"),
    [
        ("reports:import", FORM, Limit.UPLOAD),
        ("references-api:searches", FORM, Limit.UPLOAD),
        ("planning:start", FORM, Limit.REQUEST),
        ("papers-api:list", "application/json", Limit.REQUEST),
    ],
)
def test_a_body_that_is_too_large_is_refused_unread(admin, route, content_type, limit):
    response = announce(signed_in(admin), reverse(route, args=[admin.project_id]), limit.most + 1, content_type)
    assert response.status_code == 413 and limit.past in response.text


def test_a_large_upload_is_not_read_before_signing_in(project):
    for route, status in [("reports:import", 403), ("references-api:searches", 401)]:
        assert announce(APIClient(), reverse(route, args=[project.pk]), Limit.UPLOAD.most).status_code == status


def test_a_preview_of_too_large_a_file_shows_why(admin):
    client, path = signed_in(admin), reverse("reports:import", args=[admin.project_id])
    assert announce(client, path, Limit.UPLOAD.most + 1, HTTP_HX_REQUEST="true")["HX-Refresh"] == "true"
    assert Limit.UPLOAD.past in client.get(path).text


def test_too_many_parts_are_refused(admin):
    client, papers = signed_in(admin), f"/api/projects/{admin.project_id}/papers/"
    files = [SimpleUploadedFile(f"{n}.csv", b"a") for n in range(Limit.FILES.most + 1)]

    def as_json(text):
        return client.post(f"{papers}bulk/", text, content_type="application/json")

    for limit, response in [
        (Limit.JSON_VALUES, as_json(json.dumps({"papers": [[]] * Limit.JSON_VALUES.most}))),
        (Limit.JSON_NESTING, as_json("[" * 101 + "]" * 101)),
        (Limit.JSON_NESTING, as_json("[" * 1_000_000)),
        (Limit.FIELDS, client.post(papers, "a=1&" * 10_001, content_type="application/x-www-form-urlencoded")),
        (Limit.FILES, client.post(f"{papers}table/", {"file": files}, format="multipart")),
    ]:
        assert response.status_code == 413 and limit.past in response.json()["detail"]
    assert as_json(json.dumps({"action": "include", "papers": list(range(1, 50_001))})).status_code != 413


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(rate, "monotonic", lambda: now[0])
    monkeypatch.setattr(rate.allowances, "_left", type(rate.allowances._left)())
    return now


def use_up(caller):
    assert not any(rate.allowances.wait(caller) for _ in range(Limit.BURST.most))


def test_one_account_waits_while_others_at_its_address_go_on(admin, coder, clock):
    scores = f"/api/projects/{coder.project_id}/sheets/{assigned(admin, coder).pk}/scores/"
    script = APIClient(HTTP_AUTHORIZATION=f"Token {create_token(coder.user, 'script')[1]}")
    use_up(coder.user_id)
    use_up("127.0.0.1")
    for client in (signed_in(coder), script):
        refused = client.put(scores, {"item": "A1", "value": 2})
        assert (refused.status_code, refused["Retry-After"]) == (429, "1") and Limit.RATE.past in refused.text
    assert not Score.objects.exists()
    assert APIClient(HTTP_AUTHORIZATION="Token invented").get("/api/projects/").status_code == 429
    assert APIClient().get("/sign-in/").status_code == 429
    assert APIClient().get("/healthz").status_code != 429
    assert signed_in(admin).get("/").status_code == 200
    clock[0] += 1
    assert script.put(scores, {"item": "A1", "value": 2}).status_code == 200


def test_the_steady_rate_is_served_for_good_however_often_a_caller_retries(clock):
    use_up("caller")
    for _ in range(3):
        clock[0] += 1
        assert sum(not rate.allowances.wait("caller") for _ in range(1000)) == Limit.RATE.most


def test_a_score_is_saved_while_redis_is_down(admin, coder, broker):
    scores = f"/api/projects/{coder.project_id}/sheets/{assigned(admin, coder).pk}/scores/"
    broker.kill()
    assert signed_in(coder).put(scores, {"item": "A1", "value": 2}).status_code == 200


def test_the_longest_text_that_fits_in_a_request_is_no_fault(admin):
    words = " ".join(f"w{n:x}" for n in range(200_000))
    given = {"title": words, "abstract": words, "doi": words}
    assert signed_in(admin).post(f"/api/projects/{admin.project_id}/papers/", given).status_code in (201, 400)
