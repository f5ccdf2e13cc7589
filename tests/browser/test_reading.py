"""The reading view and the search of the text."""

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
    shows,
)
from tests.browser.workbench import CELLAR, KITCHEN, Workbench, corpus

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
LABELLED = ["Nadia: (Sighs) [I|Nadia] told [you|Theo] so.", f"Theo: [We|Nadia,Theo] know {MARKUP}."]


def project(team, *scenes, **options):
    slug = team.project()
    team.upload(slug, corpus(*scenes), **{"mode": "text", **options})
    return slug


def scene_ids(team, slug):
    return [each["id"] for each in team.admin("GET", f"projects/{slug}/reading/")["contents"]]


def line(page, text):
    return page.locator(".read-lines > li").filter(has_text=text)


def retype(page, words):
    field(page.get_by_role("dialog"), "Words").fill(words)
    expect(page.get_by_role("list", name="What this affects")).to_be_visible()
    confirm(page, "Correct it")


def test_a_hit_opens_its_line_far_into_a_long_episode(team, visit):
    scenes = [[f"Nadia: Loaf {n} is ready.", f"Theo: Loaf {n} is mine."] for n in range(70)]
    slug = project(team, *scenes)
    page = visit(team.admin, f"/projects/{slug}/episodes")
    link(page, "Read Episode 1").click()
    field(page, "Words to find").fill("LOAF")
    page.keyboard.press("Enter")
    shows(page, "140 places")
    field(page, "Speaker").select_option(label="Theo")
    shows(page, "70 places")
    button(page, "Next").click()
    accessible(page)
    page.get_by_role("link").filter(has_text="Loaf 44 is mine").click()
    found = line(page, "Loaf 44 is mine")
    expect(found).to_have_attribute("aria-current", "location")
    expect(found).to_be_in_viewport()
    expect(found).to_be_focused()
    page.keyboard.press("Enter")
    expect(field(page.get_by_role("dialog"), "Words")).to_have_value("Loaf 44 is mine.")
    page.keyboard.press("Escape")

    field(page, "Scene").select_option(label="Scene 3")
    expect(line(page, "Loaf 2 is ready")).to_be_in_viewport()
    link(page, "Later scenes").click()
    expect(line(page, "Loaf 30 is ready")).to_be_in_viewport()
    page.go_back()
    page.go_back()
    shows(page, "26–50 of 70")


def test_labels_come_only_after_a_warning_and_spare_open_scenes(team, visit):
    slug = project(team, LABELLED, CELLAR)
    team.upload(slug, corpus(LABELLED))
    page = visit(team.member(slug, "reading-eve", "expert"), f"/projects/{slug}")
    go(page, "Read")
    expect(line(page, "told").locator("i")).to_have_text("(Sighs)")
    field(page, "Show labels").click()
    shows(page.get_by_role("dialog"), "no longer given it to annotate")
    confirm(page, "Cancel")
    expect(field(page, "Show labels")).not_to_be_checked()
    expect(page.locator(".read-label")).to_have_count(0)

    field(page, "Show labels").click()
    confirm(page, "Show labels")
    expect(page.locator(".read-label")).to_have_text(["Nadia", "Theo", "Nadia and Theo"])
    shows(page, "Its labels are left out")
    expect(link(page, "Review the labels")).to_have_count(1)
    no_markup(page)
    accessible(page)
    field(page, "Show labels").uncheck()
    expect(page.locator(".read-label")).to_have_count(0)

    button(page, "Annotate this scene").click()
    Workbench(page)
    shows(page, "cellar")


def test_a_scene_that_others_took_meanwhile_says_so(team, visit):
    slug = project(team, KITCHEN)
    page = visit(team.admin, f"/projects/{slug}/read")
    expect(button(page, "Annotate this scene")).to_be_visible()
    for name in ("reading-a", "reading-b"):
        team.member(slug, name)("POST", f"projects/{slug}/answers/next/")
    button(page, "Annotate this scene").click()
    shows(page.get_by_role("alert"), "Others are annotating this scene")
    expect(button(page, "Annotate this scene")).to_have_count(0)


def test_a_line_is_corrected_by_keyboard_and_undone(team, visit):
    slug = project(team, KITCHEN, CELLAR)
    page = visit(team.admin, f"/projects/{slug}/read")
    kitchen = page.get_by_role("article").first
    expect(page.locator(".read-correct[tabindex='0']")).to_have_count(2)
    expect(button(page, "Corrections")).to_have_count(0)
    button(kitchen, "Annotate this scene").focus()
    for key in ("Tab", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    retype(page, "We really tried.")
    expect(button(line(page, "We really tried."), "Correct line 3")).to_be_focused()

    button(kitchen, "Correct the title").click()
    field(page, "Title").fill("The kitchen")
    expect(page.get_by_role("list", name="What this affects")).to_be_visible()
    confirm(page, "Correct it")
    expect(kitchen.get_by_role("heading")).to_have_text("The kitchen")

    button(kitchen, "Corrections").click()
    page.get_by_role("button", name=re.compile("^Undo: ")).last.click()
    expect(page.get_by_role("list", name="What this affects")).to_be_visible()
    button(page, "Undo it").click()
    expect(line(page, "We tried.")).to_have_count(1)


def test_a_report_opens_its_correction_once(team, visit):
    slug = project(team, KITCHEN)
    annotator = team.member(slug, "reading-a")
    work = annotator("POST", f"projects/{slug}/answers/next/")["answer"]
    report = {"utterance": 2, "text_version": 0, "note": "It should be “cried”."}
    annotator("POST", f"projects/{slug}/answers/{work['id']}/faults/", report)
    [fault] = team.admin("GET", f"projects/{slug}/faults/")["results"]
    address = f"/projects/{slug}/read?scene={work['scene']['id']}&line=2&fault={fault['id']}"
    page = visit(team.admin, address)
    shows(page.get_by_role("dialog"), "It should be “cried”.")
    retype(page, "We cried.")
    expect(line(page, "We cried.")).to_have_attribute("aria-current", "location")
    assert "fault" not in page.url
    page.goto(address)
    shows(page.get_by_role("dialog"), "corrected or dismissed already")


def test_on_a_phone_a_tap_offers_the_correction(team, visit):
    slug = project(team, KITCHEN)
    page = visit(team.admin, f"/projects/{slug}/read", **PHONE)
    line(page, "We tried.").tap()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    button(page, "Correct line 3").tap()
    expect(field(page.get_by_role("dialog"), "Words")).to_have_value("We tried.")


def test_an_archived_project_is_only_read_and_a_lost_scene_leads_back(team, visit):
    slug = project(team, KITCHEN)
    [scene] = scene_ids(team, slug)
    team.admin("POST", f"projects/{slug}/archive/", {"preview": False, "archived": True})
    page = visit(team.admin, f"/projects/{slug}/read?scene={scene + 1}&line=x")
    shows(page, "There is no such scene")
    link(page, "Read from the start").click()
    expect(line(page, "We tried.")).to_be_visible()
    expect(page.get_by_role("article").get_by_role("button")).to_have_count(0)
