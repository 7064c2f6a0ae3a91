"""A pytest plugin whose `up` fixture starts `forkpoint up` as a user does."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.servers import eventually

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
