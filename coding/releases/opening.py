"""Making a project of a release, on this server or any other."""

from collections.abc import Mapping

from django.urls import reverse

from coding.errands.asking import Asked, Outcome
from coding.errors import BadFile
from coding.findings.copies import restore
from coding.formats.grids import decode
from coding.formats.instrument import read_instrument
from coding.history.acting import acting
from coding.instruments.services import freeze
from coding.progress import Tell, part, untold
from coding.projects.models import Member, User
from coding.projects.services import create_project
from coding.releases.archive import open_zip
from coding.reports.importing import import_corpus

INSTRUMENT = "instrument.yaml"
# Even a small release has figures and PDFs, so its size says less than that of bare tables.
LONG_BYTES = 5_000_000


def to_open(user: User, files: Mapping[str, bytes]) -> Asked:
    return Asked(open_asked, "Opening a release", user, files)


def open_asked(asked: Asked) -> Outcome:
    ((file, data),) = asked.files.items()
    project = open_release(asked.user, file, data, asked.tell).project_id
    message = "The release's checksums match, and this project now holds its sheets."
    return Outcome(message, reverse("reports:report", args=[project]), {"project": project})


def open_release(user: User, file: str, data: bytes, tell: Tell = untold) -> Member:
    """A new project with the release's instrument, papers, sheets and experiments. Returns its admin."""
    tell(0, "Checking the release")
    release = open_zip(file, data)
    if release is None or INSTRUMENT not in release.files:
        raise BadFile(file, None, "this is not a whole release. Other tables can be imported from a project's report.")
    for name, how in release.altered().items():
        cause = f"{name} is {how} since the release was cut. Edited tables can be imported from a project's report."
        raise BadFile(file, None, cause)
    instrument = read_instrument(INSTRUMENT, decode(INSTRUMENT, release.files[INSTRUMENT]))
    manifest = release.manifest
    name = "".join(filter(str.isprintable, manifest["project"]))[:170] + f", release {manifest['number']}"[:30]
    with acting(user.pk):
        admin = create_project(user, name, instrument, "Opened from a release.", bool(manifest.get("synthetic")))
        if admin.handle.casefold().startswith("coder_"):  # Nobody here should be taken for one of its coders.
            admin.handle += " (you)"
            admin.save()
        if manifest["instrument"].get("frozen_on"):
            freeze(admin)
        tables = {path: each for path, each in release.files.items() if "/" not in path}
        import_corpus(admin, tables, freeze=True, tell=part(tell, 0.03, 1))
        restore(admin, release.files)
    return admin
