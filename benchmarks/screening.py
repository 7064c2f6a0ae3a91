"""Time screening and search over HTTP on a real site with many records, and then cutting and checking a release.

python benchmarks/screening.py [RECORDS] [CODED_PAPERS]
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from sheets import ITEMS, Browser, running_site, seed


def add_records(member: Any, count: int) -> None:
    """With abstracts of 170 invented words. Half are screened out already, and a tenth await full text."""
    from django.db import connection

    from coding.history.acting import acting
    from coding.papers.models import Paper
    from coding.screening.importing import Imported, import_decisions

    draw = random.Random(0)
    words = ["".join(draw.choices("etaoinshrdlucm", k=draw.randint(3, 9))) for _ in range(8000)]
    texts = (
        {"title": " ".join(draw.choices(words, k=10)), "abstract": " ".join(draw.choices(words, k=170))}
        for _ in range(count)
    )
    with acting(member.user_id):
        papers = (Paper(project=member.project, key=f"R{n}", stage="title_abstract", **t) for n, t in enumerate(texts))
        ids = [paper.pk for paper in Paper.objects.bulk_create(papers, 5000)]
    started, verdicts = time.perf_counter(), ["exclude"] * 5 + ["include"]
    decided = (Imported(pk, "title_abstract", verdicts[n % 10]) for n, pk in enumerate(ids) if n % 10 < 6)
    print(f"import {import_decisions(member, decided):,} decisions: {time.perf_counter() - started:.1f} s")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


def screen(browser: Browser, project: str) -> None:
    pages = {
        "progress and flow": "screening/",
        "open the queue": "screening/title-abstract/",
        "included papers": "papers/",
        "all papers, last page": "papers/?stage=all&page=9999",
        "search, rare word": "papers/?stage=all&q=zebra",
        "search, two common": "papers/?stage=all&q=eta+ion",
    }
    for _ in range(5):
        for label, path in pages.items():
            browser.timed(label, "GET", project + path)
        for paper in json.loads(browser.timed("fetch 30 more", "GET", f"/api{project}screening/queue/"))["papers"][:10]:
            verdict = {"step": "title_abstract", "verdict": "exclude"}
            browser.timed("save a verdict", "PUT", f"/api{project}screening/papers/{paper['id']}/", verdict)
    for label, times in browser.times.items():
        print(f"{label:24}{statistics.median(times):8.0f} ms")


def release(member: Any) -> None:
    from coding.releases.services import cut

    started, job = time.perf_counter(), cut(member).job
    while job.active:
        time.sleep(0.1)
        job.refresh_from_db()
    made = member.project.releases.get()
    size = len(made.archive) / 1e6
    print(f"cut a release of {made.manifest['papers']:,} papers: {time.perf_counter() - started:.1f} s, {size:.1f} MB")
    with tempfile.NamedTemporaryFile(suffix=".zip") as file:
        Path(file.name).write_bytes(made.archive)
        started = time.perf_counter()
        subprocess.run(
            [Path(sys.executable).with_name("forkpoint"), "stats", file.name], check=True, capture_output=True
        )
        print(f"check it with forkpoint stats: {time.perf_counter() - started:.1f} s")


def main(records: int = 50_000, coded: int = 500) -> None:
    with running_site() as port:
        member = seed(coded * ITEMS)
        add_records(member, records)
        screen(Browser(port, member.user), f"/projects/{member.project_id}/")
        release(member)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
