"""The page "Label a transcript"."""

from pathlib import Path

from playwright.sync_api import expect

from annotator.exchange.labelling import label
from tests.browser.pages import MARKUP, accessible, button, field, no_markup, shows


def test_an_expert_has_a_transcript_labelled_reads_it_and_downloads_it(team, visit):
    slug = team.project()
    page = visit(team.member(slug, "label-expert", "expert"), f"/projects/{slug}/label")
    file = {"name": "broken.json", "mimeType": "text/plain", "buffer": b'{"episodes": ['}
    page.locator("input[type=file]").set_input_files(file)
    expect(button(page, "Remove broken.json")).to_be_visible()
    button(page, "Label").click()
    shows(page, "Labelling failed. broken.json: Not valid JSON")

    button(page, "Remove broken.json").click()
    field(page, "Or paste text").fill(f"Nadia: I told you so. ({MARKUP})\nTheo: Did she go?")
    button(page, "Label").click()
    shows(page, "Model-labelled by rules")
    page.reload()
    expect(page.locator(".read-lines .read-label")).to_have_text(["Nadia", "Theo", "OTHER?"])
    no_markup(page)
    accessible(page)

    field(page, "Format").select_option("csv")
    with page.expect_download() as download:
        button(page, "Download").click()
    assert Path(download.value.path()).read_text().count("model-labelled by rules") == 3

    button(page, "Delete and label another").click()
    expect(field(page, "Or paste text")).to_have_value("")


def test_an_import_doubts_a_models_labels_and_has_no_lines_to_show(team, visit, tmp_path):
    (tmp_path / "talk.txt").write_text("Nadia: I told you so.\nTheo: You did.\n")
    label(tmp_path / "talk.txt", model="rules").write(tmp_path / "talk.json")
    page = visit(team.admin, f"/projects/{team.project()}/import")
    page.locator("input[type=file]").set_input_files(tmp_path / "talk.json")
    doubts = page.locator(".doubts")
    expect(doubts).to_contain_text("Import only the text")
    expect(doubts.get_by_role("button")).to_have_count(0)
