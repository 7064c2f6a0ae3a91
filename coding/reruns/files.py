"""Reading an experiment's runs back from storage. All of this can take seconds, so it belongs in a job."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db.models import QuerySet
from django.http import Http404

from coding.calls.gateways import gateway_for
from coding.errors import Refusal
from coding.reruns import storage
from coding.reruns.models import Experiment, Piece, Stage
from simulation.api import (
    Arm,
    ArmRuns,
    SimulationError,
    Store,
    Sweep,
    Task,
    begin_folder,
    finish_folder,
    server_registry,
    use_calls_of,
)


def arm_runs(experiment: Experiment) -> list[ArmRuns]:
    """For each arm, in the summary's order, what has been run so far."""
    saved: dict[tuple[int, int], list[Piece]] = defaultdict(list)
    for piece in _played(experiment).exclude(done_at=None):
        saved[piece.arm, piece.stage].append(piece)
    return [
        _runs(experiment, arm, saved[place, Stage.RUNS], saved[place, Stage.BOOTSTRAP])
        for place, arm in enumerate(experiment.arms)
    ]


def runs_of_arm(experiment: Experiment, place: int, arm: Arm) -> ArmRuns:
    """One arm's, without its bootstrap. This is quick enough for a page."""
    return _runs(
        experiment, arm, list(_played(experiment).filter(stage=Stage.RUNS, arm=place).exclude(done_at=None)), []
    )


def _runs(experiment: Experiment, arm: Arm, runs: list[Piece], bootstrap: list[Piece]) -> ArmRuns:
    def sweeps(pieces: list[Piece]) -> list[Sweep]:
        return [Sweep.from_bytes(storage.read(piece.file)) for piece in pieces if not piece.result]

    alone = [json.loads(piece.result) for piece in runs if piece.result]
    return ArmRuns.of(experiment.plan, arm, sweeps(runs), alone, sweeps(bootstrap))


def gather(experiment: Experiment, folder: Path) -> None:
    """Lay out the folder that `forkpoint sim multiverse` would have written, but for `calls.sqlite`.

    The summary, `runs.csv`, the figures and the report are left out while the experiment is `active`.
    """
    store, arms = Store(folder, experiment.plan), experiment.arms
    begin_folder(store, arms)
    for table in experiment.tables.all():
        storage.fetch(table.file, store.tables / table.name)
    for piece in _played(experiment):
        arm = arms[piece.arm]
        if piece.file and arm.stacked:
            storage.fetch(piece.file, store.sweep_file(arm, piece.seeds, piece.stage == Stage.BOOTSTRAP))
        elif piece.file:
            storage.fetch(piece.file, store.run_folder(arm, piece.first_seed))
            if arm.calls_model:
                use_calls_of(folder, store.run_folder(arm, piece.first_seed))
        if piece.result:
            store.record(arm, piece.first_seed, json.loads(piece.result))
    if experiment.summary and not experiment.active:
        finish_folder(store, experiment.summary, [store.read(arm) for arm in arms])


@contextmanager
def run_folder(experiment: Experiment, arm_name: str, seed: int) -> Iterator[Path]:
    """One run's folder with its event log, which lasts as long as the block. It calls no model.

    A run by itself comes from storage, even if it is paused or failed. A seed of a stack is run again alone, on the
    recorded calls. Raises Http404 for an arm or seed that the plan lacks, and Refusal for one that has no log yet.
    """
    place = next((place for place, arm in enumerate(experiment.arms) if arm.name == arm_name), None)
    if place is None or not 0 <= seed < experiment.seeds:
        raise Http404("The experiment has no such run.")
    arm = experiment.arms[place]
    piece = _played(experiment).filter(stage=Stage.RUNS, arm=place, first_seed__lte=seed).last()
    if not piece or not piece.file or seed not in piece.seeds:
        raise Refusal(f"Seed {seed} of {arm.name} has left no files so far.")
    with TemporaryDirectory(prefix="forkpoint-") as scratch:
        store = Store(Path(scratch), experiment.plan)
        if arm.stacked:
            try:
                arm.check_unchanged()
            except SimulationError as error:
                raise Refusal(f"Seed {seed} cannot be run again as it was: {error}") from None
            with gateway_for(experiment.account, replay=True) as gateway:
                Task(arm, [seed]).alone(store, server_registry(), gateway)
        else:
            storage.fetch(piece.file, store.run_folder(arm, seed))
        yield store.run_folder(arm, seed)


def _played(experiment: Experiment) -> QuerySet[Piece]:
    return experiment.pieces.filter(stage__in=[Stage.RUNS, Stage.BOOTSTRAP]).order_by("first_seed")
