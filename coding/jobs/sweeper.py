"""Sends again the jobs whose worker or message has vanished. Any number of sweepers may run at once."""

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

from coding.jobs.models import Job
from coding.jobs.services import send
from coding.jobs.work import LEASE
from coding.site.celery import QUEUES, broker

MAX_LOSSES = 5
GAVE_UP = f"The worker was lost {MAX_LOSSES} times at the same step. It may be running out of memory; see its log."


def sweep() -> None:
    # A job behind a backlog is probably just waiting its turn, and sending it again and again would flood the queue.
    drained = [queue for queue in QUEUES if not broker().llen(queue)]
    with transaction.atomic():
        jobs = [*_silent(Job.State.RUNNING), *_silent(Job.State.QUEUED).filter(queue__in=drained)]
        for job in jobs:
            job.losses += job.state == Job.State.RUNNING
            row = Job.objects.filter(pk=job.pk)
            if job.losses < MAX_LOSSES:
                row.update(state=Job.State.QUEUED, losses=job.losses, heartbeat_at=Now())
            else:
                row.update(state=Job.State.FAILED, losses=job.losses, error=GAVE_UP, finished_at=Now())
    for job in jobs:
        if job.losses < MAX_LOSSES:
            send(job)


def _silent(state: Job.State) -> QuerySet[Job]:
    # A locked row is in the middle of saving a chunk, so its worker is alive.
    rows = Job.objects.select_for_update(skip_locked=True, no_key=True)
    return rows.filter(state=state, heartbeat_at__lt=Now() - LEASE).order_by("pk")
