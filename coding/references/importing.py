"""Importing a search's files: checked at once, then saved by a job, all or nothing."""

import hashlib
from collections.abc import Mapping
from datetime import date
from itertools import islice

from django.core.files.base import ContentFile
from django.db import connection
from django.db.models import Model

from coding.errors import BadFile
from coding.formats.references.reading import Reading, read_references, require_a_reference
from coding.formats.references.reference import Reference
from coding.formats.references.votes import settled
from coding.history.acting import acting
from coding.jobs.models import Job
from coding.jobs.services import launch
from coding.jobs.work import Work
from coding.papers.models import Paper, Stage
from coding.papers.services import fresh_keys
from coding.progress import Tell, part
from coding.projects.models import Member, Project
from coding.references.merging import furthest_first, merge_all
from coding.references.models import Merge, Pair, Search, SourceRecord, Upload
from coding.references.planning import ON_PAPER, ON_RECORD, Plan, basis_of, plan_import
from coding.references.searches import usual_source
from coding.screening.importing import Imported, import_decisions


def preview(member: Member, files: Mapping[str, bytes]) -> Plan:
    _check(member, files)
    _refuse_repeats(member.project, files)
    return plan_import(member.project, [read_references(name, data) for name, data in files.items()])


def start_import(
    member: Member, files: Mapping[str, bytes], source: str, searched_on: date, query: str = ""
) -> list[Search]:
    _check(member, files)
    with acting(member.user_id):
        member.project.lock()
        _refuse_repeats(member.project, files)
        source = usual_source(member.project, source)
        job = launch(import_files, total=100)
        searches = []
        for name, data in files.items():
            digest = hashlib.sha256(data).hexdigest()
            search = member.project.searches.create(
                source=source, searched_on=searched_on, query=query, file=name, sha256=digest, added_by=member, job=job
            )
            Upload.objects.create(search=search, data=ContentFile(data, name=digest))
            searches.append(search)
    return searches


def import_files(work: Work) -> None:
    waiting = Upload.objects.filter(search__job=work.job).select_related("search__added_by__project").order_by("pk")
    if not (uploads := list(waiting)):  # Undone, or saved by an attempt that was lost before it could say so.
        return
    member = uploads[0].search.added_by
    assert member

    readings: dict[Upload, Reading] = {}
    for upload in uploads:
        work.tell(0.2 * len(readings) / len(uploads), "Reading")
        readings[upload] = read_references(upload.search.file, upload.read())
    matching = part(work.tell, 0.2, 0.5)
    plan = plan_import(member.project, list(readings.values()), lambda share: matching(share, "Finding duplicates"))
    with acting(member.user_id):
        member.project.lock()
        uploads = list(waiting.all())
        if len(uploads) < len(readings) or plan.basis != basis_of(member.project):
            plan = plan_import(member.project, [readings[upload] for upload in uploads])
        _save(member, [upload.search for upload in uploads], plan, part(work.tell, 0.5, 1))
        with work.saving(work.job.total - work.job.done):
            for upload in uploads:
                upload.discard()


def _check(member: Member, files: Mapping[str, bytes]) -> None:
    member.require_admin()
    for name, data in files.items():
        require_a_reference(name, data)


def _refuse_repeats(project: Project, files: Mapping[str, bytes]) -> None:
    """A file imported twice would count twice among the records identified."""
    standing = project.searches.exclude(job__state__in=[Job.State.FAILED, Job.State.CANCELLED])
    seen = {sha: f"is already imported, from {source}" for sha, source in standing.values_list("sha256", "source")}
    for name, data in files.items():
        if earlier := seen.get(digest := hashlib.sha256(data).hexdigest()):
            raise BadFile(name, None, f"this file {earlier}.")
        seen[digest] = f"is the same as {name}"


def _save(member: Member, searches: list[Search], plan: Plan, tell: Tell) -> None:
    project = member.project
    keys = fresh_keys(project.papers.values_list("key", flat=True))
    ids = list(plan.known)
    decisions = []
    for search, reading in zip(searches, plan.readings, strict=True):
        search.in_file, search.notes = reading.in_file, reading.notes
        search.rejected = [each._asdict() for each in reading.rejected]
        search.save(update_fields=["in_file", "notes", "rejected"])
        waiting = iter(reading.references)
        while batch := list(islice(waiting, 2000)):
            saved, count = len(ids) - len(plan.known), len(plan.references)
            tell(0.7 * saved / count, f"Saving records: {saved:,} of {count:,}")
            papers = Paper.objects.bulk_create(_paper(project, next(keys), reference) for reference in batch)
            added = [(paper.pk, reference) for paper, reference in zip(papers, batch, strict=True)]
            SourceRecord.objects.bulk_create(
                SourceRecord(search_id=search.pk, paper_id=pk, line=each.line, fields=_as_read(each))
                for pk, each in added
            )
            decisions += [
                Imported(pk, vote.stage, vote.verdict, vote.reason)
                for pk, each in added
                if each.votes
                for vote in settled(each.votes)
            ]
            ids += (pk for pk, _ in added)
    if len(plan.references) > 1000:
        _analyse(Paper, SourceRecord)
    if decisions:
        import_decisions(member, decisions)

    tell(0.7, "Merging duplicates")
    start = len(plan.known)
    involved = project.papers.in_bulk([ids[index] for group in plan.found.groups for index in group])
    merges, kept = [], {}
    for first, *others in plan.found.groups:
        reasons = {ids[index]: plan.found.reasons[index] for index in (first, *others) if index >= start}
        new = [involved[pk] for pk in reasons]
        survivor = involved[ids[first]] if first < start else furthest_first(new)[0]
        kept[first] = survivor.pk
        merges += [(survivor, paper, reasons[paper.pk]) for paper in furthest_first(new) if paper != survivor]
    if len(merge_all(merges, by=None)) > 1000:
        _analyse(Merge)
    pairs = ((sorted(kept.get(index, ids[index]) for index in link[:2]), link.reason) for link in plan.found.review)
    Pair.objects.bulk_create(
        (Pair(first_id=first, second_id=second, reason=reason) for (first, second), reason in pairs),
        batch_size=5000,
        ignore_conflicts=True,
    )


def _analyse(*models: type[Model]) -> None:
    """Until PostgreSQL has counted these tables again, it joins them as if they were still nearly empty."""
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE (SKIP_LOCKED) {', '.join(model._meta.db_table for model in models)}")


def _paper(project: Project, key: str, reference: Reference) -> Paper:
    return Paper(
        project_id=project.pk,
        key=key,
        stage=Stage.TITLE_ABSTRACT,
        authors="; ".join(reference.authors),
        extra=reference.extra | ({"Keywords": "; ".join(reference.keywords)} if reference.keywords else {}),
        **{name: getattr(reference, name) for name in ON_PAPER},
    )


def _as_read(reference: Reference) -> dict[str, object]:
    names = (name for name in (*ON_PAPER, *ON_RECORD, "authors", "keywords", "votes") if name != "abstract")
    return {name: value for name in names if (value := getattr(reference, name))}
