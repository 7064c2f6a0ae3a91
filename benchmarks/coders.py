"""Many coders save as fast as they can on a real site, whose PostgreSQL is killed with -9 halfway through.

python benchmarks/coders.py [--coders 50] [--stored 600000] [--seconds 20]

It fails if a request gets any answer but 200, or 503 during the outage; if an acknowledged save is lost or is in the
history twice; or if the site or its workers do not come back. It reads /proc, so it needs Linux.
"""

import argparse
import http.client
import itertools
import json
import os
import random
import signal
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
from sheets import Browser, running_site, seed

SHEETS_EACH = 4
PATIENCE = 300


class Coder(threading.Thread):
    """Like the sheet's outbox, it sends one write at a time, and the same write again after a 503."""

    def __init__(self, port: int, member: Any, stop: threading.Event) -> None:
        super().__init__(daemon=True)
        self.port, self.stop, self.headers = port, stop, Browser(port, member.user).headers
        self.draw = random.Random(member.pk)
        self.cells = [
            (sheet.pk, item.pk, records.get(item.scope))
            for sheet in member.sheets.all()
            for records in [dict(sheet.records.values_list("kind", "pk"))]
            for item in sheet.version.items.all()
        ]
        self.sheets = f"/api/projects/{member.project_id}/sheets"
        self.latest: dict[tuple[int, int, int | None], tuple[str, int]] = {}
        self.acknowledged: list[str] = []
        self.answers: list[tuple[float, float, int | str]] = []  # Sent, answered, and the status or the fault.

    def run(self) -> None:
        for cell in itertools.cycle(self.cells):
            revision, value = str(uuid4()), self.draw.choice([0, 1, 2, 2])
            base = self.latest.get(cell, [None])[0]
            body = {"item": cell[1], "record": cell[2], "value": value, "base": base, "revision": revision}
            while (status := self.put(f"{self.sheets}/{cell[0]}/scores/", body)) == 503:
                time.sleep(self.draw.uniform(0.5, 1))
            if status == 200:
                self.latest[cell] = revision, value
                self.acknowledged.append(revision)
            if self.stop.is_set():
                return

    def put(self, path: str, body: dict[str, Any]) -> int | str:
        sent, connection = time.monotonic(), http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request("PUT", path, json.dumps(body).encode(), self.headers)
            response = connection.getresponse()
            response.read()
            status: int | str = response.status
        except (OSError, http.client.HTTPException) as error:
            status = type(error).__name__
        connection.close()
        self.answers.append((sent, time.monotonic(), status))
        return status


def recruit(admin: Any, count: int) -> list[Any]:
    from coding.projects.models import Member, User
    from coding.sheets.assignment import assign

    members = [
        Member.objects.create(project=admin.project, user=User.objects.create_user(name), handle=name, role="coder")
        for name in (f"coder{number}" for number in range(count))
    ]
    papers = admin.sheets.filter(submitted_at=None).values("paper")[:SHEETS_EACH]
    assign(admin, admin.project.papers.filter(pk__in=papers), members)
    return members


def family(root: int) -> dict[int, float]:
    """A process and its descendants, with the CPU seconds that each has used."""
    table = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = path.read_text().rpartition(")")[2].split()
            table[int(path.parent.name)] = int(fields[1]), sum(map(int, fields[11:13])) / os.sysconf("SC_CLK_TCK")
    found = {root}
    while children := {pid for pid, (parent, _) in table.items() if parent in found} - found:
        found |= children
    return {pid: table[pid][1] for pid in found}


def pid_of(name: str) -> int:
    return int(Path(os.environ["FORKPOINT_HOME"], "run", f"{name}.pid").read_text())


def cpu() -> np.ndarray:
    return np.array([sum(family(pid_of(name)).values()) for name in ("web", "postgres")] + [time.process_time()])


def wait_until(condition: Callable[[], Any], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"Gave up waiting for {what}.")
        time.sleep(0.05)


def have_a_worker_read(admin: Any, name: str) -> None:
    from django.core.files.base import ContentFile

    from coding.documents.attaching import attach
    from coding.reports.demo import DATA

    job = attach(admin, None, ContentFile((DATA / name).read_bytes(), name)).job
    wait_until(lambda: job.refresh_from_db() or job.state == "done", "a worker")


