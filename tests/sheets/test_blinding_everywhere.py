"""Walks every route, and each kind of link that their pages offer, past a sheet with a marker in each of its fields."""

import html
import io
import re
import zipfile
from contextlib import contextmanager
from itertools import product
from urllib.parse import urljoin, urlsplit

import pytest
from django.db import connection, transaction
from drf_spectacular.generators import SchemaGenerator

from coding.calls.services import start_trial
from coding.consensus import adjudication
from coding.documents.attaching import link_code
from coding.documents.models import Quote
from coding.findings.models import Copy
from coding.projects import members
from coding.sheets.models import DecisionPoint, Record, Sheet, Sighting
from coding.sheets.submission import reopen, submit
from coding.sheets.writing import axis_named, save_note
from coding.specifications.starting import start
from tests.cast import add_paper, assigned, fill, join, signed_in, submitted
from tests.planning.scenes import drafted
from tests.references.scenes import reference_ids
from tests.releases.scenes import released
from tests.reruns.conftest import PAIRING, SMALL, finished, naming_plan
from tests.routes import ARGUMENT, METHODS, address, routes

FIELDS = {"role", "site", "note", "question", "level", "miss", "quote", "sheet", "reason", "ruling"}
MARKER = re.compile(r"zebra(" + "|".join(FIELDS) + ")", re.IGNORECASE)
SEARCHES = "q=zebra&find=zebra&words=zebra&search=zebra"
# What differs from one request to the next: tokens against forgery, and the time at which a file was made.
FLEETING = re.compile(r"\b[A-Za-z0-9]{64}\b|\d{4}-\d\d-\d\dT[\d:.]+|D:\d{14}")


@pytest.fixture
def scene(admin, coder, second_coder, project):
    """`coder` and `third` have coded the hidden paper, and `admin` has adjudicated it. Two more have yet to code it."""
    third, coding_admin = join(project, "third", "coder"), join(project, "coding-admin", "admin")
    seen = submitted(admin, coder, A1=0).paper
    for each in (second_coder, coding_admin):
        submitted(admin, each, seen, A2=1)

    paper = add_paper(project, "Hidden")
    sheet, document = assigned(admin, coder, paper), link_code(admin, paper, "https://example.org/code")
    sheet.records.filter(kind="call_site").update(name="zebrasite")
    record = Record.objects.create(sheet=sheet, kind="role", name="zebrarole")
    fill(sheet, value=1).scores.update(note="zebranote")
    sheet.decision_points.update(question="zebraquestion", levels=["zebralevel", "other"])
    miss = {"axis": axis_named(admin, "Some other choice"), "question": "zebramiss", "determinability": "open"}
    DecisionPoint.objects.create(sheet=sheet, **miss)
    item = sheet.version.items.first()
    quote = Quote.objects.create(sheet=sheet, item=item, document=document, page=1, text="zebraquote", boxes=[])
    save_note(coder, sheet.pk, note="zebrasheet")
    submit(coder, reopen(coder, submit(coder, sheet.pk).pk, "zebrareason").pk)
    submitted(admin, third, paper, value=1, A1=0)
    while waiting := adjudication.compare(admin, paper.pk).open:
        asked = waiting[0]
        ruling = {"answer": "2" if asked.item else max(asked.options), "reason": "zebraruling"}
        adjudication.rule(admin, paper.pk, key=asked.key, base=asked.revision, **ruling)
    consensus = adjudication.submit(admin, paper.pk)

    references = reference_ids(admin, "A search")
    release = released(admin)
    point = sheet.decision_points.earliest("pk")
    plan = naming_plan(SMALL, name="zebraquestion", axes=[PAIRING | {"name": "zebraquestion"}], seeds=2)
    experiment = finished(admin, plan, decision_points={"zebraquestion": point})
    copied = {"number": 1, "name": "zebraquestion", "launched_on": "2026-01-01", "measured": "{}", "files": []}
    copy = Copy.objects.create(project=project, paper=paper, **copied)
    copy.bindings.create(axis="zebraquestion", decision_point=point)

    blind = [second_coder, coding_admin]
    own = [fill(assigned(admin, each, paper)).pk for each in blind]
    ids = {
        "project_id": [project.pk],
        "paper_id": [paper.pk],
        "sheet_id": [sheet.pk, consensus.pk, *own],
        "record_id": [record.pk],
        "document_id": [document.pk],
        "axis_id": [point.axis_id, miss["axis"].pk],
        "item_id": [item.pk],
        "member_id": [coder.pk],
        "trial_id": [start_trial(admin, "scripted", "scripted-demo").pk],
        "release_number": [release.number],
        "cut_id": [release.cut_id],
        "file": ["scores.csv"],
        "draft_id": [drafted(admin, paper, name="zebraquestion", axes=[{"point": point.pk}]).pk],
        "invitation_id": [members.invite(admin, "coder")[0].pk],
        "experiment_id": [experiment.pk],
        "specification_id": [start(coder, paper=paper.pk, sheet=sheet.pk).pk],
        "arm_number": [1],
        "seed": [0],
        "number": [sheet.version.number],
        "other": [sheet.version.number],
        **{name: [pk] for name, pk in references.items()},
    }
    named = {name for route in routes() if "project_id>" in route for _, name in ARGUMENT.findall(route)}
    assert not named - set(ids), "Give each id a real row here, or its routes are walked only as far as a 404."
    queries = [SEARCHES, f"paper={paper.key}&coder={coder.handle}&quote={quote.pk}"]
    return {"blind": blind, "ids": ids, "queries": queries, "hidden": [sheet.pk, consensus.pk], "paper": paper}


