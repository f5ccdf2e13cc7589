"""A second annotator, who labels only where the first and the checking model differ."""

from playwright.sync_api import expect

from tests.browser.workbench import Editor, corpus
from tests.chromium import accessibility_violations

FIRST = [
    "Nadia: [I|Nadia] told [Priya|Priya] that [we|Nadia,Theo] can't bake.",
    "Theo: Did [you guys|Nadia,Priya] tell [her|Priya] about the courier?",
    "Priya: [We|Nadia,Priya] tried.",
]
MODEL = [
    "Nadia: [I|Nadia] told [Priya|Priya] that [we|Nadia,Priya] can't bake.",
    "Theo: Did [you|Nadia,Priya] guys tell [her|Priya] about the courier?",
    FIRST[2],
]


def second_annotator(team, visit, **options):
    slug = team.project(checking="second", double_share=0, model_audit=0, suggest_to="first")
    team.upload(slug, corpus(FIRST), mode="text")
    team.upload(slug, corpus(MODEL), mode="suggestions", source="outside")
    team.admin("PUT", f"projects/{slug}/models/checking/", {"number": 1})
    team.admin.finish_jobs(slug)
    team.upload(slug, corpus(FIRST), annotator="simulated-first")
    client = team.member(slug, "editor-ann")
    page = visit(client, f"/projects/{slug}/annotate", **options)
    page.wait_for_url("**/annotate/*")
    return Editor(page, client)


def test_only_the_highlighted_words_are_labelled(team, visit):
    editor = second_annotator(team, visit)
    page = editor.page
    editor.shows("Label only the highlighted words, in 3 places")
    assert editor.marks() == ["we suggested ?", "you guys suggested ?", "you suggested ?"]

    editor.word("her").click()
    editor.press("Digit1")
    expect(page.locator(".announcer")).to_contain_text("Not yours to label here")
    editor.press("Shift+ArrowRight Control+Shift+ArrowRight")
    editor.shows("cannot be made longer or shorter")
    editor.press("Backspace")
    editor.shows("Overlaps “you guys”")
    editor.press("Backspace Digit1 Digit2")
    expect(editor.button("3 of 3")).to_be_visible()
    editor.saved()
    assert editor.reload().marks() == [
        "we rejected none",
        "you guys confirmed Theo",
        "you rejected none",
    ]
    editor.at("we")
    assert not accessibility_violations(page)

    editor.press("Digit1 Control+Enter")
    page.get_by_role("link", name="My scenes").click()
    editor.shows("Some words only")
    assert editor.stored() == {"we": "Nadia", "you guys": "Theo"}
