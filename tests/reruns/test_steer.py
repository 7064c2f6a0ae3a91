"""Pausing, resuming, cancelling, adding seeds and changing the cap."""

import json

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from coding.errors import Refusal
from coding.jobs.sweeper import MAX_LOSSES
from coding.reruns import files, services, storage
from coding.reruns.bench import Bench
from coding.reruns.models import Stage
from coding.reruns.shift import Shift
from simulation.api import Budget
from tests.reruns.conftest import SCRIPTED, finished, naming_plan, performed
from tests.simulation.llm.conftest import only_dummy_keys, server  # noqa: F401
from tests.simulation.llm.server import Say, Status

TABULATED = SCRIPTED | {"params.decide": "tabulated", "params.samples": 2}


def after_the_first_piece(monkeypatch, act):
    keep = Shift._keep

    def once(*arguments):
        monkeypatch.setattr(Shift, "_keep", keep)
        keep(*arguments)
        act()

    monkeypatch.setattr(Shift, "_keep", once)


def findings(experiment):
    return experiment.summary["arms"], experiment.summary["outcomes"]


def test_a_pause_shows_what_there_is_and_resuming_gives_the_whole(admin, monkeypatch):
    experiment = services.launch(admin, naming_plan())
    after_the_first_piece(monkeypatch, lambda: services.pause(admin, experiment.pk))
    performed(experiment)
    assert (experiment.state, experiment.reason, experiment.active) == ("paused", "paused by admin", False)
    assert experiment.summary["runs"] == {"completed": 6, "failed": 0, "unfinished": 6}
    progress = services.progress(experiment)
    assert (progress.stage, progress.done, progress.total, progress.seconds_left) == ("Runs", 6, 12, None)
    experiment = performed(services.resume(admin, experiment.pk))
    assert experiment.summary == finished(admin, naming_plan()).summary


def test_progress_has_a_time_left_once_there_is_a_pace(admin, monkeypatch):
    experiment, seen = services.launch(admin, naming_plan()), []
    before = services.progress(experiment)
    assert (before.stage, before.waiting, before.seconds_left) == ("Preparing", True, None)
    after_the_first_piece(monkeypatch, lambda: seen.append(services.progress(experiment)))
    after = services.progress(performed(experiment))
    assert (seen[0].stage, seen[0].waiting) == ("Runs", False) and seen[0].seconds_left > 0
    assert (after.stage, after.done, after.total, after.waiting) == ("", 12, 12, False)


def test_cancelling_keeps_the_finished_runs_and_is_for_good(admin, monkeypatch):
    experiment = services.launch(admin, naming_plan())
    after_the_first_piece(monkeypatch, lambda: services.cancel(admin, experiment.pk))
    assert (performed(experiment).state, experiment.summary["runs"]["completed"]) == ("cancelled", 6)
    for act in (services.resume, lambda *given: services.add_seeds(*given, 1)):
        with pytest.raises(Refusal, match="was cancelled"):
            act(admin, experiment.pk)


def test_a_pause_before_any_worker_came_settles_without_a_summary(admin):
    experiment = performed(services.pause(admin, services.launch(admin, naming_plan()).pk))
    assert (experiment.state, experiment.active, experiment.summary) == ("paused", False, None)
    assert performed(services.resume(admin, experiment.pk)).state == "completed"


@pytest.mark.parametrize("settings", [{}, SCRIPTED, TABULATED], ids=["published", "live", "tabulated"])
def test_added_seeds_give_what_a_larger_launch_gives(admin, settings):
    grown = performed(services.add_seeds(admin, finished(admin, naming_plan(settings, seeds=2)).pk, 2))
    whole = finished(admin, naming_plan(settings, seeds=4))
    assert (grown.state, grown.seeds, grown.summary) == ("completed", 4, whole.summary)


@pytest.mark.parametrize("seeds", [0, -1, 10**30])
def test_a_bad_number_of_seeds_changes_nothing(admin, seeds):
    experiment = services.launch(admin, naming_plan())
    with pytest.raises(Refusal):
        services.add_seeds(admin, experiment.pk, seeds)
    assert services.find(admin, experiment.pk).plan.seeds == 6


