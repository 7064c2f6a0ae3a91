"""A synthetic project with something of every kind in it. Each part is made when a case first asks for it."""

import io
import time
import zipfile
from contextlib import contextmanager
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.core.files.base import ContentFile
from django.db import connection
from django.test import Client

from benchmarks.features import inputs
from benchmarks.features.timing import JOB, NONE, SIGN, Timing
from coding.calls.gateways import open_account
from coding.calls.services import start_trial
from coding.documents.attaching import attach
from coding.errands import services as errands
from coding.history.acting import acting
from coding.instruments.services import freeze, start_later_version
from coding.jobs.models import Job
from coding.jobs.work import perform
from coding.papers.models import Paper
from coding.planning import services as planning
from coding.projects.models import Member, User
from coding.projects.services import create_project
from coding.references import importing as searches
from coding.references import reviewing
from coding.references.models import Pair
from coding.releases import services as releases
from coding.releases.opening import open_release
from coding.reliability.restoring import keep_as_imported
from coding.reports.errands import to_export
from coding.reports.importing import import_corpus
from coding.reruns.models import Binding, Experiment
from coding.reruns.services import launch
from coding.sheets.assignment import assign
from coding.sheets.models import DecisionPoint, Sheet
from coding.specifications import starting
from simulation.api import Budget, document_text, read_document, shipped_instrument
from tests.cast import add_paper, assigned, fill, submitted

# The usual input. Work that copies every score starts from a smaller audit, of the published study's size.
PAPERS, SMALL_AUDIT, RECORDS, QUEUE, PAGES, SEEDS, EXPERIMENTS, CALL_SITES = 100, 28, 1000, 20, 25, 400, 3, 1


def finish_jobs() -> int:
    """Do what the workers would, here, so that it is timed with the request."""
    done = 0
    while job := Job.objects.filter(state=Job.State.QUEUED).order_by("pk").first():
        perform(job.pk)
        job.refresh_from_db()
        assert job.state == Job.State.DONE, f"{job.handler}: {job.error}"
        done += 1
    return done


@contextmanager
def settled():
    """As on a site that has been up for a while: no job waits, and PostgreSQL knows its tables."""
    yield
    finish_jobs()
    connection.cursor().execute("ANALYZE" if connection.in_atomic_block else "VACUUM ANALYZE")


