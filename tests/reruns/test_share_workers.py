"""How experiments share workers, with this process as the only one."""

from itertools import islice

from coding.jobs.models import Job
from coding.jobs.work import claim, perform
from coding.reruns import pieces, services, shift
from coding.reruns.models import Stage
from simulation.api import Budget
from tests.reruns.conftest import SCRIPTED, SMALL, finished, naming_plan, performed


def work_in_turn():
    """Take jobs in the queue's order, and say whose each was."""
    while job := Job.objects.filter(state=Job.State.QUEUED).order_by("pk").first():
        perform(job.pk)
        yield job.experiments.get()


def short_turns(monkeypatch):
    for name in ("TURN", "TURN_WITH_MODEL", "LOOK_EVERY"):
        monkeypatch.setattr(shift, name, 0.001)
    monkeypatch.setattr(shift, "GRACE", shift.GRACE * 0)


def test_a_long_experiment_does_not_hold_up_a_later_short_one(admin, monkeypatch):
    short_turns(monkeypatch)
    sizes = {"name": "size", "key": "population.n", "levels": list(range(4, 16, 2))}
    long = services.launch(admin, naming_plan({"params.max_rounds": 4}, axes=[sizes]))
    short = services.launch(admin, naming_plan(SMALL, axes=[]))
    next(each for each in work_in_turn() if each == short and not each.active)
    assert long.pieces.filter(stage=Stage.RUNS, done_at=None).exists()
    assert performed(long).state == "completed"


def test_live_runs_that_give_way_go_on_to_the_same_result_at_the_same_cost(admin, monkeypatch):
    plan = naming_plan(SCRIPTED, axes=[], seeds=2)
    undisturbed = finished(admin, plan)
    short_turns(monkeypatch)
    both = [services.launch(admin, plan), services.launch(admin, plan)]
    assert list(islice(work_in_turn(), 4)) == both * 2
    monkeypatch.undo()
    assert [performed(each).summary for each in both] == [undisturbed.summary] * 2


def test_while_one_worker_fills_a_table_another_only_plays_from_it(admin):
    plan = naming_plan(SCRIPTED | {"params.decide": "tabulated", "params.samples": 2})
    undisturbed = finished(admin, plan)
    experiment = finished(admin, plan.model_copy(update={"budget": Budget(calls=0)}))
    services.set_budget(admin, experiment.pk, plan.budget, lift=True)
    experiment = services.resume(admin, experiment.pk)
    other = claim(experiment.jobs.get(state=Job.State.QUEUED).pk)
    [held] = pieces.claim(experiment, other.job, lambda: 1, only_live=False)
    shift.invite(experiment)
    assert held.fills and performed(experiment).account.spent().calls == 0
    assert not pieces.free(experiment).exists()
    Job.objects.filter(pk=other.job.pk).update(state=Job.State.QUEUED)
    assert performed(experiment).summary == undisturbed.summary
