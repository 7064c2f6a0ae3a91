from datetime import timedelta

from axes.models import AccessAttempt
from django.utils import timezone

from tests.cast import PASSWORD


def sign_in(client, username="outsider", password=PASSWORD, **fields):
    return client.post("/sign-in/", {"username": username, "password": password, **fields})


def test_the_username_is_read_in_any_case_and_signing_out_ends_the_session(outsider, client):
    assert sign_in(client, "Outsider").url == "/"
    assert client.get("/").status_code == 200
    client.post("/sign-out/")
    assert client.get("/").status_code == 302


def test_signing_in_never_leads_to_another_site(outsider, client):
    assert sign_in(client, next="https://elsewhere.invalid/").url == "/"


def test_five_failures_in_any_spelling_pause_the_account_for_a_quarter_of_an_hour(outsider, admin, client):
    for spelling in ("outsider", "Outsider", "OUTSIDER", " outsider", "outsıder"):
        sign_in(client, spelling, "wrong")
    paused = sign_in(client)
    assert paused.status_code == 429 and "paused for 15 minutes" in paused.text
    assert sign_in(client, "admin").status_code == 302
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert sign_in(client).status_code == 302


def test_a_failure_stores_neither_the_password_nor_an_invitation(outsider, client):
    client.post("/sign-in/?next=/join/SECRET/", {"username": "outsider", "password": "SECRET", "next": "/join/SECRET/"})
    assert "SECRET" not in str(AccessAttempt.objects.values().get())
