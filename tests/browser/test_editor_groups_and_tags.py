"""Groups and tags, by the keys of the editor and of the expert's page."""

from playwright.sync_api import expect

from tests.browser.workbench import Editor, adjudicate, annotate, corpus
from tests.chromium import accessibility_violations

# The rules mark We, them; They, you. Nadia and Theo get the keys 1 and 2.
SHOP = ["Nadia: We owe them bread, said the owners.", "Theo: They told you about the choir."]
QUOTED = {"name": "quoted", "key": "Q", "help": "In words that the speaker quotes."}
ROYAL = {"name": "royal", "key": "1", "help": "“We”, said of one person."}


def define_tags(team, slug):
    for tag in (QUOTED, ROYAL):
        team.admin("POST", f"projects/{slug}/tags/", tag)


def test_an_annotator_adds_finds_and_changes_groups(team, visit):
    editor = annotate(team, visit, [SHOP])
    page, path = editor.page, f"projects/{editor.slug}"
    members = [one["id"] for one in team.admin("GET", f"{path}/cast/")["results"]]
    owners = {"name": "Shop owners", "kind": "secondary", "members": members, "all_known": True}
    team.admin("POST", f"{path}/groups/", {**owners, "preview": False})
    editor.reload().press("Shift+P")
    editor.shows("group: Nadia and Theo")

    editor.word("choir").click()
    editor.press(",")
    editor.word("owners").click()
    editor.press(",")
    expect(page.get_by_role("option").first).to_contain_text("Shop owners")
    editor.press("Enter")
    editor.word("them").click()
    editor.press("/")
    page.keyboard.type("Guests")
    page.get_by_role("option", name="Add a group called “Guests”").click()
    editor.word("We").click()
    editor.press("Shift+Backspace Shift+Digit1 Shift+Comma")
    expect(page.locator(".announcer")).to_contain_text("Nadia and Group 1")
    expect(editor.button("Choir group")).to_be_visible()

    editor.press("m")
    page.get_by_label("A group: several people").uncheck()
    editor.button("Save").click()
    editor.saved()
    added = {one["name"]: one.get("group") for one in editor.work()["content"]["people"]}
    assert added == {"Choir": True, "Guests": True, "Group 1": None}
    assert editor.stored()["owners"] == "Shop owners"

    # A project without tags shows nothing of them.
    editor.reload().press(". ?")
    expect(page.get_by_role("dialog")).to_contain_text("A new group")
    expect(page.get_by_text("Tag")).to_have_count(0)
    editor.press("Escape")
    assert accessibility_violations(page) == []


def test_tags_go_from_two_annotators_to_the_experts_decision(team, visit):
    slug = team.project(overlap=2)
    team.upload(slug, corpus(SHOP), mode="text")
    define_tags(team, slug)
    editors = []
    for name in ("editor-ann", "editor-bob"):
        client = team.member(slug, name)
        page = visit(client, f"/projects/{slug}/annotate")
        page.wait_for_url("**/annotate/*")
        editors.append(Editor(page, client))
    ann, bob = editors

    ann.press(".")
    ann.shows(QUOTED["help"])
    assert accessibility_violations(ann.page) == []
    # The digit is the tag's key here, and not Nadia's.
    ann.press("1")
    expect(ann.page.locator(".announcer")).to_contain_text("“We” is tagged royal.")
    expect(ann.button("0 of 4")).to_be_visible()
    ann.press("1 , . . q")
    ann.at("They")
    ann.press("3 1")
    assert ann.reload().marks()[0] == "We confirmed Nadia #royal"
    ann.press("Control+Enter")
    bob.press("1 2 , 1 Control+Enter")
    for editor in editors:
        editor.shows("Submitted")

    expert = adjudicate(team, visit, slug)
    expert.at("them")
    expect(expert.card).to_contain_text("the answers do not name the same group")
    expect(expert.card).to_contain_text("Tag: quoted")
    expect(expert.card).to_contain_text(": none")
    expert.press(". 1")
    expect(expert.save_status).to_have_text("Tags not saved")
    expert.reload().press(",")
    expert.enter("Guests")
    expert.shows("Guests (group)")
    expert.word("We").click()
    expert.button("Tags").click()
    expert.page.get_by_role("menuitemcheckbox", name="royal", checked=True).click()

    def tags():
        expert.saved()
        review = expert.review()
        names = {tag["id"]: tag["name"] for tag in review["tags"]}
        return [[names[tag] for tag in item["tags"]] for item in review["items"][:2]]

    assert expert.decided() == {"We": "Nadia", "them": "Guests"}
    assert tags() == [[], ["quoted", "royal"]]
    assert accessibility_violations(expert.page) == []
    expert.press("Control+z")
    expect(expert.card).to_contain_text("Tag: royal")
    assert tags() == [["royal"], ["quoted", "royal"]]
