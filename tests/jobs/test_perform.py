import pytest
from django.db import connection

from coding.jobs.models import Job
from coding.jobs.services import cancel, launch
from coding.jobs.work import Superseded, claim, perform
from tests.jobs import handlers

pytestmark = pytest.mark.django_db


def performed(handler, total=3):
    job = launch(handler, total=total)
    perform(job.pk)
    return Job.objects.get(pk=job.pk)


def test_a_job_ends_done_with_every_step_saved():
    job = performed(handlers.count)
    assert (job.state, job.done, job.percent, job.active, handlers.steps(job)) == ("done", 3, 100, False, [0, 1, 2])
    assert job.created_at <= job.started_at <= job.finished_at


def test_a_refusal_fails_the_job_and_undoes_only_its_chunk():
    job = performed(handlers.refuse_second_step)
    assert (job.state, job.error) == ("failed", "The second step is impossible.")
    assert (job.done, job.percent, handlers.steps(job)) == (1, 33, [0])


def test_an_unexpected_error_is_named():
    job = performed(handlers.divide_by_zero)
    assert (job.state, job.error) == ("failed", "ZeroDivisionError: division by zero")


@pytest.mark.django_db(transaction=True)
def test_losing_the_database_does_not_fail_the_job():
    job = launch(handlers.lose_the_database, total=1)
    perform(job.pk)
    connection.close()
    assert Job.objects.get().state == "running"


def test_a_running_job_cannot_be_claimed_again():
    job = launch(handlers.count, total=3)
    assert claim(job.pk)
    assert claim(job.pk) is None


def test_an_attempt_that_was_replaced_saves_nothing():
    job = launch(handlers.count, total=3)
    first = claim(job.pk)
    Job.objects.update(state="queued")
    second = claim(job.pk)
    with pytest.raises(Superseded):
        handlers.count(first)
    handlers.count(second)
    assert handlers.steps(job) == [0, 1, 2]


def test_a_job_cancelled_while_queued_never_starts():
    job = launch(handlers.count, total=3)
    cancel(job)
    perform(job.pk)
    assert (job.state, handlers.steps(job)) == ("cancelled", [])


@pytest.mark.parametrize("end", [cancel, lambda job: Job.objects.all().delete()])
def test_a_job_cancelled_or_deleted_while_running_saves_no_more(end):
    job = launch(handlers.count, total=3)
    work = claim(job.pk)
    end(job)
    with pytest.raises(Superseded):
        handlers.count(work)
    assert handlers.steps(job) == []


def test_cancelling_a_finished_job_changes_nothing():
    job = performed(handlers.count)
    cancel(job)
    assert job.state == "done"
