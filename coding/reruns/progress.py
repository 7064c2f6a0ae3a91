"""How far an experiment has got."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Max, Min, Q, Sum
from django.db.models.functions import Now

from coding.jobs.models import Job
from coding.reruns.models import Experiment, Stage
from simulation.api import Budget, Usage


@dataclass(frozen=True)
class Progress:
    """`stage` is a label of `Stage`, or empty once all is done. `done` and `total` count that stage's runs (for the
    probes, its arms); outside the three stages that play, they count the experiment's runs.

    `seconds_left` is for the whole experiment, and None until there is a pace to judge by.
    """

    stage: str
    done: int
    total: int
    seconds_left: float | None
    spent: Usage
    budget: Budget
    # Whether there is work to do and no worker is on it.
    waiting: bool


def progress(experiment: Experiment) -> Progress:
    done = Q(done_at__isnull=False)
    rows = experiment.pieces.values("stage").annotate(
        total=Sum("size"),
        done=Sum("size", filter=done, default=0),
        lately=Sum("size", filter=done & Q(started_at__isnull=False), default=0),
        took=Max("done_at") - Min("started_at"),
        since=Now() - Max("done_at"),
    )
    stages: dict[int, Any] = {row["stage"]: row for row in rows.order_by("stage")}
    stage = next((Stage(number) for number, row in stages.items() if row["done"] < row["total"]), None)
    plays = stage in (Stage.PROBES, Stage.RUNS, Stage.BOOTSTRAP)
    counted = stages.get(stage if stage and plays else Stage.RUNS, {"done": 0, "total": 0})
    running = experiment.state == Experiment.State.RUNNING
    return Progress(
        stage=str(stage.label) if stage is not None else "",
        done=counted["done"],
        total=counted["total"],
        seconds_left=_seconds_left(experiment, stages, stage) if running else None,
        spent=experiment.account.spent(),
        budget=experiment.account.budget(),
        waiting=experiment.active and not experiment.jobs.filter(state=Job.State.RUNNING).exists(),
    )


def _seconds_left(experiment: Experiment, stages: dict[int, Any], stage: Stage | None) -> float | None:
    if stage not in (Stage.RUNS, Stage.BOOTSTRAP) or not (row := stages[stage])["lately"]:
        return None
    left = row["total"] - row["done"]
    # A bootstrap calls no model, so it takes next to no time beside runs that do.
    if stage == Stage.RUNS and Stage.BOOTSTRAP in stages and not experiment.account.spent().calls:
        left += stages[Stage.BOOTSTRAP]["total"] - stages[Stage.BOOTSTRAP]["done"]
    return max(0.0, (row["took"] / row["lately"] * left - row["since"]).total_seconds())
