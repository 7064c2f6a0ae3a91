import subprocess
import sys
from pathlib import Path

import psycopg
import pytest
from django.db import connection

from tests.cast import signed_in


@pytest.mark.parametrize("path", ["/", "/api/projects/"])
@pytest.mark.parametrize(
    ("error", "status"),
    [(psycopg.OperationalError, 503), (psycopg.errors.AdminShutdown, 503), (psycopg.errors.ProgramLimitExceeded, 500)],
)
def test_only_a_fault_that_will_pass_is_answered_with_try_again(outsider, caplog, path, error, status):
    def fail(*_):
        with connection.wrap_database_errors:
            raise error("at a private host")

    client = signed_in(outsider)
    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        response = client.get(path)
    assert (response.status_code, "Retry-After" in response) == (status, status == 503)
    assert ("not answering" in response.text, "private host" in response.text) == (status == 503, False)
    assert [bool(record.exc_info) for record in caplog.records] == [status == 500]


@pytest.mark.skipif(sys.platform != "linux", reason="The benchmark reads /proc.")
def test_every_acknowledged_save_outlives_a_killed_database_and_the_site_comes_back():
    script = Path(__file__).parents[2] / "benchmarks" / "coders.py"
    sizes = ["--coders=8", "--stored=100", "--seconds=1"]
    done = subprocess.run([sys.executable, script, *sizes], capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "fsync on, synchronous_commit on" in done.stdout
    assert "0 lost, 0 doubled, 0 errors" in done.stdout
