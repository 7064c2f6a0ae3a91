from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from coding.errors import Refusal
from coding.projects import members
from coding.projects.models import Link, Member, User
from coding.projects.services import create_project
from simulation.api import shipped_instrument
from tests.cast import PASSWORD, signed_in, submitted


def join_as(client, link, username="newcomer"):
    return client.post(link, {"username": username, "password": PASSWORD, "again": PASSWORD})


@pytest.fixture
def imported(project):
    return Member.objects.create(project=project, handle="coder1", role="coder")


def test_a_newcomer_joins_once_in_the_role_offered(admin, project, client):
    page = signed_in(admin).post(reverse("projects:members", args=[project.pk]), {"role": "viewer"}, format="multipart")
    assert join_as(client, page.context["link"]).status_code == 302
    newcomer = project.members.get(handle="newcomer")
    assert newcomer.role == "viewer" and not newcomer.user.is_server_admin
    client.logout()
    assert join_as(client, page.context["link"], "another").status_code == 404


def test_an_existing_account_joins_only_by_pressing_the_button(admin, project, outsider):
    link = signed_in(admin).post(f"/api/projects/{project.pk}/invitations/", {"role": "coder"}).data["link"]
    client = signed_in(outsider)
    assert "Join as outsider" in client.get(link).text and not outsider.memberships.exists()
    client.post(link)
    assert outsider.memberships.get().role == "coder"


def test_a_member_does_not_use_up_a_link_or_change_role_by_it(admin, coder):
    _, link = members.invite(admin, "admin")
    assert signed_in(coder).post(link).status_code == 400
    coder.refresh_from_db()
    assert coder.role == "coder" and Link.objects.exists()


@pytest.mark.parametrize("username", ["admin", "ADMIN", "admın"])
def test_a_taken_username_is_refused_and_the_link_survives(admin, client, username):
    assert "username is taken" in join_as(client, members.invite(admin, "coder")[1], username).text
    assert Link.objects.exists()


def test_revoked_and_expired_links_admit_nobody(admin, project, client):
    (revoked, first), (_, second) = members.invite(admin, "coder"), members.invite(admin, "coder")
    signed_in(admin).post(reverse("projects:revoke_invitation", args=[project.pk, revoked.pk]))
    assert join_as(client, first).status_code == 404
    Link.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert join_as(client, second).status_code == 404


def test_of_two_who_opened_one_link_only_the_first_gets_an_account(admin):
    link, _ = members.invite(admin, "coder")
    members.accept_as_newcomer(link, "first", PASSWORD)
    with pytest.raises(Refusal, match="has been used"):
        members.accept_as_newcomer(link, "late", PASSWORD)
    assert not User.objects.filter(username="late").exists()


def test_an_invitation_is_no_use_as_another_kind_of_link(admin, client):
    _, link = members.invite(admin, "coder")
    assert join_as(client, link.replace("join", "first-admin", 1)).status_code == 404


def test_taking_over_an_imported_coder_inherits_their_sheets(admin, imported, client):
    sheet = submitted(admin, imported)
    first, second = (members.invite(admin, "coder", takes_over=imported.pk)[1] for _ in range(2))
    join_as(client, first)
    sheet.coder.refresh_from_db()
    assert (sheet.coder.handle, sheet.coder.user.username) == ("coder1", "newcomer")
    assert client.get(second).status_code == 404


@pytest.mark.parametrize("username", ["Coder1", "consensus"])
def test_a_username_never_passes_for_an_imported_coder_or_the_consensus(admin, imported, client, username):
    join_as(client, members.invite(admin, "coder")[1], username)
    assert Member.objects.get(user__username=username).handle == f"{username}-2"


def test_only_this_projects_imported_coders_can_be_taken_over(admin, coder, imported, outsider):
    with pytest.raises(Refusal, match="no account"):
        members.invite(admin, "coder", takes_over=coder.pk)
    with pytest.raises(Refusal, match="of this project"):
        members.invite(create_project(outsider, "Other", shipped_instrument()), "coder", takes_over=imported.pk)


def test_only_admins_invite_or_see_invitations(admin, coder, project):
    members.invite(admin, "coder", note="for the second reader")
    client, page = signed_in(coder), reverse("projects:members", args=[project.pk])
    assert client.post(page, {"role": "admin"}, format="multipart").status_code == 403
    assert client.get(f"/api/projects/{project.pk}/invitations/").status_code == 403
    assert "second reader" not in client.get(page).text


def test_a_role_that_is_not_valid_unicode_is_refused(admin, project):
    url = f"/api/projects/{project.pk}/invitations/"
    assert signed_in(admin).post(url, '{"role": "\\ud800"}', content_type="application/json").status_code == 400
