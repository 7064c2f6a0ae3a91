import pytest
from django.db.models.functions import Now

from coding.jobs.models import Job
from coding.jobs.services import launch
from coding.jobs.sweeper import MAX_LOSSES, sweep
from coding.jobs.work import LEASE, claim
from tests.jobs import handlers


@pytest.fixture
def job(db, broker):
    """A job whose message was lost, because this test's transaction never commits."""
    return launch(handlers.count, total=20)


def sweep_later(job):
    Job.objects.update(heartbeat_at=Now() - 2 * LEASE)
    sweep()
    job.refresh_from_db()


def test_a_job_within_its_lease_is_left_alone(job, broker):
    claim(job.pk)
    sweep()
    assert (Job.objects.get().state, broker.client.llen("default")) == ("running", 0)


def test_a_waiting_job_is_sent_once_however_long_it_waits(job, broker):
    for _ in range(2 * MAX_LOSSES):
        sweep_later(job)
    assert (job.state, broker.client.llen("default")) == ("queued", 1)


def test_a_job_that_keeps_killing_its_worker_fails(job):
    for _ in range(MAX_LOSSES):
        assert claim(job.pk)
        sweep_later(job)
    assert job.state == "failed"
    assert "worker was lost 5 times" in job.error


def test_a_job_that_makes_progress_survives_any_number_of_restarts(job):
    for step in range(2 * MAX_LOSSES):
        with claim(job.pk).saving(1):
            handlers.record(job, step)
        sweep_later(job)
    assert (job.state, job.done) == ("queued", 2 * MAX_LOSSES)
