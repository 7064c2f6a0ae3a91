import pytest

from coding.jobs.work import perform
from coding.reruns import services
from simulation.api import TableBootstrap


@pytest.fixture
def small_bootstrap(monkeypatch):
    monkeypatch.setattr(services, "BOOTSTRAP", TableBootstrap(10, 10))


@pytest.fixture
def queued(admin, small_bootstrap):
    return services.launch(admin, ["claude"], ["random_pair", "perfect_matching"], 30)


@pytest.fixture
def finished(admin, queued):
    perform(queued.job_id)
    return services.find(admin, queued.pk)
