"""Workers that are slow, frozen or taken for dead, with this process playing each of them."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import Error, connection
from django.db.models.functions import Now

from coding.jobs.models import Job
from coding.jobs.work import claim, perform
from coding.reruns import services, shift, storage
from coding.reruns.shift import Shift
from tests.reruns.conftest import SMALL, finished, naming_plan, performed


@pytest.fixture
def elsewhere(transactional_db):
    """Starts a function on a connection of its own."""
    with ThreadPoolExecutor(1) as thread:
        yield thread.submit
        thread.submit(lambda: connection.close())


def test_a_worker_that_comes_back_changes_nothing_and_leaves_no_file(admin, monkeypatch):
    plan = naming_plan(SMALL, axes=[])
    experiment, put = services.launch(admin, plan), storage.put
    job, keep, stored = experiment.jobs.get(), Shift._keep, []

    def overtaken(self, piece, played):
        monkeypatch.setattr(Shift, "_keep", keep)
        Job.objects.filter(pk=job.pk).update(state=Job.State.QUEUED)  # As the sweeper does.
        assert performed(experiment).state == "completed"
        keep(self, piece, played)

    monkeypatch.setattr(Shift, "_keep", overtaken)
    monkeypatch.setattr(storage, "put", lambda *given: stored.append(put(*given)) or stored[-1])
    perform(job.pk)
    named = set(experiment.pieces.exclude(file="").values_list("file", flat=True))
    assert len(stored) == len(named) + 1 and storage.names(experiment.pk) & set(stored) == named
    assert performed(experiment).summary == finished(admin, plan).summary


def test_a_heartbeat_that_waited_for_a_slow_save_does_not_make_its_worker_look_dead(admin, elsewhere):
    work = claim(services.launch(admin, naming_plan()).jobs.get().pk)
    with work.saving(0):
        beat = elsewhere(work._beat)
        time.sleep(0.2)
        late = Job.objects.values_list(Now(), flat=True).get()
    beat.result()
    assert Job.objects.get().heartbeat_at >= late


def test_a_worker_frozen_with_the_lock_does_not_keep_an_admin_from_pausing(admin, elsewhere, monkeypatch):
    monkeypatch.setattr(shift, "LONGEST_HOLD", "1s")
    experiment = services.launch(admin, naming_plan())
    frozen, paused = Shift(claim(experiment.jobs.get().pk), experiment, None, None), []
    with pytest.raises(Error), frozen._locked():
        paused.append(elsewhere(services.pause, admin, experiment.pk).result(60))
    connection.close()
    assert paused[0].state == "paused"
