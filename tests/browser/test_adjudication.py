"""Settling disputes, audits and flags."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import accessible
from tests.browser.workbench import (
    CELLAR,
    Adjudicator,
    adjudicate,
    annotate,
    answered,
    sql,
)
from tests.chromium import accessibility_violations
from tests.waiting import wait_for

FIRST = [
    "Nadia: [I|Nadia] said [we|Nadia,Theo] would ask [him|Theo].",
    "Theo: Did [you|Nadia,Priya] guys hear [us|Theo,Priya]?",
    "Priya: [It|Nadia] rained on the courier.",
]
SECOND = [
    "Nadia: [I|Nadia] said [we|Nadia,Priya] would ask [him|OTHER].",
    "Theo: Did [you guys|Nadia] hear [us|Theo,Nadia]?",
    "Priya: It rained on the courier.",
]


@pytest.fixture
def disputed(team):
    return answered(team, [FIRST], [SECOND], plural_policy="expert")


def test_each_dispute_takes_one_key(team, visit, disputed):
    view = adjudicate(team, visit, disputed)
    view.shows("1 settled · 5 need you")
    view.at("we")
    view.press("u")
    view.take("Theo")
    view.shows("the answers mark different words")
    view.take("“you guys” is Nadia")
    view.press("i Backspace")
    view.shows("Nothing more needs you in this scene.")
    assert view.decided() == {
        "we": "Nadia,Priya,Theo",
        "him": "Theo",
        "you": "",
        "you guys": "Nadia",
        "us": "Theo",
        "It": "",
    }
    assert view.review()["state"] == "complete"
    view.press("Control+Enter")
    view.shows("Nothing is waiting for you")


def test_any_set_can_be_built_any_label_corrected_and_all_of_it_undone(team, visit, disputed):
    view = adjudicate(team, visit, disputed)
    before = view.review()["items"]
    view.press("Shift+Digit3 Shift+G n")
    view.enter("Bakers at large")
    expect(view.save_status).to_have_text("Note not saved")
    assert view.review()["items"] == before
    view.press("Space")
    view.word("I").click()
    view.button("Theo").click()
    view.word("courier").click()
    view.find("Driver")
    expect(view.card).to_contain_text("Driver")
    view.press("n")
    view.enter("Nobody marked it")
    assert view.decided() == {"I": "Theo", "we": "GENERAL,Priya", "courier": "Driver"}
    notes = [item["note"] for item in view.review()["items"] if item["note"]]
    assert notes == ["Bakers at large", "Nobody marked it"]

    view.press("Control+z Control+z Control+z Control+z")
    assert (view.decided(), view.review()["items"]) == ({}, before)
    view.press("Control+Shift+z")
    assert view.decided() == {"we": "GENERAL,Priya"}


def test_an_audit_hides_the_answers_until_the_expert_has_committed(team, visit):
    one, other = (
        [[f"Nadia: [We|Nadia,{name}] bake.", "Theo: No.", "Priya: Yes."]]
        for name in ("Theo", "Priya")
    )
    view = adjudicate(team, visit, answered(team, one, other, union_audit=1))
    view.press("a u")
    assert (view.marks(), view.decided()) == (["We audit audit"], {})
    expect(view.page.get_by_role("button", name="Answer")).to_have_count(0)
    view.press("Shift+Digit1 Shift+Digit2 Space")
    expect(view.page.get_by_role("button", name="Answer")).to_have_count(2)
    assert view.decided() == {"We": "Nadia,Theo"}


def test_four_answers_share_rows_where_they_are_equal(team, visit):
    names = ["Theo", "Theo", "Priya", "OTHER"]
    answers = ([[f"Nadia: Ask [him|{name}].", "Theo: No.", "Priya: Yes."]] for name in names)
    view = adjudicate(team, visit, answered(team, *answers))
    expect(view.page.get_by_role("button", name="Answer")).to_have_count(3)
    view.take("Theo")
    assert view.decided() == {"him": "Theo"}


def test_a_flag_shows_its_note_and_its_annotator_can_only_read(team, visit):
    editor = annotate(team, visit, [CELLAR], settings={"overlap": 1})
    editor.press("Space u")
    editor.enter("Is it really <her>?")
    editor.press("Control+Enter")
    editor.shows("No scene is waiting for you")
    view = adjudicate(team, visit, editor.slug)
    flags = view.page.get_by_role("region", name="Flags")
    expect(flags).to_contain_text("A was unsure: Is it really <her>?")
    view.press("Space")
    assert view.decided() == {"I": "Ilse"}

    members = team.admin("GET", f"projects/{editor.slug}/members/")["results"]
    [member] = [one["id"] for one in members if one["username"] == "editor-ann"]
    team.admin("PATCH", f"projects/{editor.slug}/members/{member}/", {"role": "expert"})
    own = Adjudicator(visit(editor.client, f"{view.path}?span=0,0,4,5"), editor.client)
    own.shows("You annotated this scene")
    own.at("cellar")
    own.press("g")
    assert own.marks() == ["I confirmed Ilse ⚑"]


def test_sending_back_keeps_decisions_and_a_stranded_scene_can_be_settled(team, visit, disputed):
    view = adjudicate(team, visit, disputed)
    view.press("u")
    view.button("Send back").click()
    view.button("Ask one more annotator").click()
    view.shows("This scene has 2 of 3 answers.")
    assert (view.review()["state"], view.decided()) == ("open", {"we": "Nadia,Priya,Theo"})
    view.button("Settle it now").click()
    view.button("Settle it").click()
    view.shows("4 need you")
    view.at("him")


def test_two_experts_never_collide(team, visit):
    slug = answered(team, [FIRST, FIRST], [SECOND, SECOND])
    one = adjudicate(team, visit, slug)
    two = adjudicate(team, visit, slug, "editor-max")
    assert one.id != two.id

    two.page.clock.install()
    tab = two.page.context.new_page()
    tab.goto(one.path)
    reader = Adjudicator(tab, two.client)
    reader.shows("editor-eve is working on this scene.")
    reader.press("1")
    assert one.decided() == {}

    one.press("Control+Enter")
    one.shows("The scene that you just left still has 3 disputes.")
    reader.skip_wait()
    expect(reader.page.get_by_text("is working on this scene")).to_have_count(0)
    one.button("Go back to it").click()
    one.ready().at("him")


def lapse(team, view):
    """As if its expert had been idle for ten minutes."""
    statement = "UPDATE adjudication_settlement SET held_until = '2000-01-01' WHERE scene_id = ?"
    sql(team, statement, view.id)


def test_offline_decisions_outlast_a_lapsed_hold_and_a_reload(team, visit, disputed):
    eve = adjudicate(team, visit, disputed)
    eve.page.on("dialog", lambda dialog: dialog.accept())
    eve.page.context.set_offline(True)
    eve.press("u 2 1 i Backspace")
    eve.shows("5 decisions of yours are kept in this browser")
    lapse(team, eve)
    max_ = adjudicate(team, visit, disputed, "editor-max")
    eve.page.context.set_offline(False)
    held = "editor-max is working on this scene. 5 decisions of yours are kept"
    eve.shows(held)
    marks = eve.marks()
    eve.page.clock.install()
    eve.reload().shows(held)
    assert (eve.marks(), max_.decided()) == (marks, {})
    assert accessibility_violations(eve.page) == []

    max_.page.goto("/")
    wait_for(lambda: not eve.review()["held_by"], "the hold to end")
    eve.skip_wait()
    assert eve.decided() == {
        "we": "Nadia,Priya,Theo",
        "him": "Theo",
        "you": "Nadia",
        "you guys": "",
        "us": "Theo",
        "It": "",
    }
    expect(eve.page.locator(".notice")).to_have_count(0)
    assert eve.page.evaluate("localStorage.length") == 0


def test_an_expert_can_leave_a_held_scene_and_is_brought_back_when_it_is_free(team, visit):
    slug = answered(team, [FIRST, FIRST], [SECOND, SECOND])
    eve = adjudicate(team, visit, slug)
    lapse(team, eve)
    other = team.member(slug, "editor-max", "expert")
    other("POST", f"projects/{slug}/scenes/{eve.id}/hold/")
    eve.press("2")
    eve.shows("editor-max is working on this scene.")
    eve.press("Control+Enter")
    eve.shows("This browser keeps 1 decision of yours on episode 1, scene 1")
    other("DELETE", f"projects/{slug}/scenes/{eve.id}/hold/")
    eve.ready().press("Control+Enter")
    eve.page.wait_for_url(f"**{eve.path}")
    eve.shows("2 need you")
    assert eve.decided() == {"him": "Theo"}


def test_a_page_past_its_hold_replaces_nothing_unseen_and_both_are_told(team, visit, disputed):
    eve = adjudicate(team, visit, disputed)
    lapse(team, eve)
    max_ = adjudicate(team, visit, disputed, "editor-max")
    max_.press("1 2")
    assert max_.decided() == {"we": "Nadia", "him": "Theo"}
    lapse(team, max_)

    eve.page.context.set_offline(True)
    eve.press("3 3")
    eve.page.context.set_offline(False)
    eve.shows("editor-max decided otherwise meanwhile, in 2 places.")
    eve.shows("Theirs: “we” is Nadia. Yours, not saved: “we” is Priya.")
    expect(eve.save_status).to_have_text("Not saved")
    assert max_.decided() == {"we": "Nadia", "him": "Theo"}
    eve.button("Keep theirs").click()
    eve.button("Use mine").click()
    assert eve.decided() == {"we": "Nadia", "him": "Priya"}

    max_.page.goto(f"/projects/{disputed}/queue")
    max_.shows("editor-eve replaced your decision on “him”")
    max_.page.locator(".notice").get_by_role("link").click()
    expect(max_.card).to_contain_text("You had decided: “him” is Theo")
    expect(max_.card).to_contain_text("Decided by editor-eve")


def test_a_note_is_kept_however_the_expert_moves_on(team, visit, disputed):
    view = adjudicate(team, visit, disputed)
    view.press("n")
    view.enter("On a dispute")
    view.reload().press("u")
    view.word("I").click()
    view.press("n")
    view.page.keyboard.type("On an agreed label")
    view.button("Next scene").click()
    view.shows("The scene that you just left still has 4 disputes.")
    notes = [item["note"] for item in view.review()["items"] if item["note"]]
    assert notes == ["On an agreed label", "On a dispute"]


def test_a_double_click_decides_once_and_rivals_are_both_labels_only_on_purpose(
    team, visit, disputed
):
    view = adjudicate(team, visit, disputed)
    view.page.get_by_role("button", name="Answer A").dblclick()
    assert list(view.decided()) == ["we"]
    view.button("Not a mention").dblclick()
    assert list(view.decided()) == ["we", "him"]

    view.take("“you guys” is Nadia")
    view.press("Shift+ArrowLeft Shift+ArrowLeft u")
    view.shows("No longer a mention: “you guys”.")
    assert view.decided().items() >= {"you": "Nadia,Priya", "you guys": ""}.items()
    view.press("m")
    assert view.decided().items() >= {"you": "Nadia,Priya", "you guys": "Nadia"}.items()


def test_decisions_made_without_a_network_arrive_in_order(team, visit, disputed):
    view = adjudicate(team, visit, disputed)
    view.page.context.set_offline(True)
    view.press("u 1 Control+z 2 Control+Enter")
    view.shows("Your last decisions are not saved yet.")
    expect(view.save_status).to_have_text("Not saved")
    view.page.context.set_offline(False)
    assert view.decided() == {"we": "Nadia,Priya,Theo", "him": "Theo"}
    expect(view.page.locator(".notice")).to_have_count(0)


def test_axe_finds_nothing_and_a_screen_reader_hears_the_options(team, visit):
    slug = answered(team, [FIRST], [SECOND], plural_policy="expert", agreed_audit=1)
    view = adjudicate(team, visit, slug)
    accessible(view.page)
    view.press("1 ArrowRight")
    expect(view.page.locator("[aria-live]")).to_contain_text("Union: Nadia, Theo and Priya")
    for keys in ("Shift+Digit1", "ArrowRight ArrowRight", "?"):
        view.press(keys)
        accessible(view.page)
