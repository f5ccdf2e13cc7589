"""From a complete project to a downloaded release, through a real worker."""

import hashlib
import re
import zipfile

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
    section,
    shows,
)
from tests.browser.workbench import answered, corpus

SCENE = ["Nadia: [We|Nadia,Theo] bake.", "Theo: Do [you|Nadia] hear?"]


def test_an_admin_describes_checks_freezes_and_downloads(team, visit):
    slug = team.project()
    api = f"projects/{slug}/"
    team.upload(slug, corpus(SCENE), mode="gold")
    [scene] = team.admin("GET", api + "scenes/")["results"]
    added = {"action": "insert", "utterance": 1, "text": "Zwieback!", "speakers": ["Theo"]}
    correction = {"preview": False, "text_version": 0, **added}
    team.admin("POST", api + f"scenes/{scene['id']}/corrections/", correction)

    page = visit(team.admin, f"/projects/{slug}")
    link(page, "Publish the corpus").click()
    shows(page, "No licence is given")
    shows(page, "Zwieback")
    field(page, "Authors").fill(f"The {MARKUP} Group\nLetters, Faculty of\n{{Arts, Old}}")
    shows(page, f"A paper will cite it as The {MARKUP} Group; Letters; Arts, Old.")
    field(page, "Licence").fill("CC BY 4.0")

    # What is not saved outlasts a look at a finding, and holds the release up.
    link(page, "Open the episodes").first.click()
    page.go_back()
    expect(field(page, "Licence")).to_have_value("CC BY 4.0")
    expect(button(page, "Freeze…")).to_be_disabled()
    address = field(page, "Address (optional)")
    address.fill("my site")
    field(page, "Licence").press("Enter")
    expect(address).to_be_focused()
    expect(address).to_have_accessible_description(re.compile("The address must be a DOI"))
    address.fill("")
    field(page, "Licence").press("Enter")
    expect(page.get_by_text("No licence is given")).to_have_count(0)

    name = field(page, "Name of the release")
    name.fill("1 0")
    name.press("Enter")
    expect(name).to_have_accessible_description(re.compile("A release's name is like"))
    name.fill("1.0")
    name.press("Enter")
    shows(page.get_by_role("dialog"), "cannot be changed, renamed or deleted")
    confirm(page, "Freeze")
    page.reload()

    release = page.get_by_role("article", name="Release 1.0")
    citation = field(release, "Cite it (BibTeX)").input_value()
    assert "Group" in citation
    with page.expect_download() as saving:
        button(release, "Download 1.0 with the text").click()
    shows(release, hashlib.sha256(saving.value.path().read_bytes()).hexdigest())
    assert saving.value.suggested_filename == f"{slug}-1.0.zip"
    with zipfile.ZipFile(saving.value.path()) as files:
        assert files.read("CITATION.bib").decode().strip() == citation
    no_markup(page)
    accessible(page)
    go(page, "Jobs")
    shows(page, "Freezing a release")

    team.admin("POST", api + "archive/", {"archived": True, "preview": False})
    page.set_viewport_size({"width": 390, "height": 664})
    page.goto(f"/projects/{slug}/publish")
    button(release, "Download 1.0 without the text").click()
    shows(page.get_by_role("dialog"), "Zwieback")
    with page.expect_download() as saving:
        confirm(page, "Download")
    shows(release, f"Saved {slug}-1.0-without-text.zip.")
    shows(release, hashlib.sha256(saving.value.path().read_bytes()).hexdigest())
    expect(section(page, "3. Freeze it")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_download_asks_before_it_costs_the_admin_her_audits(team, visit):
    slug = answered(team, [SCENE], [SCENE], agreed_audit=1)
    team.admin("POST", f"projects/{slug}/releases/", {"name": "1"})
    team.admin.finish_jobs(slug)
    page = visit(team.admin, f"/projects/{slug}/export")
    shows(page, "You have audits to do in 1 scene.")
    go(page, "Publish")
    download = button(page, "Download 1 with the text")
    download.click()
    shows(page.get_by_role("dialog"), "You have audits to do in 1 scene.")
    confirm(page, "Cancel")
    assert team.admin("GET", f"projects/{slug}/queue/?audits=true")["count"] == 1

    download.click()
    with page.expect_download():
        confirm(page, "Download")
    shows(page, "Only another expert can do that audit now.")
    # Nothing is left to lose, so it does not ask again.
    with page.expect_download():
        download.click()
