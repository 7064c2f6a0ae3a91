import io
import json
import re
import shlex
import zipfile

import pytest
from typer.testing import CliRunner

from coding.bundles import services as bundles
from coding.bundles.models import Bundle
from coding.cli import app
from coding.jobs.work import perform
from coding.reruns import services
from simulation.api import Endpoint, Scripted
from tests import manual
from tests.reruns.conftest import SMALL, finished, naming_plan, performed
from tests.reruns.pages import get
from tests.simulation.multiverse.planted import ONE_TOKEN, planted

pytestmark = pytest.mark.django_db(transaction=True)

MODEL = SMALL | {"params.model": "own", "params.endpoint": "lab", "params.memory": 2}
WAYS = {
    "published": SMALL,
    "live": MODEL,
    "sampled": MODEL | {"params.decide": "tabulated", "params.samples": 3},
    "weighed": MODEL | {"params.decide": "tabulated"} | ONE_TOKEN,
}


def fetched(member, experiment):
    assert get(member, "bundles-api:zip", experiment).status_code == 202
    perform(Bundle.objects.get().job_id)
    return zipfile.ZipFile(io.BytesIO(get(member, "bundles-api:zip", experiment).getvalue()))


@pytest.mark.parametrize("way", WAYS)
def test_the_readmes_commands_work_the_same_results_out_again_with_no_endpoint(admin, monkeypatch, tmp_path, way):
    lab = {"kind": "local", "models": ["own"], "prices": {"own": {"input": 1, "output": 2}}}
    (tmp_path / "endpoints.yaml").write_text(json.dumps({"endpoints": {"lab": lab}}))
    monkeypatch.setenv("FORKPOINT_ENDPOINTS", str(tmp_path / "endpoints.yaml"))
    monkeypatch.setattr(Endpoint, "connect", lambda self: Scripted(lambda call: planted(call, invalid=0.05)))
    plan = naming_plan(WAYS[way], seeds=2, budget={"money": 5}, probes={"samples": 2})
    experiment = finished(admin, plan)
    assert experiment.summary["runs"]["completed"] == 4
    fetched(admin, experiment).extractall(tmp_path)

    monkeypatch.delenv("FORKPOINT_ENDPOINTS")
    monkeypatch.delattr(Endpoint, "connect")
    monkeypatch.chdir(folder := tmp_path / f"experiment-{experiment.pk}")
    commands = re.findall("^forkpoint (.*)", (folder / "README.md").read_text(), re.MULTILINE)
    assert len(commands) == 3 and "folder:" not in (folder / "plan.yaml").read_text()
    assert manual.commands("reruns.md") == [shlex.split(commands[0])]
    for command in commands:
        done = CliRunner().invoke(app, [*shlex.split(command), *["--workers", "1"] * ("multiverse" in command)])
        assert done.exit_code == 0, done.output
    assert json.loads((folder / "replayed/summary.json").read_text()) == experiment.summary
    for name in ("runs.csv", "report.html"):
        assert (folder / "replayed" / name).read_bytes() == (folder / name).read_bytes()


def test_a_bundle_is_built_once_for_anyone_who_can_read_and_again_when_the_results_change(admin, viewer):
    experiment = finished(admin, naming_plan(SMALL))
    admin.project.archived = True
    admin.project.save()
    assert "Waiting for a worker" in get(viewer, "bundles:bundle", experiment).text
    runs = f"experiment-{experiment.pk}/runs.csv"
    assert fetched(viewer, experiment).read(runs) == get(viewer, "reruns:runs", experiment).content
    assert "Download the bundle" in get(viewer, "bundles:bundle", experiment).text
    assert get(viewer, "bundles:zip", experiment).getvalue().startswith(b"PK")
    services.add_seeds(admin, experiment.pk, 1)
    assert "is running" in get(viewer, "bundles-api:zip", experiment).json()["detail"]
    assert fetched(viewer, performed(experiment)).read(runs).count(b"completed") == 14


def test_a_bundle_whose_experiment_goes_on_in_mid_build_is_never_handed_out(admin, monkeypatch):
    experiment = finished(admin, naming_plan(SMALL))
    monkeypatch.setattr(bundles, "export_calls", lambda *_: services.add_seeds(admin, experiment.pk, 1))
    perform(bundles.bundle_of(experiment).job_id)
    assert (Bundle.objects.get().job.state, Bundle.objects.get().file) == ("failed", "")
