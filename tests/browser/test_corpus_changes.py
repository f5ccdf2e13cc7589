"""Changes that reach far say what they affect first."""

from playwright.sync_api import expect

from tests.browser.pages import (
    accessible,
    button,
    confirm,
    field,
    go,
    link,
    row,
    section,
    shows,
    tour,
)
from tests.browser.workbench import answered


def project(team):
    """Two complete scenes, each with a union."""
    first, second = (["Nadia: [We|Nadia,Theo] bake."], ["Nadia: [We|Nadia,Priya] bake."])
    return answered(team, [first] * 2, [second] * 2)


def test_scenes_are_reopened_removed_and_assigned_to_a_split(team, visit):
    page = visit(team.admin, f"/projects/{project(team)}/scenes")
    field(page, "Episode 1, scene 1").check()
    button(page, "Reopen").click()
    shows(page, "1 scene will wait for one more answer")
    shows(page, "Too few annotators are left to finish 1 scene")
    confirm(page, "Reopen")
    expect(row(page, "scene 1")).to_contain_text("OpenTrain2 of 3")
    field(page, "Episode 1, scene 1").check()
    field(page, "State").select_option("Complete")
    expect(button(page, "Remove")).to_be_disabled()
    field(page, "Episode 1, scene 2").check()
    button(page, "Remove").click()
    shows(page, "1 scene will be deleted for good, with the text: episode 1, scene 2.")
    shows(page, "2 submitted answers will be deleted")
    confirm(page, "Remove for good")
    button(page, "Show all scenes").click()
    expect(row(page, "scene 1")).to_be_visible()
    expect(page.locator("tbody tr")).to_have_count(1)

    go(page, "Episodes")
    field(page, "Episode 1").check()
    button(page, "Assign to train, dev or test").click()
    field(page.get_by_role("dialog"), "Test").check()
    shows(page, "No scene will be left in train")
    accessible(page)
    confirm(page, "Assign")
    link(page, "Episode 1").click()
    expect(row(page, "scene 1")).to_contain_text("OpenTest")


def test_a_new_policy_is_saved_only_once_its_effects_are_accepted(team, visit):
    slug = project(team)
    page = visit(team.admin, f"/projects/{slug}/settings")
    settling = section(page, "How scenes are labelled")
    field(settling, "Ask an expert").check()
    button(settling, "Save").click()
    shows(page, "2 union labels will go to the experts")
    confirm(page, "Cancel")
    shows(settling, "Not saved yet")
    assert team.admin("GET", f"projects/{slug}/settings/")["plural_policy"] == "union"
    button(settling, "Save").click()
    confirm(page, "Change it")
    shows(settling, "✓ Saved")
    assert team.admin("GET", f"projects/{slug}/progress/")["disputed"] == 2


def test_a_new_audit_share_says_what_it_draws_before_it_is_saved(team, visit):
    slug = project(team)
    page = visit(team.admin, f"/projects/{slug}/settings")
    field(page, "United labels that experts audit (%)").fill("100")
    button(section(page, "Settling"), "Save").click()
    shows(page, "2 settled labels will go to the experts for an audit")
    assert team.admin("GET", f"projects/{slug}/progress/")["pending_audits"] == 0
    confirm(page, "Change it")
    shows(page, "✓ Saved")
    assert team.admin("GET", f"projects/{slug}/progress/")["pending_audits"] == 2


def test_a_project_is_archived_and_then_deleted(team, visit):
    slug = project(team)
    team.member(slug, "pages-ann")
    page = visit(team.admin, f"/projects/{slug}/settings")
    button(page, "Archive the project").click()
    shows(page, "Nobody can annotate")
    confirm(page, "Archive")
    shows(page.get_by_role("banner"), "Archived")
    expect(field(page, "Name")).to_be_disabled()
    accessible(page)
    go(page, "Cast")
    shows(page, "This project is archived")
    expect(row(page, "Nadia")).to_be_visible()
    paths = ["cast", "import", "models", "doubts", "guidelines", "checks", "pilot", "studies"]
    buttons = page.get_by_role("main").get_by_role("button")
    for path in tour(page, [f"/projects/{slug}/{path}" for path in paths]):
        assert buttons.all_inner_texts() == ["Download"] * path.endswith("/models"), path
    # It can still be read, so an admin must still be able to say by whom.
    go(page, "Members")
    expect(row(page, "pages-ann").get_by_role("button")).to_have_text(["Edit", "Remove"])
    assert set(buttons.all_inner_texts()) == {"Edit", "Remove"}
    button(page, "Remove pages-ann").click()
    confirm(page, "Remove")
    expect(row(page, "pages-ann")).to_have_count(0)

    go(page, "Settings")
    button(page, "Delete the project").click()
    shows(page, "4 submitted answers will be deleted.")
    page.get_by_label("Type the project's name").fill("Tset")
    button(page, "Delete for good").click()
    shows(page, "Type the project's name, “Test”, to delete it.")
    page.get_by_label("Type the project's name").fill("Test")
    confirm(page, "Delete for good")
    expect(page).to_have_url(f"{team.url}/")
    assert team.admin.request("GET", f"projects/{slug}/").status_code == 404
