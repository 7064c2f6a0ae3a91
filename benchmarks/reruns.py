"""Time a sweep on Celery workers against the command line, and a score's save while one runs.

python benchmarks/reruns.py sweep [SEEDS]   The command line on one process, one worker, and two workers.
python benchmarks/reruns.py saves [SEEDS]   A coder's saves over HTTP, while every core is simulating.

The plan is the naming game on four published policies. Choose SEEDS so that one process takes a minute.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import django
import numpy as np
from django.core.management import call_command
from sheets import Browser, running_site, seed

from coding.site.servers.environment import configure
from coding.site.servers.postgres import Postgres
from coding.site.servers.redis import Redis
from coding.site.servers.worker import ONE_THREAD, Worker
from simulation.api import PUBLISHED_POLICIES, Plan, dump_plan, example

STORED_SCORES = 50_000


def plan(seeds: int, resamples: int = 50) -> Plan:
    return Plan.model_validate(
        {
            "name": "Benchmark",
            "scenario": example("naming_game"),
            "models": {name: {"params.table": name} for name in PUBLISHED_POLICIES},
            "seeds": seeds,
            "outcomes": [{"name": "P(M)", "metric": "winner", "equals": "M"}, {"name": "rounds", "metric": "rounds"}],
            "bootstrap": {"resamples": resamples},
        }
    )


def command_line(folder: Path, seeds: int) -> tuple[float, Any]:
    (folder / "plan.yaml").write_text(dump_plan(plan(seeds)))
    command = [
        Path(sys.executable).with_name("forkpoint"),
        "sim",
        "multiverse",
        "plan.yaml",
        "--out=out",
        "--workers=1",
    ]
    started = time.time()
    subprocess.run(command, cwd=folder, env=os.environ | ONE_THREAD, check=True, stdout=subprocess.DEVNULL)
    # Up to its summary, as for the workers: the command goes on to write runs.csv and the report.
    summary = folder / "out/summary.json"
    return summary.stat().st_mtime - started, json.loads(summary.read_text())


def on_workers(member: Any, plan: Plan) -> tuple[float, list[float], Any]:
    """The seconds in all, those of each piece, and the summary."""
    from coding.reruns.services import launch

    started = time.time()
    experiment = launch(member, plan)
    while member.project.experiments.filter(pk=experiment.pk, active=True).exists():
        time.sleep(0.1)
    took = time.time() - started
    experiment.refresh_from_db()
    assert experiment.state == "completed", experiment.reason
    spans = [(piece.done_at - piece.started_at).total_seconds() for piece in experiment.pieces.order_by("stage")]
    return took, spans, experiment.summary


def sweep(seeds: int) -> None:
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ.update(FORKPOINT_HOME=str(home), FORKPOINT_STORAGE=str(home / "files"))
        os.environ.update(DATABASE_URL="", REDIS_URL="")
        configure()
        stack.enter_context(Postgres(home))
        stack.enter_context(Redis(home))
        django.setup()
        call_command("migrate", verbosity=0)
        member = seed(0)
        alone, expected = command_line(home, seeds)
        print(f"{len(PUBLISHED_POLICIES)} arms of {seeds:,} seeds, from launch to summary")
        print(f"command line, one process {alone:8.1f} s", flush=True)
        times = []
        for name in ("one", "two"):
            (home / name).mkdir()
            stack.enter_context(Worker(home / name, "simulations", 1, FORKPOINT_HOME=str(home / name)))
            # As on a site that is up: the workers have started before anything is launched.
            on_workers(member, plan(100, resamples=20))
            took, spans, summary = on_workers(member, plan(seeds))
            assert summary == expected
            times.append(took)
            print(
                f"  {name}: {spans[0]:.1f} s preparing, {sum(spans[1:-1]):.1f} s playing, {spans[-1]:.1f} s summarising"
            )
        print(f"one worker                {times[0]:8.1f} s  {times[0] / alone - 1:+.1%} on the command line")
        print(f"two workers               {times[1]:8.1f} s  {times[0] / times[1]:.2f} times as fast as one")


def saves(seeds: int) -> None:
    with running_site() as port:
        from coding.reruns.services import launch

        member = seed(STORED_SCORES)
        browser, sheet = Browser(port, member.user), member.sheets.filter(submitted_at=None).first()
        address = f"/api/projects/{member.project_id}/sheets/{sheet.pk}/scores/"
        records, items = dict(sheet.records.values_list("kind", "pk")), list(sheet.version.items.all())
        revisions: dict[int, str] = {}

        def code(label: str) -> None:
            value = len(browser.times.get(label, ())) // len(items) % 3
            for item in items:
                cell = {"item": item.pk, "record": records.get(item.scope), "base": revisions.get(item.pk)}
                saved = browser.timed(label, "PUT", address, cell | {"value": value})
                revisions[item.pk] = json.loads(saved)["revision"]
                time.sleep(0.02)

        for label in ("warming up", "idle", "idle", "idle", "idle"):
            code(label)
        experiment = launch(member, plan(seeds))
        while member.project.experiments.filter(pk=experiment.pk, active=True).exists():
            code("during a sweep")
    print(f"{'saving a score':24}{'requests':>9}{'median ms':>11}{'p95 ms':>9}")
    for label, times in list(browser.times.items())[1:]:
        print(f"{label:24}{len(times):9}{np.median(times):11.1f}{np.percentile(times, 95):9.1f}")


if __name__ == "__main__":
    {"sweep": sweep, "saves": saves}[sys.argv[1]](int(sys.argv[2]) if len(sys.argv) > 2 else 80_000)
