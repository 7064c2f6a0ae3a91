from coding.jobs.services import send
from coding.reruns import services


def outcome(admin, experiment):
    arms = services.find(admin, experiment.pk).arms.all()
    return [arm.summary for arm in arms], services.runs_file(admin, experiment.pk).content


def test_duplicate_messages_a_killed_worker_and_a_wiped_broker_change_no_result(worker, broker, admin):
    plan = (["claude"], ["random_pair"], 300)
    disturbed = services.launch(admin, *plan)
    for _ in range(3):
        send(disturbed.job)
    worker.wait_for(disturbed.job, lambda job: job.done)
    worker.kill()
    disturbed.job.refresh_from_db()
    assert 0 < disturbed.job.done < disturbed.job.total
    broker.client.flushall()
    worker.start()
    undisturbed = services.launch(admin, *plan)
    jobs = [worker.wait_for(experiment.job) for experiment in (undisturbed, disturbed)]
    assert [(job.state, job.attempt, job.done) for job in jobs] == [("done", 1, 20_300), ("done", 2, 20_300)]
    assert outcome(admin, disturbed) == outcome(admin, undisturbed)
    assert outcome(admin, disturbed)[0][0]["runs"] == 300
