import pytest

from coding.projects.links import first_admin_link
from coding.projects.models import Link, User
from tests.cast import PASSWORD

FORM = {"username": "admin", "password": PASSWORD, "again": PASSWORD}


def test_the_link_creates_a_server_admin_once(db, client):
    link = first_admin_link()
    assert link.split("/")[-2] not in str(list(Link.objects.values()))
    assert client.post(link, FORM, follow=True).context["user"].is_server_admin
    assert client.post(link, FORM | {"username": "second"}).status_code == 404
    assert User.objects.count() == 1
    assert first_admin_link() is None


def test_a_restart_replaces_the_link(db, client):
    old, new = first_admin_link(), first_admin_link()
    assert (client.get(old).status_code, client.get(new).status_code) == (404, 200)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"password": "short", "again": "short"}, "too short"),
        ({"again": "another long password"}, "passwords differ"),
        ({"username": "two words"}, "valid username"),
        ({"name": "a\0b"}, "Null characters"),
    ],
)
def test_a_bad_form_leaves_the_link_usable(db, client, change, message):
    link = first_admin_link()
    assert message in client.post(link, FORM | change).text
    assert client.post(link, FORM).status_code == 302
