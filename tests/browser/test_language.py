"""A project's language, from the import's preview to an edited word list."""

from playwright.sync_api import expect

from models_ml.ranker import DEFAULT_ENCODER, MULTILINGUAL_ENCODER
from tests.browser.pages import (
    MARKUP,
    accessible,
    button,
    confirm,
    field,
    link,
    no_markup,
    section,
    shows,
)
from tests.browser.test_exchange import DROP
from tests.short_talks import GERMAN


def test_the_guess_is_overruled_in_the_preview_and_the_lists_are_filled_in(team, visit):
    slug = team.project(encoder=DEFAULT_ENCODER)
    page = visit(team.admin, f"/projects/{slug}/import")
    shows(page, "Drop files or a folder here")
    page.evaluate(DROP, {"talk.txt": GERMAN})
    shows(page, "language is German, guessed from the text")
    field(page, "Language").select_option("Another language")
    expect(button(page, "Import")).to_be_disabled()
    field(page, "Language code").fill("ar")
    shows(page, "No word lists ship for it")
    button(page, "Import").click()
    link(page, "Language and word lists").click()

    language = section(page, "Language")
    shows(language, "There are no pronouns for Arabic yet")
    expect(field(page, "Encoder")).to_have_value(MULTILINGUAL_ENCODER)
    expect(field(language, "I")).to_be_hidden()
    language.locator("summary").first.press("Enter")
    field(language, "I").fill("أنا، إياي")
    field(language, "You").fill(MARKUP)
    button(language, "Save the lists").click()
    expect(field(language, "I (edited)")).to_have_value("أنا إياي")
    assert field(language, "I (edited)").evaluate("area => area.matches(':dir(rtl)')")
    stored = team.admin("GET", f"projects/{slug}/language/")
    assert (stored["language"], stored["word_lists"][0]["words"]) == ("ar", ["أنا", "إياي"])
    no_markup(page)
    accessible(page)

    field(language, "Language").select_option("English")
    button(language, "Save").click()
    shows(language, "2 edited word lists stayed")
    expect(field(page, "Encoder")).to_have_value(DEFAULT_ENCODER)
    button(language, "Back to the shipped lists").click()
    confirm(page, "Discard the edits")
    assert field(language, "I").input_value().startswith("i me my")
