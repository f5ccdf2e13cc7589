"""Labelling a scene by keyboard, mouse and touch."""

from playwright.sync_api import expect

from tests.browser.workbench import CELLAR, KITCHEN, Editor, adjudicate, annotate, answered, sql


def test_a_scene_is_labelled_and_submitted_by_keyboard_alone(team, visit):
    editor = annotate(team, visit)
    assert editor.marks()[:3] == [
        "I suggested Nadia",
        "Ilse suggested Ilse",
        "we suggested Nadia Theo",
    ]

    editor.press("Enter")
    editor.at("you")
    editor.press("l")
    editor.find("ils")
    editor.press("ArrowLeft Control+ArrowRight Control+ArrowRight Control+ArrowRight")
    editor.at("courier")
    editor.press("n")
    editor.press("Shift+Backspace Shift+Digit3 Shift+O u")
    editor.enter("With whom?")
    editor.press("Control+Enter")

    editor.shows("I am in the cellar.")
    editor.shows("Submitted episode 1, scene 1")
    assert editor.stored() == {
        "I": "Nadia",
        "Ilse": "Ilse",
        "we": "Nadia,Theo",
        "you": "Nadia,Priya",
        "her": "Ilse",
        "courier": "Courier",
        "We": "OTHER,Priya",
    }
    work = editor.work()
    assert (work["status"], work["content"]["mentions"][-1]["note"]) == ("submitted", "With whom?")


def test_a_scene_is_labelled_and_submitted_by_touch_alone(team, visit):
    tablet = {"viewport": {"width": 768, "height": 1024}, "has_touch": True, "is_mobile": True}
    editor = annotate(team, visit, **tablet)
    editor.button("Confirm line").tap()
    editor.button("In the set: Priya").tap()
    editor.page.get_by_role("button", name="End a word later").tap()
    editor.button("Next").tap()
    editor.button("Not a mention").tap()
    editor.button("Nadia and Theo").tap()
    editor.word("courier").tap()
    editor.page.get_by_role("combobox").tap()
    editor.page.get_by_role("option", name="Add “Courier”").tap()
    editor.button("Submit").last.tap()

    editor.shows("I am in the cellar.")
    assert editor.stored() == {
        "I": "Nadia",
        "Ilse": "Ilse",
        "we": "Nadia,Theo",
        "you guys": "Nadia,Priya",
        "courier": "Courier",
        "We": "Nadia,Theo",
    }


def test_dragging_marks_a_span_round_another_and_both_stay_selectable(team, visit):
    editor = annotate(team, visit)
    first, last = editor.word("tell").bounding_box(), editor.word("courier").bounding_box()
    mouse = editor.page.mouse
    mouse.move(first["x"] + 3, first["y"] + 10)
    mouse.down()
    mouse.move(last["x"] + last["width"] - 3, last["y"] + 10, steps=3)
    mouse.up()
    editor.button("Nobody in particular").click()
    assert editor.marks()[4:6] == [
        "tell her about the courier confirmed GENERAL",
        "her suggested ?",
    ]

    for words in ("her", "tell her about the courier"):
        editor.word("her").click(delay=20)
        editor.at(words)
    # The clicked button did not keep the focus, so Space confirms instead of pressing it again.
    editor.word("I").click()
    editor.button("Theo").click()
    editor.press("Space")
    editor.saved()
    assert editor.stored()["Ilse"] == "Ilse"


def test_submit_says_what_is_open_and_a_held_key_confirms_only_once(team, visit):
    editor = annotate(team, visit)
    for _ in range(5):
        editor.page.keyboard.down("Space")
    editor.page.keyboard.up("Space")
    editor.press("ArrowRight ArrowRight Control+Enter")
    expect(editor.page.get_by_role("dialog")).to_contain_text("5 mentions are still open")
    editor.press("Enter")
    editor.ready().at("Ilse")
    editor.saved()
    assert (editor.work()["status"], editor.stored()) == ("open", {"I": "Nadia"})


def test_a_removed_person_leaves_every_set_and_undo_restores_whole_sets(team, visit):
    editor = annotate(team, visit)
    editor.word("courier").click()
    editor.press("n")
    editor.word("we").click()
    editor.press("Shift+Digit5")
    expect(editor.button("Nadia, Theo and Courier")).to_be_visible()
    before = editor.marks()

    editor.button("Edit Courier").click()
    editor.button("Remove from 2 mentions").click()
    editor.saved()
    expect(editor.page.locator(".panel")).not_to_contain_text("Courier")
    assert (editor.stored(), editor.work()["content"]["people"]) == ({"we": "Nadia,Theo"}, [])

    editor.press("Backspace Control+z Control+z")
    assert editor.marks() == before
    editor.saved()
    assert editor.stored() == {"we": "Courier,Nadia,Theo", "courier": "Courier"}


def test_an_added_person_is_renamed_and_merged_and_the_cast_is_offered_first(team, visit):
    editor = annotate(team, visit)
    editor.word("her").click()
    editor.find("<b>Aunt</b>")
    editor.button("Edit <b>Aunt</b>").click()
    editor.enter("Auntie")
    editor.saved()
    assert editor.stored() == {"her": "Auntie"}

    editor.word("her").click()
    editor.press("m")
    editor.page.get_by_role("combobox", name="Merge into").fill("ils")
    editor.press("Enter")
    editor.word("Ilse").click()
    editor.press("n")
    expect(editor.page.get_by_role("option", selected=True)).to_contain_text("IlseIn this scene")
    editor.press("Enter")
    editor.saved()
    assert editor.stored() == {"Ilse": "Ilse", "her": "Ilse"}
    assert editor.work()["content"]["people"] == []


