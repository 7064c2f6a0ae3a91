"""What people change, through the page and through the API."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks.features import inputs
from benchmarks.features.reads import address
from benchmarks.features.scene import PAGES, PAPERS, RECORDS, SEEDS, SMALL_AUDIT, Scene, finish_jobs
from benchmarks.features.timing import Case, Timing
from coding.instruments.services import get_version
from coding.planning import services as planning
from coding.specifications import tree

Action = Callable[[], Timing]
_FEATURES: list[tuple[str, Callable[[Scene, bool], Action], tuple[str, ...], dict[str, bool]]] = []


def cases() -> Iterator[Case]:
    for name, prepare, interfaces, options in _FEATURES:
        for interface in interfaces:
            yield Case(name, interface, partial(prepare, api=interface == "API"), **options)


def feature(name: str, *interfaces: str, undone: bool = True) -> Any:
    """Simulations use connections of their own, so what starts one is committed, and timed once."""
    options = {"undone": undone, "once": not undone}
    return lambda prepare: _FEATURES.append((name, prepare, interfaces or ("page", "API"), options))


def send(scene: Scene, route: str, data: Any = None, method: str = "post", **ids: Any) -> Action:
    return partial(scene.request, method, address(scene, route, **ids), data)


def upload(scene: Scene, route: str, field: str, files: dict[str, bytes], data: Any = None, **ids: Any) -> Action:
    path, options = address(scene, route, **ids), {"files": True} if "-api" in route else {}

    def action() -> Timing:
        given = {field: [SimpleUploadedFile(name, content) for name, content in files.items()]}
        return scene.request("post", path, given | (data or {}), headers={"Prefer": "respond-async"}, **options)

    return action


def on(route: str, api: bool) -> str:
    return route.replace(":", "-api:") if api else route


# The sheet's page saves through the API.
@feature("Save a score", "API")
def _(scene, api):
    return send(scene, "sheets-api:scores", {"item": "A1", "value": 1}, "put")


@feature("Save a decision point", "API")
def _(scene, api):
    return send(scene, "sheets-api:decision_points", {"item": "A1", "axis": "A new choice"}, "put")


@feature("Submit a sheet")
def _(scene, api):
    return send(scene, on("sheets:submit", api), sheet_id=scene.filled_sheet.pk)


@feature("Reopen a sheet")
def _(scene, api):
    return send(scene, on("sheets:reopen", api), {"reason": "A second look"}, sheet_id=scene.submitted_sheet.pk)


@feature("Assign every paper")
def _(scene, api):
    choice = {"action": "assign", "all_matching": True, "coders": [scene.admin.handle], "if_seen": "assign"}
    return send(scene, on("papers:bulk", api), choice)


@feature("Label every paper")
def _(scene, api):
    return send(scene, on("papers:bulk", api), {"action": "stratum", "all_matching": True, "stratum": "Games"})


@feature("Add a table of papers")
def _(scene, api):
    files = {"papers.csv": inputs.tables(scene.many(PAPERS), "N")["papers.csv"]}
    return upload(scene, on("papers:add_table", api), "file" if api else "files", files, {"confirm": ""})


@feature("Freeze the instrument")
def _(scene, api):
    return send(scene, on("instruments:freeze", api), {"revision": get_version(scene.admin, 2).revision})


@feature("Carry sheets forward")
def _(scene, api):
    action = send(scene, on("sheets:carry_forward", api), project_id=scene.small.project_id)
    return partial(action, headers={"Prefer": "respond-async"})


@feature("Preview an import of scores")
def _(scene, api):
    files = inputs.tables(scene.many(SMALL_AUDIT), "N")
    return upload(scene, on("reports:import", api), "files", files, {"preview": True})


@feature("Import scores")
def _(scene, api):
    files = inputs.tables(scene.many(SMALL_AUDIT), "N")
    return upload(scene, on("reports:import", api), "files", files, {"confirm": ""})


@feature("Add the demo")
def _(scene, api):
    return send(scene, on("reports:demo", api))


@feature("Preview an import of references")
def _(scene, api):
    files = {"new.ris": inputs.references(scene.many(RECORDS // 2))}
    return upload(scene, "references-api:preview" if api else "references:add", "files", files)


@feature("Import references")
def _(scene, api):
    files = {"new.ris": inputs.references(scene.many(RECORDS // 2))}
    details = {"source": "Synthetic", "searched_on": "2026-01-01", "confirm": ""}
    return upload(scene, "references-api:searches" if api else "references:add", "files", files, details)


@feature("Undo an import of references")
def _(scene, api):
    action = send(scene, "references-api:search", method="delete") if api else send(scene, "references:undo")
    return partial(action, headers={"Prefer": "respond-async"})


@feature("Merge two records", "API")
def _(scene, api):
    return send(scene, "references-api:merges", {"papers": scene.records})


@feature("Undo a merge")
def _(scene, api):
    return send(scene, "references-api:merge", method="delete") if api else send(scene, "references:unmerge")


@feature("Save a screening verdict", "API")
def _(scene, api):
    verdict = {"step": "title_abstract", "verdict": "exclude"}
    return send(scene, "screening-api:paper", verdict, "put", paper_id=scene.records[0])


@feature("Attach and read a PDF")
def _(scene, api):
    files = {"paper.pdf": inputs.pdf(scene.many(PAGES))}
    return upload(
        scene, "documents-api:list" if api else "documents:attach", "file" if api else "paper", files, {"kind": "paper"}
    )


@feature("Confirm a paper's matches", "API")
def _(scene, api):
    return send(scene, "reliability-api:matches", method="put")


@feature("Rule on a disagreement", "API")
def _(scene, api):
    questions = scene.client.get(address(scene, "consensus-api:paper")).json()["questions"]
    asked = next(each for each in questions if "2" in each["options"])
    ruling = {"key": asked["key"], "base": asked["revision"], "answer": "2", "reason": "It is stated."}
    return send(scene, "consensus-api:rule", ruling)


@feature("Merge two axes")
def _(scene, api):
    axes = list(scene.admin.project.axes.order_by("pk").values_list("pk", flat=True)[:2])
    return send(scene, on("consensus:merge", api), {"axes": axes, "into": axes[0]})


@feature("Cut a release")
def _(scene, api):
    return send(scene, on("releases:list", api), {"note": "Timed"}, project_id=scene.small.project_id)


@feature("Open a release")
def _(scene, api):
    return upload(scene, on("releases:open", api), "file", {"release.zip": scene.small_release})


@feature("Autosave a specification", "API")
def _(scene, api):
    edit = {"path": ["title"], "value": "Timed", "base": None, "revision": str(uuid4())}
    return send(scene, "specifications-api:edits", edit, "put")


@feature("Preview a specification's prompt", "API")
def _(scene, api):
    return send(scene, "specifications-api:preview", {"call_site": "choose", "tree": tree.encode(scene.specification)})


@feature("Plan a rerun, with its pilot", "API", undone=False)
def _(scene, api):
    return send(scene, "planning-api:list", {"experiment": scene.experiment_id})


@feature("Launch a plan, to its results", undone=False)
def _(scene, api):
    draft = planning.start_from(scene.admin, inputs.plan(scene.many(SEEDS // 2)))
    planning.find(scene.admin, draft.pk)
    finish_jobs()
    draft.refresh_from_db()
    return send(scene, on("planning:launch", api), {"revision": draft.revision}, draft_id=draft.pk)
