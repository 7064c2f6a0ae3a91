"""Time a coder's requests over HTTP, on a real site that holds many scores.

python benchmarks/sheets.py [STORED_SCORES]
"""

import http.client
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import django
import numpy as np

from coding.site.servers.environment import configure

ITEMS = 50
QUEUE = 40

# The history is as long as a real project's, but is written in two statements instead of by a trigger for each row.
FILL = """
    SET LOCAL session_replication_role = replica;
    INSERT INTO sheets_score (sheet_id, item_id, record_id, status, value, meaning)
    SELECT sheet.id, item.id, record.id, 'scored', (ARRAY[0, 1, 2, 2])[1 + floor(random() * 4)], item.meaning
    FROM sheets_sheet sheet JOIN instruments_item item USING (version_id)
    LEFT JOIN sheets_record record ON record.sheet_id = sheet.id AND record.kind = item.scope;
    INSERT INTO sheets_decisionpoint (sheet_id, item_id, record_id, axis_id, determinability)
    SELECT sheet_id, item_id, record_id, (SELECT min(id) FROM sheets_axis), 'open' FROM sheets_score WHERE value < 2;
    INSERT INTO history_change (table_name, row_id, sheet_id, actor_id, at, after)
    SELECT 'sheets_score', id, sheet_id, current_setting('forkpoint.actor')::bigint, now(), to_jsonb(score)
    FROM sheets_score score;
    INSERT INTO history_change (table_name, row_id, sheet_id, actor_id, at, after)
    SELECT 'sheets_decisionpoint', id, sheet_id, current_setting('forkpoint.actor')::bigint, now(), to_jsonb(point)
    FROM sheets_decisionpoint point;
    SET LOCAL session_replication_role = origin;
    UPDATE sheets_sheet SET submitted_at = now(), counted_at = now(), worked_at = now();
"""


@contextmanager
def running_site() -> Iterator[int]:
    """`forkpoint up` in a new home, with this process connected to its database. Gives its port."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(FORKPOINT_HOME=home, DATABASE_URL="", REDIS_URL="")
        command = [str(Path(sys.executable).with_name("forkpoint")), "up", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as site:
            try:
                port = int(re.search(r":(\d+)/", site.stdout.readline())[1])
                configure()
                django.setup()
                yield port
            finally:
                site.terminate()
                site.communicate()


def seed(stored: int) -> Any:
    """A coder with that many invented scores behind them, and a queue of empty sheets."""
    from django.db import connection

    from coding.history.acting import acting
    from coding.instruments.services import freeze
    from coding.papers.models import Paper
    from coding.projects.models import User
    from coding.projects.services import create_project
    from coding.sheets.assignment import assign
    from simulation.api import shipped_instrument

    member = create_project(User.objects.create_user("admin"), "Benchmark", shipped_instrument(), synthetic=True)
    freeze(member)
    member.project.axes.create(name="Some choice")
    for prefix, count, afterwards in [("S", stored // ITEMS, FILL), ("Q", QUEUE, "ANALYZE")]:
        Paper.objects.bulk_create(
            Paper(project=member.project, key=f"{prefix}{n}", title="Invented") for n in range(count)
        )
        assign(member, member.project.papers.all(), [member])
        with acting(member.user_id), connection.cursor() as cursor:
            cursor.execute(afterwards)
    return member


class Browser:
    def __init__(self, port: int, user: Any) -> None:
        from django.test import Client

        client = Client()
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        token = "t" * 32
        self.headers = {
            "Cookie": f"forkpoint_session={client.session.session_key}; forkpoint_csrf={token}",
            "X-CSRFToken": token,
            "Content-Type": "application/json",
        }
        self.port = port
        self.times: dict[str, list[float]] = {}

    def timed(self, label: str, method: str, path: str, body: Any = None) -> bytes:
        started = time.perf_counter()
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request(method, path, body and json.dumps(body), self.headers)
        response = connection.getresponse()
        answer = response.read()
        self.times.setdefault(label, []).append(1000 * (time.perf_counter() - started))
        connection.close()
        assert response.status == 200, (path, response.status, answer)
        return answer


def code_queue(browser: Browser, member: Any) -> None:
    draw = random.Random(0)
    project = f"/projects/{member.project_id}/"
    for sheet in member.sheets.filter(submitted_at=None):
        page = f"{project}sheets/{sheet.pk}/"
        browser.timed("open the queue", "GET", project)
        records = dict(sheet.records.values_list("kind", "pk"))
        for item in sheet.version.items.all():
            cell, value = {"item": item.pk, "record": records.get(item.scope)}, draw.choice([0, 1, 2, 2])
            browser.timed("save a score", "PUT", f"/api{page}scores/", cell | {"value": value})
            if value < 2:
                point = cell | {"axis": item.axes[0]["name"]}
                browser.timed("save a decision point", "PUT", f"/api{page}decision-points/", point)
        browser.timed("open a sheet", "GET", page)
        browser.timed("open its history", "GET", f"{page}history/")
        browser.timed("submit", "POST", f"/api{page}submit/")


def main(stored: int) -> None:
    with running_site() as port:
        member = seed(stored)
        browser = Browser(port, member.user)
        code_queue(browser, member)
    print(f"{stored:,} stored scores\n{'':24}{'requests':>9}{'median ms':>11}{'p95 ms':>9}")
    for label, times in browser.times.items():
        print(f"{label:24}{len(times):9}{np.median(times):11.1f}{np.percentile(times, 95):9.1f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 600_000)
