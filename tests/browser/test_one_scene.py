"""One scene with a group, a tag and a question, from the editor to the export."""

import json
from pathlib import Path

from playwright.sync_api import expect

from models_ml import corpus_json
from tests.browser.pages import button, field, link, shows
from tests.browser.workbench import Editor, adjudicate, corpus

# The rules mark We, them; They, you. Nadia and Theo get the keys 1 and 2.
SCENE = ["Nadia: We owe them bread.", "Theo: They told you so."]


def open_editor(team, visit, slug, name):
    client = team.member(slug, name)
    page = visit(client, f"/projects/{slug}/annotate")
    page.wait_for_url("**/annotate/*")
    return Editor(page, client)


def add_group(editor, name):
    editor.press("/")
    editor.page.keyboard.type(name)
    editor.page.get_by_role("option", name=f"Add a group called “{name}”").click()


def test_a_group_a_tag_and_a_question_reach_the_feedback_and_the_export(team, visit):
    slug = team.project()
    team.upload(slug, corpus(SCENE), mode="text")
    team.admin("POST", f"projects/{slug}/tags/", {"name": "royal", "key": "R", "help": "Of one."})

    ann = open_editor(team, visit, slug, "editor-ann")
    ann.press(". r 1")
    add_group(ann, "Choir")
    ann.at("They")
    ann.press("u")
    ann.enter("The choir, or just anyone?")
    ann.press("g 1")
    assert ann.marks() == [
        "We confirmed Nadia #royal",
        "them confirmed Choir",
        "They confirmed GENERAL ⚑",
        "you confirmed Nadia",
    ]
    ann.press("Control+Enter")
    ann.shows("Submitted")

    bob = open_editor(team, visit, slug, "editor-bob")
    bob.press("1")
    add_group(bob, "Singers")
    bob.at("They")
    bob.press("3 1 Control+Enter")
    bob.shows("Submitted")

    expert = adjudicate(team, visit, slug)
    expert.at("They")
    assert expert.marks()[:2] == ["We confirmed Nadia #royal", "them confirmed Choir"]
    expect(expert.card).to_contain_text("the answers do not name the same group")
    expert.press("Shift+N")
    expert.enter("He repeats her words.")
    expect(expert.page.locator(".thread-messages")).to_contain_text("He repeats her words.")
    expect(expert.page.locator(".options .set-name").first).to_be_in_viewport()
    expert.press("Escape n")
    expert.enter("The same people as “them”.")
    expert.take(r"Choir \(group\)")
    assert expert.decided() == {"They": "Choir"}

    page = visit(ann.client, f"/projects/{slug}")
    link(page, "Messages 1 new").click()
    page.get_by_role("link", name="Read: “They”").click()
    shows(page, "He repeats her words.")
    field(page, "Your answer, if you have one").fill("Thank you.")
    page.keyboard.press("Enter")
    shows(page, "Thank you.")
    link(page, "My scenes").click()
    link(page, "See the feedback").click()
    page.get_by_role("link", name="Compare").click()
    difference = page.locator(".difference")
    for text in ("1 of 1: “They”", "Nobody in particular", "Choir", "The same people as “them”."):
        expect(difference).to_contain_text(text, ignore_case=True)
    assert "Singers" not in page.content()
    assert not ann.work()["editable"]

    page = visit(team.admin, f"/projects/{slug}/export")
    with page.expect_download() as started:
        button(page, "Download Corpus JSON").click()
    content = Path(started.value.path()).read_bytes()
    [scene] = corpus_json.loads(content).scenes
    assert [(*m.entities, m.plural, *m.tags) for m in scene.mentions] == [
        ("Nadia", False, "royal"),
        ("Choir", True),
        ("Choir", True),
        ("Nadia", False),
    ]
    [[[_, _, *notes], *more]] = json.loads(content)["episodes"][0]["scenes"][0]["utterances"][1][
        "mention_notes"
    ]
    notes += (note for _, _, *others in more for note in others)
    assert {note["role"]: note["text"] for note in notes} == {
        "annotator": "The choir, or just anyone?",
        "expert": "The same people as “them”.",
    }
