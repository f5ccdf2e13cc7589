"""From a first start to an export, in all three roles, by the pages alone."""

import pytest
from playwright.sync_api import expect

from models_ml import corpus_json
from tests.browser.pages import (
    accessible,
    button,
    choose_password,
    confirm,
    field,
    go,
    link,
    row,
    section,
    shows,
)
from tests.browser.workbench import Workbench
from tests.server import PASSWORD, Installation
from tests.waiting import wait_for

# In the first scene Nadia, Theo and Priya get the keys 1, 2 and 3. Priya's line is
# long because a model needs 30 mentions to train on.
TRANSCRIPT = f"""\
[Scene: The kitchen.]
Nadia: I said we would bake.
Theo: Did you light the oven?
Priya: {"I knead and I wait. " * 15}

[Scene: The cellar.]
Theo: I found the flour.

[Scene: The shop.]
Priya: I sold the last loaf.
Nadia: Well done.
"""
#: Training loads torch in a fresh worker, at low priority.
TRAINING_MS = 240_000


@pytest.fixture
def installation(tmp_path):
    fresh = Installation(tmp_path / "home")
    try:
        yield fresh.start()
    finally:
        fresh.stop()


def set_up(admin):
    field(admin, "Username").fill("ada")
    accessible(admin)
    choose_password(admin, PASSWORD, "Create account")
    button(admin, "New project").click()
    field(admin, "Name").fill("The Bakery")
    confirm(admin, "Create")

    link(admin, "Import files").click()
    # A scene's split comes from a hash of its id. With this name, none is held out.
    file = {"name": "opening.txt", "mimeType": "text/plain", "buffer": TRANSCRIPT.encode()}
    admin.locator("input[type=file]").set_input_files(file)
    button(admin, "Import").click()
    link(admin, "Go to the overview").click()
    shows(admin, "The project has 3 scenes.")

    # So that training downloads nothing.
    go(admin, "Settings")
    field(admin, "Encoder").fill("")
    button(section(admin, "Training"), "Save").click()
    shows(admin, "✓ Saved")


def invite(admin, username, role):
    go(admin, "Members")
    button(admin, "Add a member").click()
    field(admin, "Username").fill(username)
    field(admin, role).check()
    button(admin, "Add").click()
    address = field(admin, "Their link").input_value()
    confirm(admin, "Done")
    return address


def label_first_scene(page, keys):
    # Firefox gives the focus to one window at a time.
    page.bring_to_front()
    link(page, "Start annotating").click()
    editor = Workbench(page)
    editor.press(f"{keys} Control+Enter")
    editor.shows("I found the flour.")
    return editor.ready()


def whole_file(folder):
    """Playwright's `expect_download` misses a file that a page makes in Firefox."""
    files = (file for file in folder.iterdir() if file.suffix not in (".part", ".crdownload"))
    return next((file for file in files if file.stat().st_size), None)


def test_the_whole_loop(installation, visit, downloads):
    def arrive(username, role):
        page = visit(None, invite(admin, username, role), installation.url)
        choose_password(page, PASSWORD, "Save and sign in")
        return page

    admin = visit(None, installation.link("Create your admin account"), installation.url)
    set_up(admin)
    ann, bob, eve = arrive("ann", "Annotator"), arrive("bob", "Annotator"), arrive("eve", "Expert")

    # They differ on "we", which is united, and on "you", which needs the expert.
    editor = label_first_scene(ann, "1 Shift+Backspace Shift+Digit1 Shift+Digit2 Space 1 Enter")
    label_first_scene(bob, "1 Shift+Backspace Shift+Digit1 Shift+Digit3 Space 3 Enter")

    eve.bring_to_front()
    go(eve, "Queue")
    expect(row(eve, "opening, The kitchen")).to_contain_text("1 dispute")
    link(eve, "Start adjudicating").click()
    review = Workbench(eve)
    review.at("you")
    review.press("3")
    review.shows("Nothing more needs you in this scene.")
    review.saved()

    go(admin, "Overview")
    expect(section(admin, "Progress")).to_contain_text("Complete133%")
    expect(row(section(admin, "Agreement"), "All")).to_contain_text(f"{31 / 33:.1%}")

    go(admin, "Models")
    button(admin, "Retrain").click()
    confirm(admin, "Start training")
    outcome = admin.locator(".running-jobs .notice").first
    expect(outcome).to_be_visible(timeout=TRAINING_MS)
    # One scene cannot show that it beats the rules, so it takes over only by hand.
    expect(outcome).to_contain_text("Version 1 is ready. There are too few held-out mentions")
    button(admin, "Activate: Version 1").click()
    confirm(admin, "Activate")
    go(admin, "Jobs")
    shows(admin, "New suggestions for 1 scene.")

    ann.bring_to_front()
    editor.press("Enter Control+Enter")
    editor.shows("I sold the last loaf.")
    assert editor.ready().marks() == ["I suggested Priya"]
    editor.press("Enter Control+Enter")
    editor.shows("No scene is waiting for you")
    go(admin, "Models")
    outcomes = row(section(admin, "What annotators did with suggestions"), "Version 1")
    expect(outcomes.get_by_role("cell")).to_have_text(["Version 1", "1", "1", "100%", "0%", "0%"])

    go(admin, "Export")
    button(admin, "Download Corpus JSON").click()
    [scene] = corpus_json.load(wait_for(lambda: whole_file(downloads), "the download")).scenes
    assert [(*scene.words(each.span), *sorted(each.entities)) for each in scene.mentions] == [
        ("I", "Nadia"),
        ("we", "Nadia", "Priya", "Theo"),
        ("you", "Priya"),
        *[("I", "Priya")] * 30,
    ]
