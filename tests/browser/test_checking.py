"""Naming a checking model, and what an expert sees of it."""

from playwright.sync_api import expect

from tests.browser.workbench import adjudicate, corpus
from tests.chromium import accessibility_violations

FIRST = ["Nadia: [I|Nadia] asked [him|Theo] for [her|Priya] key.", "Theo: Oh.", "Priya: Ah."]
MODEL = ["Nadia: [I|Nadia] asked [him|OTHER] for [her|Nadia] key.", "Theo: Oh.", "Priya: Ah."]


def test_a_source_checks_and_an_expert_takes_its_set_with_a_key(team, visit):
    slug = team.project(checking="second", double_share=0, model_audit=0)
    team.upload(slug, corpus(FIRST), mode="text")
    team.upload(slug, corpus(MODEL), mode="suggestions", source="outside")
    team.admin("PUT", f"projects/{slug}/models/active/", {"number": 1, "pinned": True})
    page = visit(team.admin, f"/projects/{slug}/settings")
    page.get_by_label("Checking model", exact=True).select_option(label="The source “outside”")
    expect(page.get_by_text("It has checked 1 of 1 unopened training scene.")).to_be_visible()
    expect(page.get_by_text("Annotators are shown suggestions from the source")).to_be_visible()
    assert not accessibility_violations(page)
    page.get_by_role("button", name="Suggest without names").click()
    expect(page.get_by_text("Annotators are shown suggestions")).to_be_hidden()
    expect(page.get_by_role("radio", name="Nobody")).to_be_checked()

    team.upload(slug, corpus(FIRST), annotator="simulated")
    second = team.member(slug, "checking-ben")
    work = second("POST", f"projects/{slug}/answers/next/")["answer"]
    [priya] = (each["id"] for each in work["entities"] if each["name"] == "Priya")
    content = {"mentions": [{"span": s, "entities": [priya]} for s in work["asked"]], "people": []}
    body = {"content": content, "revision": work["revision"]}
    second("POST", f"projects/{slug}/answers/{work['id']}/submit/", body)

    view = adjudicate(team, visit, slug)
    view.at("him")
    view.press("s")
    assert view.decided() == {"him": "OTHER"}
    view.word("I").click()
    view.shows("The checking model agrees with one annotator")
    expect(view.page.get_by_role("button", name="not asked")).to_be_disabled()