@pytest.fixture(scope="module")
def files():
    """For each API route whose address names a file, the names that its schema lists."""
    return {
        re.sub(r"{\w+}", "*", path[1:]): parameter["schema"]["enum"]
        for path, operations in SchemaGenerator().get_schema(public=True)["paths"].items()
        for parameter in operations.get("get", {}).get("parameters", [])
        if parameter["in"] == "path" and "enum" in parameter["schema"]
    }


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def text_of(data):
    """A download's text, from inside any zip or workbook."""
    if not data.startswith(b"PK\x03\x04"):
        return data.decode(errors="replace")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return "\n".join(text_of(archive.read(name)) for name in archive.namelist())


def paths(scene, files):
    """Every route, with each of the scene's rows that its address could name."""
    for route in routes():
        kinds = {name: kind for kind, name in ARGUMENT.findall(route)}
        listed = files.get(ARGUMENT.sub("*", route))
        choices = [kind == "str" and listed or scene["ids"].get(name, [None]) for name, kind in kinds.items()]
        for values in product(*choices) if not route.startswith(("api/schema/", "healthz", "specification.")) else ():
            yield address(route, {name: value for name, value in zip(kinds, values, strict=True) if value})


def kind_of(link):
    """One link of each kind is followed: for each path, ids aside, one with a query and one without."""
    parts = urlsplit(link)
    return re.sub(r"/\d+/", "/", parts.path), bool(parts.query)


def ask(client, method, path):
    response = getattr(client, method)(path)
    client.cookies.pop("messages", None)
    text = text_of(response.getvalue())
    return response, f"{response.status_code} {response.get('Content-Disposition')} {text}"


def walk(client, scene, files, methods=METHODS):
    """Each request, its status and its text. What a request changed is undone once the caller has looked.

    A query that made no difference to one who may see everything is left out.
    """
    starts = list(paths(scene, files))
    waiting, known = [("get", path) for path in starts], set(map(kind_of, starts))
    answers, ignored = {}, scene.setdefault("ignored", set())
    for method, path in waiting:
        if path in ignored:
            continue
        with undone():
            response, text = ask(client, method, path)
            yield (method, path), response.status_code, text
        if method == "get":
            answers[path] = FLEETING.sub("", text)
            if "?" in path and answers[path] == answers.get(path.partition("?")[0]) and methods == ["get"]:
                ignored.add(path)
        if method != "get" or path not in starts or "/projects/" not in path:
            continue
        if response.status_code == 200 and "Content-Disposition" not in response:
            waiting += [("get", f"{path}?{query}") for query in scene["queries"]]
        allowed = response.get("Allow", "post").lower()
        waiting += [(other, path) for other in methods if other != "get" and other in allowed]
        for link in (urljoin(path, html.unescape(link)) for link in re.findall(r'href="([/?][^"#]*)', text)):
            if link.startswith("/projects/") and kind_of(link) not in known:
                known.add(kind_of(link))
                waiting.append(("get", link))


def markers(text):
    return {field.lower() for field in MARKER.findall(text)}


def rescore(paper):
    """Change all that counts on the others' sheets. Only the database's owner can, by setting the triggers aside."""
    hidden = list(Sheet.objects.filter(paper=paper).exclude(counted_at=None).values_list("pk", flat=True))
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")
        for statement in (
            "UPDATE sheets_score SET value = id %% 3 WHERE sheet_id = ANY(%s)",
            "UPDATE sheets_score SET value = NULL, status = 'unscored' WHERE id %% 7 = 0 AND sheet_id = ANY(%s)",
            "UPDATE sheets_decisionpoint SET retired = true WHERE sheet_id = ANY(%s)",
            'UPDATE sheets_record SET retired = NOT "primary" WHERE sheet_id = ANY(%s)',
            """UPDATE sheets_firstsubmission first SET scores = (
                SELECT jsonb_agg(jsonb_build_array(record_id, item_id, meaning, status, value))
                FROM sheets_score WHERE sheet_id = first.sheet_id
            ) WHERE sheet_id = ANY(%s)""",
        ):
            cursor.execute(statement, [hidden])
        cursor.execute("SET LOCAL session_replication_role = origin")


def numbers(text):
    return re.findall(r"\d+(?:\.\d+)?", FLEETING.sub("", text))


def test_a_withheld_sheet_shows_nothing_and_moves_no_number_on_any_route(scene, files, project):
    # First as one who may see it, since finding nothing means little unless the walk reaches every field.
    reader, found, faults = join(project, "reader", "admin"), set(), []
    sightings = Sighting.objects.filter(sheet__in=scene["hidden"])
    for request, _, text in walk(signed_in(reader), scene, files, ["get"]):
        found |= markers(text)
        if markers(text) and not sightings.filter(member=reader).exists():
            faults.append(f"{request} shows {markers(text)} without recording it")

    answered = []
    for person in scene["blind"]:
        client = signed_in(person)
        for request, status, text in walk(client, scene, files):
            if markers(text) or status == 200 and sightings.filter(member__in=scene["blind"]).exists():
                faults.append(f"{request} leaks to {person}: {markers(text)}")
            if request[0] == "get" and status not in (404, 405):
                answered.append((person, client, request, numbers(text)))

    def readers_figures():
        addresses = (f"/api/projects/{project.pk}/{name}/" for name in ("statistics", "agreement"))
        return [signed_in(reader).get(each).text for each in addresses]

    earlier = readers_figures()
    rescore(scene["paper"])
    assert all(then != now for then, now in zip(earlier, readers_figures(), strict=True))
    for person, client, request, before in answered:
        with undone():
            if numbers(ask(client, *request)[1]) != before:
                faults.append(f"{request} shows {person} a number that depends on withheld scores")
    assert not faults, "\n".join(faults)
    assert found == FIELDS
