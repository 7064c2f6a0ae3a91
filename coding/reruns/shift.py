"""One worker process's spell on one experiment: a job that takes piece after piece.

While an experiment has pieces to spare it keeps one job in the queue. A worker that takes it queues the next, so the
experiment spreads over however many are idle, and it gives them back when another experiment is waiting.
"""

import logging
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from datetime import timedelta
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import Q
from django.db.models.functions import Now

from coding.calls.gateways import gateway_for
from coding.jobs import services as jobs
from coding.jobs.models import Job
from coding.jobs.work import Work
from coding.reruns import ends, pieces, storage
from coding.reruns.bench import Bench, Played
from coding.reruns.models import Experiment, Piece, Stage
from coding.site.celery import SIMULATIONS
from simulation.api import MOST_LIVE_RUNS, Gateway, NotInTable, Paused, SimulationError, described, runs_at_once

logger = logging.getLogger(__name__)

State, Kind = Experiment.State, Piece.Kind

# Seconds that a shift may go on while another experiment has no worker. Work that waits for a model gets longer,
# counted from its first new call, since it costs more to put down and take up again.
TURN, TURN_WITH_MODEL = 3, 15
LOOK_EVERY = 0.5
# An idle worker takes a job well within this, and then nobody needs to give way.
GRACE = timedelta(seconds=0.5)
# A worker that is frozen or cut off while it holds the experiment's lock loses it after this.
LONGEST_HOLD = "30s"


def invite(experiment: Experiment) -> None:
    """See that a job for the experiment is in the queue. Call it under the experiment's lock."""
    if not experiment.jobs.filter(state=Job.State.QUEUED).exists():
        experiment.jobs.add(jobs.launch(work_on, total=0, queue=SIMULATIONS))


def work_on(work: Work) -> None:
    experiment = Experiment.objects.defer("summary_text", "arms_text").get(jobs=work.job)
    try:
        with (
            TemporaryDirectory(prefix="forkpoint-", ignore_cleanup_errors=True) as folder,
            gateway_for(experiment.account) as gateway,
        ):
            Shift(work, experiment, Path(folder), gateway).run()
    except (OperationalError, InterfaceError):
        raise  # The job is taken up again once the database is back.
    except Exception as error:
        if not isinstance(error, SimulationError):
            logger.exception("%s failed", experiment)
        with work.saving(0):
            experiment = pieces.locked(experiment.pk)
            mine = experiment.pieces.filter(job=work.job)
            # A summary of what there is follows, unless that is what failed, or the shift could not even begin on it.
            stages = set(mine.values_list("stage", flat=True))
            final = Stage.SUMMARISING in stages or not (stages or experiment.state == State.RUNNING)
            mine.update(job=None, tries=0)
            pieces.fail(experiment, described(error), final=final)
            if pieces.free(experiment).exists():
                invite(experiment)


