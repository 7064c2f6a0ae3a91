"""Real workers and SDKs, against endpoints that say back every credential that they are sent."""

import io
import json
import zipfile
from base64 import b64decode, b64encode
from contextlib import ExitStack
from itertools import product
from urllib.parse import quote

import pytest
from django.db import connection
from psycopg import sql

from coding.bundles.services import bundle_of
from coding.calls.services import start_trial
from coding.jobs.models import Job
from coding.planning.services import start_from
from coding.releases.services import cut
from coding.reruns.services import launch
from tests.calls.parts import configure
from tests.cast import signed_in, submitted
from tests.reruns.conftest import naming_plan
from tests.routes import ARGUMENT, address, routes
from tests.servers import HOME, eventually
from tests.simulation.llm.server import Say, Server, Status

# Each ends in a tail that no escaping changes, so that a secret is found however its start was written.
TAIL = "Zq7x0123456789"
KEY, PASSWORD = f"dummy/key+{TAIL}", f"dummy@pass/{TAIL}"
BASIC = b64encode(f"lab:{PASSWORD}".encode()).decode()
ENDPOINTS = ("keyed", "claude", "proxied")


class Echo(Server):
    """The model's name says how it answers. Errors escape `/`, as PHP does."""

    def __init__(self):
        super().__init__(self.echo)

    def echo(self, body):
        said = self.seen[-1].headers["authorization"]
        if said.startswith("Basic "):
            said += " " + b64decode(said.split()[1]).decode()
        status = {"refusing": 401, "rejecting": 400}.get(body["model"], 500 if len(self.seen) == 1 else 200)
        if status == 200:
            return Say(json.dumps({"name": "Q", "reason": f"You sent {said}"}))
        return Status(status, json.dumps({"error": {"message": f"You sent {said}"}}).replace("/", r"\/"))


@pytest.fixture
def servers(monkeypatch, tmp_path):
    with ExitStack() as running:
        keyed, claude, proxied = (running.enter_context(Echo()) for _ in ENDPOINTS)
        monkeypatch.setenv("TEST_KEY", KEY)
        configure(
            monkeypatch,
            tmp_path,
            keyed={"kind": "openai", "url": keyed.url, "key_variable": "TEST_KEY"},
            claude={"kind": "anthropic", "url": claude.url, "key_variable": "TEST_KEY"},
            proxied={"kind": "openai", "url": proxied.url.replace("//", f"//lab:{quote(PASSWORD, safe='')}@")},
        )
        yield keyed, claude, proxied


def plan_on(model):
    models = {name: {"params.model": model, "params.endpoint": name} for name in ENDPOINTS}
    models["rejected"] = {"params.model": "rejecting", "params.endpoint": "keyed"}
    return naming_plan({"population.n": 2, "params.max_rounds": 1}, models=models, axes=[], seeds=1)


def unpacked(where, data):
    yield where, data
    if data.startswith(b"PK\3\4"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name in archive.namelist():
                yield from unpacked(f"{where} > {name}", archive.read(name))


def responses(client, ids):
    """Every route whose ids are known, as a page and as htmx asks for it."""
    for route in routes():
        names = [name for _, name in ARGUMENT.findall(route)]
        if "project_id" in names and set(names) <= set(ids):
            for values in product(*(ids[name] for name in names)):
                path = address(route, dict(zip(names, values, strict=True)))
                for headers in [{}, {"HX-Request": "true"}] if "seed" in names else [{}]:
                    response = client.get(path, headers=headers)
                    yield path, response.serialize_headers()
                    yield from unpacked(path, response.getvalue())


def rows():
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(sql.SQL("SELECT * FROM {}").format(sql.Identifier(table)).as_string())
            for cell in (cell for row in cursor.fetchall() for cell in row):
                yield from unpacked(f"table {table}", cell if isinstance(cell, bytes) else ascii(cell).encode())


def test_no_key_is_in_any_page_answer_log_row_file_or_download(servers, worker, broker, admin, coder):
    def idle():
        return not Job.objects.filter(state__in=Job.ACTIVE).exists()

    sheet = submitted(admin, coder)
    experiments = [launch(admin, plan_on(model), paper=sheet.paper) for model in ("echoing", "refusing")]
    draft = start_from(admin, plan_on("echoing"), paper=sheet.paper)
    eventually(idle, 240)
    trials = [start_trial(admin, name, model) for model in ("echoing", "refusing") for name in ENDPOINTS]
    for experiment in experiments:
        bundle_of(experiment)
        experiment.refresh_from_db()
    cut(admin)
    eventually(idle, 240)
    assert list(Job.objects.filter(state=Job.State.FAILED).values_list("error")) == []
    assert "You sent" in experiments[1].reason and experiments[0].summary["runs"]["failed"] == 1

    ids = {
        "project_id": [admin.project_id],
        "paper_id": [sheet.paper_id],
        "experiment_id": [each.pk for each in experiments],
        "trial_id": [each.pk for each in trials],
        "draft_id": [draft.pk],
        "arm_number": [1, 2, 3, 4],
        "seed": [0],
        "release_number": [1],
    }
    found = [*responses(signed_in(admin), ids), *rows()]
    for path in [*HOME.glob("files/**/*"), *HOME.glob("cache/**/*"), *HOME.glob("logs/*")]:
        if path.is_file():
            found += unpacked(str(path.relative_to(HOME)), path.read_bytes())
    found += [(f"Redis {key}", broker.client.dump(key) or b"") for key in broker.client.scan_iter()]
    assert {where for where, data in found if TAIL.encode() in data or BASIC.encode() in data} == set()

    # The secrets were sent, and the search went where their echoes are.
    sent = [server.seen[0].headers["authorization"] for server in servers]
    assert sent == [f"Bearer {KEY}", f"Bearer {KEY}", f"Basic {BASIC}"]
    echoes = "\n".join(where for where, data in found if b"[key]" in data)
    for place in ("/endpoints/\n", "/tests/", "/decision/", "calls.sqlite", "calls_call", "calls_faultcount", "files/"):
        assert place in echoes
    searched = "\n".join(where for where, _ in found)
    for place in ("logs/worker-simulations", "bundle.zip > ", "report.html", "/releases/1/zip/ > experiments/"):
        assert place in searched