class Scene:
    def __init__(self, scale: float, folder: Path) -> None:
        self.scale, self.folder = scale, folder
        self.user = User.objects.create_user(f"admin-{uuid4().hex[:8]}", is_server_admin=True)
        self.client = Client(headers={"host": "localhost"})
        self.client.force_login(self.user, backend="django.contrib.auth.backends.ModelBackend")
        folder.mkdir(parents=True, exist_ok=True)

    def many(self, usual: int) -> int:
        return max(1, round(usual * self.scale))

    def request(self, method: str, address: str, data: Any = None, **options: Any) -> Timing:
        """One request as a browser or a script makes it, to its last byte, with any job that it starts."""
        api = address.startswith("/api/")
        if api and method != "get" and not options.pop("files", False):
            options["content_type"] = "application/json"
        started = time.perf_counter()
        response = getattr(self.client, method)(address, data or {}, **options)
        content = response.getvalue()
        # A page that takes a form shows it again only to refuse it.
        refused = method == "post" and not api and response.status_code == 200 and b'role="alert"' in content
        assert response.status_code < 400 and not refused, f"{response.status_code} {address} {content[:200] * api}"
        answered = time.perf_counter()
        jobs = (method != "get" or response.status_code != 200 or "bundle" in address) and finish_jobs()
        mostly_job = jobs and time.perf_counter() - answered > (answered - started) / 2
        return Timing(JOB if mostly_job else NONE if api else SIGN)

    def project(self, papers: int = 0) -> Member:
        admin = create_project(self.user, "Benchmark", shipped_instrument(), synthetic=True)
        freeze(admin)
        if papers:
            with settled(), acting(admin.user_id), connection.cursor() as cursor:
                cursor.execute("SET LOCAL session_replication_role = replica")  # No triggers, which is quicker.
                import_corpus(admin, inputs.tables(papers))
                keep_as_imported(list(Sheet.objects.filter(paper__project=admin.project).values_list("pk", flat=True)))
                cursor.execute("SET LOCAL session_replication_role = DEFAULT")
        return admin

    @cached_property
    def admin(self) -> Member:
        """Of the main project: coded papers, a queue, and a draft of the instrument's second version."""
        admin = self.project(self.many(PAPERS))
        queue = (Paper(project=admin.project, key=f"Q{n}", title="Invented") for n in range(self.many(QUEUE)))
        with settled():
            Paper.objects.bulk_create(queue)
            assign(admin, admin.project.papers.filter(key__startswith="Q"), [admin])
            start_later_version(admin)
        return admin

    @cached_property
    def small(self) -> Member:
        """Of the smaller audit, which is released, and has a second version to carry its sheets forward to."""
        admin = self.project(self.many(SMALL_AUDIT))
        freeze(admin, start_later_version(admin).number)
        self._experiment(admin, seeds=2)
        return admin

    @cached_property
    def small_release(self) -> bytes:
        return bytes(self.small.project.releases.get(cut=self.cut_id).archive)

    @cached_property
    def opened(self) -> Member:
        with settled():
            return open_release(self.user, "release.zip", self.small_release)

    @cached_property
    def project_id(self) -> int:
        return self.admin.project_id

    @cached_property
    def paper_id(self) -> int:
        return self.admin.project.papers.get(key="S0").pk

    @cached_property
    def sheet(self) -> Sheet:
        """An empty one in the queue, whose paper has a PDF."""
        sheet = self.admin.sheets.earliest("pk")
        with settled():
            attach(self.admin, sheet.paper, ContentFile(inputs.pdf(self.many(PAGES)), "paper.pdf"))
        return sheet

    @cached_property
    def filled_sheet(self) -> Sheet:
        return fill(assigned(self.admin, self.admin, add_paper(self.admin.project, "Filled")), 1)

    @cached_property
    def submitted_sheet(self) -> Sheet:
        return submitted(self.admin, self.admin, add_paper(self.admin.project, "Submitted"), 1)

    @cached_property
    def sheet_id(self) -> int:
        return self.sheet.pk

    @cached_property
    def document_id(self) -> int:
        return self.sheet.paper.documents.get().pk

    @cached_property
    def item_id(self) -> int:
        return self.admin.project.versions.get(number=2).items.earliest("pk").pk

    @cached_property
    def member_id(self) -> int:
        return self.admin.project.members.get(handle="first").pk

    @cached_property
    def axis_id(self) -> int:
        return self.admin.project.axes.earliest("pk").pk

    @cached_property
    def search_id(self) -> int:
        files = {"search.ris": inputs.references(max(self.many(RECORDS), 40))}
        with settled():
            return searches.start_import(self.admin, files, "Synthetic", date(2026, 1, 1))[0].pk

    @cached_property
    def records(self) -> list[int]:
        """Two papers that await screening."""
        waiting = self.admin.project.papers.filter(source_record__search=self.search_id, stage="title_abstract")
        return list(waiting.order_by("pk").values_list("pk", flat=True)[:2])

    @cached_property
    def pair_id(self) -> int:
        return Pair.objects.get_or_create(first_id=self.records[0], second_id=self.records[1])[0].pk

    @cached_property
    def merge_id(self) -> int:
        return reviewing.merges_of(self.admin.project).filter(duplicate__source_record__search=self.search_id)[0].pk

    @cached_property
    def cut_id(self) -> int:
        with settled():
            return releases.cut(self.small).pk

    @cached_property
    def release_number(self) -> int:
        return self.small.project.releases.get(cut=self.cut_id).number

    @cached_property
    def trial_id(self) -> int:
        with settled():
            return start_trial(self.admin, "scripted", "scripted-demo").pk

    @cached_property
    def experiment_id(self) -> int:
        """It also stands for experiments on the decision points of other papers."""
        experiment = self._experiment(self.admin, self.many(SEEDS))
        original, project = experiment.pk, self.admin.project
        for paper in project.papers.filter(key__startswith="S").order_by("pk")[: self.many(EXPERIMENTS)]:
            experiment.pk, experiment.paper, experiment.account = None, paper, open_account(project, Budget())
            experiment.save()
            points = DecisionPoint.objects.filter(sheet__paper=paper).values_list("pk", "item__lineage")
            Binding.objects.bulk_create(
                Binding(experiment=experiment, axis=key, decision_point_id=point, lineage=lineage)
                for key, (point, lineage) in zip(inputs.LEVELS, points[:3], strict=True)
            )
        return original

    @cached_property
    def draft_id(self) -> int:
        with settled():
            paper = Paper.objects.get(pk=self.paper_id)
            draft = planning.start_from(self.admin, inputs.plan(self.many(SEEDS)), paper=paper)
            planning.find(self.admin, draft.pk)
        return draft.pk

    @cached_property
    def specification(self) -> dict[str, Any]:
        document = read_document(starting.start(self.admin, scenario="naming_game").text)
        return inputs.with_call_sites(document, self.many(CALL_SITES))

    @cached_property
    def specification_id(self) -> int:
        return starting.start(self.admin, text=document_text(self.specification)).pk

    @cached_property
    def job_id(self) -> int:
        with settled():
            return errands.start(to_export(self.admin, "papers.csv", {}), writes=False).pk

    def file(self, name: str, content: bytes | str) -> Path:
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    @cached_property
    def corpus(self) -> Path:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in inputs.tables(self.many(PAPERS)).items():
                archive.writestr(name, content)
        return self.file("corpus.zip", packed.getvalue())

    def _experiment(self, admin: Member, seeds: int) -> Experiment:
        with settled():
            experiment = launch(admin, inputs.plan(seeds))
        experiment.refresh_from_db()
        assert experiment.state == "completed", experiment.reason
        return experiment
