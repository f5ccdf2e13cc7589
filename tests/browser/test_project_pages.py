"""The overview, scenes, queue, members, settings and guidelines."""

import re

from playwright.sync_api import expect

from tests.browser.pages import (
    MARKUP,
    accessible,
    button,
    confirm,
    field,
    go,
    link,
    no_markup,
    row,
    section,
    shows,
)
from tests.browser.workbench import CELLAR, annotate, answered, corpus


def test_the_overview_and_the_queue_say_where_a_project_stands(team, visit):
    first = ["Nadia: [I|Nadia] told [you|Theo] about [her|Priya] and [us|Nadia,Theo]."]
    second = ["Nadia: [I|Nadia] told [you|Theo] about [her|Ilse] and [us|Nadia,Theo]."]
    slug = answered(team, [first], [second])
    page = visit(team.member(slug, "pages-eve", "expert"), f"/projects/{slug}")
    expect(section(page, "Progress")).to_contain_text("Disputed1100%")
    expect(section(page, "How labels were settled")).to_contain_text("The annotators agreed3100%")

    def figures(kind):
        return row(section(page, "Agreement"), kind).get_by_role("cell")

    # Kappa is (3/4 - 3/16) / (1 - 3/16).
    expect(figures("All")).to_contain_text(["All", "4", "75.0%", "0.69"])
    expect(figures("Plural")).to_have_text(["Plural", "1", "100.0%", "\u2013", "\u2013"])
    shows(page, "Plural: Every answer is the same set")

    go(page, "Queue")
    expect(page.get_by_role("main")).to_be_focused()
    expect(page).to_have_title("Queue · Test · Dramatis")
    row(page, "1 dispute").get_by_role("link").click()
    expect(page.get_by_role("region", name="Current mention")).to_contain_text("“her”")


def test_scenes_are_paged_and_filtered_and_back_returns_to_the_same_rows(team, visit):
    slug = team.project()
    team.upload(slug, corpus(*([f"Ilse: I count {n}."] for n in range(30))), mode="text")
    page = visit(team.admin, f"/projects/{slug}/scenes")
    field(page, "State").select_option("open")
    button(page, "Next").click()
    link(page, "Episode 1, scene 30").click()
    page.wait_for_url("**/scenes/*")
    page.go_back()
    shows(page, "26\u201330 of 30")
    expect(field(page, "State")).to_have_value("open")
    field(page, "State").select_option("complete")
    button(page, "Show all scenes").click()
    shows(page, "1\u201325 of 30")
    field(page, "Title, episode or id").press_sequentially("scene-22")
    expect(page.locator("tbody tr")).to_have_count(1)


def test_an_annotator_resumes_and_revises(team, visit):
    editor = annotate(team, visit, [CELLAR])
    page = editor.page
    page.goto(f"/projects/{editor.slug}")
    link(page, "Continue annotating").click()
    editor.ready().press("Enter Control+Enter")
    link(page, "My scenes").click()
    expect(row(page, "scene 1")).to_contain_text("Submitted")
    link(page, "Revise: Episode 1, scene 1").click()
    assert editor.ready().marks() == ["I confirmed Ilse"]


