"""The embedded servers, each in a home of its own."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest
import redis

from coding.errors import Refusal
from coding.site.servers.postgres import Postgres
from coding.site.servers.process import Process
from coding.site.servers.redis import Redis
from coding.site.servers.sockets import database_host, redis_url
from coding.site.servers.supervisor import Supervisor
from tests.servers import eventually


def sql(home, statement):
    with psycopg.connect("user=forkpoint port=5432", host=database_host(home)) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def python(code, **environment):
    return subprocess.run([sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True)


def test_a_private_home_with_a_long_awkward_path_works_and_survives_a_kill(tmp_path):
    home = tmp_path / ("Zoë's data, 100% " + "long " * 20 + "?")
    home.mkdir(mode=0o700)
    with Postgres(home, durable=False) as postgres, Redis(home), redis.Redis.from_url(redis_url(home)) as client:
        assert client.ping()
        sql(home, "SET synchronous_commit = on; CREATE TABLE kept AS SELECT 7")
        postgres.kill()
        # As after a reboot, the number in the stale file now belongs to a living process.
        stale = home / "postgres" / "postmaster.pid"
        stale.write_text("1\n" + stale.read_text().partition("\n")[2])
        postgres.start()
        assert sql(home, "TABLE kept") == [(7,)]
    Path(database_host(home)).parent.unlink()


def test_data_of_another_postgresql_version_is_refused_untouched(tmp_path):
    (tmp_path / "postgres").mkdir()
    (tmp_path / "postgres" / "PG_VERSION").write_text("16\n")
    with pytest.raises(Refusal, match="made by PostgreSQL 16"):
        Postgres(tmp_path).start()
    assert [path.name for path in (tmp_path / "postgres").iterdir()] == ["PG_VERSION"]


def test_a_process_left_from_an_earlier_start_is_ended(tmp_path):
    with Process(tmp_path, "sleeper", ["sleep", "600"]) as old, Process(tmp_path, "sleeper", ["sleep", "600"]) as new:
        assert eventually(lambda: not old.running)
        assert new.running


def test_a_process_that_keeps_stopping_is_reported_with_its_output(tmp_path):
    process = Process(tmp_path, "flaky", ["sh", "-c", "echo out of memory; sleep 0.5"])
    with ExitStack() as stack, pytest.raises(Refusal, match=r"(?s)flaky process.*out of memory"):
        supervisor = Supervisor(stack)
        supervisor.start(process)
        supervisor.watch()


def test_a_first_start_without_a_network_says_what_to_do(tmp_path):
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{dead_end.getsockname()[1]}"
        result = python(
            "import sys; from coding.cli import main; sys.argv[1:] = ['up', '--port', '0']; main()",
            **{"HTTPS_PROXY": proxy, "https_proxy": proxy, "NO_PROXY": "", "no_proxy": ""},
            **{"DATABASE_URL": "", "FORKPOINT_HOME": str(tmp_path / "home"), "FORKPOINT_CACHE": str(tmp_path)},
        )
    assert result.returncode == 1
    assert "needs the network" in result.stderr
    assert "DATABASE_URL and REDIS_URL" in result.stderr
    assert "Traceback" not in result.stderr


def test_each_home_keeps_a_private_secret_key_of_its_own(tmp_path):
    code = "import os, coding.site.servers.environment as e; e.configure(); print(os.environ['SECRET_KEY'])"
    first, again, other = (python(code, SECRET_KEY="", FORKPOINT_HOME=str(tmp_path / name)).stdout for name in "aab")
    assert first == again != other
    assert len(first) > 50
    assert (tmp_path / "a" / "secret_key").stat().st_mode & 0o777 == 0o600
