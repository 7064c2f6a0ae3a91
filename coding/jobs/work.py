"""One attempt at a job: claim it, keep its lease alive, save its chunks and record how it ended."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import Error, InterfaceError, OperationalError, connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce, Greatest, Now
from django.utils.module_loading import import_string

from coding.errors import Refusal
from coding.jobs.models import Job

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=float(os.environ.get("FORKPOINT_JOB_LEASE", 10)))
TELLING_SECONDS = min(0.25, LEASE.total_seconds() / 4)


class Superseded(BaseException):
    """The job is no longer this attempt's. Not an `Exception`, so that a handler's own error handling lets it by."""


class Work:
    """What a handler is given."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._told = (job.share, job.activity)

    @contextmanager
    def saving(self, steps: int, *, last: bool = False) -> Iterator[None]:
        """Commit what the block writes together with `steps` of progress, or none of it.

        With `last`, the job is done in the same commit, so that work which was saved cannot be cancelled or repeated.
        """
        with transaction.atomic():
            # The row stays locked until the commit, so no one can cancel or take over in between.
            if not self._mine().update(done=F("done") + steps, losses=0):
                raise Superseded
            yield
            self._beat()
            if last:
                self._end(Job.State.DONE)
        self.job.done += steps

    def tell(self, share: float, activity: str) -> None:
        """Show progress that is not saved yet, even from inside a transaction. It is a `coding.progress.Tell`."""
        self.check()
        self._told = (share, activity)

    def check(self) -> None:
        """Stop the handler here if the job is no longer this attempt's."""
        if not self._mine().exists():
            raise Superseded

    def _mine(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, attempt=self.job.attempt, state=Job.State.RUNNING)

    def _beat(self) -> None:
        # A beat that has waited for a chunk's lock bears the time at which it began to wait.
        share, activity = self._told
        self._mine().update(heartbeat_at=Greatest("heartbeat_at", Now()), share=share, activity=activity)

    def _end(self, state: Job.State, error: str = "") -> None:
        self._mine().update(state=state, error=error.replace("\0", ""), finished_at=Now())

    @contextmanager
    def _beating(self) -> Iterator[None]:
        ended = threading.Event()

        def beat() -> None:
            shown, due = self._told, time.monotonic() + LEASE.total_seconds() / 4
            while not ended.wait(TELLING_SECONDS):
                if self._told == shown and time.monotonic() < due:
                    continue
                shown, due = self._told, time.monotonic() + LEASE.total_seconds() / 4
                try:
                    self._beat()
                except Error as error:
                    logger.warning("Job %s missed a heartbeat: %s", self.job.pk, error)
                    connection.close()
            connection.close()

        thread = threading.Thread(target=beat, daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()


def claim(job_id: int) -> Work | None:
    """Start the next attempt, unless the job is not waiting for one."""
    job = Job.objects.filter(pk=job_id)
    with transaction.atomic():
        claimed = job.filter(state=Job.State.QUEUED).update(
            state=Job.State.RUNNING,
            attempt=F("attempt") + 1,
            heartbeat_at=Now(),
            started_at=Coalesce("started_at", Now()),
        )
        return Work(job.get()) if claimed else None


def perform(job_id: int) -> None:
    work = claim(job_id)
    if work is None:
        return
    try:
        with work._beating():
            import_string(work.job.handler)(work)
    except Superseded:
        pass
    except (OperationalError, InterfaceError):
        logger.exception("Job %s lost the database, and will resume when its lease runs out", job_id)
    except Refusal as refusal:
        work._end(Job.State.FAILED, str(refusal))
    except Exception as error:
        logger.exception("Job %s failed", job_id)
        work._end(Job.State.FAILED, f"{type(error).__name__}: {error}")
    else:
        work._end(Job.State.DONE)
