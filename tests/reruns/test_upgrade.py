from datetime import timedelta

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from coding.jobs.models import Job
from coding.reruns import files, services
from coding.reruns.models import Experiment
from simulation.api import example, run_sweep
from tests.reruns.conftest import performed

ARMS = [(model, pairing) for model in ("claude", "llama3") for pairing in ("random_pair", "perfect_matching")]


def scenario(model, pairing):
    return example("naming_game", {"params.table": model, "policy.kind": pairing, "params.max_rounds": 9})


def test_experiments_of_the_first_engine_give_the_same_runs_again(admin, monkeypatch):
    """The tables are made afresh in a schema of their own, as the migrations cannot be taken back."""
    # A heartbeat has a connection of its own, which would wait for the locks that the migrations take in this one.
    monkeypatch.setattr("coding.jobs.work.LEASE", timedelta(hours=1))
    loader = MigrationExecutor(connection).loader
    names = sorted(name for app, name in loader.graph.nodes if app == "reruns")
    state = loader.project_state([node for node in loader.graph.leaf_nodes() if node[0] in ("sheets", "calls", "jobs")])
    connection.cursor().execute("SET CONSTRAINTS ALL IMMEDIATE; CREATE SCHEMA old; SET LOCAL search_path = old, public")

    def apply(name):
        with connection.schema_editor() as editor:
            return loader.graph.nodes["reruns", name].apply(state, editor)

    apps = apply(names[0]).apps
    for job_state, arms in [("done", ARMS), ("running", ARMS[1:2]), ("cancelled", ARMS[:1])]:
        job = Job.objects.create(handler="coding.reruns.sweeps.run_experiment", state=job_state, total=1)
        experiment = apps.get_model("reruns", "Experiment").objects.create(
            project_id=admin.project_id,
            launched_by_id=admin.pk,
            job_id=job.pk,
            seeds=9,
            resamples=3,
            seeds_per_resample=4,
        )
        for model, pairing in arms:
            experiment.arms.create(model=model, pairing=pairing, scenario=scenario(model, pairing).model_dump())
    for name in names[1:]:
        apply(name)

    assert not Job.objects.filter(handler__contains="sweeps", state__in=Job.ACTIVE).exists()
    done, running, cancelled = map(performed, Experiment.objects.order_by("pk"))
    assert [each.state for each in (done, running, cancelled)] == ["completed", "completed", "paused"]
    assert (done.plan.bootstrap.resamples, done.created_at) == (3, Job.objects.earliest("pk").created_at)
    cancelled = performed(services.resume(admin, cancelled.pk))
    for experiment, arms in [(done, ARMS), (running, ARMS[1:2]), (cancelled, ARMS[:1])]:
        for runs, arm in zip(files.arm_runs(experiment), arms, strict=True):
            assert runs.sweep.to_bytes() == run_sweep(scenario(*arm), range(9)).to_bytes()