def lost_and_doubled(coders: list[Coder]) -> tuple[int, int]:
    from coding.history.models import Change
    from coding.sheets.models import Score

    latest = {cell: save for coder in coders for cell, save in coder.latest.items()}
    sheets = {sheet for sheet, _, _ in latest}
    rows = Score.objects.filter(sheet__in=sheets).values_list("sheet", "item", "record", "revision", "value")
    stored = {(sheet, item, record): (str(revision), value) for sheet, item, record, revision, value in rows}
    changes = Change.objects.filter(sheet_id__in=sheets, table_name="sheets_score")
    history = Counter(changes.values_list("after__revision", flat=True))
    lost = {save[0] for cell, save in latest.items() if stored.get(cell) != save}
    lost |= {revision for coder in coders for revision in coder.acknowledged if revision not in history}
    return len(lost), sum(count > 1 for count in history.values())


def main(count: int, stored: int, seconds: float) -> None:
    from django.db import connection

    with running_site() as port:
        admin, stop = seed(stored), threading.Event()
        coders = [Coder(port, member, stop) for member in recruit(admin, count)]
        with connection.cursor() as cursor:
            # Scores that came in over a year would not all be waiting for these.
            cursor.execute("VACUUM")
            cursor.execute("CHECKPOINT")
            cursor.execute("SELECT current_setting('fsync'), current_setting('synchronous_commit')")
            durability = cursor.fetchone()
        have_a_worker_read(admin, "T01.pdf")
        connection.close()

        def all_saved_since(moment: float) -> bool:
            return all(any(sent > moment and status == 200 for sent, _, status in c.answers[-3:]) for c in coders)

        for coder in coders:
            coder.start()
        wait_until(lambda: all_saved_since(0), "the first saves")
        used, began = cpu(), time.monotonic()
        time.sleep(seconds / 2)
        used, doomed = cpu() - used, family(pid_of("postgres"))
        killed = time.monotonic()
        for pid in doomed:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        dead = time.monotonic()
        wait_until(lambda: all_saved_since(dead), "the site to come back")
        back = time.monotonic()
        time.sleep(seconds / 2)
        ended = time.monotonic()
        stop.set()
        wait_until(lambda: not any(coder.is_alive() for coder in coders), "the last saves")
        have_a_worker_read(admin, "T04.pdf")
        lost, doubled = lost_and_doubled(coders)

    answers = [answer for coder in coders for answer in coder.answers]
    print(f"{count} coders, {stored:,} stored scores, fsync {durability[0]}, synchronous_commit {durability[1]}")
    rates = []
    for label, start, end in [("before the kill", began, killed), ("after recovery", back, ended)]:
        waits = [1000 * (at - sent) for sent, at, status in answers if status == 200 and start < at <= end] or [np.nan]
        median, p95 = np.percentile(waits, [50, 95])
        rates.append(len(waits) / (end - start))
        print(f"{label}: {rates[-1]:.0f} saves a second, median {median:.0f} ms, p95 {p95:.0f} ms")
    each = 1000 * used / max(1, sum(status == 200 and began < at <= killed for _, at, status in answers))
    print("CPU for each save: web {:.2f} ms, PostgreSQL {:.2f} ms, this client {:.2f} ms".format(*each))
    refused = [status == 503 and at > killed and sent < back for sent, at, status in answers]
    errors = Counter(status for (*_, status), due in zip(answers, refused, strict=True) if status != 200 and not due)
    print(f"every coder was saving again {back - killed:.1f} s after the kill; {sum(refused)} answers of 503 retried")
    acknowledged = sum(len(coder.acknowledged) for coder in coders)
    print(f"{acknowledged:,} saves acknowledged: {lost} lost, {doubled} doubled, {errors.total()} errors")
    if lost or doubled or errors:
        sys.exit(f"Failed. Errors by status: {dict(errors)}")
    if count >= 50 and min(rates) < 100:
        sys.exit("Failed: under 100 saves a second.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--coders", type=int, default=50)
    parser.add_argument("--stored", type=int, default=600_000)
    parser.add_argument("--seconds", type=float, default=20, help="Of saving, half before the kill and half after.")
    given = parser.parse_args()
    main(given.coders, given.stored, given.seconds)