def test_accepting_or_submitting_twice_stores_one(team, visit):
    editor = annotate(team, visit, [CELLAR])
    editor.press("Space Space Enter")
    editor.button("Submit").first.dblclick()
    editor.shows("No scene is waiting for you")
    work = editor.work()
    assert (len(work["content"]["mentions"]), work["versions"]) == (1, 1)


def test_a_double_click_answers_for_one_mention(team, visit):
    editor = annotate(team, visit)
    editor.button("Theo").dblclick()
    editor.button("Not a mention").dblclick()
    assert editor.marks()[:3] == [
        "I confirmed Theo",
        "we suggested Nadia Theo",
        "you suggested Nadia",
    ]
    editor.button("Undo").dblclick()
    assert editor.marks()[:2] == ["I suggested Nadia", "Ilse suggested Ilse"]

    answers = [[[f"Nadia: [I|{who}] saw [you|{who}].", "Theo: No."]] for who in ("Nadia", "Theo")]
    review = adjudicate(team, visit, answered(team, *answers))
    review.button("Theo").dblclick()
    assert review.decided() == {"I": "Theo"}


def test_only_a_plain_enter_takes_someone_from_the_search(team, visit):
    editor = annotate(team, visit)
    before = editor.marks()
    editor.press("/")
    editor.page.keyboard.insert_text("美咲")
    box = editor.page.get_by_role("combobox")
    # As Chromium, and then as Safari, reports the Enter that ends a composition.
    for composing in ({"isComposing": True}, {"keyCode": 229}):
        box.dispatch_event("keydown", {"key": "Enter", "code": "Enter", **composing})
    editor.press("Control+Enter")
    expect(box).to_be_focused()
    box.clear()
    editor.press("Control+Enter")
    expect(editor.page.get_by_role("dialog")).to_contain_text("still open")
    assert editor.marks() == before


def test_a_fixed_label_looks_fixed_and_stays(team, visit):
    editor = annotate(team, visit, [["Nadia: [I|Nadia] told you.", *KITCHEN[2:]]], mode="given")
    editor.word("I").click()
    editor.press("2 Backspace")
    editor.shows("This label is fixed.")
    assert editor.marks()[0] == "I fixed Nadia"


def test_keys_work_on_french_and_russian_layouts(team, visit):
    editor = annotate(team, visit)
    session = editor.page.context.new_cdp_session(editor.page)
    shift = 8
    for key, code, modifiers in [("é", "Digit2", 0), ("п", "KeyG", 0), ("3", "Digit3", shift)]:
        event = {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers}
        session.send("Input.dispatchKeyEvent", event)
    editor.saved()
    assert editor.stored() == {"I": "Theo", "Ilse": "GENERAL", "we": "Nadia,Priya,Theo"}


def test_a_skip_takes_a_reason_and_gives_the_next_scene(team, visit):
    editor = annotate(team, visit)
    sql(team, "UPDATE annotation_answer SET created_at = '2000-01-01' WHERE id = ?", editor.id)
    editor.page.clock.set_system_time(editor.page.evaluate("Date.now()") / 1000 + 600)
    editor.button("Skip").click()
    editor.enter("Garbled")
    editor.shows("I am in the cellar.")
    assert 60 <= editor.work()["active_seconds"] < 600
    scene = editor.work()["scene"]["id"]
    review = team.admin("GET", f"projects/{editor.slug}/scenes/{scene}/review/")
    assert review["skips"] == ["Garbled"]


def test_an_answer_can_be_revised_until_an_expert_decides(team, visit):
    first = annotate(team, visit, [["Nadia: I agree.", "Theo: Good."]], settings={"overlap": 1})
    first.press("1 Control+Enter")
    first.shows("No scene is waiting for you")

    editor = Editor(visit(first.client, first.path), first.client)
    editor.press("g")
    editor.button("Discard changes").click()
    editor.button("Discard them").click()
    editor.shows("You have submitted this scene.")
    assert editor.ready().marks() == ["I confirmed Nadia"]
    editor.press("2 Control+Enter")
    editor.shows("Your changes are submitted")
    assert (editor.stored(), editor.work()["versions"]) == ({"I": "Theo"}, 2)

    editor = Editor(visit(first.client, first.path), first.client)
    decisions = {"decisions": [{"span": [0, 0, 0, 1], "entities": []}]}
    scene = editor.work()["scene"]["id"]
    team.admin("POST", f"projects/{editor.slug}/scenes/{scene}/decisions/", decisions)
    editor.press("o")
    editor.shows("your answer can no longer change")
    assert editor.marks() == ["I confirmed Theo"]
    editor.reload().press("g")
    assert editor.marks() == ["I confirmed Theo"]


def test_a_scene_without_suggested_people_says_that_nothing_is_broken(team, visit):
    editor = annotate(team, visit, settings={"suggest_to": "none"})
    editor.shows("This scene comes without suggested people.")
