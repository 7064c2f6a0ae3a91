import pytest

from coding.calls.session import DatabaseLost, Session
from coding.jobs.models import Job
from coding.reruns import services
from simulation.api import Gateway
from tests.reruns.conftest import SCRIPTED, finished, naming_plan, performed


@pytest.mark.django_db(transaction=True)
def test_an_experiment_never_fails_for_it_and_ends_as_if_undisturbed(admin, monkeypatch):
    """Lost while looking a call up, charging it, recording it alone and then in a batch, and summarising."""
    plan = naming_plan(SCRIPTED | {"population.n": 2, "params.max_rounds": 2}, axes=[], seeds=1)
    undisturbed = finished(admin, plan).summary["arms"][0]["outcomes"]
    send, losses = Session._send, ["unnest", "WITH room", "kept AS", "inserted AS", "calls_faultcount WHERE"]

    def flaky(session, statements):
        if losses and any(losses[0] in sql for sql, _ in statements):
            del losses[0]
            raise DatabaseLost("the database could not be reached")
        return send(session, statements)

    monkeypatch.setattr(Session, "_send", flaky)
    monkeypatch.setattr(Gateway, "_is_demo", lambda *_: "kept AS" not in losses)
    experiment = services.launch(admin, plan)
    while losses:
        assert performed(experiment).state in ("paused", "running")
        services.resume(admin, experiment.pk)
        experiment.jobs.filter(state=Job.State.RUNNING).update(state=Job.State.QUEUED)  # As the sweeper does.
    summary = performed(experiment).summary
    assert (experiment.state, summary["runs"]["completed"]) == ("completed", 1)
    assert summary["arms"][0]["outcomes"] == undisturbed
