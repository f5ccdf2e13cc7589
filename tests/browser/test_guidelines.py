"""The versions of the guidelines, what annotators are shown of them, and examples."""

from playwright.sync_api import expect

from tests.browser.pages import accessible, button, field, link, row, shows
from tests.browser.workbench import CELLAR, KITCHEN, Editor, adjudicate, annotate, answered
from tests.waiting import wait_for


def save(team, slug, markdown):
    team.admin("PUT", f"projects/{slug}/guidelines/", {"markdown": markdown})


def test_an_admin_keeps_their_text_in_a_conflict_and_starts_from_an_old_version(team, visit):
    slug = team.project(guidelines="Mark each name.")
    page = visit(team.admin, f"/projects/{slug}/guidelines")
    button(page, "Edit").click()
    field(page, "Text").fill("Mark no name.")
    save(team, slug, "Mark each name.\n\nLeave out pets.")
    button(page, "Save").click()
    shows(page, "Version 3 was saved while you were editing")
    expect(page.locator(".passage")).to_have_text(["NewLeave out pets."])
    expect(field(page, "Text")).to_have_value("Mark no name.")
    button(page, "Go on with my text").click()
    button(page, "Save").click()
    shows(page, "Version 4.")

    link(page, "Versions").click()
    expect(row(page, "Version 4")).to_contain_text("owner")
    link(page, "Compare with version 3").click()
    field(page, "From").select_option("Version 2")
    expect(page.locator(".passage p")).to_have_text("Mark (removed: each) (added: no) name.")
    accessible(page)
    link(page, "Versions").click()
    link(page, "Version 2").click()
    button(page, "Start from this version").click()
    expect(field(page, "Text")).to_have_value("Mark each name.")
    button(page, "Load the default text").click()
    button(page, "Replace").click()
    shows(page, "Not saved yet. Compared with version 4")
    button(page, "Save").click()
    shows(page, "Version 5.")
    shows(page.get_by_role("article"), "Who is meant?")


def test_changes_come_before_the_next_scene_and_take_one_key(team, visit):
    editor = annotate(team, visit, (CELLAR, KITCHEN), settings={"guidelines": "Mark each name."})
    page = editor.page
    editor.press("h")
    editor.shows("Mark each name.")
    save(team, editor.slug, "Mark each full name.")
    editor.press("Space Control+Enter")
    editor.shows("The guidelines have changed")
    expect(page.locator("ins").last).to_have_text("full")
    editor.press("Control+Enter 1 Space")
    accessible(page)
    # Held down, it would go on to confirm the first suggestion.
    page.keyboard.down("Enter")
    editor = Editor(page, editor.client)
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    editor.shows("Mark each full name.")
    assert not any("confirmed" in mark for mark in editor.marks())
    wait_for(lambda: not editor.work()["guidelines_changed"], "the version to count as read")
    editor.reload()


def test_a_decision_becomes_an_example_with_one_key_and_is_taken_back(team, visit):
    answers = ([[f"Nadia: [We|Nadia,{other}] bake."]] for other in ("Theo", "Priya"))
    slug = answered(team, *answers, plural_policy="expert", guidelines="Rules.")
    view = adjudicate(team, visit, slug)
    view.press("Shift+E")
    view.shows("Decide on it first")
    view.press("u Shift+E")
    view.shows("is now an example in the guidelines (version 3)")
    view.press("h")
    expect(view.page.locator(".sheet blockquote strong")).to_have_text("We")
    view.shows("Who is meant: Nadia, Priya, Theo.")
    view.button("Take out of the guidelines").click()
    view.shows("The example is taken out")
    expect(view.button("Add to the guidelines")).to_be_visible()
    assert team.admin("GET", f"projects/{slug}/guidelines/")["markdown"] == "Rules."
