"""Pictures of the demo, taken in a real browser. See scripts/screenshots."""

import re
import sys
import tempfile
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests import chromium
from tests.browser.pages import offered, routes, section, tour
from tests.data import FIXTURES, ROOT
from tests.server import Client, Installation, Team

SLUG = "the-bakery-demo"
DEMO = f"/projects/{SLUG}/"
ROLES = ("Annotator", "Expert", "Admin")
WIDTHS = (375, 1280)


def workbench(browser, url, client, path, keys=()):
    page = chromium.open_page(browser, url, client, viewport={"width": 1280, "height": 720})
    page.goto(DEMO + path)
    page.locator(".mention.current").wait_for()
    for key in keys:
        page.keyboard.press(key)
    page.wait_for_timeout(1500)
    return page


def for_the_manual(browser, team, people, folder):
    # Labels the first lines, and goes back to a plural.
    keys = "Space " * 7 + "ArrowLeft " * 6
    editor = workbench(browser, team.url, people["Annotator"], "annotate", keys.split())
    editor.screenshot(path=folder / "editor.png")
    review = workbench(browser, team.url, people["Expert"], "adjudicate")
    review.screenshot(path=folder / "adjudication.png")
    page = chromium.open_page(browser, team.url, people["Admin"])
    for _ in tour(page, [DEMO + "dashboard/agreement"]):
        page.screenshot(path=folder / "dashboard.png")
    page.set_viewport_size({"width": 1280, "height": 1800})
    page.goto(DEMO + "import")
    page.locator("input[type=file]").set_input_files(FIXTURES / "formats" / "play.txt")
    page.locator(".source li").first.wait_for()
    page.locator(".reading").screenshot(path=folder / "import.png")
    for _ in tour(page, [DEMO + "publish"]):
        section(page, "Releases").screenshot(path=folder / "publish.png")


def everything(browser, team, people, folder):
    def take(page, name):
        for width, scheme in product(WIDTHS, ("light", "dark")):
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=scheme)
            # Charts and captions are fitted to the new width a frame later.
            page.evaluate("new Promise(requestAnimationFrame)")
            page.screenshot(path=folder / f"{width}-{scheme}-{name}.png", full_page=True)

    def visit(name, client, paths):
        page = chromium.open_page(browser, team.url, client)
        for path in tour(page, paths):
            last = (
                re.sub(r"^/projects/[^/]+", "", path).strip("/").replace("/", "-").replace(":", "")
            )
            take(page, f"{name}-{last or 'home'}")
        page.context.close()

    empty = team.project("Empty")
    inside = routes("PROJECT_PAGES")
    visit("visitor", None, ["/sign-in", "/welcome", "/join"])
    visit("site", team.admin, ["/", "/account", "/workers"])
    visit("empty", team.admin, [f"/projects/{empty}/{path}" for path in inside if ":" not in path])
    visit("admin", people["Admin"], [DEMO + path for path in inside])
    for role, work in (("Annotator", "annotate"), ("Expert", "adjudicate")):
        page = chromium.open_page(browser, team.url, people[role])
        page.goto(DEMO)
        visit(role.lower(), people[role], offered(page))
        take(workbench(browser, team.url, people[role], work), f"{role.lower()}-{work}")


def main():
    folder = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        installation = Installation(Path(scratch) / "home")
        try:
            team = Team(installation.start("--demo"))
            people = {role: Client(team.url).use_link(installation.link(role)) for role in ROLES}
            team.admin("POST", f"projects/{SLUG}/models/retrain/", {})
            team.admin.finish_jobs(SLUG)
            take = everything if sys.argv[1:] else for_the_manual
            take(chromium.launch(playwright), team, people, folder)
        finally:
            installation.stop()


if __name__ == "__main__":
    main()
