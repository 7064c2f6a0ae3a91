import pytest
from django.urls import reverse
from rest_framework.test import APIClient

from coding.projects.accounts import create_token
from tests.cast import signed_in


@pytest.fixture
def server_admin(outsider):
    outsider.is_server_admin = True
    outsider.save()
    return outsider


def change(person, account, **standing):
    response = signed_in(person).post(reverse("projects:change_account", args=[account.pk]), standing, "multipart")
    account.refresh_from_db()
    return response


def test_a_deactivated_account_loses_its_sessions_and_tokens(server_admin, coder):
    session, token = signed_in(coder), APIClient(HTTP_AUTHORIZATION=f"Token {create_token(coder.user, 'script')[1]}")
    assert [client.get("/api/projects/").status_code for client in (session, token)] == [200, 200]
    change(server_admin, coder.user, is_active="no")
    assert [client.get("/api/projects/").status_code for client in (session, token)] == [401, 401]


def test_only_a_server_admin_makes_another(server_admin, admin, coder):
    assert change(admin, coder.user, is_server_admin="yes").status_code == 403
    assert not coder.user.is_server_admin
    change(server_admin, coder.user, is_server_admin="yes")
    assert coder.user.is_server_admin


def test_a_server_admin_cannot_remove_themselves(server_admin):
    assert change(server_admin, server_admin, is_server_admin="no").status_code == 400
    assert server_admin.is_server_admin
