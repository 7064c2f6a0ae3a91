import pytest
from django.db import transaction

from coding.jobs.models import Job
from coding.jobs.services import launch
from coding.site.celery import SIMULATIONS
from tests.jobs import handlers


def test_the_message_goes_to_its_queue_on_commit(transactional_db, broker):
    with transaction.atomic():
        launch(handlers.count, total=1, queue=SIMULATIONS)
        assert broker.client.llen("simulations") == 0
    assert (broker.client.llen("simulations"), broker.client.llen("default")) == (1, 0)


def test_a_rolled_back_launch_sends_nothing(transactional_db, broker):
    with transaction.atomic():
        launch(handlers.count, total=1)
        transaction.set_rollback(True)
    assert broker.client.llen("default") == 0


def test_a_dead_broker_neither_loses_nor_fails_the_job(transactional_db, broker, caplog):
    broker.kill()
    launch(handlers.count, total=1)
    assert Job.objects.get().state == "queued"
    assert "waits for the broker" in caplog.text


def test_a_queue_that_no_worker_serves_is_refused():
    with pytest.raises(ValueError, match="No worker serves"):
        launch(handlers.count, total=1, queue="imports")


def test_a_handler_that_no_worker_could_import_is_refused():
    with pytest.raises(ValueError, match="top of a module"):
        launch(lambda work: None, total=1)
