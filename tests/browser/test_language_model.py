"""A language model from setting up to suggesting, with the worker that `serve` starts for it."""

from playwright.sync_api import expect

from tests.annotator.learning.llm.helpers import KEY, unpacked
from tests.browser.pages import accessible, button, confirm, field, row, section, shows
from tests.data import FIXTURES
from tests.llm_server import StandIn


def test_it_is_set_up_tried_and_stops_at_its_limit_until_that_is_raised(team, visit, tmp_path):
    slug = team.project()
    team.upload(slug, (FIXTURES / "demo/play.json").read_bytes(), mode="text")
    page = visit(team.admin, f"/projects/{slug}/models")
    own = section(page, "Language model")
    with StandIn(key=KEY) as server:
        button(own, "Set up").click()
        shows(page, "The text will leave this machine.")
        field(page, "Address").fill(server.address)
        field(page, "Model name").fill(server.model)
        field(page, "Key").fill("wrong")
        confirm(page, "Save")
        button(own, "Try it").click()
        confirm(page, "Send one scene")
        expect(own).to_contain_text("refused the key", timeout=60_000)
        button(own, "Change").click()
        field(page, "Key").fill(KEY)
        confirm(page, "Save")
        expect(own).not_to_contain_text("refused the key")
        server.requests.clear()
        shows(own, server.address)
        expect(button(own, "Send scenes")).to_have_count(0)

        button(own, "Try it").click()
        shows(page, "you cannot annotate or audit that scene")
        confirm(page, "Send one scene")
        expect(own.get_by_role("cell", name="Sure", exact=True).first).to_be_visible(timeout=60_000)
        assert len(server.requests) == 1
        accessible(page)

        used = team.admin("GET", f"projects/{slug}/llm/")["tokens"]
        button(own, "Send scenes").click()
        shows(page.get_by_role("dialog"), "scenes, about")
        field(page, "Token limit").fill(str(used * 5))
        confirm(page, "Send")
        shows(own, f"It stopped at the limit of {used * 5:,} tokens")
        button(own, "Raise the limit and go on").click()
        assert int(field(page, "Token limit").input_value()) > used * 5
        confirm(page, "Save and go on")
        scenes = team.admin("GET", f"projects/{slug}/scenes/")["count"]
        shows(own, f"has labelled {scenes} scenes in all.")
        assert len(server.requests) == scenes
    expect(row(section(page, "Versions"), "language model")).to_be_visible()

    team.installation.run("backup", tmp_path / "backup.zip")
    backup = unpacked(tmp_path / "backup.zip")
    assert server.address.encode() in backup and KEY.encode() not in backup
    assert KEY not in team.installation.log.read_text() + page.content()
    button(own, "Turn off").click()
    confirm(page, "Turn off")
    expect(button(own, "Set up")).to_be_visible()
