"""The Import and Export pages."""

import json
from pathlib import Path

from playwright.sync_api import expect

from models_ml import corpus_json
from tests import chromium
from tests.browser.pages import button, field, section, shows
from tests.data import FIXTURES

SAMPLES = FIXTURES / "formats"
DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const name in files) dataTransfer.items.add(new File([files[name]], name));
    document.querySelector("h1").dispatchEvent(
        new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def import_page(team, visit):
    slug = team.project()
    page = visit(team.admin, f"/projects/{slug}/import")
    expect(page.get_by_text("Drop files or a folder here")).to_be_visible()
    return slug, page


def lines(team, slug):
    content = team.admin.request("GET", f"projects/{slug}/export/?include_open=true").content
    scenes = corpus_json.loads(content).scenes
    return [(*turn.speakers, turn.text) for scene in scenes for turn in scene.utterances]


def confirm(page, outcome, action="Import"):
    button(page, action).click()
    expect(page.get_by_text(outcome)).to_be_visible()


def test_dropped_files_are_previewed_put_right_and_imported(team, visit):
    slug, page = import_page(team, visit)
    talk = "Mara Holt: We sail.\nMara: (aside) <b>Now</b>.\nWaiter: Tea?"
    page.evaluate(DROP, {"ep10.csv": "Qui;Quoi\nJonas;No.", "ep2.txt": talk, "x.pdf": "%PDF-1"})
    expect(page.get_by_text("2 files cannot be read yet")).to_be_visible()
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_disabled()
    expect(page.locator(".source-result i")).to_have_text("(aside)")
    assert chromium.accessibility_violations(page) == []

    page.get_by_role("button", name="Remove x.pdf").click()
    page.get_by_label("Speaker column").select_option("Qui")
    page.get_by_label("Text column").select_option("Quoi")
    page.get_by_label("Merge Mara into Mara Holt").check()
    page.get_by_label("Waiter is scene-only").check()
    expect(page.locator(".source-role bdi")).to_have_text(["Mara Holt", "Mara Holt", "Waiter"])
    assert lines(team, slug) == []

    confirm(page, "Imported 2 scenes and 2 cast members.")
    assert lines(team, slug) == [
        ("Mara Holt", "We sail."),
        ("Mara Holt", "(aside) <b>Now</b>."),
        ("Waiter", "Tea?"),
        ("Jonas", "No."),
    ]
    expect(page.get_by_role("link", name="Start annotating").last).to_be_visible()


def test_a_misread_play_is_taught_in_the_preview(team, visit):
    slug, page = import_page(team, visit)
    play = "Ada » We go.\nBo » Who says so?\nLights down now\nAda » I do.\nUsher » Sit.\n"
    page.evaluate(DROP, {"1.txt": f"A Play\n{play}", "2.txt": "Ada » You stay.\nCy » Not I."})
    shows(section(page, "Check this first"), "No speakers were found")
    button(page, "Import").click()
    button(page.get_by_role("dialog"), "Cancel").click()

    def teach(line, *answers):
        page.get_by_role("button", name=f"Change line {line}:").press("Enter")
        for answer in answers:
            page.get_by_role("dialog").get_by_label(answer).check()
        button(page, "Apply").click()

    teach(2, "A speaker's line", "All 4 lines that look like “Name » …”")
    shows(page, "A paragraph without a name is a stage direction")
    teach(4, "A heading")
    button(page, "Usher is not a speaker").click()
    button(page, "Apply to 1 other file").click()
    page.get_by_label("No, each file is a work of its own").check()
    expect(section(page, "Check this first")).to_have_count(0)
    field(page, "Find words or a line number").fill("usher")
    button(page, "Find").click()
    expect(page.locator(".source .found")).to_contain_text("Direction")
    assert chromium.accessibility_violations(page) == []

    confirm(page, "Imported 3 scenes and 4 cast members.")
    assert [line[-1] for line in lines(team, slug) if len(line) > 1] == [
        "We go.",
        "Who says so?",
        "I do.",
        "You stay.",
        "Not I.",
    ]


def test_a_table_without_headings(team, visit):
    slug, page = import_page(team, visit)
    page.evaluate(DROP, {"a.csv": "Ada,We go.\nBo,Who?"})
    page.get_by_label("The first row is dialogue").check()
    page.get_by_label("Speaker column").select_option(label="Ada")
    confirm(page, "Imported 1 scene")
    assert lines(team, slug) == [("Ada", "We go."), ("Bo", "Who?")]


def test_pasted_text_and_a_choice_about_someone_who_is_then_deleted(team, visit):
    slug, page = import_page(team, visit)
    page.get_by_label("Or paste text").fill("Ada: We go.\nBo: Who?")
    page.get_by_label("Who Bo really is").fill("Ada")
    page.get_by_label("Or paste text").fill("Ada: We go.\nCy: Who?")
    expect(page.get_by_label("Who Cy really is")).to_be_visible()
    confirm(page, "Imported 1 scene")
    assert lines(team, slug) == [("Ada", "We go."), ("Cy", "Who?")]


def test_labels_can_become_an_annotators_answers(team, visit):
    _, page = import_page(team, visit)
    page.locator("input[type=file]").set_input_files(SAMPLES / "corefud.conllu")
    page.get_by_label("One annotator's answers").check()
    expect(page.get_by_text("Say whose answers these are.")).to_be_visible()
    page.get_by_label("Annotator's username").fill("simulated-c")
    confirm(page, "1 answer")


def test_the_preview_says_which_groups_have_all_their_members_known(team, visit):
    slug, page = import_page(team, visit)
    cast = "name,members\n<b>Holts</b>,Mara; Jonas\nPassengers,<b>Holts</b>; ..."
    page.evaluate(DROP, {"cast.csv": cast, "play.xml": (SAMPLES / "play.xml").read_text()})
    expect(section(page, "Groups").get_by_role("listitem")).to_contain_text(
        [
            "The Crew: a new group, with no known members.",
            "<b>Holts</b>: a new group. It holds Jonas and Mara, and nobody else (all known).",
            "Passengers: a new group. It holds <b>Holts</b>, among others (not all known).",
        ]
    )
    assert chromium.accessibility_violations(page) == []
    confirm(page, "Imported 2 scenes and 5 cast members")
    content = team.admin.request("GET", f"projects/{slug}/export/?include_open=true").content
    assert len(corpus_json.loads(content).cast) == 3


def test_downloads_and_a_project_file_that_comes_back(team, visit):
    slug = team.project()
    page = visit(team.admin, f"/projects/{slug}/export")
    expect(page.get_by_text("Nothing to export yet")).to_be_visible()
    team.upload(slug, (SAMPLES / "corpus.json").read_bytes())
    team.upload(slug, (SAMPLES / "transcript.txt").read_bytes(), format="transcript")
    page.reload()

    def download(name):
        with page.expect_download() as started:
            page.get_by_role("button", name=f"Download {name}").click()
        return started.value

    assert download("CoNLL-2012").suggested_filename == f"{slug}.conll"
    expect(page.get_by_text("Left out as not complete: 2 scenes.")).to_contain_text("no plurals")
    page.get_by_label("Include scenes that are not complete").check()
    written = Path(download("jsonlines").path()).read_text().splitlines()
    assert [bool(json.loads(line)["clusters"]) for line in written] == [True, False, False]
    assert chromium.accessibility_violations(page) == []

    project_file = download("Project file").path()
    copy, other = import_page(team, visit)
    other.locator("input[type=file]").set_input_files(project_file)
    confirm(other, "Restored the project", "Restore")
    assert lines(team, copy) == lines(team, slug)
