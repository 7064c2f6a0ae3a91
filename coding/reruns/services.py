"""Launching, finding, cancelling and exporting experiments."""

from collections.abc import Collection

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header

from coding.errors import Refusal
from coding.history.acting import acting
from coding.jobs import services as jobs
from coding.projects.models import Member
from coding.reruns.models import Arm, Chunk, Experiment, Pairing
from coding.reruns.sweeps import run_experiment
from coding.site.celery import SIMULATIONS
from simulation.api import PUBLISHED_POLICIES, Sweep, TableBootstrap, example

MODELS = [(name, policy.model) for name, policy in PUBLISHED_POLICIES.items()]
DEFAULT_SEEDS = 2_000
MAX_SEEDS = 20_000
BOOTSTRAP = TableBootstrap()
DECIDED_BY = "published policy"


def launch(member: Member, models: Collection[str], pairings: Collection[str], seeds: int) -> Experiment:
    """Run the naming game in an arm for each model and pairing."""
    member.require_admin()
    for noun, given, known in (("model", models, list(PUBLISHED_POLICIES)), ("pairing", pairings, Pairing.values)):
        if not given or not set(given) <= set(known):
            raise Refusal(f"Choose at least one {noun}, from: {', '.join(known)}.")
    if not 1 <= seeds <= MAX_SEEDS:
        raise Refusal(f"Choose from 1 to {MAX_SEEDS:,} seeds.")
    plan = [(m, p) for m in PUBLISHED_POLICIES if m in models for p in Pairing.values if p in pairings]
    with acting(member.user_id):
        experiment = Experiment.objects.create(
            project=member.project,
            launched_by=member,
            job=jobs.launch(run_experiment, total=len(plan) * (seeds + len(BOOTSTRAP.seeds)), queue=SIMULATIONS),
            seeds=seeds,
            resamples=BOOTSTRAP.resamples,
            seeds_per_resample=BOOTSTRAP.seeds_each,
        )
        for model, pairing in plan:
            scenario = example("naming_game", {"params.table": model, "policy.kind": pairing})
            Arm.objects.create(experiment=experiment, model=model, pairing=pairing, scenario=scenario.model_dump())
    return experiment


def find(member: Member, experiment_id: int) -> Experiment:
    return get_object_or_404(Experiment.objects.visible_to(member), pk=experiment_id)


def cancel(member: Member, experiment_id: int) -> Experiment:
    """Stop an experiment. The arms that have finished keep their results."""
    member.require_admin()
    experiment = find(member, experiment_id)
    jobs.cancel(experiment.job)
    return experiment


def runs_file(member: Member, experiment_id: int) -> HttpResponse:
    """A row for every run that was asked for, so that an unfinished experiment cannot pass for a smaller one."""
    import pandas as pd

    from coding.formats.writing import csv_bytes

    experiment = find(member, experiment_id)
    saved: dict[int, list[Sweep]] = {}
    for chunk in Chunk.objects.filter(arm__experiment=experiment, resampled=False):
        saved.setdefault(chunk.arm_id, []).append(Sweep.from_bytes(bytes(chunk.sweep)))
    tables = []
    for arm in experiment.arms.all():
        table = pd.DataFrame({"arm": arm.key, "seed": range(experiment.seeds), "status": "unfinished"})
        if arm.pk in saved:
            sweep = Sweep.joined(saved[arm.pk])
            table.loc[table["seed"].isin(sweep.seeds), "status"] = "completed"
            table = table.join(pd.DataFrame(sweep.outcomes | sweep.integrity, index=sweep.seeds).convert_dtypes())
        tables.append(table)
    runs = pd.concat(tables).assign(decided_by=DECIDED_BY)
    name = "synthetic-project-runs.csv" if member.project.synthetic else "runs.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(csv_bytes(runs), content_type="text/csv; charset=utf-8", headers=headers)
