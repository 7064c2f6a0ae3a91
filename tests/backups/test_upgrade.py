import json
from importlib import import_module

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from coding.backups import archive, schema, tables
from coding.backups.restoring import restore
from coding.backups.upgrading import upgrade
from coding.errors import Refusal
from coding.projects.services import create_project
from coding.reruns.models import Experiment
from simulation.api import example, shipped_instrument
from tests.backups.conftest import ask, every_file, every_row, new_database
from tests.cast import account, add_paper, submitted
from tests.documents.pdfs import attached
from tests.reruns.conftest import performed
from tests.reruns.test_workers import bucket, only_dummy_keys, s3_url  # noqa: F401

# Each app's last migration at commit b011bdb.
EARLIER = {"consensus": 1, "documents": 1, "history": 1, "instruments": 1, "jobs": 1, "papers": 3, "projects": 2}
EARLIER |= {"references": 3, "releases": 1, "reliability": 1, "reruns": 1, "screening": 1, "sheets": 2}
EARLIER |= dict.fromkeys(["auth", "axes", "contenttypes", "sessions"], 99)


def earlier_site(admin, work):
    """The tables of that commit, holding as much of today's rows as they had columns for, and an experiment."""
    wanted = [key for key in MigrationLoader(None).graph.nodes if int(key[1][:4]) <= EARLIER.get(key[0], 0)]
    with transaction.atomic(), connection.cursor() as cursor:
        models = schema.rebuild(wanted)
        cursor.execute("SET LOCAL session_replication_role = replica")
        for table in models.keys() & work.keys():
            rows = f"[{','.join(work[table])}]"
            columns = ", ".join(f'"{column}"' for column in tables.columns_of(models[table]))
            source = f"jsonb_populate_recordset(NULL::{table}, %s)"
            cursor.execute(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {source}", [rows])
        cursor.execute("".join(connection.ops.sequence_reset_sql(no_style(), models.values())))
    job = models["jobs_job"].objects.create(handler="coding.reruns.sweeps.run_experiment", state="running", total=1)
    experiment = models["reruns_experiment"].objects.create(
        project_id=admin.project_id, launched_by_id=admin.pk, job_id=job.pk, seeds=4, resamples=2, seeds_per_resample=2
    )
    scenario = example("naming_game", {"params.table": "claude", "params.max_rounds": 9})
    experiment.arms.create(model="claude", pairing="random_pair", scenario=scenario.model_dump())


def still_holds(kept):
    """A later version may have added columns."""
    now = every_row()
    for table, rows in kept.items():
        before = list(map(json.loads, rows))
        after = [{name: row[name] for name in before[0]} for row in map(json.loads, now[table])]
        assert sorted(map(str, after)) == sorted(map(str, before)), table
    return True


def test_an_earlier_database_is_backed_up_then_upgraded_whole(transactional_db, tmp_path, monkeypatch, capsys, request):
    monkeypatch.setenv("FORKPOINT_HOME", str(tmp_path))
    request.addfinalizer(ContentType.objects.clear_cache)
    folder = tmp_path / "backups"
    admin = create_project(account("admin"), "Audit", shipped_instrument())
    attached(admin, paper := add_paper(admin.project))
    submitted(admin, admin, paper, value=1)
    work = every_row()
    with new_database():
        earlier_site(admin, work)
        rows, stored, applied = every_row(), every_file(), schema.Schema().applied
        # The upgrade rewrites experiments and their jobs, and lists the new models.
        kept = {name: each for name, each in rows.items() if not name.startswith(("reruns", "jobs", "auth", "django"))}
        assert kept["history_change"] and stored

        folder.write_text("in the way")
        with pytest.raises(Refusal, match="not upgraded, as it could not be backed up"):
            upgrade()
        folder.unlink()

        with monkeypatch.context() as patch:
            patch.setattr(import_module("coding.reruns.migrations.0003_carry_over"), "_plan", lambda _: 1 / 0)
            with pytest.raises(Refusal, match=f"changed nothing.*{folder}/before-upgrade.zip\n.*ZeroDivisionError"):
                upgrade()
        assert (every_row(), schema.Schema().applied) == (rows, applied)

        (folder / ".before-upgrade.zip.killed.partial").touch()
        backup = upgrade()
        assert list(folder.iterdir()) == [backup]  # Nothing is left of the tries before.
        assert str(backup) in capsys.readouterr().err
        assert not schema.Schema().pending and upgrade() is None
        assert still_holds(kept)
        summary = performed(Experiment.objects.get()).summary
        assert summary

    request.getfixturevalue("bucket")
    with new_database(), archive.verified(backup) as (opened, manifest):
        assert manifest.before_upgrade and manifest.migrations == applied
        restore(opened, manifest)
        assert not schema.Schema().pending
        assert still_holds(kept) and every_file() == stored
        assert performed(Experiment.objects.get()).summary == summary


def test_a_database_that_a_newer_version_upgraded_is_refused(db):
    ask("INSERT INTO django_migrations (app, name, applied) VALUES ('sheets', '9999_later', now()) RETURNING id")
    with pytest.raises(Refusal, match="sheets.9999_later. Use the newer version"):
        upgrade()
