import json
from zipfile import ZipFile

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import IntegrityError

from coding.backups import archive, files
from coding.backups.restoring import restore
from coding.backups.saving import back_up
from coding.calls.models import Call
from coding.documents.models import Document
from coding.errors import BadFile, Refusal
from coding.history.models import Change
from coding.jobs.models import Job
from coding.jobs.sweeper import sweep
from coding.jobs.work import Superseded, perform
from coding.reports.demo import create_demo
from coding.reruns import services
from coding.reruns.models import Experiment
from coding.reruns.shift import Shift
from coding.sheets.models import Score, Sheet
from coding.site.servers.postgres import Postgres
from coding.site.servers.process import try_lock
from coding.site.servers.sockets import database_host
from tests.backups.conftest import SCHEMA, ask, connected_to, every_file, every_row, forkpoint
from tests.cast import account, signed_in
from tests.reruns.conftest import SCRIPTED, finished, naming_plan, performed

KEY = "sk-dummy-0123456789"


def as_read_by(admin, experiment):
    project = f"/api/projects/{admin.project_id}/"
    runs = f"experiments/{experiment.pk}/"
    paths = ["statistics/", "export/scores.csv", f"{runs}summary.json", f"{runs}runs.csv", f"{runs}arms/1/runs/1/"]
    paths += [f"documents/{pk}/file/" for pk in Document.objects.values_list("pk", flat=True)]
    paths += [f"sheets/{sheet.pk}/history/" for sheet in Sheet.objects.filter(paper__key="T04")]
    client = signed_in(admin)
    answers = {path: client.get(project + path) for path in paths}
    assert {answer.status_code for answer in answers.values()} == {200}
    return {path: answer.getvalue() for path, answer in answers.items()}


def cut_short(admin, plan):
    """An experiment whose worker vanishes with one run saved and others in hand."""
    keep = Shift._keep

    def keep_one(*arguments):
        keep(*arguments)
        raise Superseded

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Shift, "_keep", keep_one)
        experiment = services.launch(admin, plan)
        perform(experiment.jobs.get().pk)
    assert experiment.jobs.filter(state="running").update(heartbeat_at="2000-01-01T00:00Z")
    return experiment


