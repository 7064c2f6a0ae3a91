"""Handing an errand to a worker, carrying it out, and fetching what it made."""

from contextlib import nullcontext
from datetime import timedelta
from functools import partial
from uuid import uuid4

from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.http import FileResponse, Http404
from django.utils.module_loading import import_string

from coding.errands.asking import Asked
from coding.errands.models import Errand
from coding.errors import Refusal
from coding.jobs.models import Job
from coding.jobs.services import launch
from coding.jobs.work import Work
from coding.projects.models import Member, User
from coding.sheets.models import Sheet

KEPT = timedelta(days=1)
MOST_AT_ONCE = 5


def errands_of(user: User) -> QuerySet[Errand]:
    """Newest first. Those of a project that the user has left are no longer theirs."""
    own = user.errands.filter(Q(member=None) | Q(member__active=True, member__user=user))
    return own.exclude(job__finished_at__lt=Now() - KEPT).select_related("job", "member__project")


def start(asked: Asked, writes: bool) -> Errand:
    if errands_of(asked.user).filter(job__state__in=Job.ACTIVE).count() >= MOST_AT_ONCE:
        raise Refusal(
            f"You have {MOST_AT_ONCE} jobs under way, listed under your projects. Wait for one, or cancel it."
        )
    uploads = [[name, _store(data)] for name, data in asked.files.items()]
    with transaction.atomic():
        return asked.user.errands.create(
            job=launch(carry_out, total=1),
            member=asked.by if isinstance(asked.by, Member) else None,
            title=asked.title,
            function=f"{asked.function.__module__}.{asked.function.__qualname__}",
            arguments=asked.arguments,
            writes=writes,
            uploads=uploads,
        )


def carry_out(work: Work) -> None:
    errand = Errand.objects.select_related("user", "member__project").get(job=work.job)
    if errand.member and (not errand.member.active or (errand.writes and errand.member.project.archived)):
        raise Refusal("The project was archived, or you left it, while this waited for a worker.")
    files = {}
    for name, stored in errand.uploads:
        with default_storage.open(stored) as file:
            files[name] = file.read()
    function, by = import_string(errand.function), errand.member or errand.user
    with transaction.atomic() if errand.writes else nullcontext():
        try:
            outcome = function(Asked(function, errand.title, by, files, errand.arguments, work.tell))
        except (PermissionDenied, Http404) as error:
            raise Refusal(str(error)) from error
        errand.outcome = {name: getattr(outcome, name) for name in ("message", "address", "result", "sheets")}
        with work.saving(1, last=True):
            if (made := outcome.download) is not None:
                errand.file, errand.outcome["headers"] = _store(made.content), dict(made.headers)
            _discard([stored for _, stored in errand.uploads])
            errand.uploads = []
            errand.save(update_fields=["outcome", "file", "uploads"])


def download(errand: Errand) -> FileResponse:
    if not (errand.file and errand.outcome):
        raise Http404("This job has made no file.")
    if errand.member and Sheet.objects.withheld_from(errand.member).filter(pk__in=errand.outcome["sheets"]).exists():
        raise Refusal("This file holds sheets that have since been withheld from you. Export it again.")
    response = FileResponse(default_storage.open(errand.file))
    for name, value in errand.outcome["headers"].items():
        response[name] = value
    return response


def _store(data: bytes) -> str:
    return default_storage.save(f"jobs/{uuid4().hex}", ContentFile(data))


def _discard(names: list[str]) -> None:
    for name in filter(None, names):
        transaction.on_commit(partial(default_storage.delete, name), robust=True)


def clear_out() -> None:
    with transaction.atomic():
        for errand in Errand.objects.filter(job__finished_at__lt=Now() - KEPT):
            _discard([errand.file, *(stored for _, stored in errand.uploads)])
            Job.objects.filter(pk=errand.pk).delete()
