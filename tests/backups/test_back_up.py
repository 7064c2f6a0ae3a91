import errno
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection

from coding.backups import archive, commands, files, schema
from coding.backups.saving import back_up
from coding.documents.attaching import attach, remove
from coding.errors import Refusal
from coding.jobs.models import Job
from tests.documents.pdfs import pdf
from tests.reruns.test_workers import bucket, only_dummy_keys, s3_url  # noqa: F401

pytestmark = pytest.mark.django_db(transaction=True)


def waiting(admin, words):
    return attach(admin, None, ContentFile(pdf([words]), f"{words}.pdf"))


@pytest.mark.parametrize("kept_in", ["storage", "bucket"])
def test_a_file_replaced_during_a_backup_is_saved_with_the_row_that_names_it(
    admin, tmp_path, monkeypatch, request, kept_in
):
    request.getfixturevalue(kept_in)
    documents, copy = [waiting(admin, "first")], files.copy
    default_storage.save("notes/named by no row", ContentFile(b"kept all the same"))

    def replace():
        remove(admin, documents[-1].pk)
        documents.append(waiting(admin, f"take {len(documents)}"))
        connection.close()

    def copy_too_late(*arguments):
        if len(documents) < 3:
            with ThreadPoolExecutor() as elsewhere:
                elsewhere.submit(replace).result()
        return copy(*arguments)

    monkeypatch.setattr(files, "copy", copy_too_late)
    back_up(tmp_path / "site.zip")
    with archive.verified(tmp_path / "site.zip") as (opened, manifest):
        name = documents[-1].file.name
        assert (manifest.files, manifest.missing) == ([name, "notes/named by no row"], [])
        assert opened.read(f"files/{name}") == pdf(["take 2"])
        (row,) = opened.read("tables/documents_document").decode().splitlines()
        assert name in row


def test_a_file_that_was_lost_already_does_not_stop_the_backup_but_is_reported(admin, tmp_path, monkeypatch):
    monkeypatch.setattr(commands, "_database", lambda take_home: schema.held(shared=True))
    lost, kept = waiting(admin, "lost").file.name, waiting(admin, "kept").file.name
    default_storage.delete(lost)
    monkeypatch.setattr(commands.django, "setup", lambda: None)
    with pytest.raises(Refusal, match=f"lacks 1 file.*\n  {lost}"):
        commands.backup(tmp_path)
    (path,) = tmp_path.glob("forkpoint-*.zip")
    assert f"files/{kept}" in ZipFile(path).namelist()
    with pytest.raises(Refusal, match="never overwrites"):
        commands.backup(path)
    with pytest.raises(Refusal, match="neither a folder"):
        commands.backup(tmp_path / "not mounted")


def test_a_full_disk_leaves_no_file(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(archive.Writer, "finish", full)
    with pytest.raises(Refusal, match="No backup was written.*\n.*No space left"):
        back_up(tmp_path / "site.zip")
    assert not list(tmp_path.iterdir())


@pytest.mark.django_db
def test_a_backup_is_not_kept_among_the_files_that_it_holds(tmp_path):
    with pytest.raises(Refusal, match="among the site's own files"):
        back_up(tmp_path / "files" / "site.zip")


@pytest.mark.django_db
def test_a_home_without_a_site_is_named_and_not_made(tmp_path, monkeypatch):
    monkeypatch.setenv("FORKPOINT_HOME", str(tmp_path / "mistyped"))
    monkeypatch.setenv("DATABASE_URL", "")
    with pytest.raises(Refusal, match="no site to back up in .*mistyped"):
        commands.backup(None)
    assert not list(tmp_path.iterdir())


@pytest.mark.django_db
def test_the_files_of_a_job_are_among_those_that_rows_name(outsider):
    given = {"arguments": {}, "writes": True, "uploads": [["scores.csv", "jobs/given"]], "file": "jobs/made"}
    outsider.errands.create(job=Job.objects.create(total=1), **given)
    assert set(files.named({model._meta.db_table: model for model in apps.get_models()})) == {"jobs/given", "jobs/made"}


@pytest.mark.django_db
def test_each_app_that_stores_files_has_told_the_backup_which_rows_name_them():
    sources = Path(files.__file__).parents[1].glob("*/*.py")
    storing = {path.parent.name for path in sources if "default_storage.save(" in path.read_text()}
    # Documents have a FileField, and no row names the site's mark.
    assert storing - {"backups", "documents", "site"} == {table.partition("_")[0] for table in files.NAMING}
