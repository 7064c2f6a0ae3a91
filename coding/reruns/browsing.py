"""From an experiment down to an arm's runs, one run, and one decision. An arm's number is its place, from 1."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from math import isclose, isfinite
from pathlib import Path
from typing import Any

import numpy as np
from django.http import Http404

from coding.calls.gateways import gateway_for
from coding.errors import Refusal
from coding.reruns import kept
from coding.reruns.files import runs_of_arm
from coding.reruns.models import Experiment, Piece, Stage
from simulation.api import (
    Arm,
    SimulationError,
    decisions,
    explain_decision,
    load_arms,
    neighbours,
    server_registry,
)

STATUSES = ("completed", "failed", "unfinished")
_MOST_VALUES = 12


def arm_names(experiment: Experiment) -> list[str]:
    return [arm["name"] for arm, _ in json.loads(experiment.arms_text)]


def find_arm(experiment: Experiment, number: int) -> Arm:
    """Only this one is built, as building a factorial's arms takes longer than a page may."""
    if not (chosen := json.loads(experiment.arms_text)[max(number, 1) - 1 : number]):
        raise Http404("The experiment has no such arm.")
    return load_arms(json.dumps(chosen))[0]


class Runs:
    """Every seed of an arm, finished or not."""

    def __init__(self, experiment: Experiment, number: int) -> None:
        self.arm = find_arm(experiment, number)
        runs = runs_of_arm(experiment, number - 1, self.arm)
        self._failed, self._sweep = runs.failed, runs.sweep
        self.metrics = runs.sweep.outcomes if runs.sweep else {}
        self._completed = runs.sweep.seeds if runs.sweep else np.empty(0, np.int64)
        failed = np.array(sorted(runs.failed), np.int64)
        unfinished = np.setdiff1d(np.arange(experiment.seeds), np.concatenate([self._completed, failed]))
        self._all = np.arange(experiment.seeds)
        # The seeds that each filter keeps.
        self.filters = dict(zip(STATUSES, (self._completed, failed, unfinished), strict=True))
        for name, column in self.metrics.items():
            if column.dtype.kind in "Ub" and len(values := np.unique(column).tolist()) <= _MOST_VALUES:
                self.filters |= {f"{name}={value}": self._completed[column == value] for value in values}

    def seeds(self, only: str = "", order: str = "") -> Sequence[int]:
        """`only` is a status or `metric=value`. `order` is a metric, after a minus sign for the greatest first."""
        name, equals, value = only.partition("=")
        if not only or only in self.filters:
            seeds = self.filters.get(only, self._all)
        elif equals and name in self.metrics and self.metrics[name].dtype.kind == "U":
            seeds = self._completed[self.metrics[name] == value]
        else:
            raise Refusal(f"Runs can be filtered by: {', '.join(self.filters)}.")
        if order:
            if (column := self.metrics.get(order.removeprefix("-"))) is None:
                raise Refusal(f"Runs can be ordered by: {', '.join(self.metrics) or 'nothing so far'}.")
            ranks = np.unique(column, return_inverse=True)[1].astype(float)
            keys = np.full(len(self._all), np.nan)
            keys[self._completed] = np.where(column == column, -ranks if order.startswith("-") else ranks, np.nan)
            seeds = seeds[np.argsort(keys[seeds], kind="stable")]
        return seeds.tolist()

    def row(self, seed: int) -> dict[str, Any]:
        place = int(self._completed.searchsorted(seed))
        if self._sweep is None or seed not in self._completed[place : place + 1]:
            status = "failed" if seed in self._failed else "unfinished"
            return {
                "seed": seed,
                "status": status,
                "reason": self._failed.get(seed, ""),
                "metrics": {},
                "integrity": {},
            }
        metrics = {name: column[place].item() for name, column in self.metrics.items()}
        integrity = {name: counts[place].item() for name, counts in self._sweep.integrity.items()}
        return {"seed": seed, "status": "completed", "reason": "", "metrics": _finite(metrics), "integrity": integrity}


