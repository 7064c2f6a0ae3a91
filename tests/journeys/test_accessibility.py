"""Runs axe on every page in the URL configuration, in light and dark, so that a new page cannot be forgotten."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from coding.errands.asking import Asked, Outcome
from coding.errands.services import start
from coding.planning.services import drafts
from coding.projects import accounts, links, members
from tests.cast import signed_in
from tests.planning.scenes import piloted
from tests.reruns.conftest import SCRIPTED, finished, naming_plan
from tests.routes import address, routes
from tests.screening.scenes import records
from tests.sheets.test_blinding_everywhere import scene  # noqa: F401  A project with a row of every kind.

# By how a route ends: what its page needs before it shows anything.
QUERIES = {
    "report/scores/": "?item=A1",
    "agreement/figure/": "?of=item&name=A1",
    "/decision/": "?tick=0",
}
# Only colours and what scrolls differ in the second, so it runs only those rules.
VIEWS = [
    ("light", 1366, {}),
    ("dark", 768, {"runOnly": ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]}),
]
PATIENCE = 120_000
AXE = """async options => (await axe.run({resultTypes: ["violations"], ...options})).violations
    .map(found => `${found.id} (${found.impact}) at ${found.nodes[0].target}`)"""


def errand(asked):
    return Outcome()


@pytest.fixture
def pages(scene, admin):  # noqa: F811
    """Each address that gives a whole page, and whether it is for someone who has signed in."""
    ids = {name: values[0] for name, values in scene["ids"].items()}
    public = ["/sign-in/", links.first_admin_link(), members.invite(admin, "coder")[1]]
    public.append(accounts.reset_link(None, "coder"))
    admin.user.is_server_admin = True
    admin.user.save()
    ids["experiment_id"] = finished(admin, naming_plan(SCRIPTED, seeds=2), paper=scene["paper"]).pk
    records(admin.project, 1)
    piloted(admin, drafts(admin)[0])
    ids["job_id"] = start(Asked(errand, "An export", admin), writes=False).pk

    client, found, missed = signed_in(admin), [(path, False) for path in public], []
    for route in routes():
        if route.startswith("api/") and route != "api/docs/" or "<slug:secret>" in route or route == "sign-in/":
            continue
        if route and not route.endswith("/") or route.endswith("/file/"):  # A download.
            continue
        path = address(route, ids) + next((query for end, query in QUERIES.items() if route.endswith(end)), "")
        response = client.get(path, follow=True)
        if response.status_code == 200 and b"<html" in response.getvalue()[:200]:
            found.append((path, True))
        elif response.status_code >= 400 and response.status_code != 405:
            missed.append(f"{path} answers {response.status_code}")
    assert not missed, "Give these what they need, in the scene or in QUERIES."
    return [*found, ("/no-such-page/", True)]


def test_axe_finds_nothing_on_any_page(pages, visit, admin):
    tabs, faults = {False: visit("about:blank"), True: visit("about:blank", admin)}, []
    for tab in tabs.values():
        tab.context.add_init_script(Axe().axe_script)
        tab.set_default_timeout(PATIENCE)
    for path, as_member in pages:
        page = tabs[as_member]
        page.goto(path)
        expect(page.locator(".htmx-request")).to_have_count(0, timeout=PATIENCE)
        if path == "/api/docs/":  # Drawn by a script, with its routes folded away.
            page.locator(".opblock-tag").first.click()
        for scheme, width, options in VIEWS:
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 768})
            faults += [f"{path}, {scheme}: {each}" for each in page.evaluate(AXE, options)]
    # Swagger UI's headings and landmarks are its own, so that page is held only to the serious rules.
    faults = [each for each in faults if not (each.startswith("/api/docs/") and "(moderate)" in each)]
    assert not faults, "\n".join(faults)
