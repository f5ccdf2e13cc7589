"""From an invitation or a study link to work, and what the admin sees of it."""

import csv
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button, choose_password, confirm, field, go, link, row, shows
from tests.browser.workbench import Workbench, corpus
from tests.chromium import accessibility_violations
from tests.server import PASSWORD

SCENES = [[f"Nadia: [I|Nadia] baked {number} loaves."] for number in range(5)]


@pytest.fixture
def platform():
    """Stands in for a crowd platform: its address, and the paths that it was asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"Submission received")

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def take_tutorial(page):
    editor = Workbench(page)

    def step(number):
        shows(page, f"step {number} of 7")
        return editor.ready()

    step(1).press("2")
    shows(page, "Nadia says this line")
    assert accessibility_violations(page) == []
    editor.press("1 Control+Enter")
    button(page, "Show me").click()
    shows(page, "Submit to go on")
    editor.ready().press("Control+Enter")
    step(2).press("Space 3 Backspace Control+Enter")
    step(3).press("Space Shift+Digit1 Shift+Digit2 Space q Control+Enter")
    step(4).press("o")
    shows(page, "nobody can hurry dough")
    editor.press("Control+z g o Control+Enter")
    step(5).press("Shift+Digit1 Shift+O Control+Enter")
    step(6).press("n 3")
    editor.word("you").click()
    editor.press("1 Control+Enter")
    step(7).press("n")
    shows(page, "several under one name")
    editor.press("Control+z , 5 5 g Control+Enter")
    link(page, "Start annotating").click()


def test_a_worker_goes_from_the_study_link_to_the_completion_code(team, visit, platform):
    address, asked = platform
    slug = team.project("Loaves")
    team.upload(slug, corpus(*SCENES), mode="text")
    admin = visit(team.admin, f"/projects/{slug}/studies")
    button(admin, "New study").click()
    field(admin, "Scenes for each worker").fill("2")
    field(admin, "Consent text").fill("We keep your answers.")
    field(admin, "Code: finished").fill("WELLDONE")
    confirm(admin, "Create")
    prolific_link = field(admin, "Study link").input_value()
    study_link = prolific_link.replace("{{%PROLIFIC_PID%}}", "5f3a").replace(
        "{{%SESSION_ID%}}", "s"
    )
    [study] = team.admin("GET", f"projects/{slug}/studies/")["results"]
    back_to = {"return_url": address + "/complete?cc={code}"}
    team.admin("PATCH", f"projects/{slug}/studies/{study['id']}/", back_to)

    worker = visit(None, study_link)
    shows(worker, "We keep your answers.")
    assert accessibility_violations(worker) == []
    worker.get_by_label("agree to take part").check()
    button(worker, "Start").click()
    take_tutorial(worker)
    shows(worker, "0 of 2 scenes done")
    Workbench(worker).press("Space Control+Enter")
    shows(worker, "1 of 2 scenes done")

    worker.context.clear_cookies()
    worker.goto(study_link)
    button(worker, "Continue").click()
    shows(worker, "1 of 2 scenes done")
    Workbench(worker).press("Space Control+Enter")
    expect(field(worker, "Your completion code")).to_have_value("WELLDONE")
    assert accessibility_violations(worker) == []
    go(worker, "Overview")
    link(worker, "Get your completion code").click()
    link(worker, "Return and complete the study").click()
    shows(worker, "Submission received")
    assert asked[0] == "/complete?cc=WELLDONE"

    go(admin, "Annotators")
    with admin.expect_download() as download:
        link(admin, "Download the payment sheet").click()
    [paid] = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (paid["participant_id"], paid["outcome"], paid["scenes"]) == ("5f3a", "finished", "2")


def test_an_invited_annotator_is_checked_excluded_and_given_a_new_password(team, visit):
    slug = team.project("Crusts", newcomer_check_rate=1, min_accuracy=0.9)
    team.upload(slug, corpus(*SCENES), mode="text")
    team.upload(slug, corpus(*SCENES[:2]), mode="gold")
    admin = visit(team.admin, f"/projects/{slug}/checks")
    for used in (1, 2):
        admin.get_by_role("button", name="Use: ").first.click()
        expect(admin.get_by_role("button", name="Stop using: ")).to_have_count(used)
        expect(admin.get_by_role("button", name="Use: ")).to_have_count(2 - used)
    team.admin.finish_jobs(slug)
    go(admin, "Members")
    button(admin, "New invitation link").click()
    button(admin, "Make the link").click()
    invitation = field(admin, "The link").input_value()
    confirm(admin, "Done")

    kim = visit(None, invitation)
    field(kim, "Username").fill("crowd-kim")
    choose_password(kim, PASSWORD, "Create account and join")
    link(kim, "Start annotating").click()
    for _ in range(3):
        scene = kim.get_by_role("application")
        before = re.search(r"baked \d", scene.text_content())[0]
        Workbench(kim).press("g Control+Enter")
        expect(scene).to_contain_text(re.compile(rf"(?!{before})baked \d"))

    go(admin, "Overview")
    link(admin, "Review annotators").click()
    expect(row(admin, "crowd-kim")).to_contain_text("0% of 2")
    button(admin, "Review crowd-kim").click()
    button(admin, "Exclude their answers…").click()
    shows(admin, "1 answer will stop counting")
    confirm(admin, "Exclude")
    expect(row(admin, "crowd-kim")).to_contain_text("Excluded")

    go(admin, "Pilot")
    field(admin, "owner").check()
    field(admin, "Episode 1, scene 5").check()
    button(admin, "Start the pilot").click()
    expect(row(admin, "scene 5")).to_contain_text("0 of 2")

    go(admin, "Members")
    expect(row(admin, "Anyone with the link")).to_contain_text("1 of 10")
    button(admin, "Reset password crowd-kim").click()
    button(admin, "Make the link").click()
    kim.goto(field(admin, "The link").input_value())
    choose_password(kim, "rye-before-noon", "Save and sign in")
    kim.wait_for_url(lambda url: urlsplit(url).path == f"/projects/{slug}")
