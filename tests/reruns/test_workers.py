"""Two real workers that share only PostgreSQL, Redis and a stand-in for S3 on loopback."""

import json
import os
import subprocess
import sys
import threading
from collections import Counter
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

import boto3
import pytest
from django.urls import reverse
from moto.server import ThreadedMotoServer

from coding.calls.models import Call
from coding.jobs.services import send
from coding.reruns import files, services
from coding.reruns.models import Experiment, Piece, Stage
from coding.site.servers.worker import Worker
from coding.site.storage import backend, mark
from simulation.api import Budget, run_multiverse
from tests.cast import add_paper, signed_in
from tests.documents.pdfs import STUDY, attached, pdf
from tests.reruns.conftest import SMALL, naming_plan
from tests.servers import database_url, eventually
from tests.simulation.llm.conftest import only_dummy_keys  # noqa: F401
from tests.simulation.llm.server import Say, Server

CONCURRENCY = 2


@pytest.fixture(scope="module")
def s3_url():
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield "http://{}:{}".format(*server.get_host_and_port())
    server.stop()


@pytest.fixture
def bucket(s3_url, only_dummy_keys, monkeypatch, settings):  # noqa: F811
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    name = uuid4().hex
    for variable, value in {
        "AWS_ENDPOINT_URL": s3_url,
        "AWS_ACCESS_KEY_ID": "dummy",
        "AWS_SECRET_ACCESS_KEY": "dummy",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "FORKPOINT_STORAGE": f"s3://{name}/site",
    }.items():
        monkeypatch.setenv(variable, value)
    boto3.Session().client("s3").create_bucket(Bucket=name)
    settings.STORAGES = settings.STORAGES | {"default": backend(os.environ["FORKPOINT_STORAGE"])}


@pytest.fixture
def model(bucket, monkeypatch, tmp_path):
    def answer(body):
        return Say(json.dumps({"name": "QM"[sha256(json.dumps(body["messages"]).encode()).digest()[0] % 2]}))

    with Server(answer) as server:
        endpoint = {"kind": "openai", "url": server.url, "concurrency": CONCURRENCY, "key_variable": "LAB_KEY"}
        (tmp_path / "endpoints.yaml").write_text(json.dumps({"endpoints": {"lab": endpoint | {"models": ["m"]}}}))
        monkeypatch.setenv("FORKPOINT_ENDPOINTS", str(tmp_path / "endpoints.yaml"))
        monkeypatch.setenv("LAB_KEY", "dummy")
        yield server


@pytest.fixture
def pair(transactional_db, broker, model, tmp_path):
    workers = []
    for home in (tmp_path / "one", tmp_path / "two"):
        home.mkdir()
        environment = {"DATABASE_URL": database_url(), "FORKPOINT_JOB_LEASE": "4", "FORKPOINT_HOME": str(home)}
        workers.append(Worker(home, "simulations", 1, **environment))
        workers[-1].start()
    yield workers
    for worker in workers:
        worker.kill()
        print(worker.log.read_text())
    print(*Experiment.objects.values_list("state", "reason"), *Piece.objects.filter(failed=True).values_list("result"))
    assert not list(tmp_path.glob("*/files"))


def holders(experiment):
    return set(experiment.pieces.filter(stage=Stage.RUNS, job__state="running").values_list("job", flat=True))


def duplicate(experiment):
    for job in [*experiment.jobs.all()] * 3:
        send(job)


def disturb(experiment, victim, broker):
    duplicate(experiment)
    victim.kill()
    broker.client.flushall()
    duplicate(experiment)


def settled(experiment):
    eventually(lambda: experiment.refresh_from_db() or not experiment.active, 180)
    return experiment


def from_the_command_line(plan, folder):
    run_multiverse(plan, folder)
    return json.loads((folder / "summary.json").read_text())


def asked(server):
    counts = Counter(json.dumps(seen.body, sort_keys=True) for seen in server.seen)
    server.seen.clear()
    return counts


