"""Helpers for any test that needs an experiment: `from tests.reruns.conftest import finished`."""

from coding.jobs.models import Job
from coding.jobs.work import perform
from coding.reruns import services
from simulation.api import Plan, example

PAIRING = {"name": "pairing", "item": "DG2", "key": "policy.kind", "levels": ["random_pair", "perfect_matching"]}
# Few agents and rounds, as each decision is a call.
SMALL = {"population.n": 4, "params.max_rounds": 4}
SCRIPTED = SMALL | {"params.model": "scripted-demo", "params.endpoint": "scripted"}


def naming_plan(settings=None, **fields):
    """Two arms that take a moment: on Claude's published policy, or with `SCRIPTED` live on the scripted model."""
    plan = {
        "name": "Pairing",
        "scenario": example("naming_game"),
        "settings": settings or {},
        "axes": [PAIRING],
        "seeds": 6,
        "outcomes": [{"name": "P(M)", "metric": "winner", "equals": "M"}, {"name": "rounds", "metric": "rounds"}],
        "bootstrap": {"resamples": 4, "seeds_each": 4},
    }
    return Plan.model_validate(plan | fields)


def performed(experiment):
    """Do the experiment's jobs in this process until none is left, and return it reloaded."""
    while job := experiment.jobs.filter(state=Job.State.QUEUED).first():
        perform(job.pk)
    experiment.refresh_from_db()
    return experiment


def finished(member, plan, **options):
    """Launch, and work until it has completed, paused or failed. `options` are those of `services.launch`."""
    return performed(services.launch(member, plan, **options))
