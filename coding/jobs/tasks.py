"""What a Celery worker runs: jobs in its pool, and the sweeper and a sign of life in its main process."""

import logging
import threading
import time
from contextlib import suppress

from celery.signals import worker_ready
from django.db import close_old_connections
from redis import RedisError

from coding.errands.services import clear_out
from coding.jobs import work
from coding.jobs.services import TASK
from coding.jobs.sweeper import sweep
from coding.site.celery import app, broker, own_presence_key, presence_key

logger = logging.getLogger(__name__)

PRESENCE_SECONDS = 5


@app.task(name=TASK)
def perform(job_id: int) -> None:
    work.perform(job_id)


@worker_ready.connect
def start_chores(**_: object) -> None:
    # Threads of their own, so that neither waits for a full pool, nor the sign of life for a slow database.
    queues = list(app.amqp.queues.consume_from)
    threading.Thread(target=_show_presence, args=(queues,), daemon=True).start()
    threading.Thread(target=_keep_sweeping, daemon=True).start()


def _show_presence(queues: list[str]) -> None:
    while True:
        with suppress(RedisError):  # Celery itself reports a lost broker.
            for queue in queues:
                broker().set(own_presence_key(queue), 1, ex=PRESENCE_SECONDS)
                broker().set(presence_key(queue), 1, ex=PRESENCE_SECONDS)
        time.sleep(1)


def _keep_sweeping() -> None:
    while True:
        try:
            close_old_connections()
            sweep()
            clear_out()
        except Exception as error:  # The next sweep must happen whatever stopped this one.
            logger.warning("Could not look for lost jobs: %r", error)
        time.sleep(work.LEASE.total_seconds() / 4)
