"""An experiment's first and last pieces. Each does its work, and returns what to write under the experiment's lock."""

import json
from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.db.models import F, Max

from coding.reruns import storage
from coding.reruns.files import arm_runs
from coding.reruns.models import Experiment, Piece, Stage
from simulation.api import (
    Arm,
    Gateway,
    arms_of,
    bootstrap_tasks,
    check_uploaded,
    dump_arms,
    probed,
    run_tasks,
    server_registry,
    summary_of,
)

Kind = Piece.Kind


def prepare(experiment: Experiment, gateway: Gateway) -> Callable[[], None]:
    """Check every arm, and cut whatever of the plan has no piece yet."""
    plan = experiment.plan
    arms = experiment.arms or arms_of(check_uploaded(plan), server_registry(), gateway)
    places = {arm.name: place for place, arm in enumerate(arms)}
    runs = experiment.pieces.filter(stage=Stage.RUNS).values_list("arm")
    cut = dict(runs.annotate(end=Max(F("first_seed") + F("size"))))

    def piece(stage: Stage, arm: Arm, first_seed: int = 0, size: int = 1) -> Piece:
        kind = Kind.COMPUTED
        if arm.calls_model and stage != Stage.BOOTSTRAP:
            kind = Kind.TABULATED if arm.stacked and stage == Stage.RUNS else Kind.LIVE
        place = places[arm.name]
        return Piece(experiment=experiment, stage=stage, kind=kind, arm=place, first_seed=first_seed, size=size)

    new = [piece(Stage.PROBES, arm) for arm in probed(plan, arms)]
    tasks = run_tasks(arms, lambda arm: range(cut.get(places[arm.name], 0), plan.seeds))
    for task in [*tasks, *bootstrap_tasks(plan, arms)]:
        new.append(piece(Stage.BOOTSTRAP if task.resampled else Stage.RUNS, task.arm, task.seeds[0], len(task.seeds)))
    experiment.arms_text = dump_arms(arms)

    def write() -> None:
        experiment.save(update_fields=["arms_text"])
        Piece.objects.bulk_create(new, batch_size=2_000, ignore_conflicts=True)

    return write


def summarise(experiment: Experiment, gateway: Gateway) -> Callable[[], None]:
    if arms := experiment.arms:
        probes = experiment.pieces.filter(stage=Stage.PROBES).exclude(done_at=None)
        found = {arms[piece.arm].name: json.loads(piece.result) for piece in probes}
        summary = summary_of(experiment.plan, arm_runs(experiment), found, gateway, experiment.reason)
        experiment.summary_text = json.dumps(summary, allow_nan=False)
    if experiment.state == Experiment.State.RUNNING:
        experiment.state = Experiment.State.COMPLETED
    experiment.active = False
    # Earlier versions of tables, and what lost workers stored. No other piece is under way while this one holds.
    stale = storage.names(experiment.pk).difference(
        experiment.pieces.values_list("file", flat=True), experiment.tables.values_list("file", flat=True)
    )

    def write() -> None:
        experiment.save(update_fields=["summary_text", "state", "active"])
        transaction.on_commit(partial(storage.delete, stale), robust=True)

    return write
