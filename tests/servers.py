"""A pytest plugin that runs Django's tests on real PostgreSQL and Redis.

Every pytest process has a temporary home of its own, whose servers start when a test first needs them. The
environment is set on import, because pytest-django loads the settings before any conftest.py.
"""

import atexit
import functools
import os
import shutil
import tempfile
import time
from pathlib import Path

import pytest

from coding.site.servers.environment import configure

HOME = Path(tempfile.mkdtemp(prefix="forkpoint-test-")).resolve()
atexit.register(shutil.rmtree, HOME)

# Whatever the shell points at may be someone's real data.
for variable in ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "ALLOWED_HOSTS", "FORKPOINT_URL"):
    os.environ.pop(variable, None)
os.environ["FORKPOINT_HOME"] = str(HOME)
configure()


def _started(server):
    server.start()
    atexit.register(server.stop)
    return server


@functools.cache
def _postgres():
    from coding.site.servers.postgres import Postgres

    return _started(Postgres(HOME, durable=False))


@functools.cache
def _redis():
    from coding.site.servers.redis import Redis

    return _started(Redis(HOME))


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef):
    if fixturedef.argname == "django_db_setup":
        _postgres()
        _redis()


@pytest.fixture
def broker():
    """The Redis server, emptied. It has `client`, and `kill()` and `start()` for tests of an outage."""
    import redis

    server = _redis()
    with redis.Redis.from_url(server.url) as server.client:
        server.client.flushall()
        yield server
    if not server.running:
        server.start()


def eventually(condition, seconds=60):
    """Wait until `condition()` is true, and return it."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still not true after {seconds} seconds"
        time.sleep(0.05)
    return result


def database_url():
    """The test database's address, for another process."""
    from django.db import connection

    return f"{os.environ['DATABASE_URL'].rpartition('/')[0]}/{connection.settings_dict['NAME']}"


class Workers:
    """A worker for each queue, as `forkpoint up` runs them, but with a short lease."""

    def __init__(self):
        from coding.site.celery import DEFAULT, SIMULATIONS
        from coding.site.servers.worker import Worker

        environment = {
            "DATABASE_URL": database_url(),
            "FORKPOINT_JOB_LEASE": "2",
            "PYTHONPATH": str(Path(__file__).parent.parent),  # Tests may bring handlers of their own.
        }
        self.processes = [Worker(HOME, DEFAULT, 2, **environment), Worker(HOME, SIMULATIONS, 1, **environment)]

    def start(self):
        for process in self.processes:
            process.start()

    def stop(self):
        """Stop as Ctrl-C does."""
        for process in self.processes:
            process.ask_to_stop()
        for process in self.processes:
            process.stop()

    def kill(self):
        """`kill -9` every worker process."""
        for process in self.processes:
            process.kill()

    def wait_for(self, job, condition=lambda job: not job.active, seconds=120):
        """Reload the job until it has ended, or meets the condition, and return it."""

        def met():
            for process in self.processes:
                if not process.running:
                    raise process.failure("stopped")
            job.refresh_from_db()
            return condition(job)

        eventually(met, seconds)
        return job


@pytest.fixture
def worker(transactional_db, broker):
    """Real Celery workers, with their sweepers, on the test database. A failing test shows their logs."""
    workers = Workers()
    workers.start()
    yield workers
    workers.kill()
    for process in workers.processes:
        print(process.log.read_text())
        process.log.unlink()
