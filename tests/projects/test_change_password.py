from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from coding.errors import Refusal
from coding.projects import accounts
from coding.projects.models import Link
from tests.cast import PASSWORD, signed_in

NEW = {"password": "another long password", "again": "another long password"}


@pytest.fixture
def server_admin(db):
    return accounts.create_account("keeper", PASSWORD, is_server_admin=True)


def test_changing_it_takes_the_current_one_and_ends_other_sessions_and_reset_links(outsider):
    here, there = signed_in(outsider), signed_in(outsider)
    link = accounts.reset_link(None, "outsider")
    assert "not your current" in here.post("/account/password/", NEW | {"current": "x"}, format="multipart").text
    here.post("/account/password/", NEW | {"current": PASSWORD}, format="multipart")
    assert (here.get("/").status_code, there.get("/").status_code, here.get(link).status_code) == (200, 302, 404)


def test_a_reset_link_works_once_and_ends_sessions_tokens_and_a_lockout(server_admin, outsider, client):
    session = signed_in(outsider)
    accounts.create_token(outsider, "script")
    for _ in range(5):
        client.post("/sign-in/", {"username": "Outsider", "password": "wrong"})
    link = signed_in(server_admin).post("/accounts/", {"username": "outsider"}, format="multipart").context["link"]
    assert client.post(link, NEW, follow=True).context["user"] == outsider
    assert client.post(link, NEW).status_code == 404
    assert session.get("/").status_code == 302 and not outsider.tokens.exists()
    assert client.post("/sign-in/", {"username": "outsider", "password": NEW["password"]}).status_code == 302


def test_a_project_admin_cannot_make_a_reset_link(admin, coder):
    client = signed_in(admin)
    assert client.post("/accounts/", {"username": "coder"}, format="multipart").status_code == 403
    assert client.post("/api/accounts/reset-links/", {"username": "coder"}).status_code == 403
    assert client.get("/api/accounts/").status_code == 403
    assert not Link.objects.exists()


def test_a_server_admins_token_cannot_make_one_either(server_admin, outsider, client):
    headers = {"Authorization": f"Token {accounts.create_token(server_admin, 'script')[1]}"}
    assert client.post("/api/accounts/reset-links/", {"username": "outsider"}, headers=headers).status_code == 403
    assert (
        "/reset/" in signed_in(server_admin).post("/api/accounts/reset-links/", {"username": "outsider"}).data["link"]
    )


def test_the_command_prints_a_link_that_expires(outsider, client):
    call_command("reset_link", "OUTSIDER", stdout=(out := StringIO()), stderr=StringIO())
    assert client.get(out.getvalue().strip()).status_code == 200
    Link.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.get(out.getvalue().strip()).status_code == 404
    with pytest.raises(Refusal, match="No account has the username 'nobody'"):
        call_command("reset_link", "nobody")
