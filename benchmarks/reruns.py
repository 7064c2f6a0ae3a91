"""Time a sweep on Celery workers against the command line, and a score's save while one runs.

python benchmarks/reruns.py sweep [SEEDS [RESAMPLES]]   The command line on one process, two workers, and one.
python benchmarks/reruns.py saves [ROUNDS]              A coder's saves over HTTP, while every core is simulating.

The plan is the naming game on four published policies. It should take one process just over a minute.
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

SEEDS, RESAMPLES = 100_000, 400
STORED_SCORES = 50_000
# The simulation processes that `forkpoint up` starts.
CORES = min(os.cpu_count() or 1, 8)


def plan(seeds: int, resamples: int) -> Plan:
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


def command_line(folder: Path, plan: Plan) -> tuple[float, Any]:
    (folder / "plan.yaml").write_text(dump_plan(plan))
    command = [
        Path(sys.executable).with_name("forkpoint"),
        "sim",
        "multiverse",
        "plan.yaml",
        "--out=out",
        "--workers=1",
    ]
    summary, started = folder / "out/summary.json", time.time()
    with subprocess.Popen(command, cwd=folder, env=os.environ | ONE_THREAD, stdout=subprocess.DEVNULL) as process:
        # Up to its summary, as for the workers: the command would go on to write runs.csv and the report.
        while process.poll() is None and not summary.exists():
            time.sleep(0.25)
        process.kill()
    return summary.stat().st_mtime - started, json.loads(summary.read_text())


def on_workers(member: Any, *plans: Plan) -> list[Any]:
    from coding.reruns.services import launch

    launched = member.project.experiments.filter(pk__in=[launch(member, each).pk for each in plans])
    while launched.filter(active=True).exists():
        time.sleep(0.25)
    for experiment in launched:
        assert experiment.state == "completed", experiment.reason
    return list(launched)


def warm_up(member: Any) -> None:
    """Until two workers have each run an experiment, as on a site that has been up for a while."""
    while True:
        first = [each.pieces.earliest("stage") for each in on_workers(member, *[plan(20, resamples=2)] * 2)]
        if max(piece.started_at for piece in first) < min(piece.done_at for piece in first):
            return


def timed(label: str, member: Any, plan: Plan, expected: Any) -> float:
    [experiment] = on_workers(member, plan)
    assert experiment.summary == expected
    pieces = list(experiment.pieces.order_by("stage"))
    took = (pieces[-1].done_at - experiment.created_at).total_seconds()
    first, *played, last = ((piece.done_at - piece.started_at).total_seconds() for piece in pieces)
    print(f"{label:26}{took:6.1f} s: {first:.1f} preparing, {sum(played):.1f} playing, {last:.1f} summarising")
    return took


def verdict(claim: str, holds: bool) -> None:
    print(f"{'PASS' if holds else 'FAIL'}  {claim}")


def sweep(seeds: int = SEEDS, resamples: int = RESAMPLES) -> None:
    large = plan(seeds, resamples)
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
        alone, expected = command_line(home, large)
        print(f"{len(PUBLISHED_POLICIES)} arms of {seeds:,} seeds, from launch to summary")
        print(f"{'command line, one process':26}{alone:6.1f} s")
        workers = []
        for name in ("one", "two"):
            (home / name).mkdir()
            workers.append(stack.enter_context(Worker(home / name, "simulations", 1, FORKPOINT_HOME=str(home / name))))
        warm_up(member)
        two = timed("two workers", member, large, expected)
        workers[1].stop()
        one = timed("one worker", member, large, expected)
    verdict(f"the sweep takes one worker {one:.0f} s (60 or more wanted; if not, raise RESAMPLES)", one >= 60)
    verdict(f"Celery adds {one / alone - 1:+.1%} to the command line's time (under 15% wanted)", one / alone < 1.15)
    verdict(f"two workers are {one / two:.2f} times as fast as one (1.7 wanted)", one / two >= 1.7)


def saves(rounds: int = 6) -> None:
    with running_site() as port:
        from coding.reruns.models import Stage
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

        for label in ("warming up", "idle", "idle"):
            code(label)
        # Far more than will be played: the site is stopped once the saves have been timed.
        experiment = launch(member, plan(SEEDS, RESAMPLES))
        playing = experiment.pieces.filter(stage=Stage.RUNS, job__state="running")
        while playing.count() < CORES:
            experiment.refresh_from_db()
            assert experiment.active, experiment.reason
            time.sleep(0.25)
        for _ in range(rounds):
            code("during a sweep")
        assert playing.exists(), "The sweep ended before the saves did."
    print(f"{'saving a score':24}{'requests':>9}{'median ms':>11}{'p95 ms':>9}")
    for label, times in list(browser.times.items())[1:]:
        print(f"{label:24}{len(times):9}{np.median(times):11.1f}{np.percentile(times, 95):9.1f}")
    p95 = np.percentile(browser.times["during a sweep"], 95)
    verdict(f"a save takes {p95:.0f} ms at p95 while {CORES} processes simulate (under 100 wanted)", p95 < 100)


if __name__ == "__main__":
    {"sweep": sweep, "saves": saves}[sys.argv[1]](*map(int, sys.argv[2:]))
