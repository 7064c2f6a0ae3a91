"""Importing a search's files: checked at once, then saved by a job, all or nothing."""

import hashlib
from collections.abc import Mapping
from datetime import date
from itertools import islice

from coding.errors import BadFile
from coding.formats.references.reading import Reading, read_references
from coding.formats.references.reference import Reference
from coding.formats.references.votes import settled
from coding.history.acting import acting
from coding.jobs.models import Job
from coding.jobs.services import launch
from coding.jobs.work import Work
from coding.papers.models import Paper, Stage
from coding.papers.services import fresh_keys
from coding.projects.models import Member, Project
from coding.references.merging import furthest_first, merge_all
from coding.references.models import MATCHED, READ, Pair, Search, SourceRecord, Upload
from coding.references.planning import ON_PAPER, ON_RECORD, Plan, basis_of, plan_import
from coding.references.searches import usual_source
from coding.screening.importing import Imported, import_decisions


def preview(member: Member, files: Mapping[str, bytes]) -> Plan:
    member.require_admin()
    _refuse_repeats(member.project, files)
    return plan_import(member.project, _read(files))


def start_import(
    member: Member, files: Mapping[str, bytes], source: str, searched_on: date, query: str = ""
) -> list[Search]:
    member.require_admin()
    readings = _read(files)
    with acting(member.user_id):
        member.project.lock()
        _refuse_repeats(member.project, files)
        source = usual_source(member.project, source)
        job = launch(import_files, total=100)
        searches = []
        for reading in readings:
            search = Search.objects.create(
                project=member.project,
                source=source,
                searched_on=searched_on,
                query=query,
                file=reading.file,
                sha256=hashlib.sha256(files[reading.file]).hexdigest(),
                in_file=reading.in_file,
                rejected=[each._asdict() for each in reading.rejected],
                notes=reading.notes,
                added_by=member,
                job=job,
            )
            Upload.objects.create(search=search, data=files[reading.file])
            searches.append(search)
    return searches


def import_files(work: Work) -> None:
    uploads = Upload.objects.filter(search__job=work.job)
    waiting = Search.objects.filter(upload__in=uploads).order_by("pk")
    if not (first := waiting.first()):  # Undone, or saved by an attempt that was lost before it could say so.
        return
    member = first.added_by
    assert member

    def reach(done: float) -> None:
        with work.saving(max(0, int(done) - work.job.done)):
            pass

    readings = _read(dict(uploads.order_by("search").values_list("search__file", "data")))
    reach(READ)
    plan = plan_import(member.project, readings, lambda share: reach(READ + share * (MATCHED - READ)))
    reach(MATCHED)
    with work.saving(100 - MATCHED), acting(member.user_id):
        member.project.lock()
        searches = list(waiting.all())
        standing = [reading for reading in readings if reading.file in {search.file for search in searches}]
        if len(standing) < len(readings) or plan.basis != basis_of(member.project):
            plan = plan_import(member.project, standing)
        _save(member, searches, plan)
        uploads.only("pk").delete()


def _read(files: Mapping[str, bytes]) -> list[Reading]:
    readings = [read_references(name, bytes(data)) for name, data in files.items()]
    for reading in readings:
        if not reading.references:
            raise BadFile(
                reading.file, reading.rejected[0].line, f"no record can be read. {reading.rejected[0].reason}"
            )
    return readings


def _refuse_repeats(project: Project, files: Mapping[str, bytes]) -> None:
    """A file imported twice would count twice among the records identified."""
    standing = project.searches.exclude(job__state__in=[Job.State.FAILED, Job.State.CANCELLED])
    seen = {search.sha256: f"is already imported, from {search.source}" for search in standing.only("sha256", "source")}
    for name, data in files.items():
        if earlier := seen.get(digest := hashlib.sha256(data).hexdigest()):
            raise BadFile(name, None, f"this file {earlier}.")
        seen[digest] = f"is the same as {name}"


def _save(member: Member, searches: list[Search], plan: Plan) -> None:
    project = member.project
    keys = fresh_keys(project.papers.values_list("key", flat=True))
    ids = list(plan.known)
    decisions = []
    for search, reading in zip(searches, plan.readings, strict=True):
        waiting = iter(reading.references)
        while batch := list(islice(waiting, 2000)):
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
    if decisions:
        import_decisions(member, decisions)

    start = len(plan.known)
    involved = project.papers.in_bulk([ids[index] for group in plan.found.groups for index in group])
    merges, kept = [], {}
    for first, *others in plan.found.groups:
        reasons = {ids[index]: plan.found.reasons[index] for index in (first, *others) if index >= start}
        new = [involved[pk] for pk in reasons]
        survivor = involved[ids[first]] if first < start else furthest_first(new)[0]
        kept[first] = survivor.pk
        merges += [(survivor, paper, reasons[paper.pk]) for paper in furthest_first(new) if paper != survivor]
    merge_all(merges, by=None)
    pairs = ((sorted(kept.get(index, ids[index]) for index in link[:2]), link.reason) for link in plan.found.review)
    Pair.objects.bulk_create(
        (Pair(first_id=first, second_id=second, reason=reason) for (first, second), reason in pairs),
        batch_size=5000,
        ignore_conflicts=True,
    )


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
