"""`forkpoint up`, run as a user runs it."""

import re
import signal
import socket
import subprocess

from django.contrib.auth import get_user_model

from tests.servers import database_url, eventually
from tests.up import get, living


def test_a_site_starts_survives_kills_and_stops_cleanly(up, tmp_path):
    site = up().ready()
    link = site.link()
    assert b"password" in get(link).read().lower()
    assert "already running" in up().refusal()

    family = site.family()
    site.process.kill()
    site = up(site.port).ready()
    assert eventually(lambda: not family & living().keys())

    family = site.family()
    subprocess.run(["sh", "-c", 'kill -9 "$@"', "sh", *map(str, family)])
    site.process.wait()
    site = up(site.port).ready()

    assert site.stops_wholly_on(signal.SIGINT)
    token = max(re.split("[/=]", link), key=len)
    assert not [log for log in (tmp_path / "home" / "logs").iterdir() if token in log.read_text()]


def test_given_servers_are_used_and_no_link_is_printed_once_there_is_an_admin(up, tmp_path, transactional_db, broker):
    get_user_model().objects.create_user("admin", is_server_admin=True)
    site = up(DATABASE_URL=database_url(), REDIS_URL=broker.url).ready()
    assert site.stops_wholly_on(signal.SIGTERM)
    assert site.process.stdout.read() == ""
    assert not (tmp_path / "home" / "postgres").exists()
    assert not (tmp_path / "home" / "logs" / "redis.log").exists()


def test_a_port_in_use_is_refused(up):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: address already in use. Choose another with --port" in up(port).refusal()


def test_a_given_database_that_does_not_answer_is_named(up, tmp_path):
    assert "does not answer at DATABASE_URL" in up(DATABASE_URL=f"postgresql:///{tmp_path}/none").refusal()