class Shift:
    def __init__(self, work: Work, experiment: Experiment, folder: Path, gateway: Gateway) -> None:
        self.work, self.experiment, self.folder, self.gateway = work, experiment, folder, gateway
        self.playing: dict[Future[Played], Piece] = {}
        self.leaving = False
        self.gave_way_to: Job | None = None
        self.began = self.looked_at = time.monotonic()
        self.called_at: float | None = None
        self.mine = Piece.objects.filter(job=work.job)

    @cached_property
    def bench(self) -> Bench:
        return Bench(Experiment.objects.defer("summary_text").get(pk=self.experiment.pk), self.folder, self.gateway)

    @cached_property
    def room(self) -> int:
        return runs_at_once(self.bench.arms, self.gateway)

    def run(self) -> None:
        with self._locked():
            self.mine.update(job=None)  # Those of an earlier attempt at this job.
        with self._tidying(), ThreadPoolExecutor(MOST_LIVE_RUNS) as pool:
            try:
                while self._take(pool) or self.playing:
                    over, _ = wait(self.playing, LOOK_EVERY, FIRST_COMPLETED)
                    for future in over:
                        self._keep(self.playing.pop(future), future.result())
                    self._look_around()
            finally:
                if self.playing:
                    self._leave(halt=True)
        with self._locked() as experiment:
            if self.gave_way_to:
                # To the back of the queue.
                queued = Job.objects.filter(pk__in=experiment.jobs.values("pk"), state=Job.State.QUEUED)
                queued.update(state=Job.State.CANCELLED, finished_at=Now())
                # Its message may have been lost, and the sweeper sends none again while the queue has a backlog.
                transaction.on_commit(partial(jobs.send, self.gave_way_to))
            if pieces.free(experiment).exists():
                invite(experiment)

    @contextmanager
    def _locked(self) -> Iterator[Experiment]:
        outermost = not connection.in_atomic_block
        with transaction.atomic():
            if outermost:
                with connection.cursor() as cursor:
                    cursor.execute("SELECT set_config('idle_in_transaction_session_timeout', %s, true)", [LONGEST_HOLD])
            with self.work.saving(0):
                yield pieces.locked(self.experiment.pk)

    @contextmanager
    def _tidying(self) -> Iterator[None]:
        """A worker that was taken for dead may store its piece after the last summary has cleared up."""
        try:
            yield
        finally:
            if "bench" in vars(self):
                storage.delete(self.bench.unkept)

    def _take(self, pool: ThreadPoolExecutor) -> bool:
        """Start whatever there is room for, and say whether there was any."""
        live = [piece for piece in self.playing.values() if piece.kind == Kind.LIVE]
        if self.leaving or len(live) < len(self.playing) or (live and len(live) >= self.room):
            return False
        with self._locked() as experiment:
            taken = pieces.claim(experiment, self.work.job, lambda: self.room - len(live), only_live=bool(live))
            if taken and pieces.free(experiment).exists():
                invite(experiment)
        for piece in taken:
            if piece.stage in (Stage.PREPARING, Stage.SUMMARISING):
                self._end(piece)
            else:
                tabled = piece.kind == Kind.TABULATED or piece.stage == Stage.BOOTSTRAP
                tables = dict(experiment.tables.values_list("name", "file")) if tabled else {}
                self.playing[pool.submit(self.bench.play, piece, tables)] = piece
        return bool(taken)

    def _end(self, piece: Piece) -> None:
        step = ends.prepare if piece.stage == Stage.PREPARING else ends.summarise
        write = step(Experiment.objects.get(pk=self.experiment.pk), self.gateway)
        with self._locked():
            if self.mine.filter(pk=piece.pk).update(job=None, tries=0, done_at=Now()):
                write()

    def _keep(self, piece: Piece, played: Played) -> None:
        changes: dict[str, Any] = {"job": None, "tries": 0, "file": played.file}
        changes["fills"] = isinstance(played.stopped, NotInTable)
        if not played.stopped:
            changes |= {"done_at": Now(), "result": played.result, "failed": played.failed}
        paused = isinstance(played.stopped, Paused) and not self.leaving
        with self._locked() as experiment:
            row = self.mine.filter(pk=piece.pk)
            # Resuming clears `started_at`. What stopped the piece may have been mended, and a new shift will find out.
            resumed = paused and row.filter(started_at=None).exists()
            if not row.update(**changes):
                return
            self.bench.unkept.difference_update([played.file, *played.tables.values()])
            for name, file in played.tables.items():
                experiment.tables.update_or_create(name=name, defaults={"file": file})
            if played.tables:
                # What they lacked may be there now.
                experiment.pieces.filter(fills=True).update(fills=False)
            if piece.file and piece.file != played.file:
                transaction.on_commit(partial(storage.delete, [piece.file]), robust=True)
            if paused and not resumed:
                pieces.fail(experiment, str(played.stopped), State.PAUSED)
        if paused:
            self._leave(halt=True)

    def _look_around(self) -> None:
        now = time.monotonic()
        if now - self.looked_at < LOOK_EVERY:
            return
        self.looked_at = now
        self.work.check()
        if self.called_at is None and self.gateway.has_called:
            self.called_at = now
        if self.playing and not Experiment.objects.filter(pk=self.experiment.pk, state=State.RUNNING).exists():
            self._leave(halt=True)
        elif not self.leaving and (job := self._owed_a_turn(now)):
            self.gave_way_to = job
            self._leave(halt=False)

    def _owed_a_turn(self, now: float) -> Job | None:
        """The longest-waiting job of anything that has fewer workers than this experiment."""
        waiting = Q(state=Job.State.QUEUED, created_at__lt=Now() - GRACE)
        rows = Job.objects.filter(waiting | Q(state=Job.State.RUNNING), queue=SIMULATIONS).order_by("pk")
        found = list(rows.values_list("pk", "state", "experiments"))
        workers = Counter(owner for _, state, owner in found if state == Job.State.RUNNING and owner)
        if any(piece.kind == Kind.LIVE or piece.fills for piece in self.playing.values()) or self.called_at:
            over = self.called_at is not None and now - self.called_at > TURN_WITH_MODEL
        else:
            over = now - self.began > TURN
        # Giving way evens things out where the lead is two or more. With a lead of one, they take turns.
        fewer = workers[self.experiment.pk] - (not over)
        owed = [pk for pk, state, owner in found if state == Job.State.QUEUED and workers[owner] < fewer]
        return Job.objects.filter(pk__in=owed).first()

    def _leave(self, halt: bool) -> None:
        """Take no more. Whatever waits for a model stops once its calls in flight are recorded."""
        self.leaving = True
        if halt and self.playing:
            self.bench.halted.set()
        self.gateway.close()
