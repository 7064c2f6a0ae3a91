"""A real Chromium against a live server. Any script error or content-policy violation fails the test."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The browser tests need Chromium on PATH.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop running, which Django would take for asynchronous code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, live_server):
    """Open a path in a browser of its own, signed in as a member or account if one is given."""
    from tests.cast import signed_in

    contexts, errors = [], []

    def open_page(path, person=None, **options):
        context = browser.new_context(base_url=live_server.url, viewport={"width": 1366, "height": 768}, **options)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        contexts.append(context)
        if person:
            cookies = signed_in(person).cookies.items()
            context.add_cookies([{"name": name, "value": c.value, "url": live_server.url} for name, c in cookies])
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
