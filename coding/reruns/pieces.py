"""Which piece of an experiment is to be done next, and by whom. Every change is made under the experiment's lock."""

from collections.abc import Callable

from django.db.models import F, QuerySet
from django.db.models.functions import Now

from coding.jobs.models import Job
from coding.jobs.sweeper import GAVE_UP, MAX_LOSSES
from coding.reruns.models import Experiment, Piece, Stage

State, Kind = Experiment.State, Piece.Kind


def locked(experiment_id: int) -> Experiment:
    rows = Experiment.objects.select_for_update(no_key=True).defer("plan_text", "arms_text", "summary_text")
    return rows.get(pk=experiment_id)


def stop(experiment: Experiment, state: Experiment.State, reason: str) -> None:
    experiment.state, experiment.reason, experiment.active = state, reason.replace("\0", ""), True
    experiment.save(update_fields=["state", "reason", "active"])
    redo(experiment, Stage.SUMMARISING)


def go_on(experiment: Experiment) -> None:
    stop(experiment, State.RUNNING, "")
    # Time left is judged from the pace since now, and the pause is no part of that.
    experiment.pieces.exclude(started_at=None, tries=0).update(started_at=None, tries=0)


def redo(experiment: Experiment, stage: Stage) -> None:
    """Whoever is doing it now began before the change, and so loses it."""
    experiment.pieces.filter(stage=stage).update(done_at=None, job=None, tries=0)


def free(experiment: Experiment) -> QuerySet[Piece]:
    """The pieces that could be started now."""
    left = experiment.pieces.filter(done_at=None).order_by("stage", "pk")
    held = list(left.filter(job__state=Job.State.RUNNING).defer("result"))
    stage = left.values_list("stage", flat=True).first() if experiment.state == State.RUNNING else Stage.SUMMARISING
    if stage is None or (stage == Stage.SUMMARISING and held):
        return left.none()
    left = left.exclude(pk__in=[piece.pk for piece in held])
    ready = left.filter(stage=stage)
    # Only a model's table makes a bootstrap wait for the last runs.
    if stage == Stage.RUNS and all(piece.kind != Kind.TABULATED for piece in held) and not ready.exists():
        return left.filter(stage=Stage.BOOTSTRAP)
    return ready.exclude(fills=True) if any(piece.fills for piece in held) else ready


def claim(experiment: Experiment, job: Job, room: Callable[[], int], only_live: bool) -> list[Piece]:
    """One piece that needs a core, or up to `room()` that wait for a model."""
    waiting = free(experiment).defer("result")
    first = None if only_live else waiting.first()
    if first and first.kind != Kind.LIVE:
        taken = [first]
    else:
        taken = list(waiting.filter(kind=Kind.LIVE)[: room()]) if first or only_live else []
    if any(piece.tries >= MAX_LOSSES for piece in taken):
        fail(experiment, GAVE_UP, final=taken[0].stage == Stage.SUMMARISING)
        return []
    # One worker at a time adds to the tables, so that no prompt is paid for twice. The others play from them.
    fills = bool(first and first.kind == Kind.TABULATED) and not (
        experiment.pieces.filter(fills=True, job__state=Job.State.RUNNING).exists()
    )
    for piece in taken:
        piece.fills = fills
    rows = Piece.objects.filter(pk__in=[piece.pk for piece in taken])
    rows.update(job=job, tries=F("tries") + 1, fills=fills, started_at=Now())
    return taken


def fail(experiment: Experiment, reason: str, state: Experiment.State = State.FAILED, *, final: bool = False) -> None:
    """The first cause stands, and resuming tries again whatever is not done. With `final`, no summary follows."""
    if experiment.state == State.RUNNING:
        stop(experiment, state, reason)
    if final:
        experiment.pieces.filter(stage=Stage.SUMMARISING).update(done_at=Now(), job=None)
        experiment.active = False
        experiment.save(update_fields=["active"])
