"""Upkeep of the cast: editing, merging, promoting, and searching the result."""

import json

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
    shows,
)
from tests.browser.workbench import Workbench, answered, corpus


def test_a_character_is_added_renamed_and_deleted(team, visit):
    page = visit(team.admin, f"/projects/{team.project()}/cast")
    button(page, "Add a character").click()
    field(page, "Name").fill(MARKUP)
    field(page, "Aliases").fill("Auntie\n\nthe baker")
    confirm(page, "Add")
    shows(page, f"Added {MARKUP}.")
    expect(row(page, MARKUP)).to_contain_text("Also Auntie, the bakerSecondary")
    button(page, f"Edit {MARKUP}").click()
    no_markup(page)
    field(page, "Name").fill("Ilse")
    field(page, "Primary").check()
    confirm(page, "Save")
    expect(row(page, "Ilse")).to_contain_text("Also Auntie, the bakerPrimary")
    button(page, "Delete Ilse").click()
    confirm(page, "Delete")
    shows(page, "No cast yet")
    go(page, "History")
    field(page, "Topic").select_option("Cast")
    expect(page.locator("tbody tr")).to_contain_text(["ownerDeleted Ilse", "Changed", "Added"])


def test_a_merge_is_previewed_makes_a_plural_singular_and_is_undone(team, visit):
    scene = ["Nadia: [We|Nadia,Nadja] bake.", "Nadja: [I|Nadja] know [you|GENERAL] do."]
    slug = answered(team, [scene], [scene])
    page = visit(team.member(slug, "pages-eve", "expert"), f"/projects/{slug}/cast")
    dialog = page.get_by_role("dialog")
    button(page, "Delete Nadja").click()
    shows(dialog, "Nadja cannot be deleted")
    expect(button(dialog, "Delete")).to_be_disabled()
    page.keyboard.press("Escape")
    button(page, "Merge Nadja").click()
    field(page, "Is the same person as").select_option("Nadia")
    shows(dialog, "1 plural label will become singular.")
    accessible(page)
    confirm(page, "Merge")
    field(page, "Name or alias").fill("nadja")
    page.wait_for_url("**search=nadja")
    expect(row(page, "Nadia")).to_contain_text("Merged from Nadja")
    link(page, "2: mentions of Nadia").click()
    expect(page.locator("mark")).to_have_text(["We", "I"])
    field(page, "Refers to").select_option("GENERAL")
    expect(page.locator("mark")).to_have_text(["you"])
    field(page, "Refers to").select_option("Anyone")
    field(page, "Number").select_option("Plural")
    shows(page, "No label matches")

    go(page, "Cast")
    go(page, "Merges")
    button(page, "Undo Nadja").click()
    confirm(page, "Undo the merge")
    shows(page, "Nobody is merged")
    page.goto(f"/projects/{slug}/mentions?plural=yes")
    expect(row(page, "We bake")).to_contain_text("Nadia and Nadja")


def test_only_the_ticked_people_of_a_name_are_promoted(team, visit):
    slug = team.project()
    team.upload(slug, corpus(*([f"Ilse: [He|Man 1] came {n} times."] for n in range(3))))
    page = visit(team.admin, f"/projects/{slug}/cast/generic")
    button(page, "Promote Man 1").click()
    shows(page, "He came 2 times.")
    field(page, "Episode 1, scene 3").uncheck()
    field(page, "Name in the cast").fill("ilse")
    shows(page, "Ilse is in the cast.")
    field(page, "Name in the cast").fill("Wes")
    shows(page, "2 labels will name Wes instead.")
    accessible(page)
    confirm(page, "Promote")
    expect(row(page, "Man 1").get_by_role("cell")).to_contain_text(["Man 1", "1", "0", "1"])
    link(page.get_by_role("main"), "Cast").click()
    expect(link(page, "2: mentions of Wes")).to_be_visible()


def test_two_generic_people_of_one_scene_are_merged(team, visit):
    slug = team.project()
    scenes = ["Ilse: [He|Man 1] said that [he|Man 2] came."], ["Ilse: [He|Man 3] left."]
    team.upload(slug, corpus(*scenes))
    page = visit(team.admin, f"/projects/{slug}/cast/generic")
    button(page, "Merge Man 2").click()
    into = field(page, "Is the same person as")
    expect(into.locator("option")).to_have_text(["Choose…", "Man 1 (in the same scene)", "Ilse"])
    into.select_option(index=1)
    shows(page, "1 label will name Man 1 instead.")
    confirm(page, "Merge")
    expect(row(page, "Man 1").get_by_role("cell")).to_contain_text(["Man 1", "1", "0", "2"])


def test_each_work_has_its_own_cast_and_a_member_is_split_by_episode(team, visit):
    works = json.loads(
        corpus(
            ["Antonio (harbour): I sail."],
            ["Antonio (harbour): I row.", "Vera (harbour): Antonio!"],
            ["Antonio (orchard): I dig.", "Vesna (orchard): Do you?"],
        )
    )
    scenes = zip(works["episodes"][0]["scenes"], ("harbour", "harbour", "orchard"), strict=True)
    works["episodes"] = [
        {"episode_id": f"part {number}", "scenes": [scene | {"cast_of": work}]}
        for number, (scene, work) in enumerate(scenes, 1)
    ]
    team.upload(slug := team.project(), json.dumps(works).encode())
    page = visit(team.admin, f"/projects/{slug}/cast")
    field(page, "Work").select_option("harbour")
    expect(page.locator("tbody tr")).to_contain_text(["Antonioharbour", "Veraharbour"])
    button(page, "Split Antonio (harbour)").click()
    field(page, "part 2").check()
    field(page, "Name of that other person").fill("The oarsman")
    shows(page, "1 line will be spoken by The oarsman (harbour).")
    accessible(page)
    confirm(page, "Split")

    editor = Workbench(visit(team.admin, f"/projects/{slug}/annotate"))
    editor.press("Shift+P")
    expect(editor.page.locator(".cast b")).to_have_text(["Antonio", "The oarsman", "Vera"])

    go(page, "Merges")
    button(page, "Undo The oarsman (harbour)").click()
    confirm(page, "Undo the split")
    shows(page, "The oarsman (harbour) is Antonio (harbour) again.")
