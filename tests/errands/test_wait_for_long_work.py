import time
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.db import connection
from django.db.models.functions import Now
from django.urls import reverse

from coding.errands import services
from coding.errands.asking import Asked, Outcome
from coding.errands.models import Errand
from coding.jobs.models import Job
from coding.jobs.work import claim, perform
from coding.papers.models import Paper
from coding.reports import exports, importing_views
from coding.sheets.models import Score, Sighting
from tests.cast import add_paper, assigned, signed_in, submitted
from tests.references.scenes import ECHO, imported
from tests.reports.test_importing import tables, uploads

ASYNC = {"Prefer": "respond-async"}


@pytest.fixture(autouse=True)
def _everything_is_long(monkeypatch):
    monkeypatch.setattr(importing_views, "LONG_IMPORT_BYTES", 0)
    monkeypatch.setitem(exports._LONG_SHEETS, "scores.csv", 0)


def importing(admin, files=None):
    client, given = signed_in(admin), {"files": uploads(files or tables()), "confirm": ""}
    page = client.post(reverse("reports:import", args=[admin.project_id]), given, format="multipart").url
    return client, page, Errand.objects.first().pk


def test_a_large_import_shows_its_progress_and_then_leads_to_the_report(admin):
    client, page, job = importing(admin)
    assert "Waiting for a worker" in client.get(page).text and not Score.objects.exists()
    assert page in client.get("/").text
    perform(job)
    assert client.get(page, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert "Imported 4 sheets." in client.get(page, follow=True).text
    perform(job)
    assert (Job.objects.get().state, Score.objects.count()) == ("done", 7)


def test_a_refused_import_names_its_cause_and_changes_nothing(admin):
    client, page, job = importing(admin, tables("A1,2", "A1,9"))
    perform(job)
    assert "scores.csv, line" in client.get(page).text and not Paper.objects.exists()


@pytest.mark.parametrize("change", ["archived", "demoted", "cancelled"])
def test_what_changes_while_it_waits_is_honoured(admin, project, change):
    client, page, job = importing(admin)
    if change == "cancelled":
        client.post(f"{page}cancel/")
    project.archived, admin.role = change == "archived", "viewer" if change == "demoted" else "admin"
    project.save()
    admin.save()
    perform(job)
    assert "Nothing was changed" in client.get(page).text and not Paper.objects.exists()


def half_done(asked):
    """Looks at its own job as a page would, from another connection, and then has it cancelled."""
    add_paper(asked.member.project)
    asked.tell(0.4, "Half way")
    other = connection.copy()
    with other.cursor() as cursor:
        for _ in range(600):
            cursor.execute("UPDATE jobs_job SET state = 'cancelled' WHERE activity = 'Half way'")
            if cursor.rowcount:
                break
            time.sleep(0.05)
    other.close()
    return Outcome()


def test_progress_shows_before_the_commit_and_cancelling_takes_everything_back(transactional_db, admin):
    perform(services.start(Asked(half_done, "Trying", admin), writes=True).pk)
    job = Job.objects.get()
    assert (job.state, job.percent, Paper.objects.count()) == ("cancelled", 40, 0)


def test_a_long_export_is_the_same_file_and_only_its_askers(admin, coder, viewer):
    paper = submitted(admin, coder).paper
    client, arguments = signed_in(admin), [admin.project_id, "scores.csv"]
    page = client.get(reverse("reports:export", args=arguments)).url
    perform(Errand.objects.get().pk)
    direct, fetched = client.get(reverse("reports-api:export", args=arguments)), client.get(f"{page}file/")
    assert (fetched.getvalue(), fetched["Content-Disposition"]) == (direct.content, direct["Content-Disposition"])
    for address in (page, f"{page}file/", f"/api{page}", f"/api{page}file/"):
        assert signed_in(viewer).get(address).status_code == 404
    assigned(admin, admin, paper)
    assert "withheld from you" in client.get(f"{page}file/").text
    admin.active = False
    admin.save()
    assert client.get(page).status_code == 404


def test_an_export_cancelled_at_its_last_step_leaves_no_file_and_costs_no_blindness(admin, coder, monkeypatch):
    submitted(admin, coder)
    whole, stored = exports.corpus_csv_files, []

    def cancelled_meanwhile(corpus):
        Job.objects.update(state="cancelled")
        return whole(corpus)

    monkeypatch.setattr(exports, "corpus_csv_files", cancelled_meanwhile)
    monkeypatch.setattr(services, "_store", stored.append)
    signed_in(admin).get(reverse("reports:export", args=[admin.project_id, "scores.csv"]))
    perform(Errand.objects.get().pk)
    assert Job.objects.get().state == "cancelled" and not stored and not Sighting.objects.filter(member=admin).exists()


def test_an_import_is_done_in_the_commit_that_saves_it(admin):
    *_, job = importing(admin)
    services.carry_out(claim(job))  # The worker is lost before it can report.
    assert (Job.objects.get().state, Score.objects.count()) == ("done", 7)


def test_the_api_answers_at_once_if_asked_to_and_gives_the_same_result(admin):
    client, address = signed_in(admin), reverse("reports-api:import", args=[admin.project_id])
    started = client.post(address, {"files": uploads(tables())}, format="multipart", headers=ASYNC)
    assert (started.status_code, started.data["state"], started.data["result"]) == (202, "queued", None)
    perform(started.data["id"])
    ended = client.get(started["Location"]).data
    assert (ended["percent"], ended["result"]["scores"], ended["result"]["open_sheets"]) == (100, 7, 4)


def test_an_import_of_references_is_undone_by_a_job(admin):
    address = reverse("references-api:search", args=[admin.project_id, imported(admin, ECHO, ECHO).pk])
    perform(signed_in(admin).delete(address, headers=ASYNC).data["id"])
    assert not Paper.objects.exists()


def test_a_file_is_cleared_out_after_a_day(admin, django_capture_on_commit_callbacks):
    client, page, job = importing(admin)
    stored = [name for _, name in Errand.objects.get().uploads]
    assert all(map(default_storage.exists, stored))
    Job.objects.update(state="failed", finished_at=Now() - timedelta(hours=25))
    assert client.get(page).status_code == 404
    with django_capture_on_commit_callbacks(execute=True):
        services.clear_out()
    assert not any(map(default_storage.exists, stored)) and not Errand.objects.exists()


def test_one_person_cannot_fill_the_queue(admin):
    client, address = signed_in(admin), reverse("reports-api:export", args=[admin.project_id, "papers.csv"])
    assert [client.get(address, headers=ASYNC).status_code for _ in range(6)] == [202] * 5 + [400]
