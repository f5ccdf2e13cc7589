"""Finds things on the ordinary pages as a person would: by their words."""

import re

from playwright.sync_api import expect

from tests.chromium import COLOUR_RULES, accessibility_violations
from tests.data import ROOT
from tests.waiting import wait_for

#: If any page took this for HTML, it would hold an element that `no_markup` finds.
MARKUP = "<img src=x><i>"


def routes(table):
    """The paths of a table in routes.ts, so that a page added there is tested too."""
    source = (ROOT / "frontend/src/app/routes.ts").read_text()
    body = re.search(rf"const {table}\b.*?= \[(.*?)^\];", source, re.DOTALL | re.MULTILINE)[1]
    paths = re.findall(r'\bpath: "([^"]*)"', body)
    assert len(paths) == body.count("page:")
    return paths


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def link(scope, name):
    return scope.get_by_role("link", name=name, exact=True)


def field(scope, label):
    return scope.get_by_label(label, exact=True)


def row(scope, text):
    return scope.get_by_role("row").filter(has_text=text)


def section(page, title):
    return page.locator(".section").filter(has=page.get_by_role("heading", name=title, exact=True))


def go(page, title):
    link(page.get_by_role("navigation"), title).click()


def shows(scope, text):
    expect(scope.get_by_text(text).first).to_be_visible()


def confirm(page, action):
    """Presses a dialog's button, and waits for the dialog to close."""
    button(page.get_by_role("dialog"), action).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def choose_password(page, password, action):
    field(page, "Password").fill(password)
    field(page, "Password again").fill(password)
    button(page, action).click()


def no_markup(page):
    assert page.locator("img[src=x]").count() == 0, page.url


def accessible(page):
    page.emulate_media(color_scheme="dark")
    assert accessibility_violations(page, COLOUR_RULES) == [], f"{page.url}, dark"
    page.emulate_media(color_scheme="light")
    assert accessibility_violations(page) == [], f"{page.url}, light"


def tour(page, paths):
    """Yields on each page, once it has all that it asked the server for."""
    pending = set()
    page.on("request", lambda request: pending.add(request))
    page.on("requestfinished", lambda request: pending.discard(request))
    page.on("requestfailed", lambda request: pending.discard(request))
    ready = "document.querySelector('main :is(h1, h2)') && !document.querySelector('.loading')"
    for path in paths:
        pending.clear()
        # The first of everything: version 1 of the models, and so on.
        page.goto(re.sub(r":\w+", "1", path))
        wait_for(lambda: page.evaluate(ready) and not pending, path, seconds=30)
        expect(page.get_by_text("There is no such page")).to_have_count(0)
        yield path
