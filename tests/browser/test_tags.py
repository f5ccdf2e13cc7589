"""Defining tags, and finding groups and tags."""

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
    section,
    shows,
)
from tests.browser.workbench import corpus

LABELLED = [
    "Nadia: [I|Nadia] told [you|Theo] that [we|Nadia,Theo] open.",
    "Theo: [We|Theo,Priya] know.",
    "Priya: Yes.",
]


def test_an_admin_defines_removes_and_brings_back_tags(team, visit):
    page = visit(team.admin, f"/projects/{team.project()}/settings")
    tags, dialog = section(page, "Tags"), page.get_by_role("dialog")
    button(tags, "Add the tag quoted").click()
    expect(row(tags, "quoted").locator("kbd")).to_have_text("Q")
    button(tags, "Add a tag").click()
    field(dialog, "Name").fill(MARKUP)
    field(dialog, "Key").fill("q")
    page.keyboard.press("Enter")
    shows(dialog, "“quoted” already has the key Q")
    field(dialog, "Key").fill("7")
    confirm(page, "Add")
    button(tags, f"Edit {MARKUP}").click()
    field(dialog, "Place in the list").fill("1")
    confirm(page, "Save")
    expect(tags.locator("kbd")).to_have_text(["7", "Q"])
    button(tags, "Remove quoted").click()
    shows(dialog, "No label carries it")
    confirm(page, "Remove")
    tags.get_by_text("1 removed tag").click()
    no_markup(page)
    accessible(page)
    button(tags, "Bring back quoted").click()
    expect(tags.locator("kbd")).to_have_text(["7", "Q"])


def test_labels_are_found_by_group_set_and_tag(team, visit):
    slug = team.project()
    team.upload(slug, corpus(LABELLED))

    def call(method, route, body=None):
        return team.admin(method, f"projects/{slug}/{route}", body)

    ids = {each["name"]: each["id"] for each in call("GET", "cast/")["results"]}
    members = {"members": [ids["Nadia"], ids["Theo"]], "all_known": True}
    call("POST", "groups/", {"name": "Bakers", "kind": "secondary", "preview": False, **members})
    call("POST", "tags/", {"name": MARKUP})
    [scene] = call("GET", "reading/")["contents"]
    decision = {"span": [0, 0, 0, 1], "entities": [ids["Nadia"]], "tags": [1]}
    call("POST", f"scenes/{scene['id']}/decisions/", {"decisions": [decision]})

    page = visit(team.admin, f"/projects/{slug}/mentions?entity={ids['Nadia']}")
    found = page.locator(".results mark")
    expect(found).to_have_text(["I", "we"])
    shows(row(page, "Bakers (group)"), "Nadia belongs to Bakers.")
    no_markup(page)
    accessible(page)
    field(page, "Leave out their groups").check()
    expect(found).to_have_text(["I"])
    field(page, "Together with").select_option(label="Theo")
    expect(found).to_have_text(["we"])
    field(page, "Refers to").select_option(label="Anyone")
    field(page, "Tag").select_option(label=MARKUP)
    expect(found).to_have_text(["I"])

    go(page, "Read")
    field(page, "Show labels").click()
    confirm(page, "Show labels")
    labels = ["Nadia", "Theo", "Bakers (group)", "Priya and Theo"]
    expect(page.locator(".read-label")).to_have_text(labels)
    expect(page.locator(".tag-name")).to_have_text([f"#{MARKUP}"])
    no_markup(page)
    accessible(page)
