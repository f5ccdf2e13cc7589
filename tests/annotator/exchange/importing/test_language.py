"""The language of an import: guessed, chosen, refused, and carried by a project file."""

import io
import json
import zipfile

import pytest
from django.core.management import CommandError

from annotator.corpus import projects
from annotator.corpus.language import lexicon_of
from annotator.corpus.models import Project
from models_ml.ranker import DEFAULT_ENCODER, MULTILINGUAL_ENCODER
from tests.annotator.exchange.helpers import client_for, command, export_bytes, upload
from tests.short_talks import ENGLISH, FINNISH, GERMAN

pytestmark = pytest.mark.django_db


@pytest.fixture
def project():
    return projects.create_project("p")


@pytest.fixture
def call(project):
    return client_for(project, "ada")


@pytest.fixture
def run(tmp_path):
    def import_text(text, *flags):
        (path := tmp_path / "talk.txt").write_text(text)
        return command("import_corpus", "new", path, *flags)

    return import_text


def previewed(call, text, **form):
    return upload(call, {"talk.txt": text.encode()}, "imports/preview/", **form)


def imported(call, text, **form):
    return upload(call, {"talk.txt": text.encode()}, **form)


def test_the_first_import_sets_the_guess_and_a_later_file_only_gets_a_notice(project, call):
    shown = previewed(call, GERMAN)["language"]
    assert (shown["code"], shown["can_choose"], shown["notices"]) == ("de", True, [])
    assert call("get", "language/")["language"] == ""
    result = imported(call, GERMAN)["result"]
    assert (result["language"], result["language_notes"]) == ("de", [shown["message"]])
    assert call("get", "settings/")["encoder"] == MULTILINGUAL_ENCODER

    later = previewed(call, ENGLISH)["language"]
    assert (later["code"], later["can_choose"], later["message"]) == ("de", False, "")
    assert "talk.txt seems to be in English" in later["notices"][0]
    assert imported(call, ENGLISH)["result"]["language_notes"] == later["notices"]
    assert call("get", "language/")["language"] == "de"


def test_an_import_cannot_change_the_language_of_stored_scenes(project, call):
    assert imported(call, GERMAN, language="de-AT")["result"]["language"] == "de-AT"
    assert "does not change it" in previewed(call, ENGLISH, language="en")["problem"]
    assert imported(call, ENGLISH, language="en")["state"] == "failed"
    assert project.scenes.count() == 1
    assert imported(call, ENGLISH, language="de-AT")["state"] == "done"
    refused = imported(call, ENGLISH, language="English", status=400)
    assert "not a language code" in refused["error"]["message"]


def test_a_three_letter_code_means_the_language_that_ships(call):
    assert imported(call, GERMAN, language="deu")["result"]["language"] == "de"


def test_a_language_chosen_beforehand_is_not_guessed_over(call):
    call("patch", "language/", {"language": "fr"})
    assert imported(call, GERMAN)["result"]["language"] == "fr"


def test_a_project_from_before_stays_english_and_is_offered_the_guess(project, call):
    imported(call, GERMAN)
    Project.objects.update(language="", encoder=DEFAULT_ENCODER)
    assert (
        imported(call, GERMAN + "Anna: Ich gehe jetzt.\n", choices={"as_new": True})["result"][
            "language"
        ]
        == ""
    )
    assert call("get", "language/")["guessed"] == "de"
    assert imported(call, ENGLISH, language="de")["result"]["language"] == "de"
    assert call("get", "language/")["guessed"] == ""
    assert not project.scenes.filter(stale=True).exists()


def test_the_command_prints_the_guess_and_a_dry_run_stores_none(run):
    assert "language is German, guessed" in run(GERMAN, "--dry-run")
    assert not Project.objects.exists()
    assert "language is German, guessed" in run(GERMAN)
    with pytest.raises(CommandError, match="language is German, and an import does not"):
        run(ENGLISH, "--language", "en")


def test_a_text_that_fits_no_shipped_language_points_to_the_word_lists(run):
    assert "fits none of the languages" in run(FINNISH * 8, "--dry-run")
    assert "too short to tell" in run("Ada: Mm.\nBo: Hm.\n", "--dry-run")
    assert "No word lists ship for it" in run(FINNISH, "--language", "fi")
    assert not any(lexicon_of(projects.find("new")).words.values())


def test_a_project_file_and_the_data_card_have_the_language_and_the_edits(project, call):
    imported(call, GERMAN)
    call("patch", "language/", {"word_lists": {"i": ["ich", "ick"]}})
    card = export_bytes(project, format="card").decode()
    assert "Language: German. Its code is de. Word lists that the project edited: i." in card
    other = client_for(projects.create_project("other"), "bo")
    upload(other, {"p.dramatis.zip": export_bytes(project, format="archive")})
    assert other("get", "language/") == call("get", "language/")
    assert other("get", "settings/")["encoder"] == MULTILINGUAL_ENCODER


@pytest.mark.parametrize(
    "damage",
    [
        {"language": "../en"},
        *({"word_lists": x} for x in ([], {"i": "ich"}, {"i": [1]}, {"x": []})),
    ],
)
def test_a_project_file_with_damaged_word_lists_is_refused(project, tmp_path, damage):
    whole = zipfile.ZipFile(io.BytesIO(export_bytes(project, format="archive")))
    with zipfile.ZipFile(path := tmp_path / "p.dramatis.zip", "w") as damaged:
        for name in whole.namelist():
            data = whole.read(name)
            damaged.writestr(
                name, json.dumps(json.loads(data) | damage) if name == "project.jsonl" else data
            )
    with pytest.raises(CommandError, match=r"damaged, in project\.jsonl"):
        command("import_corpus", "copy", path)
    assert Project.with_hidden.count() == 1
