"""Schemathesis calls every operation of the OpenAPI document, in this process and as an admin.

Each call is rolled back, so every row is still there for the next, and no job is ever sent or performed.
FORKPOINT_API_EXAMPLES sets the calls to an operation, and FORKPOINT_API_SEED draws other ones.
"""

import os
import sys
import traceback
from collections import Counter
from contextlib import suppress
from random import Random
from uuid import UUID

import pytest
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.core.signals import got_request_exception, request_finished, request_started
from django.db import close_old_connections, connection, transaction
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.errors import Unsatisfiable

from coding.documents.attaching import attach
from coding.errands.models import Errand
from coding.papers.models import Paper
from coding.planning.models import Draft
from coding.projects.accounts import create_token
from coding.reruns.models import Experiment
from coding.sheets.writing import axis_named
from coding.site.wsgi import application
from coding.specifications.models import Specification
from simulation.api import arms_of, dump_arms, server_registry
from tests.cast import assigned, signed_in, submitted
from tests.documents.pdfs import STUDY, pdf
from tests.projects.test_outsiders_get_nothing import ids  # noqa: F401

EXAMPLES = int(os.environ.get("FORKPOINT_API_EXAMPLES", 4))
SEED = int(os.environ.get("FORKPOINT_API_SEED", 0))
# What a schema allows, or does not mention, and a database or a codec will not take.
AWKWARD = ["\0", "\ud800", "²", "9" * 5000, " ", "NaN", 2**31, 2**63, 10**400, -1, 1e308, None, [], {}, [[]]]


@pytest.fixture
def real(ids, admin, coder, second_coder):  # noqa: F811
    """For the name of a parameter or a field, values that exist, so that calls get past 404 and 409."""
    admin.user.is_server_admin = True
    admin.user.save()
    own, paper = assigned(admin, admin), Paper.objects.get(pk=ids["paper_id"])
    submitted(admin, second_coder, paper, A1=1, A2=0)
    document = attach(admin, own.paper, ContentFile(pdf(STUDY), "study.pdf"))
    errand = Errand.objects.create(job=document.job, user=admin.user, arguments={}, writes=False, uploads={})
    experiment = Experiment.objects.get()
    experiment.arms_text = dump_arms(arms_of(experiment.plan, server_registry(), None))
    experiment.save()
    version, specification = own.version, Specification.objects.get()
    item = version.items.get(pk=ids["item_id"])
    revisions = [version.revision, item.revision, Draft.objects.get().revision]
    return {name: [value] for name, value in ids.items()} | {
        "sheet_id": [own.pk, own.pk, ids["sheet_id"]],
        "record_id": [own.records.first().pk],
        "token_id": [create_token(admin.user, "spare")[0].pk],
        **{name: [version.number] for name in ("number", "other", "version")},
        **{name: [ids[f"{name}_id"]] for name in ("paper", "sheet", "document", "experiment")},
        **{name: [admin.pk, coder.pk] for name in ("coder", "a", "b")},
        "papers": [[ids["paper_id"]], [ids["paper_id"], own.paper_id]],
        "document_id": [document.pk],
        "page": [1],
        "job_id": [errand.pk],
        "axes": [[ids["axis_id"], axis_named(admin, "another").pk]],
        "into": [ids["axis_id"]],
        "coders": [[coder.pk]],
        "item": ["A1", "DB-1"],
        "record": [None, *own.records.values_list("pk", flat=True)],
        "block": [item.block],
        "revision": [*revisions, str(specification.revision), str(UUID(int=1))],
        "base": [None, str(specification.revision)],
        "scenario": ["naming_game"],
        "call_site": ["decide"],
        "endpoint": ["scripted"],
        "username": [coder.user.username],
    }


@pytest.fixture
def raised():
    """What the site raises. As under Django's test client, a request leaves the test's connection open."""
    errors = []

    def keep(**_):
        errors.append(traceback.format_exception(sys.exception(), limit=-12))

    got_request_exception.connect(keep)
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield errors
    got_request_exception.disconnect(keep)
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_the_document_is_made_without_a_warning(tmp_path):
    call_command("spectacular", fail_on_warn=True, validate=True, file=tmp_path / "schema.yaml")
    assert "/api/projects/{project_id}/sheets/{sheet_id}/scores/" in (tmp_path / "schema.yaml").read_text()


def test_a_new_papers_link_is_not_sent_as_a_header(admin):
    response = signed_in(admin).post(f"/api/projects/{admin.project_id}/papers/", {"title": "A", "url": "two\nlines"})
    assert response.status_code == 201 and "Location" not in response


def cases(operation):
    from schemathesis import GenerationMode

    # The addresses get real ids afterwards, and would only dilute what is drawn here.
    numbers = {each.name: 1 for each in operation.path_parameters if each.name != "file"}
    if not (operation.body or operation.query or "{file}" in operation.path):
        return [operation.Case(path_parameters=dict(numbers)) for _ in range(min(EXAMPLES // 4, 8) or 1)]
    drawn = []
    for mode in GenerationMode:

        @seed(SEED)
        @settings(
            max_examples=EXAMPLES // 2,
            phases=[Phase.generate],
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode, path_parameters=numbers or None))
        def draw(case):
            drawn.append(case)

        # Where any text is valid, there is no invalid input to draw.
        with suppress(Unsatisfiable if mode is GenerationMode.NEGATIVE else ()):
            draw()
    return drawn


def _shape(value):
    return type(value), isinstance(value, str) and value.count("-") == 4


def make_real(case, real, random, plain):
    """Most names get a real value. Unless the call is to be plain, one value may then be made awkward."""
    query = case.query if case.operation.query else None
    parts = [part for part in (case.path_parameters, query, case.body) if isinstance(part, dict)]
    for part in parts:
        for name in sorted(part.keys() & real.keys()):
            if part is case.path_parameters or random.random() < 0.8:
                alike = [each for each in real[name] if _shape(each) == _shape(part[name])]
                part[name] = random.choice(alike or real[name])
    if not plain and random.random() < 0.4 and parts and (part := parts[-1]):
        in_json = part is case.body and case.media_type == "application/json"
        choices = [2**63, 0] if part is case.path_parameters else AWKWARD if in_json else [*AWKWARD[2:10], "\0"]
        part[random.choice(sorted(part))] = random.choice(choices)


def test_no_operation_gives_a_server_error(admin, real, raised):
    import schemathesis

    headers = {"Authorization": f"Token {create_token(admin.user, 'schemathesis')[1]}"}
    schema = schemathesis.openapi.from_wsgi("/api/schema/", application)
    operations = [each.ok() for each in schema.get_all_operations()]
    faults, statuses = [], {}
    for operation in operations:
        random, seen = Random(f"{SEED} {operation.label}"), statuses.setdefault(operation.label, Counter())
        for index, case in enumerate(cases(operation)):
            make_real(case, real, random, plain=index == 0)
            with transaction.atomic():
                status = case.call(headers=headers).status_code
                if status < 500:
                    connection.check_constraints()
                transaction.set_rollback(True)
            seen[status] += 1
            if status >= 500:
                sent = f"{case.path_parameters} {case.query} {case.media_type} {case.body!a:.600}"
                faults.append(f"{operation.label} {status}")
                print(faults[-1], sent, ascii(raised[-1][-1]), *raised[-1][-6:-1], sep="\n")
        print(operation.label, dict(seen), flush=True)
    assert not faults
    reached = [label for label, seen in statuses.items() if seen.keys() - {401, 403, 404, 429}]
    assert len(reached) > 0.9 * len(operations) > 140
