"""Handlers for the tests. Each saved step is a row in a table that would show a step saved twice."""

import os
import signal
import time

from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType

from coding.errors import Refusal
from coding.jobs.models import Job


def record(job, step):
    kind = ContentType.objects.get(app_label="jobs", model="job")
    Permission.objects.create(content_type=kind, name=f"job {job.pk}", codename=f"{step} {os.urandom(8).hex()}")


def steps(job):
    rows = Permission.objects.filter(name=f"job {job.pk}").order_by("pk")
    return [int(row.codename.split()[0]) for row in rows]


def count(work):
    for step in range(work.job.done, work.job.total):
        with work.saving(1):
            record(work.job, step)


def count_slowly(work):
    for step in range(work.job.done, work.job.total):
        time.sleep(0.1)
        with work.saving(1):
            record(work.job, step)


def outlast_the_lease(work):
    time.sleep(3.5)
    count(work)


def _save_one(work):
    with work.saving(1):
        record(work.job, 0)


def hang_on_first_attempt(work):
    if work.job.attempt == 1:
        _save_one(work)
        time.sleep(600)
    count(work)


def die_while_saving(work):
    if work.job.attempt == 1:
        _save_one(work)
        with work.saving(1):
            record(work.job, 1)
            os.kill(os.getpid(), signal.SIGKILL)
    count(work)


def refuse_second_step(work):
    _save_one(work)
    with work.saving(1):
        record(work.job, 1)
        raise Refusal("The second step is impossible.")


def divide_by_zero(work):
    work.job.total /= 0


def lose_the_database(work):
    list(Job.objects.raw("SELECT pg_terminate_backend(pg_backend_pid()) AS id"))
