import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from coding.projects import members
from coding.projects.models import Link, Member
from tests.cast import join, signed_in, submitted


def test_a_removed_coder_loses_access_but_not_authorship_and_can_return(admin, coder, project):
    sheet, client = submitted(admin, coder), signed_in(coder)
    signed_in(admin).post(reverse("projects:remove_member", args=[project.pk, coder.pk]))
    assert client.get(f"/api/projects/{project.pk}/").status_code == 404
    assert client.get("/api/projects/").data["count"] == 0
    sheet.refresh_from_db()
    assert sheet.coder.user == coder.user
    assert members.accept(members.invite(admin, "viewer")[0], coder.user) == coder


def test_the_last_admin_with_an_account_stays(admin, project):
    Member.objects.create(project=project, handle="imported", role="admin")
    client, url = signed_in(admin), f"/api/projects/{project.pk}/members/{admin.pk}/"
    for refused in (client.patch(url, {"role": "coder"}), client.delete(url)):
        assert "needs an admin" in refused.data["detail"]
    admin.refresh_from_db()
    assert admin.is_admin and admin.active


def test_two_admins_cannot_each_demote_the_other(admin, project):
    other = join(project, "other", "admin")
    members.change_role(admin, other.pk, "coder")
    with pytest.raises(PermissionDenied):
        members.change_role(other, admin.pk, "coder")


def test_a_former_admins_invitations_end(admin, project):
    other = join(project, "other", "admin")
    members.invite(other, "admin")
    kept, _ = members.invite(admin, "coder")
    signed_in(admin).post(reverse("projects:change_role", args=[project.pk, other.pk]), {"role": "coder"}, "multipart")
    assert list(Link.objects.all()) == [kept]


def test_a_coder_cannot_promote_themselves(coder, project):
    assert (
        signed_in(coder).patch(f"/api/projects/{project.pk}/members/{coder.pk}/", {"role": "admin"}).status_code == 403
    )


def test_the_page_takes_the_same_queries_for_any_number_of_people(admin, project, django_assert_max_num_queries):
    for number in range(12):
        join(project, f"coder{number}", "coder")
        members.invite(admin, "coder")
    client = signed_in(admin)
    with django_assert_max_num_queries(5):
        assert "coder11" in client.get(reverse("projects:members", args=[project.pk])).text
