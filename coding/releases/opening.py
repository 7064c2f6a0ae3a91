"""Making a project of a release, on this server or any other."""

from coding.errors import BadFile
from coding.findings.copies import restore
from coding.formats.grids import decode
from coding.history.acting import acting
from coding.instruments.importing import read_text
from coding.instruments.services import freeze
from coding.projects.models import Member, User
from coding.projects.services import create_project
from coding.releases.archive import open_zip
from coding.reports.importing import import_corpus

INSTRUMENT = "instrument.yaml"


def open_release(user: User, file: str, data: bytes) -> Member:
    """A new project with the release's instrument, papers, sheets and experiments. Returns its admin."""
    release = open_zip(file, data)
    if release is None or INSTRUMENT not in release.files:
        raise BadFile(file, None, "this is not a whole release. Other tables can be imported from a project's report.")
    for name, how in release.altered().items():
        cause = f"{name} is {how} since the release was cut. Edited tables can be imported from a project's report."
        raise BadFile(file, None, cause)
    instrument = read_text(INSTRUMENT, decode(INSTRUMENT, release.files[INSTRUMENT]))
    manifest = release.manifest
    name = "".join(filter(str.isprintable, manifest["project"]))[:170] + f", release {manifest['number']}"[:30]
    with acting(user.pk):
        admin = create_project(user, name, instrument, "Opened from a release.", bool(manifest.get("synthetic")))
        if admin.handle.casefold().startswith("coder_"):  # Nobody here should be taken for one of its coders.
            admin.handle += " (you)"
            admin.save()
        if manifest["instrument"].get("frozen_on"):
            freeze(admin)
        import_corpus(admin, {path: each for path, each in release.files.items() if "/" not in path}, freeze=True)
        restore(admin, release.files)
    return admin
