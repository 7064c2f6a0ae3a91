"""The job pattern on real workers."""

from coding.jobs.services import launch, send
from coding.site.celery import SIMULATIONS
from tests.jobs import handlers
from tests.servers import eventually


def test_duplicate_messages_and_a_chunk_longer_than_the_lease_run_once(worker):
    job = launch(handlers.outlast_the_lease, total=5)
    for _ in range(4):
        send(job)
    worker.wait_for(job)
    assert (job.state, job.attempt, handlers.steps(job)) == ("done", 1, [0, 1, 2, 3, 4])


def test_a_job_resumes_after_its_worker_is_killed_and_the_broker_wiped(worker, broker):
    running = launch(handlers.hang_on_first_attempt, total=4, queue=SIMULATIONS)
    waiting = launch(handlers.count, total=2, queue=SIMULATIONS)
    worker.wait_for(running, lambda job: job.done == 1)
    worker.kill()
    broker.client.flushall()
    worker.start()
    assert (worker.wait_for(running).state, running.attempt, handlers.steps(running)) == ("done", 2, [0, 1, 2, 3])
    assert (worker.wait_for(waiting).state, handlers.steps(waiting)) == ("done", [0, 1])


def test_stopping_the_workers_does_not_fail_a_running_job(worker):
    job = worker.wait_for(launch(handlers.hang_on_first_attempt, total=2), lambda job: job.done == 1)
    worker.stop()
    job.refresh_from_db()
    assert (job.active, job.done, job.error) == (True, 1, "")


def test_a_process_killed_while_saving_leaves_no_half_chunk(worker):
    job = worker.wait_for(launch(handlers.die_while_saving, total=3))
    assert (job.state, job.attempt, handlers.steps(job)) == ("done", 2, [0, 1, 2])


def test_work_carries_on_through_a_broker_outage(worker, broker):
    before = launch(handlers.count_slowly, total=10)
    worker.wait_for(before, lambda job: job.done)
    broker.kill()
    during = launch(handlers.count, total=2)
    broker.start()
    assert (worker.wait_for(during).state, handlers.steps(during)) == ("done", [0, 1])
    assert (worker.wait_for(before).state, handlers.steps(before)) == ("done", list(range(10)))


def test_simulations_hold_up_neither_other_jobs_nor_the_health_check(worker, broker, client):
    busy, behind = (launch(handlers.hang_on_first_attempt, total=2, queue=SIMULATIONS) for _ in range(2))
    worker.wait_for(busy, lambda job: job.done == 1)
    assert worker.wait_for(launch(handlers.count, total=1)).state == "done"
    broker.client.delete(*broker.client.keys("forkpoint:worker:*"))
    assert eventually(lambda: client.get("/healthz").status_code == 200)
    behind.refresh_from_db()
    assert behind.state == "queued"