def test_members_are_added_changed_and_removed(team, visit):
    slug = team.project()
    team.member(team.project(), "members-max")
    page = visit(team.admin, f"/projects/{slug}/members", permissions=["clipboard-read"])
    button(page, "Add a member").click()
    field(page, "Username").fill(f"{MARKUP} Kim")
    button(page, "Add").click()
    button(page, "Copy").click()
    shows(page, "Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"{team.url}/welcome#")
    no_markup(page)

    button(page, "Add another").click()
    field(page, "Username").fill("members-max")
    field(page, "Expert").check()
    button(page, "Add").click()
    shows(page, "is taken")
    accessible(page)
    page.get_by_label("They already have an account").check()
    confirm(page, "Add")

    button(page, "Edit members-max").click()
    field(page, "Most scenes").fill("12")
    field(page, "Paused").check()
    confirm(page, "Save")
    expect(row(page, "members-max")).to_contain_text("PausedUp to 12 scenesExpert")
    button(page, "Remove members-max").click()
    confirm(page, "Remove")
    expect(row(page, "members-max")).to_have_count(0)
    button(page, "Remove owner").click()
    button(page.get_by_role("dialog"), "Remove").click()
    shows(page, "A project needs an admin.")


def test_every_setting_has_a_control_and_saving_changes_only_what_was_edited(team, visit):
    slug = team.project(threshold=0.07, checking="ties")
    page = visit(team.admin, f"/projects/{slug}/settings")
    expect(page.get_by_label("Least confidence")).to_have_value("7")
    stored = team.admin("PATCH", f"projects/{slug}/settings/", {"agreed_audit": 0.5})
    names = page.locator("form [name]").evaluate_all("all => all.map(each => each.name)")
    assert stored.keys() - set(names) == {"guidelines"}

    settling = section(page, "Settling")
    settling.get_by_label("United labels").fill("2.9")
    settling.get_by_label("One person may").check()
    shows(settling, "Not saved yet")
    button(settling, "Save").click()
    shows(settling, "✓ Saved")
    method = section(page, "How scenes are labelled")
    field(method, "Ask an expert").check()
    button(method, "Save").click()
    shows(method, "✓ Saved")
    changed = {"plural_policy": "expert", "union_audit": 0.029, "self_review": True}
    assert team.admin("GET", f"projects/{slug}/settings/") == stored | changed

    field(page, "Name").fill(" ")
    page.keyboard.press("Enter")
    expect(field(page, "Name")).to_have_accessible_description(re.compile("may not be blank"))
    field(page, "Name").fill("Renamed")
    page.keyboard.press("Enter")
    shows(page.get_by_role("banner"), "Renamed")


def test_other_models_and_orders_are_folded_away_unless_the_project_uses_one(team, visit):
    slug = team.project()
    page = visit(team.admin, f"/projects/{slug}/settings")
    expect(field(page, "ranker")).to_be_checked()
    for words, folded in (("Other models", "acnn"), ("Other orders", "Least sure first")):
        expect(field(page, folded)).to_be_hidden()
        page.get_by_text(words).click()
        field(page, folded).check()
    for group in ("Training", "Handing out scenes"):
        button(section(page, group), "Save").click()
        shows(section(page, group), "✓ Saved")

    page.reload()
    expect(page.get_by_role("radio", name="acnn")).to_be_checked()
    expect(page.get_by_role("radio", name="Least sure first")).to_be_checked()
    go(page, "Models")
    button(page, "Retrain").click()
    expect(page.get_by_role("radio", name="acnn")).to_be_checked()


def test_guidelines_are_previewed_and_saved_and_a_draft_outlasts_a_reload(team, visit):
    slug = team.project()
    page = visit(team.admin, f"/projects/{slug}/guidelines")
    button(page, "Edit").click()
    field(page, "Text").fill(f"## Pets\n\nLeave out {MARKUP}")
    page.reload()
    button(page, "Preview").click()
    expect(page.get_by_role("heading", name="Pets")).to_be_visible()
    no_markup(page)
    assert team.admin("GET", f"projects/{slug}/guidelines/")["version"] == 1
    button(page, "Save").click()
    shows(page, "Version 2.")
    shows(page.get_by_role("article"), f"Leave out {MARKUP}")


def test_a_page_that_could_not_load_says_so_and_tries_again(team, visit):
    page = visit(team.admin, f"/projects/{team.project()}")
    shows(page, "Get started")
    page.context.set_offline(True)
    go(page, "Members")
    shows(page, "The server cannot be reached.")
    page.context.set_offline(False)
    button(page, "Try again").first.click()
    expect(row(page, "owner")).to_be_visible()