def test_a_backup_restored_on_an_empty_home_is_the_same_site(transactional_db, broker, settings, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    admin, plan = create_demo(account("admin")), naming_plan(SCRIPTED, seeds=2)
    for job in Job.objects.all():
        perform(job.pk)
    experiment, unfinished = finished(admin, plan), cut_short(admin, plan)
    assert experiment.state == "completed" and Call.objects.filter(account=experiment.account).exists()
    read = as_read_by(admin, experiment)
    before = every_row(), ask(SCHEMA), every_file()
    manifest = back_up(backup := tmp_path / "site.zip")

    with ZipFile(backup) as opened:
        whole = b"".join(map(opened.read, opened.namelist())).decode("latin-1")
    assert not [
        secret
        for secret in (KEY, settings.SECRET_KEY, *ask("SELECT session_key FROM django_session"))
        if secret in whole
    ]
    assert backup.stat().st_mode & 0o777 == 0o600

    home = tmp_path / "new home"
    assert "is whole" in forkpoint(home, "restore", "--check", backup).stdout and not home.exists()
    done = forkpoint(home, "restore", backup)
    assert f"Restored {manifest}" in done.stdout, done.stderr
    assert f"Backed up {manifest} to {home}/backups/" in forkpoint(home, "backup").stdout

    settings.MEDIA_ROOT = home / "files"
    monkeypatch.setenv("FORKPOINT_HOME", str(home))  # Away from the runs that were unpacked for reading.
    with (
        (home / "lock").open("a") as lock,
        Postgres(home, durable=False),
        connected_to(HOST=database_host(home), NAME="forkpoint"),
    ):
        assert (every_row(), ask(SCHEMA), every_file()) == before
        assert as_read_by(admin, experiment) == read

        newest = Change.objects.latest("pk").pk
        Score.objects.filter(sheet__paper__key="T04").update(note="After the restore")
        assert Change.objects.filter(pk__gt=newest, after__note="After the restore").count() == 5
        with pytest.raises(IntegrityError, match="locked"):
            Score.objects.exclude(sheet__submitted_at=None).update(note="After the restore")

        sweep()
        assert performed(Experiment.objects.get(pk=unfinished.pk)).state == "completed"
        runs = f"/api/projects/{admin.project_id}/experiments/{{}}/runs.csv"
        assert (
            signed_in(admin).get(runs.format(unfinished.pk)).getvalue() == read[f"experiments/{experiment.pk}/runs.csv"]
        )

        assert try_lock(lock)  # As a running site holds it.
        assert forkpoint(home, "backup", tmp_path / "running.zip").returncode == 0
    ContentType.objects.clear_cache()


@pytest.fixture
def backup(tmp_path):
    """A file in a backup's form, with one table and one stored file."""
    with archive.writing(path := tmp_path / "small.zip") as writer:
        writer.add("tables/papers_paper", [b"1\tInvented\n"])
        writer.add("files/documents/1/a", [b"%PDF ", b"invented"])
        fields = {"before_upgrade": False, "made_at": "2026-01-01T00:00Z", "migrations": [], "missing": []}
        table = {"columns": ["id", "title"], "rows": 1, "sequences": {}}
        writer.finish(archive.Manifest(**fields, tables={"papers_paper": table}, sha256=writer.sha256))
    return path


def contents(path):
    with archive.verified(path) as (opened, _):
        return {name: opened.read(name) for name in opened.namelist()}


def rewrite(path, members=(), **manifest):
    changed = contents(path) | dict(members)
    changed["manifest.json"] = json.dumps(json.loads(changed["manifest.json"]) | manifest)
    with ZipFile(path, "w") as opened:
        for name, content in changed.items():
            if content is not None:
                opened.writestr(name, content)


def test_any_changed_byte_or_cut_is_refused_or_changes_nothing(backup):
    whole, expected = backup.read_bytes(), contents(backup)
    for place in range(len(whole)):
        backup.write_bytes(whole[:place])
        with pytest.raises(BadFile, match="damaged"):
            contents(backup)
        backup.write_bytes(whole[:place] + bytes([whole[place] ^ 1 << place % 8]) + whole[place + 1 :])
        try:
            assert contents(backup) == expected  # A zip has bytes that say nothing of its contents, such as dates.
        except BadFile as refusal:
            assert backup.name in str(refusal)


@pytest.mark.parametrize(
    ("members", "manifest", "cause"),
    [
        ({"files/documents/1/a": b"other"}, {}, "documents/1/a does not match its checksum"),
        ({"files/documents/1/a": None}, {}, "not those that its manifest lists"),
        ({"files/extra": b""}, {}, "not those that its manifest lists"),
        *(({name: b""}, {}, "not a path inside") for name in ("files/../a", "files//a", "/a", "files/..\\a")),
        ({}, {"format": 2, "tables": "in some later form"}, "newer Forkpoint"),
        ({}, {"version": "99.0"}, "Install version 99.0 or later"),
    ],
)
def test_an_altered_or_newer_backup_is_refused(backup, members, manifest, cause):
    rewrite(backup, members, **manifest)
    with pytest.raises(BadFile, match=cause):
        contents(backup)


def test_the_backup_that_a_newer_version_made_before_upgrading_can_be_gone_back_to(backup):
    rewrite(backup, version="99.0", before_upgrade=True)
    assert "files/documents/1/a" in contents(backup)


def test_unknown_migrations_are_refused_before_a_database_is_made(backup, tmp_path):
    rewrite(backup, migrations=[["sheets", "9999_later"]])
    done = forkpoint(tmp_path / "home", "restore", backup)
    assert (done.returncode, "newer Forkpoint" in done.stderr, (tmp_path / "home/postgres").exists()) == (
        1,
        True,
        False,
    )


def test_a_database_with_data_is_refused(backup, outsider):
    with archive.verified(backup) as opened, pytest.raises(Refusal, match="database already has data"):
        restore(*opened)
    assert every_file() == {}


@pytest.mark.parametrize("name", ["documents/1/a", "documents/1/b"])
def test_storage_with_files_of_its_own_is_refused(backup, db, name):
    default_storage.save(name, ContentFile(b"other"))
    with archive.verified(backup) as opened, pytest.raises(Refusal, match=f"already has files, such as {name}"):
        restore(*opened)
    assert every_file() == {name: b"other"}


def test_a_restore_that_fails_part_way_leaves_no_file_and_no_change(backup, db):
    before = every_row(), ask(SCHEMA)
    with archive.verified(backup) as opened, pytest.raises(Refusal, match="nothing was restored.*\n.*its tables"):
        restore(*opened)
    assert (every_row(), ask(SCHEMA), every_file()) == (*before, {})


def test_a_file_that_a_killed_restore_had_begun_is_written_again(backup):
    default_storage.save("documents/1/a", ContentFile(b"%PD"))
    with archive.verified(backup) as (opened, manifest):
        files.require_room(manifest.files, opened)
        with files.putting_back(manifest.files, opened):
            assert every_file() == {"documents/1/a": b"%PDF invented"}
