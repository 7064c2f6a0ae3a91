"""A case for every address that answers GET, taken from the URL patterns so that none is forgotten."""

from collections.abc import Iterator
from functools import partial
from inspect import getclosurevars
from typing import Any

from django.urls import URLResolver, get_resolver, reverse

from benchmarks.features.scene import Scene
from benchmarks.features.timing import Case
from coding.reliability.report import FILES as AGREEMENT_FILES
from coding.reports.exports import FILES as REPORT_FILES
from coding.screening.files import FLOW_FILES
from coding.specifications.files import CHECKLISTS
from coding.specifications.files import FILES as SPECIFICATION_FILES

# One-time links, and a check of the workers, which the benchmark does without.
LEFT_OUT = {"projects:first_admin", "projects:invitation", "projects:reset", "healthz"}
# The first visit does the work, and later ones find it done.
FIRST_TIME = {"bundles:bundle", "reruns:run"}
# The rest of an address's arguments are the scene's attributes of the same name.
CONSTANTS = {"number": 2, "other": 1, "arm_number": 1, "seed": 0}
FILES = {
    "reports:export": REPORT_FILES,
    "reliability:export": AGREEMENT_FILES,
    "screening:flow_file": FLOW_FILES,
    "specifications:file": SPECIFICATION_FILES,
    "specifications:paper_file": CHECKLISTS,
    "releases:file": ["scores.csv"],
    "findings:copied_file": ["plan.yaml"],
}
# What each app's pages list or count, which must be in the project whichever cases are chosen.
LISTED = {
    **dict.fromkeys(["reports", "findings", "reruns", "consensus"], ["experiment_id"]),
    **dict.fromkeys(["references", "screening"], ["search_id", "pair_id"]),
    "papers": ["search_id", "experiment_id", "sheet"],
    "releases": ["cut_id"],
    "specifications": ["specification_id"],
}
QUERIES = {
    "papers:list": ["", "stage=all&page=2", "stage=all&q=zebra", "text=temperature"],
    "reports:scores": ["of=item&name=DB-6"],
    "documents:found": ["words=meetings"],
    "specifications:compare": ["a={specification_id}&b={specification_id}"],
    "specifications:differences": ["a={specification_id}&b={specification_id}"],
    "specifications:preview": ["call_site=choose"],
}


def cases() -> Iterator[Case]:
    for name, arguments in routes():
        plain, api = name.replace("-api:", ":"), "api" in name
        files = FILES[plain] if "file" in arguments else [""]
        for file in files[:1] if api else files:  # The page and the API make each file in the same way.
            for query in QUERIES.get(plain, [""]):
                about = file or ("" if "{" in query else query) or ("one" if _is_second(name, arguments) else "")
                prepare = partial(_prepare, name, arguments, file, query)
                yield Case(
                    f"{plain} {about}".strip(),
                    "API" if api else "page",
                    prepare,
                    once=plain in FIRST_TIME,
                    derived=True,
                )


def routes() -> Iterator[tuple[str, list[str]]]:
    for entry in get_resolver().url_patterns:
        nested = isinstance(entry, URLResolver)
        for pattern in entry.url_patterns if nested else [entry]:
            name = f"{entry.namespace}:{pattern.name}" if nested else pattern.name
            if name not in LEFT_OUT and _answers_get(pattern.callback):
                yield name, list(pattern.pattern.converters)


def address(scene: Scene, name: str, **given: Any) -> str:
    """The route's address, with the scene's own rows for the arguments that are not given."""
    namespace, _, route = name.partition(":")
    pattern = next(p for p in get_resolver().namespace_dict[namespace][1].url_patterns if p.name == route)
    return reverse(name, kwargs=_values(scene, list(pattern.pattern.converters), given))


def _values(scene: Scene, arguments: list[str], given: dict[str, Any]) -> dict[str, Any]:
    given = CONSTANTS | given
    return {name: given[name] if name in given else getattr(scene, name) for name in arguments}


def _prepare(name: str, arguments: list[str], file: str, query: str, scene: Scene) -> Any:
    app, given = name.partition(":")[0].removesuffix("-api"), {"file": file}
    if "project_id" in arguments:
        for part in LISTED.get(app, ()):
            getattr(scene, part)
    if app == "findings" and "number" in arguments:
        given |= {"project_id": scene.opened.project_id, "number": 1}
    elif app in ("documents", "screening") and "paper_id" in arguments:
        given["paper_id"] = scene.sheet.paper_id if app == "documents" else scene.records[0]
    elif name == "sheets:carry_forward" or app == "releases":
        given["project_id"] = scene.small.project_id
    query = query.format(specification_id=scene.specification_id) if "{" in query else query
    path = f"{reverse(name, kwargs=_values(scene, arguments, given))}?{query}"
    # These pages ask for their content in a second request, which is the one to time.
    headers = {"HX-Request": "true"} if name in ("reruns:run", "reruns:decision") else {"Prefer": "respond-async"}
    return partial(scene.request, "get", path, headers=headers)


def _is_second(name: str, arguments: list[str]) -> bool:
    """Each screening page has two addresses under one name."""
    return name.startswith("screening:") and "paper_id" in arguments


def _answers_get(view: Any) -> bool:
    if kind := getattr(view, "cls", None) or getattr(view, "view_class", None):
        return hasattr(kind, "get") and "get" in kind.http_method_names
    while view:  # Down through its decorators, to any that limits its methods.
        if methods := getclosurevars(view).nonlocals.get("request_method_list"):
            return "GET" in methods
        view = getattr(view, "__wrapped__", None)
    return True
