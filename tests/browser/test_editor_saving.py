"""Nothing is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.workbench import CELLAR, KITCHEN, Editor, annotate, corpus, sql
from tests.server import PASSWORD, Installation, Team
from tests.waiting import wait_for

LONG_AGO = "2000-01-01 00:00:00"


def lapse(team, editor):
    sql(team, "UPDATE annotation_answer SET lease_until = ? WHERE id = ?", LONG_AGO, editor.id)


def test_deletions_and_edits_to_suggestions_survive_a_reload(team, visit):
    editor = annotate(team, visit)
    editor.press("Backspace 2 Shift+Digit3 ArrowRight Control+Shift+ArrowRight")
    editor.saved()
    before = editor.marks()
    assert before[:3] == [
        "Ilse confirmed Theo",
        "we confirmed Nadia Theo Priya",
        "you guys suggested Nadia",
    ]
    # In another browser, so that it can only have come from the server.
    assert Editor(visit(editor.client, editor.path), editor.client).marks() == before

    editor.press("g")
    assert "you guys confirmed GENERAL" in editor.reload().marks()
    editor.saved()
    assert editor.stored()["you guys"] == "GENERAL"


def test_a_tab_closed_straight_after_a_key_loses_nothing(team, visit):
    editor = annotate(team, visit)
    editor.press("3")
    editor.page.close()
    editor.another_tab().saved()
    assert editor.stored() == {"I": "Priya"}


def test_changes_wait_in_the_browser_and_leaving_sends_them_with_the_time(team, visit):
    editor = annotate(team, visit)
    page = editor.page
    sql(team, "UPDATE annotation_answer SET created_at = ? WHERE id = ?", LONG_AGO, editor.id)
    editor.press("3")
    editor.saved()
    # Only the date moves: no timer runs early.
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 20)
    editor.press("2")
    expect(editor.save_status).to_have_text("Saved here")
    assert editor.stored() == {"I": "Priya"}
    page.goto("about:blank")
    wait_for(lambda: editor.stored() == {"I": "Priya", "Ilse": "Theo"}, "the last save")
    assert editor.work()["active_seconds"] >= 20


def test_an_archived_project_is_named_as_the_reason_and_the_draft_is_kept(team, visit):
    editor = annotate(team, visit)
    sql(team, "UPDATE corpus_project SET archived = ? WHERE slug = ?", True, editor.slug)
    editor.press("3")
    editor.shows("This project is archived, so you can only read this scene. Your work is kept")
    sql(team, "UPDATE corpus_project SET archived = ? WHERE slug = ?", False, editor.slug)
    editor.saved()
    expect(editor.page.get_by_text("archived")).to_have_count(0)
    assert editor.stored() == {"I": "Priya"}


def test_work_goes_on_without_a_network(team, visit):
    editor = annotate(team, visit)
    editor.page.context.set_offline(True)
    editor.press("2 4 a 1 o Backspace")
    expect(editor.save_status).to_have_text("Not saved")
    editor.press("Control+Enter")
    editor.shows("Not submitted. The server cannot be reached.")
    assert editor.stored() == {}
    editor.page.context.set_offline(False)
    editor.saved()
    editor.shows("Not submitted. You can try again now.")
    expect(editor.page.get_by_text("cannot be reached")).to_have_count(0)
    assert list(editor.stored().values()) == ["Theo", "Ilse", "Nadia,Priya,Theo", "Nadia", "OTHER"]
    editor.press("Control+Enter")
    editor.shows("I am in the cellar.")


def test_a_submit_whose_reply_is_lost_can_be_sent_again(team, visit):
    editor = annotate(team, visit, [CELLAR])

    def lose_reply(route):
        route.fetch()
        route.abort()

    editor.page.route("**/submit/", lose_reply, times=1)
    editor.press("Space Control+Enter")
    editor.shows("You have submitted this scene.")
    expect(editor.page.get_by_text("Not submitted.")).to_have_count(0)
    editor.press("Control+Enter")
    editor.shows("No scene is waiting for you")
    assert (editor.stored(), editor.work()["versions"]) == ({"I": "Ilse"}, 1)


@pytest.mark.slow
def test_work_survives_a_server_restart_even_if_the_tab_is_closed_meanwhile(visit, tmp_path):
    installation = Installation(tmp_path / "home")
    try:
        path = tmp_path / "corpus.json"
        path.write_bytes(corpus(KITCHEN))
        own = Team(installation.start("--no-workers"))
        slug = own.project()
        installation.run("import_corpus", slug, path, "--as", "text")
        page = visit(own.admin, f"/projects/{slug}/annotate", url=own.url)
        page.wait_for_url("**/annotate/*")
        staying = Editor(page, own.admin)
        closing = staying.another_tab()

        installation.stop()
        for editor, word, key in [(staying, "I", "1"), (closing, "we", "a")]:
            editor.word(word).click()
            editor.press(key)
            expect(editor.save_status).to_have_text("Not saved")
        closing.page.close()
        installation.start("--no-workers")
        staying.saved()
        assert staying.stored() == {"I": "Nadia"}

        reopened = staying.another_tab()
        reopened.shows("restored from this browser")
        reopened.saved()
        assert staying.stored() == {"I": "Nadia", "we": "Nadia,Priya,Theo"}
    finally:
        installation.stop()


def test_work_survives_an_idle_hour_that_ends_the_sign_in_and_the_lease(team, visit):
    editor = annotate(team, visit)
    page = editor.page
    editor.press("2")
    editor.saved()
    lapse(team, editor)
    page.context.clear_cookies(name="dramatis_session")

    editor.press("3")
    editor.look_away()
    expect(editor.save_status).to_have_text("Not saved")
    page.get_by_role("link", name="Sign in again").click()
    page.get_by_label("Username").fill("editor-ann")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    editor.ready().saved()
    assert (editor.stored(), editor.work()["status"]) == ({"I": "Theo", "Ilse": "Priya"}, "open")


def test_a_scene_that_went_to_someone_else_is_kept_as_an_extra(team, visit):
    editor = annotate(team, visit, [CELLAR], settings={"overlap": 1})
    lapse(team, editor)
    assert team.member(editor.slug, "editor-bo")("POST", f"projects/{editor.slug}/answers/next/")[
        "answer"
    ]
    editor.press("o")
    editor.shows("no longer held for you")
    editor.press("Control+Enter")
    editor.shows("kept as an extra answer")
    assert (editor.stored(), editor.work()["status"]) == ({"I": "OTHER"}, "submitted")


def test_two_tabs_never_overwrite_each_other_silently(team, visit):
    one = annotate(team, visit)
    two = one.another_tab()
    one.press("2")
    one.saved()
    two.press("ArrowRight 3")
    two.shows("also changed in another tab")
    two.saved()
    assert one.stored() == {"I": "Theo", "Ilse": "Priya"}

    one.press("g a")
    one.look_away()
    expect(one.page.get_by_role("dialog")).to_contain_text("differ in 1 place")
    # Keys that were meant for the text choose nothing.
    one.press("Space Enter Escape Escape")
    assert one.stored() == {"I": "Theo", "Ilse": "Priya"}
    one.button("Keep the other version").click()
    one.saved()
    assert one.stored() == {"I": "Theo", "Ilse": "Priya", "we": "Nadia,Priya,Theo"}


def test_suggestions_that_arrive_late_leave_the_work_alone(team, visit):
    slug = team.project()
    client = team.member(slug, "editor-ann")
    team.upload(slug, corpus(KITCHEN), mode="text")
    [scene] = team.admin("GET", f"projects/{slug}/scenes/")["results"]
    sql(team, "DELETE FROM annotation_suggestions WHERE scene_id = ?", scene["id"])
    page = visit(client, f"/projects/{slug}/annotate")
    page.wait_for_url("**/annotate/*")
    editor = Editor(page, client)
    editor.word("I").click()
    editor.press("3")
    editor.saved()

    team.upload(slug, corpus(KITCHEN, CELLAR), mode="text")
    other = team.member(slug, "editor-bo")("POST", f"projects/{slug}/answers/next/")["answer"]
    assert other["scene"] == editor.work()["scene"] and other["suggested"]["mentions"]
    assert editor.reload().marks() == ["I confirmed Priya"]
