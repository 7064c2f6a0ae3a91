import io
import zipfile

from django.utils import timezone

from coding.jobs.work import perform
from coding.releases import services
from coding.sheets.models import Sheet
from tests.cast import signed_in


def released(admin, **options):
    job = services.cut(admin, **options).job
    perform(job.pk)
    job.refresh_from_db()
    assert (job.state, job.error) == ("done", "")
    return admin.project.releases.latest("number")


def release_ids(admin):
    """For tests that walk every route: a release of the exported tables alone, which is quick to make."""
    cut, archive = services.cut(admin), api(admin, "export/tables.zip").content
    sheets = Sheet.objects.filter(paper__project=admin.project, counted_at__isnull=False).values_list("pk", flat=True)
    about = {"project": "Audit", "synthetic": True}
    files = {name: len(data) for name, data in unzipped(archive).items()}
    held = {"manifest": about, "files": files, "pseudonyms": {}, "sheets": list(sheets), "archive": archive}
    admin.project.releases.create(number=1, cut=cut, cut_at=timezone.now(), **held)
    return {"release_number": 1, "cut_id": cut.pk}


def unzipped(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def api(member, path):
    return signed_in(member).get(f"/api/projects/{member.project_id}/{path}")
