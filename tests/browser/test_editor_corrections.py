"""The text is corrected under an annotator, and an annotator reports a fault in it."""

from playwright.sync_api import expect

from tests.browser.pages import accessible
from tests.browser.workbench import CELLAR, KITCHEN, Editor, annotate, sql

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
#: Moves every mention down a line.
OVEN = {"action": "insert", "utterance": 0, "text": "The oven is hot.", "speakers": ["Priya"]}
#: Moves the mentions of Nadia's line along, once the oven is before it.
WELL = {"action": "edit", "utterance": 1, "text": "Well, I told Ilse that we can't bake."}
#: A route would miss the save that a page sends as it closes.
CUT_SAVES = """{
    const real = fetch;
    window.fetch = (request) =>
        localStorage.cut && request.method === "PUT" ? Promise.reject() : real(request);
}"""


def correct(team, editor, **correction):
    scene = editor.work()["scene"]
    body = {"preview": False, "text_version": scene["text_version"], **correction}
    team.admin("POST", f"projects/{editor.slug}/scenes/{scene['id']}/corrections/", body)


def reported(team, editor):
    faults = team.admin("GET", f"projects/{editor.slug}/faults/")["results"]
    return [(fault["text"], fault["note"]) for fault in faults]


def test_an_open_editor_follows_a_correction_and_keeps_its_place_and_keys(team, visit):
    editor = annotate(team, visit)
    correct(team, editor, **OVEN)
    editor.press("2 3")
    editor.shows("The oven is hot.")
    editor.shows("has corrected the text")
    editor.at("we")
    # Priya now speaks first, and Nadia is still 1.
    editor.press("1")
    editor.saved()
    assert editor.stored() == {"I": "Theo", "Ilse": "Priya", "we": "Nadia"}
    editor.button("OK").click()
    expect(editor.page.get_by_text("has corrected the text")).to_have_count(0)


def test_a_key_meant_for_a_line_that_was_removed_labels_nothing(team, visit):
    editor = annotate(team, visit)
    correct(team, editor, action="delete", utterance=1)
    editor.press("2 3 1")
    editor.at("you")
    dialog = editor.page.get_by_role("dialog", name="The line that you were on was corrected")
    expect(dialog).to_contain_text("Theo: Did you guys tell her")
    accessible(editor.page)
    editor.press("g Space")
    editor.ready().at("We")
    editor.saved()
    assert editor.stored() == {"I": "Theo", "Ilse": "Priya", "we": "Nadia"}


def test_drafts_left_offline_on_two_versions_are_carried_over(team, visit):
    first = annotate(team, visit)
    first.page.context.add_init_script(CUT_SAVES)
    first.reload().page.evaluate("localStorage.cut = 'yes'")
    correct(team, first, **OVEN)
    # Whatever it hears of the correction, this tab never gets the new text.
    first.page.route("**/answers/*/?text_version=1", lambda route: route.abort())
    second = first.another_tab()
    for editor, word, key in [(first, "we", "g"), (second, "her", "o")]:
        editor.word(word).click()
        editor.press(key)
        editor.look_away()
        expect(editor.save_status).to_have_text("Not saved")
        editor.page.goto("about:blank")
    correct(team, first, **WELL)

    # Still unable to save, it shows the words that the changes are about.
    reopened = first.another_tab()
    assert "we confirmed GENERAL" in reopened.marks()
    expect(reopened.page.get_by_text("The oven is hot.")).to_have_count(0)
    assert first.stored() == {}

    reopened.page.goto("/")
    reopened.page.evaluate("delete localStorage.cut")
    reopened = first.another_tab()
    reopened.shows("Well, I told")
    reopened.shows("restored from this browser")
    assert {"we confirmed GENERAL", "her confirmed OTHER"} <= set(reopened.marks())
    assert first.stored() == {"we": "GENERAL", "her": "OTHER"}


