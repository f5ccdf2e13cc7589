"""What the keys do in both editors when the project's cast comes late, or not at all."""

from playwright.sync_api import expect

from tests.browser.workbench import adjudicate, annotate, answered

CAST = "**/api/**/cast/*"


def reload_with_late_cast(editor):
    page, held = editor.page, []
    page.route(CAST, lambda route: held.append(route))
    with page.expect_request(CAST):
        page.reload()
    editor.shows("Loading…")
    expect(page.get_by_role("application")).to_have_count(0)
    held[0].continue_()
    editor.ready()


def test_the_first_key_adds_a_person_though_the_cast_came_late(team, visit):
    editor = annotate(team, visit)
    reload_with_late_cast(editor)
    editor.word("courier").click()
    editor.press("n")
    editor.saved()
    assert editor.stored() == {"courier": "Courier"}


def test_an_experts_first_search_covers_a_cast_that_came_late(team, visit):
    answers = [
        [[f"Nadia: I saw [you|{who}].", "Annabel: No."], ["Ann: [I|Ann] left."]]
        for who in ("Nadia", "Annabel")
    ]
    expert = adjudicate(team, visit, answered(team, *answers))
    reload_with_late_cast(expert)
    expert.find("Ann")
    assert expert.decided() == {"you": "Ann"}


def test_a_scene_opens_without_the_cast_and_the_search_tries_again(team, visit):
    editor = annotate(team, visit)
    editor.page.route(CAST, lambda route: route.abort())
    editor.reload().word("courier").click()
    with editor.page.expect_event("requestfailed"):
        editor.press("n")
    editor.shows("The cast did not load, so only this scene is searched.")
    editor.press("Enter")
    editor.saved()
    assert editor.stored() == {"courier": "Courier"}

    editor.page.unroute(CAST)
    editor.press("/")
    editor.shows("Type a name.")
