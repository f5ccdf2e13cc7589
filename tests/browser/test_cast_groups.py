"""Groups on the Cast pages."""

from playwright.sync_api import expect

from tests.browser.pages import (
    MARKUP,
    accessible,
    button,
    confirm,
    field,
    go,
    no_markup,
    row,
    shows,
)
from tests.browser.workbench import corpus


def test_groups_are_made_by_keyboard_promoted_and_undone_after_a_reload(team, visit):
    slug = team.project()
    scene = [
        "Nadia: [We|Nadia,Theo] fear [them|Army] and [them|Man 1].",
        "Theo: Ask [him|Man 2].",
        "Army: Halt!",
    ]
    team.upload(slug, corpus(scene))
    page = visit(team.admin, f"/projects/{slug}/cast")
    button(page, "Add a group").click()
    field(page, "Name").fill(MARKUP)
    expect(button(page, "Add Nadia")).to_be_visible()
    for typed in ("nad", "arm", "THE"):
        field(page, "Add a member").fill(typed)
        page.keyboard.press("Enter")
    button(page, "Remove Army").press("Enter")
    expect(field(page, "Add a member")).to_be_focused()
    field(page, "These are all its members").press("Space")
    shows(page, "1 label will name a group in place of its members.")
    accessible(page)
    confirm(page, "Add")
    expect(row(page, "All members: Nadia, Theo")).to_contain_text(f"{MARKUP}Group")
    expect(row(page, f"In {MARKUP}")).to_have_count(2)
    no_markup(page)

    button(page, "Edit Army").click()
    button(page, "Make a group…").click()
    shows(page, "1 singular label will become plural.")
    confirm(page, "Save")
    expect(button(page, "Members Army")).to_be_visible()
    button(page, "Merge Army").click()
    expect(field(page, "Is the same group as").locator("option")).to_have_text(["Choose…", MARKUP])
    page.keyboard.press("Escape")

    go(page, "GENERIC people")
    button(page, "Make a group Man 1").click()
    button(page, "Add Man 2 (this scene)").click()
    confirm(page, "Save")
    expect(button(page, "Members Man 1")).to_be_visible()
    button(page, "Promote Man 1").click()
    field(page, "Name in the cast").fill("The watch")
    shows(page, "promoted with it")
    confirm(page, "Promote")

    page.goto(f"/projects/{slug}/cast/merges")
    expect(button(page, "Undo Army")).to_be_visible()
    button(page, "Undo Army").click()
    shows(page, "1 plural label will become singular.")
    confirm(page, "Undo the change")
    expect(button(page, "Undo Army")).to_have_count(0)
