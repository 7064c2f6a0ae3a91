"""A pytest plugin that runs Django's tests on real PostgreSQL and Redis.

Every pytest process has a temporary home of its own, whose servers start when a test first needs them. The
environment is set on import, because pytest-django loads the settings before any conftest.py.
"""

import atexit
import functools
import os
import shutil
import tempfile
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
if not (Path(__file__).parent.parent / "coding/site/settings.py").exists():
    del os.environ["DJANGO_SETTINGS_MODULE"]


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
