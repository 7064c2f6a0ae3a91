"""`forkpoint up`, run as a user runs it."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from django.contrib.auth import get_user_model

from tests.servers import database_url, eventually

HEALTHY = {"database": "ok", "broker": "ok", "worker": "ok"}
get = build_opener(ProxyHandler({})).open


def living():
    """The parent of each process that has not ended."""
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True).splitlines()
    return {int(pid): int(parent) for pid, parent, state in map(str.split, table) if not state.startswith("Z")}


class Up:
    def __init__(self, home, port, environment):
        unset = {"DATABASE_URL": "", "REDIS_URL": "", "SECRET_KEY": "", "FORKPOINT_HOME": str(home)}
        self.process = subprocess.Popen(
            [Path(sys.executable).with_name("forkpoint"), "up", "--port", str(port)],
            env=os.environ | unset | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def ready(self):
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        self.address = re.search(r"http://\S+", line)[0]
        self.port = urlsplit(self.address).port
        assert json.load(get(self.address + "healthz")) == HEALTHY
        return self

    def link(self):
        return next(line.strip() for line in self.process.stdout if self.address in line)

    def refusal(self):
        message = self.process.communicate(timeout=120)[1]
        assert self.process.returncode == 1
        assert "Traceback" not in message
        return message

    def family(self):
        parents, found = living(), {self.process.pid}
        while children := {pid for pid, parent in parents.items() if parent in found} - found:
            found |= children
        return found

    def stops_wholly_on(self, number):
        family = self.family()
        self.process.send_signal(number)
        return self.process.wait(90) == 0 and eventually(lambda: not family & living().keys(), seconds=2)


@pytest.fixture
def up(tmp_path):
    started = []

    def start(port=0, **environment):
        started.append(Up(tmp_path / "home", port, environment))
        return started[-1]

    yield start
    for site in started:
        site.process.terminate()
        site.process.communicate()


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
