"""One real server with its workers, and one browser, for all browser tests."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.server import Installation, Team

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def team(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("browser") / "home")
    try:
        yield Team(installation.start("--demo"))
    finally:
        installation.stop()


# Not for the whole session: Django refuses to query while Playwright's event loop runs.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def visit(browser, team):
    """visit(client, path) opens a page as that person. A script error fails the test."""
    pages, errors = [], []

    def open_page(client, path, url=None, **options):
        page = chromium.open_page(browser, url or team.url, client, **options)
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda m: "Content Security" in m.text and errors.append(m.text))
        page.goto(path)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert not errors
