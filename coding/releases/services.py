"""Cutting a release, and who may open one."""

import io
import mimetypes
import zipfile
from hashlib import sha256

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from coding.errors import Refusal
from coding.history.acting import acting
from coding.jobs.models import Job
from coding.jobs.services import launch
from coding.jobs.work import Work
from coding.progress import part
from coding.projects.models import Member
from coding.releases.archive import pack
from coding.releases.gathering import gather, releasable
from coding.releases.models import Cut, Release
from coding.sheets.independence import saw
from coding.sheets.models import Sheet

CLOSED = "This release holds papers on which others' sheets are withheld from you, so it is closed to you for now."
# Files that tell nothing of any one sheet. Whoever takes another can no longer code the release's papers blind.
_TELLING_NOTHING = ("screening/", "figures/flow.", "methods.", "instrument.", "dictionary.", "papers.", "README.")


def cut(member: Member, note: str = "", version: int | None = None) -> Cut:
    """Ask a worker for the next release, under the report's version unless another is given."""
    selection = releasable(member, version)
    with acting(member.user_id):
        member.project.lock()
        if cuts(member).filter(job__state__in=Job.ACTIVE).exists():
            raise Refusal("A release is being cut already. Wait for it to finish.")
        return Cut.objects.create(
            by=member, job=launch(carry_out, total=1), version=selection.version.number, note=note
        )


def carry_out(work: Work) -> None:
    from coding.releases.building import build  # With the PDF writer, which is slow to load.

    asked = Cut.objects.select_related("by__project").get(job=work.job)
    if Release.objects.filter(cut=asked).exists():
        return
    project, at = asked.by.project, timezone.now()
    work.tell(0, "Reading the project")
    material, sheets, pseudonyms = gather(asked.by, asked.version, asked.note)
    number = project.releases.count() + 1
    files, manifest = build(material, number, at, part(work.tell, 0.1, 0.95))
    work.tell(0.95, "Packing")
    archive = pack(files, at)
    with work.saving(work.job.total - work.job.done):
        project.releases.create(
            number=number,
            cut=asked,
            cut_at=at,
            manifest=manifest,
            methods=files["methods.txt"].decode().strip(),
            files={name: len(content) for name, content in files.items()},
            pseudonyms=pseudonyms,
            sheets=sheets,
            sha256=sha256(archive).hexdigest(),
            archive=archive,
        )


def cuts(member: Member) -> QuerySet[Cut]:
    return Cut.objects.filter(by__project=member.project_id).select_related("job").order_by("pk")


def listed(member: Member) -> list[tuple[Release, bool]]:
    """Newest first, each with whether it is open to the member. Of a closed one, only its existence may be shown."""
    withheld = set(Sheet.objects.withheld_from(member).values_list("pk", flat=True))
    return [(each, withheld.isdisjoint(each.sheets)) for each in _releases(member).order_by("-number")]


def find(member: Member, number: int) -> Release:
    release = get_object_or_404(_releases(member), number=number)
    if Sheet.objects.withheld_from(member).filter(pk__in=release.sheets).exists():
        raise PermissionDenied(CLOSED)
    return release


def download(member: Member, number: int, file: str | None) -> HttpResponse:
    """One file, or the whole zip."""
    release = find(member, number)
    if file is not None and file not in release.files:
        raise Http404("This release has no such file.")
    if file is None or not file.startswith(_TELLING_NOTHING):
        saw(member, release.sheets, "release")
    content = bytes(release.archive) if file is None else zipfile.ZipFile(io.BytesIO(release.archive)).read(file)
    stem = f"{'synthetic ' * release.manifest['synthetic']}{release.manifest['project'][:40]} release {number}"
    name = slugify(stem, allow_unicode=True) + (f"-{file.rpartition('/')[2]}" if file else ".zip")
    return HttpResponse(
        content,
        content_type=mimetypes.guess_type(name)[0] or "application/octet-stream",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def _releases(member: Member) -> QuerySet[Release]:
    return member.project.releases.defer("archive").select_related("cut__by")
