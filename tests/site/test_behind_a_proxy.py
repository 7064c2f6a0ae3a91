import os
import subprocess
import sys

import pytest

from coding.errors import Refusal
from coding.site.proxy import networks, origin
from tests.site.containers import ROOT

PROXY, CLIENT, OTHER = "192.0.2.1", "198.51.100.1", "198.51.100.2"


@pytest.fixture
def proxied(settings):
    settings.FORKPOINT_PROXIES = networks(["192.0.2.0/24"])
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")


def locked_out(client, peer, forwarded):
    form = {"username": "admin", "password": "mistyped"}
    return client.post("/sign-in/", form, REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded).status_code == 429


def test_an_https_address_is_all_that_djangos_deployment_check_needs():
    command = [sys.executable, ROOT / "manage.py", "check", "--deploy"]
    environment = os.environ | {"FORKPOINT_URL": "https://forkpoint.example.org"}
    checked = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (checked.stdout, checked.stderr) == ("System check identified no issues (0 silenced).\n", "")


def test_one_clients_mistakes_do_not_lock_out_another_behind_the_same_proxy(client, db, proxied):
    assert [locked_out(client, PROXY, f"203.0.113.{n}, {CLIENT}") for n in range(5)] == [False] * 4 + [True]
    assert not locked_out(client, PROXY, OTHER)


def test_a_client_cannot_name_its_own_address_or_scheme(client, db, proxied):
    assert [locked_out(client, CLIENT, f"203.0.113.{n}") for n in range(5)] == [False] * 4 + [True]
    for peer in (PROXY, CLIENT):
        request = client.get("/sign-in/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_PROTO="https").wsgi_request
        assert request.is_secure() == (peer == PROXY)


def test_without_an_https_address_no_proxy_is_believed(client, db):
    assert client.get("/sign-in/", HTTP_X_FORWARDED_FOR=CLIENT).wsgi_request.META["REMOTE_ADDR"] == "127.0.0.1"


@pytest.mark.parametrize("forwarded", ["", "unknown", "fe80::1%eth0"])
def test_an_odd_forwarded_address_is_no_error(client, db, proxied, forwarded):
    assert not locked_out(client, PROXY, forwarded)


def test_the_address_is_spelt_as_browsers_send_it():
    assert origin(" HTTPS://Forkpoint.Example.org:443/ ") == "https://forkpoint.example.org"
    assert origin("https://example.org:8443") == "https://example.org:8443"


@pytest.mark.parametrize("address", ["example.org", "https://example.org/forkpoint", "ftp://example.org", "https://"])
def test_an_address_that_could_not_work_is_refused(address):
    with pytest.raises(Refusal, match="a scheme and a host, with no path"):
        origin(address)


def test_a_proxy_named_by_anything_but_its_address_is_refused():
    with pytest.raises(Refusal, match="FORKPOINT_PROXIES.*'proxy'"):
        networks(["proxy"])


def test_pages_run_only_this_sites_script_files_and_cannot_be_framed(client, db):
    headers = client.get("/sign-in/").headers
    policy = dict(rule.split(" ", 1) for rule in headers["Content-Security-Policy"].split("; "))
    assert policy.get("script-src", policy["default-src"]) == policy["form-action"] == "'self'"
    assert policy["object-src"] == policy["base-uri"] == policy["frame-ancestors"] == "'none'"
    assert headers["X-Frame-Options"] == "DENY"