@pytest.mark.parametrize("settings", [SCRIPTED, TABULATED], ids=["live", "tabulated"])
def test_a_spent_budget_pauses_and_a_higher_cap_pays_for_nothing_twice(admin, settings):
    whole = finished(admin, naming_plan(settings, seeds=2))
    calls = whole.account.spent().calls
    experiment = finished(admin, naming_plan(settings, seeds=2, budget={"calls": calls // 2}))
    assert (experiment.state, experiment.summary["cost"]["calls"]) == ("paused", calls // 2)
    assert "the budget is spent" in experiment.reason
    assert services.set_budget(admin, experiment.pk, Budget(calls=calls)).plan.budget.calls == calls
    experiment = performed(services.resume(admin, experiment.pk))
    assert (experiment.state, findings(experiment), experiment.account.spent().calls) == (
        "completed",
        findings(whole),
        calls,
    )


def test_raising_the_cap_and_resuming_is_not_undone_by_a_run_that_met_the_old_cap(admin, monkeypatch):
    experiment, keep = services.launch(admin, naming_plan(SCRIPTED, axes=[], seeds=1, budget={"calls": 3})), Shift._keep

    def late(*arguments):
        monkeypatch.setattr(Shift, "_keep", keep)
        services.pause(admin, experiment.pk)
        services.set_budget(admin, experiment.pk, Budget(), lift=True)
        services.resume(admin, experiment.pk)
        keep(*arguments)

    monkeypatch.setattr(Shift, "_keep", late)
    assert (performed(experiment).state, experiment.reason) == ("completed", "")


def test_a_paused_live_run_can_be_opened_and_only_its_latest_files_are_kept(admin, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        experiment = finished(admin, naming_plan(SCRIPTED, axes=[], seeds=1, budget={"calls": 3}))
        with files.run_folder(experiment, "baseline", 0) as folder:
            assert json.loads((folder / "result.json").read_text())["status"] == "paused"
        services.set_budget(admin, experiment.pk, Budget(), lift=True)
        performed(services.resume(admin, experiment.pk))
    assert storage.names(experiment.pk) == {experiment.pieces.get(stage=Stage.RUNS).file}
    for arm, seed in [("baseline", 1), ("baseline", -1), ("other", 0)]:
        with pytest.raises(Http404), files.run_folder(experiment, arm, seed):
            pass


@pytest.fixture
def remote(server, monkeypatch, tmp_path):  # noqa: F811
    endpoint = {"kind": "openai", "url": server.url, "key_variable": "TEST_KEY", "retries": 0}
    (tmp_path / "endpoints.yaml").write_text(json.dumps({"endpoints": {"lab": endpoint}}))
    monkeypatch.setenv("FORKPOINT_ENDPOINTS", str(tmp_path / "endpoints.yaml"))
    return naming_plan(SCRIPTED | {"params.model": "m", "params.endpoint": "lab"}, axes=[], seeds=2)


@pytest.mark.parametrize(("status", "state"), [(503, "paused"), (400, "completed")])
def test_resuming_mends_an_outage_and_tries_failed_runs_again(admin, remote, server, status, state):  # noqa: F811
    server.model = lambda body: Status(status)
    experiment = finished(admin, remote)
    assert (experiment.state, experiment.summary["runs"]["completed"]) == (state, 0)
    assert state == "completed" or "the endpoint lab" in experiment.reason
    server.model = lambda body: Say('{"name": "M"}')
    experiment = performed(services.resume(admin, experiment.pk))
    assert (experiment.state, experiment.summary["runs"]["completed"]) == ("completed", 2)


def test_money_cannot_be_capped_on_a_model_without_a_price(admin, remote):
    experiment = finished(admin, remote.model_copy(update={"budget": Budget(calls=0)}))
    with pytest.raises(Refusal, match="price"):
        services.set_budget(admin, experiment.pk, Budget(money=5))
    assert experiment.account.budget() == Budget(calls=0)


def test_an_endpoint_that_has_gone_fails_the_experiment_with_the_cause(admin, remote, monkeypatch):
    experiment = finished(admin, remote.model_copy(update={"budget": Budget(calls=0)}))
    monkeypatch.delenv("FORKPOINT_ENDPOINTS")
    experiment = performed(services.resume(admin, experiment.pk))
    assert (experiment.state, experiment.active) == ("failed", False) and "unknown endpoint" in experiment.reason


def test_a_full_disk_fails_it_until_it_is_resumed(admin, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Bench, "play", full)
        experiment = finished(admin, naming_plan())
    assert (experiment.state, experiment.reason) == ("failed", "OSError: No space left on device")
    assert performed(services.resume(admin, experiment.pk)).state == "completed"


def test_a_summary_that_cannot_be_made_ends_in_a_failure_that_says_why(admin):
    experiment = finished(admin, naming_plan(outcomes=[{"name": "P(M)", "metric": "winner", "equals": "m"}]))
    assert (experiment.state, experiment.active) == ("failed", False) and "did you mean 'M'" in experiment.reason


def test_a_piece_that_keeps_killing_its_worker_is_given_up(admin):
    experiment = services.launch(admin, naming_plan())
    experiment.pieces.filter(stage=Stage.PREPARING).update(tries=MAX_LOSSES)
    assert (performed(experiment).state, experiment.active) == ("failed", False) and "was lost" in experiment.reason
    assert performed(services.resume(admin, experiment.pk)).state == "completed"


def test_only_an_admin_steers(admin, coder):
    experiment = services.launch(admin, naming_plan())
    acts = [services.pause, services.resume, services.cancel]
    for act in [
        *acts,
        lambda *given: services.add_seeds(*given, 1),
        lambda *given: services.set_budget(*given, Budget()),
    ]:
        with pytest.raises(PermissionDenied):
            act(coder, experiment.pk)
