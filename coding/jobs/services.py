"""Launching and cancelling a job."""

import logging
from collections.abc import Callable

from django.db import transaction
from django.db.models.functions import Now
from kombu.exceptions import OperationalError
from redis import RedisError

from coding.jobs.models import Job
from coding.jobs.work import Work
from coding.site.celery import DEFAULT, QUEUES, TIMEOUT_SECONDS, app

logger = logging.getLogger(__name__)

TASK = "forkpoint.perform"
# A person is waiting on the request that sends, and the sweeper will send again.
IMPATIENT = {"max_retries": 0, "socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}


def launch(handler: Callable[[Work], None], *, total: int, queue: str = DEFAULT) -> Job:
    """Record a job of `total` steps, and tell the workers once the surrounding transaction commits."""
    if queue not in QUEUES:
        raise ValueError(f"No worker serves the queue {queue!r}; the queues are {', '.join(QUEUES)}.")
    if not handler.__qualname__.isidentifier():
        raise ValueError(f"A worker cannot import {handler.__qualname__}; define it at the top of a module.")
    job = Job.objects.create(handler=f"{handler.__module__}.{handler.__qualname__}", queue=queue, total=total)
    transaction.on_commit(lambda: send(job), robust=True)
    return job


def cancel(job: Job) -> None:
    """Stop a job, keeping the chunks that it has saved. One that has already ended is left as it is."""
    Job.objects.filter(pk=job.pk, state__in=Job.ACTIVE).update(state=Job.State.CANCELLED, finished_at=Now())
    job.refresh_from_db()


def send(job: Job) -> None:
    try:
        with app.connection_for_write(transport_options=IMPATIENT) as connection:
            app.send_task(TASK, (job.pk,), queue=job.queue, connection=connection, retry=False)
    except (OperationalError, RedisError) as error:
        logger.warning("Job %s waits for the broker: %s", job.pk, error)
