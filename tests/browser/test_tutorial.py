"""The tutorial's verdicts, and what it keeps. test_crowd.py takes it from start to end."""

from playwright.sync_api import expect

from tests.browser.pages import shows
from tests.browser.workbench import Workbench


def test_the_tutorial_resumes_where_it_was_saved_and_waits_for_a_whole_plural(team, visit):
    slug = team.project()
    path = f"/projects/{slug}/tutorial"
    page = visit(team.member(slug, "tutorial-ann"), path)
    editor, verdict = Workbench(page), page.locator(".verdict")
    editor.press("1 1 Control+Enter")
    shows(page, "step 2 of 7")
    editor.ready().press("Space 3 Backspace Control+Enter")
    shows(page, "step 3 of 7")
    editor.ready().press("Space Shift+Digit1")
    expect(verdict).to_contain_text("Right so far. “We” means someone else as well.")
    editor.press("Shift+Digit2 Space 1")
    editor.saved()
    marks = ["Theo confirmed Theo", "We confirmed Nadia Theo", "You confirmed Nadia"]
    assert editor.reload().marks() == marks

    # Submitted, half a plural is a mistake.
    editor.press("Control+Enter")
    expect(editor.button("Show me")).to_be_visible()
    expect(verdict).to_contain_text("Not yet. “You”")

    tab = page.context.new_page()
    tab.goto(path)
    assert Workbench(tab).marks() == marks

    # The next person at this computer starts at the beginning.
    cookies = team.member(slug, "tutorial-bob").http.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": team.url} for n, v in cookies])
    tab.reload()
    shows(tab, "step 1 of 7")
