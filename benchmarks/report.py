"""Time the report, the agreement page and the exports on synthetic, double-coded projects, in a temporary PostgreSQL.

python benchmarks/report.py [PAPERS ...]
"""

import logging
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import django
import numpy as np
import pandas as pd

from coding.site.servers.environment import configure
from coding.site.servers.postgres import Postgres
from simulation.api import Budget, Plan, example, shipped_instrument

# 142 double-coded papers have 15,000 scores.
SIZES = [28, 142, 500, 5000]


def tables(count: int) -> dict[str, bytes]:
    rng = np.random.default_rng(count)
    papers = pd.DataFrame({"paper": [f"P{n}" for n in range(count)], "title": "Invented", "pass": 1, "synthetic": True})
    for column, groups in {"stratum": 7, "claim_type": 3, "venue": 18, "year": 4}.items():
        papers[column] = 2023 + rng.integers(groups, size=count)
    records = {"system": "", "role": "agent", "call_site": "act"}
    cells = [(records[item.scope], "yes" * (item.scope != "system"), item.key) for item in shipped_instrument().items]
    cells += [("judge", "no", key) for record, _, key in cells if record == "agent"][:3]
    sheets = papers[["paper"]].merge(pd.DataFrame({"coder": ["first", "second"]}), how="cross")
    scores = sheets.merge(pd.DataFrame(cells, columns=["record", "primary", "item"]), how="cross")
    scores["score"] = rng.choice(3, len(scores), p=[0.25, 0.22, 0.53])
    points = scores.loc[scores["score"] < 2, ["paper", "coder", "record", "item"]].assign(determinability="open")
    points["axis"] = points["item"] + " choice " + np.minimum(rng.zipf(2.5, len(points)), 40).astype(str)
    points["question"] = "Which of the usual ways does the paper take?"
    named = {"papers.csv": papers, "scores.csv": scores, "decision_points.csv": points}
    return {name: table.to_csv(index=False).encode() for name, table in named.items()}


def rerun(admin: Any, count: int) -> None:
    """One factorial is run, and then stands for an experiment on each of that many papers."""
    from coding.calls.gateways import open_account
    from coding.jobs.models import Job
    from coding.jobs.work import perform
    from coding.reruns.models import Binding
    from coding.reruns.services import launch
    from coding.sheets.models import DecisionPoint

    logging.getLogger("coding.jobs.services").disabled = True  # There is no broker, and the jobs are done here.
    levels = {"params.committed": [0, 2], "params.committed_name": ["Q", "M"], "params.max_rounds": [40, 50]}
    axes = [{"name": key, "key": key, "levels": values} for key, values in levels.items()]
    plan = {"name": "Benchmark", "scenario": example("naming_game"), "axes": axes, "design": "factorial"}
    experiment = launch(admin, Plan.model_validate(plan | {"bootstrap": {"resamples": 4, "seeds_each": 4}}))
    while job := experiment.jobs.filter(state=Job.State.QUEUED).first():
        perform(job.pk)
    experiment.refresh_from_db()
    assert experiment.state == "completed", experiment.reason
    for paper in admin.project.papers.order_by("-pk")[:count]:
        experiment.pk, experiment.paper, experiment.account = None, paper, open_account(admin.project, Budget())
        experiment.save()
        points = DecisionPoint.objects.filter(sheet__paper=paper).values_list("pk", "item__lineage")
        Binding.objects.bulk_create(
            Binding(experiment=experiment, axis=key, decision_point_id=point, lineage=lineage)
            for key, (point, lineage) in zip(levels, points[:3], strict=True)
        )


def measure(count: int) -> None:
    from django.db import connection, transaction
    from django.test import Client
    from django.urls import reverse

    from coding.projects.models import User
    from coding.projects.services import create_project
    from coding.reliability.restoring import keep_as_imported
    from coding.reports.importing import import_corpus
    from coding.sheets.models import Sheet

    user = User.objects.create_user(f"admin{count}")
    admin = create_project(user, "Benchmark", shipped_instrument())
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # Setting up needs no history.
        summary, _ = import_corpus(admin, tables(count))
        # That also turned off the trigger that keeps first submissions.
        keep_as_imported(list(Sheet.objects.filter(paper__project=admin.project).values_list("pk", flat=True)))
        cursor.execute("ANALYZE")
    rerun(admin, experiments := min(count // 5, 100))
    client = Client(headers={"host": "localhost"})
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    project = [admin.project_id]
    addresses = {
        "report page": reverse("reports:report", args=project),
        "statistics API": reverse("reports-api:statistics", args=project),
        "agreement page": reverse("reliability:report", args=project),
        "agreement API": reverse("reliability-api:agreement", args=project),
        "papers to adjudicate": reverse("consensus:list", args=project),
        "one disagreement": reverse("consensus:paper", args=[*project, admin.project.papers.latest("pk").pk]),
        "a paper's effects": reverse("papers:detail", args=[*project, admin.project.papers.latest("pk").pk]),
        "axes page": reverse("consensus:axes", args=project),
        "next heat map page": reverse("reports:heat_map", args=project) + "?page=2",
        "rows of one item": reverse("reports:scores", args=project) + "?of=item&name=DB-6",
        "scores.csv": reverse("reports:export", args=[*project, "scores.csv"]),
        "tables.zip": reverse("reports:export", args=[*project, "tables.zip"]),
    }
    assert client.get(addresses["agreement API"]).json()["overall"]["n"] * 2 == summary.scores
    if count <= 500:
        addresses["report.xlsx"] = reverse("reports:export", args=[*project, "report.xlsx"])
    sizes = f"{count:,} papers, {summary.scores:,} scores, {summary.decision_points:,} decision points"
    print(f"{sizes}, {experiments} reruns")
    for name, address in addresses.items():
        seconds, used = [], time.process_time()
        for _ in range(3):
            start = time.perf_counter()
            assert client.get(address).status_code == 200
            seconds.append(time.perf_counter() - start)
        timed = f"median {statistics.median(seconds):6.3f} s   best {min(seconds):6.3f} s"
        print(f"  {name:<20} {timed}   Python's CPU {(time.process_time() - used) / 3:6.3f} s", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="forkpoint-benchmark-") as home:
        for variable in ("DATABASE_URL", "REDIS_URL", "ALLOWED_HOSTS", "FORKPOINT_URL"):
            os.environ.pop(variable, None)
        os.environ["FORKPOINT_HOME"] = home
        configure()
        postgres = Postgres(Path(home).resolve(), durable=False)
        postgres.start()
        try:
            django.setup()
            from django.core.management import call_command

            call_command("migrate", verbosity=0)
            for count in map(int, sys.argv[1:] or SIZES):
                measure(count)
        finally:
            postgres.stop()


if __name__ == "__main__":
    main()
