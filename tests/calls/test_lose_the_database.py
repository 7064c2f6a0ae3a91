import pytest

from coding.calls.session import DatabaseLost, Session
from coding.jobs.models import Job
from coding.reruns import services
from simulation.api import Gateway
from tests.reruns.conftest import SCRIPTED, finished, naming_plan, performed

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("lost_at", ["unnest", "WITH room", "kept AS", "inserted AS", "calls_faultcount WHERE"])
def test_an_experiment_never_fails_for_it_and_ends_as_if_undisturbed(admin, monkeypatch, lost_at):
    """Lost while looking a call up, charging it, recording it alone or in a batch, and summarising."""
    plan = naming_plan(SCRIPTED | {"population.n": 2, "params.max_rounds": 2}, axes=[], seeds=2)
    send, losses = Session._send, [DatabaseLost("the database could not be reached")]

    def flaky(session, statements):
        if losses and any(lost_at in sql for sql, _ in statements):
            raise losses.pop()
        return send(session, statements)

    monkeypatch.setattr(Session, "_send", flaky)
    monkeypatch.setattr(Gateway, "_is_demo", lambda *_: lost_at == "inserted AS")
    experiment = finished(admin, plan)
    assert not losses and experiment.state in ("paused", "running")
    if experiment.state == "paused":
        services.resume(admin, experiment.pk)
    experiment.jobs.filter(state=Job.State.RUNNING).update(state=Job.State.QUEUED)  # As the sweeper does.
    summary = performed(experiment).summary
    assert (experiment.state, summary["runs"]["completed"]) == ("completed", 2)
    assert summary["arms"][0]["outcomes"] == finished(admin, plan).summary["arms"][0]["outcomes"]