@dataclass
class Run:
    """One seed of an arm. Until it is `at_hand`, reading it means fetching it or running it again."""

    experiment: Experiment
    number: int
    seed: int

    def __post_init__(self) -> None:
        self.arm = find_arm(self.experiment, self.number)
        if self.seed >= self.experiment.seeds:
            raise Http404("The experiment has no such run.")

    @cached_property
    def _piece(self) -> Piece | None:
        earlier = self.experiment.pieces.filter(stage=Stage.RUNS, arm=self.number - 1, first_seed__lte=self.seed)
        piece = earlier.order_by("first_seed").last()
        return piece if piece and self.seed in piece.seeds else None

    @property
    def at_hand(self) -> bool:
        return not (self._piece and self._piece.file) or kept.place(self._piece.file, self.seed).exists()

    @cached_property
    def folder(self) -> Path:
        if not self._piece or not self._piece.file:
            reason = json.loads(self._piece.result).get("reason") if self._piece and self._piece.result else ""
            raise Refusal(f"This run left no files: {reason}" if reason else "This run has not been made yet.")
        with _refusing():
            return kept.folder(self.experiment, self.arm.name, self.seed, self._piece.file, self._check)

    def _check(self, folder: Path) -> None:
        """A seed that is run again must come to what it did in its stack, or its log would be another run's."""
        if not (folder / "result.json").exists():
            raise Refusal("This run failed before it had logged anything. Its arm's page gives the reason.")
        if self.arm.stacked:
            again, row = _result(folder), Runs(self.experiment, self.number).row(self.seed)
            pairs = [(again["metrics"].get(name), value) for name, value in row["metrics"].items()]
            if again["status"] != row["status"] or not all(_alike(*pair) for pair in pairs):
                cause = again["reason"] or "Forkpoint may have changed since the experiment was run."
                raise Refusal(f"Run again by itself, this seed did not give the result that was stored. {cause}")

    @property
    def has_log(self) -> bool:
        return (self.folder / "events.sqlite").exists()

    def result(self) -> dict[str, Any]:
        """The content of its `result.json`."""
        return _result(self.folder)

    def decisions(self, most: int, start: tuple[int, int], agent: int | None) -> dict[str, Any]:
        """Some decisions, and in `next` the tick and agent of the one after them."""
        with _refusing():
            found = decisions(self.folder, most + 1, start, agent) if self.has_log else []
        after = {name: found[most][name] for name in ("tick", "agent")} if found[most:] else None
        return {"decisions": _finite(found[:most]), "next": after}

    def decision_at(self, agent: int | None, tick: int | None) -> dict[str, Any]:
        """How it came about, and where its neighbours are. Without the agent or the tick, the first that fits."""
        if not self.has_log:
            raise Refusal("This run has no event log, as it is an outside simulation's or failed at its start.")
        if agent is None or tick is None:
            first = self.decisions(1, (tick or 0, 0), agent)["decisions"]
            agent, tick = (first[0]["agent"], first[0]["tick"]) if first else (agent or 0, tick or 0)
        with _refusing(), gateway_for(self.experiment.account, replay=True) as gateway:
            found = explain_decision(self.folder, agent, tick, server_registry(), gateway, self.arm.scenario)
            near = neighbours(self.folder, tick, agent)
        steps = {name: place and {"tick": place[0], "agent": place[1]} for name, place in near.items()}
        return _finite(found) | steps


def _result(folder: Path) -> dict[str, Any]:
    return json.loads((folder / "result.json").read_bytes())


def _alike(again: Any, stored: Any) -> bool:
    if isinstance(again, float) and isinstance(stored, float):
        return isclose(again, stored, abs_tol=1e-12)
    return (again or "") == (stored or "")


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except SimulationError as error:
        raise Refusal(f"This run cannot be read: {error}") from None


def _finite(value: Any) -> Any:
    """JSON has no NaN, and UTF-8 no half of a surrogate pair, which a model can send."""
    if isinstance(value, dict):
        return {name: _finite(each) for name, each in value.items()}
    if isinstance(value, list):
        return list(map(_finite, value))
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    return None if isinstance(value, float) and not isfinite(value) else value
