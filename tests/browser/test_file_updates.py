"""A corrected file on the Import page."""

from playwright.sync_api import expect

from tests import chromium
from tests.browser.pages import button, section, shows
from tests.browser.test_exchange import DROP, confirm, import_page, lines

TALK = "Ada: I saw teh boat.\nBo: <b>You</b> did not.\nAda: Ask her.\nBo: I will.\nAda: Good.\n"
APPLY = "Apply these differences as corrections"


def correct(team, slug, **correction):
    (scene,) = team.admin("GET", f"projects/{slug}/scenes/")["results"]
    path = f"projects/{slug}/scenes/{scene['id']}"
    version = team.admin("GET", f"{path}/text/")["text_version"]
    body = {"preview": False, "text_version": version, "action": "edit", **correction}
    team.admin("POST", f"{path}/corrections/", body)


def test_a_corrected_file_shows_its_differences_and_asks_about_a_conflict(team, visit):
    slug, page = import_page(team, visit)
    page.evaluate(DROP, {"ep1.txt": TALK})
    confirm(page, "Imported 1 scene")
    correct(team, slug, utterance=2, text="Ask him.")

    changed = TALK.replace("teh", "the").replace("Bo: <b>", "Cy: <b>").replace("her.", "them.")
    page.evaluate(DROP, {"ep1 (1).txt": changed})
    differences = section(page, "Differences")
    expect(differences.locator("del")).to_have_text(["teh", "Bo", "him"])
    expect(differences.locator("ins")).to_have_text(["the", "Cy", "them"])
    shows(differences, "<b>You</b> did not.")
    shows(differences, "1 new speaker will be added: Cy.")
    expect(button(page, "Import")).to_be_disabled()
    assert chromium.accessibility_violations(page) == []

    page.get_by_label(APPLY).check()
    shows(page, "Choose which holds in 1 conflict")
    expect(button(page, "Update")).to_be_disabled()
    page.get_by_label("Keep the app's").check()
    expect(button(page, "Update")).to_be_enabled()

    correct(team, slug, utterance=4, text="Fine.")
    confirm(page, "The text has been corrected since these differences were shown", "Update")
    expect(page.get_by_label("Keep the app's")).to_be_checked()
    confirm(page, "Corrected 1 scene", "Update")
    assert lines(team, slug) == [
        ("Ada", "I saw the boat."),
        ("Cy", "<b>You</b> did not."),
        ("Ada", "Ask him."),
        ("Bo", "I will."),
        ("Ada", "Fine."),
    ]
