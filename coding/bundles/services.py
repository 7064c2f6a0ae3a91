"""An experiment as one zip, which the command line replays with no server and no model."""

from functools import partial
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.http import FileResponse
from django.template.loader import render_to_string

from coding.bundles.models import Bundle
from coding.calls.gateways import export_calls
from coding.errors import Refusal
from coding.jobs import services as jobs
from coding.jobs.models import Job
from coding.jobs.work import Work
from coding.projects.models import Member
from coding.reruns import pieces
from coding.reruns.files import gather
from coding.reruns.models import Experiment
from coding.reruns.results import file_name, summary_of

STEPS = ("Gathering the runs", "Exporting the recorded calls", "Packing")


def bundle_of(experiment: Experiment, again: bool = False) -> Bundle:
    """The bundle of the experiment as it stands, which is started if need be. `again` restarts one that failed."""
    with transaction.atomic():
        experiment = pieces.locked(experiment.pk)
        version = _version(experiment)
        bundle = Bundle.objects.select_related("job").filter(experiment=experiment).first()
        if bundle and bundle.version == version and not _is_lost(bundle, again):
            return bundle
        if bundle:
            jobs.cancel(bundle.job)
        started = {"job": jobs.launch(build, total=len(STEPS)), "version": version}
        return Bundle.objects.update_or_create(started, experiment=experiment)[0]


def download(member: Member, bundle: Bundle) -> FileResponse:
    name = file_name(member, bundle.experiment, "bundle.zip")
    return FileResponse(default_storage.open(bundle.file), as_attachment=True, filename=name)


def build(work: Work) -> None:
    bundle = Bundle.objects.filter(job=work.job).select_related("experiment").first()
    if bundle is None:
        return
    experiment = bundle.experiment

    def reach(step: int) -> None:
        work.tell(step / len(STEPS), STEPS[step])
        with work.saving(max(0, step - work.job.done)):
            _check_current(bundle)

    with TemporaryDirectory(prefix="forkpoint-") as scratch, TemporaryFile() as packed:
        folder = Path(scratch, f"experiment-{experiment.pk}")
        reach(0)
        gather(experiment, folder)
        reach(1)
        export_calls(experiment.account, folder / "calls.sqlite")
        context = {"experiment": experiment, "arm": experiment.arms[0]}
        (folder / "README.md").write_text(render_to_string("bundles/README.md", context), "utf-8")
        reach(2)
        with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=3, strict_timestamps=False) as archive:
            for path in sorted(folder.rglob("*")):
                archive.write(path, path.relative_to(scratch))
        packed.seek(0)
        name = default_storage.save(f"experiments/{experiment.pk}/bundle-{uuid4().hex}.zip", File(packed, "bundle"))
    with work.saving(len(STEPS) - work.job.done):
        _check_current(bundle)
        Bundle.objects.filter(pk=bundle.pk).update(file=name)
        if bundle.file:
            transaction.on_commit(partial(default_storage.delete, bundle.file), robust=True)


def _version(experiment: Experiment) -> str:
    if experiment.active:
        raise Refusal(f"{experiment} is running. Ask for its bundle when it has ended or paused.")
    summary_of(experiment)
    return sha256((experiment.plan_text + experiment.summary_text).encode()).hexdigest()


def _check_current(bundle: Bundle) -> None:
    if _version(Experiment.objects.defer("arms_text").get(pk=bundle.experiment_id)) != bundle.version:
        raise Refusal("The experiment changed while its bundle was being built.")


def _is_lost(bundle: Bundle, again: bool) -> bool:
    """An experiment clears the files that its pieces do not name whenever it stops, and its bundle goes with them."""
    if bundle.job.state == Job.State.DONE:
        return not default_storage.exists(bundle.file)
    return again and not bundle.job.active