def test_live_runs_survive_a_kill_a_wipe_and_duplicates_within_their_cap(admin, pair, model, broker, tmp_path):
    plan = naming_plan(SMALL | {"params.model": "m", "params.endpoint": "lab", "params.top_k": None}, seeds=3)
    expected, calls = from_the_command_line(plan, tmp_path / "command"), asked(model)
    cap = calls.total() * 3 // 4
    # Held until both workers have runs, however late the second starts, and again until one has been killed.
    answer, both, disturbed = model.model, threading.Event(), threading.Event()
    model.model = lambda body: (both if len(model.seen) <= cap // 2 else disturbed).wait(100) and answer(body)
    experiment = services.launch(admin, plan.model_copy(update={"budget": Budget(calls=cap)}))
    eventually(lambda: len(holders(experiment)) == 2, 120)
    both.set()
    eventually(lambda: len(model.seen) > cap // 2)
    disturb(experiment, pair[0], broker)
    disturbed.set()

    assert (settled(experiment).state, experiment.summary["status"]) == ("paused", "paused")
    assert f"the budget is spent (calls = {cap})" in experiment.reason
    assert len(model.seen) <= experiment.account.spent().calls == cap

    services.set_budget(admin, experiment.pk, Budget(), lift=True)
    services.resume(admin, experiment.pk)
    assert settled(experiment).state == "completed"
    # Only what the killed worker had charged and not yet recorded is charged again.
    made, lost = asked(model), experiment.account.spent().calls - calls.total()
    assert Call.objects.filter(account=experiment.account).count() == calls.total()
    assert not calls - made and (made - calls).total() <= lost <= 2 * CONCURRENCY
    assert experiment.summary | {"cost": None} == expected | {"cost": None}
    digests = [
        sorted(json.loads(result)["digest"] for result in results)
        for results in (
            [path.read_text() for path in tmp_path.glob("command/arms/*/seed-*.json")],
            experiment.pieces.filter(stage=Stage.RUNS).values_list("result", flat=True),
        )
    ]
    assert len(digests[0]) == 6 and digests[0] == digests[1]
    with files.run_folder(experiment, "baseline", 0) as folder:
        assert json.loads((folder / "result.json").read_text())["digest"] in digests[0]


def test_a_stacked_sweep_survives_a_kill_a_wipe_and_duplicates(admin, pair, broker, tmp_path):
    plan = naming_plan({"population.n": 2_400, "params.max_rounds": 1, "policy.kind": "perfect_matching"}, axes=[])
    plan = plan.model_copy(update={"seeds": 1_000})
    # Until both workers have started, the first would finish it alone.
    while True:
        experiment = services.launch(admin, plan)
        eventually(lambda: len(holders(experiment)) == 2 or not experiment.pieces.filter(done_at=None), 120)  # noqa: B023
        if len(holders(experiment)) == 2:
            break
    disturb(experiment, pair[1], broker)
    assert settled(experiment).state == "completed"
    assert eventually(lambda: experiment.jobs.filter(attempt=2).exists())
    assert experiment.summary == from_the_command_line(plan, tmp_path / "command")
    assert experiment.summary["runs"] == {"completed": 1_000, "failed": 0, "unfinished": 0}


def test_documents_are_kept_in_the_bucket_too(admin, bucket, settings):
    content = pdf(STUDY)
    first, second = (attached(admin, add_paper(admin.project, key), content) for key in ("P1", "P2"))
    assert first.state == "text" and first.file.name != second.file.name
    answer = signed_in(admin).get(reverse("documents-api:file", args=[admin.project_id, first.pk]))
    assert answer.getvalue() == content
    assert not (settings.MEDIA_ROOT / first.file.name).exists()


def test_a_worker_joins_only_a_site_whose_files_it_can_see(admin, transactional_db, broker, tmp_path, settings):
    shared = tmp_path / "shared"
    settings.STORAGES = settings.STORAGES | {"default": backend(str(shared))}
    mark()
    command = [Path(sys.executable).with_name("forkpoint"), "worker", "--processes=1"]
    environment = os.environ | {"DATABASE_URL": database_url(), "FORKPOINT_HOME": str(tmp_path / "home")}
    refused = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=100)
    assert refused.returncode == 1 and "cannot see the site's files" in refused.stderr
    with subprocess.Popen(command, env=environment | {"FORKPOINT_STORAGE": str(shared)}) as worker:
        try:
            assert len(files.arm_runs(settled(services.launch(admin, naming_plan())))[1].sweep.seeds) == 6
        finally:
            worker.terminate()