def test_a_late_save_on_the_old_text_keeps_what_another_device_said_of_new_words(team, visit):
    offline = annotate(team, visit)
    offline.page.context.set_offline(True)
    offline.press("2")
    correct(team, offline, **OVEN | {"text": "She is late."})
    other = Editor(visit(offline.client, offline.path), offline.client)
    other.word("She").click()
    other.press("o")
    other.saved()

    offline.page.context.set_offline(False)
    offline.shows("She is late.")
    assert offline.stored() == {"She": "OTHER", "I": "Theo"}


def test_a_submit_on_the_old_text_counts_for_the_same_words(team, visit):
    editor = annotate(team, visit)
    editor.page.route("**/answers/*/?text_version=*", lambda route: route.abort())
    correct(team, editor, **OVEN)
    correct(team, editor, **WELL)
    editor.press("2 4 a 1 o Backspace Control+Enter")
    editor.shows("I am in the cellar.")
    assert editor.work()["status"] == "submitted"
    assert editor.stored() == {
        "I": "Theo",
        "Ilse": "Ilse",
        "we": "Nadia,Priya,Theo",
        "you": "Nadia",
        "her": "OTHER",
    }


def test_a_fault_is_reported_by_keyboard_without_leaving_the_scene(team, visit):
    editor = annotate(team, visit)
    editor.press("ArrowDown Shift+F")
    dialog = editor.page.get_by_role("dialog")
    expect(dialog.get_by_role("blockquote")).to_contain_text("Theo: Did you guys")
    accessible(editor.page)
    # An empty note is not sent, and the last line is the last.
    editor.press("Enter ArrowDown ArrowDown")
    editor.enter("Theo says this")
    editor.shows("Reported.")
    editor.ready().at("you")
    assert reported(team, editor) == [("We tried.", "Theo says this")]


def test_a_stage_direction_is_reported_on_a_phone(team, visit):
    direction = {"utterance_id": "d", "speakers": [], "transcript": "(Exuent.)", "tokens": []}
    editor = annotate(team, visit, [[*CELLAR, direction]], **PHONE)
    editor.button("Report a fault").tap()
    editor.page.get_by_label("Line", exact=True).select_option(label="2. (Exuent.)")
    editor.page.get_by_label("What is wrong?").fill("Exeunt")
    editor.button("Send the report").tap()
    editor.shows("Reported.")
    assert reported(team, editor) == [("(Exuent.)", "Exeunt")]


def test_a_report_made_offline_reaches_its_line_after_a_reload_and_a_correction(team, visit):
    editor = annotate(team, visit, [KITCHEN])
    editor.page.route("**/faults/", lambda route: route.abort())
    editor.press("Shift+F")
    editor.enter("Ilsa")
    editor.shows("Your report is kept in this browser, and will be sent")
    correct(team, editor, **OVEN)
    editor.reload().shows("Your report is kept in this browser")
    editor.page.unroute("**/faults/")
    editor.shows("Reported.")
    assert reported(team, editor) == [("I told Ilse that we can't bake.", "Ilsa")]


def test_a_refused_report_is_kept_until_it_can_be_sent(team, visit):
    editor = annotate(team, visit)
    editor.press("Shift+F")
    editor.saved()
    sql(team, "UPDATE corpus_project SET archived = ? WHERE slug = ?", True, editor.slug)
    editor.enter("Ilsa")
    editor.shows("Your report “Ilsa” is kept in this browser.")
    sql(team, "UPDATE corpus_project SET archived = ? WHERE slug = ?", False, editor.slug)
    editor.button("Try again").click()
    editor.shows("Reported.")
    assert [note for _, note in reported(team, editor)] == ["Ilsa"]


def test_the_tutorial_offers_no_report(team, visit):
    page = visit(team.admin, f"/projects/{team.project()}/tutorial")
    page.get_by_role("button", name="All keys").click()
    expect(page.get_by_role("dialog")).to_contain_text("Undo")
    expect(page.get_by_text("Report a fault")).to_have_count(0)
