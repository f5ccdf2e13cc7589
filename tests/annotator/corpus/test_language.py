"""Choosing a project's language and editing its word lists, and all that follows from them."""

import pytest

from annotator.corpus.language import lexicon_of
from annotator.corpus.language_editing import MAX_WORDS
from annotator.corpus.signals import lexicon_changed
from annotator.exchange.importing.plan import Mode
from models_ml import languages
from models_ml.lexicon import LISTS, Kind
from models_ml.ranker import DEFAULT_ENCODER, MULTILINGUAL_ENCODER
from tests.annotator.administration.correcting.helpers import read, rechecks
from tests.annotator.exchange.helpers import command, export_bytes
from tests.builders import make_scene, run_jobs


def change(world, language=None, **lists):
    body = {"word_lists": lists} | ({"language": language} if language else {})
    reply = world.admin("PATCH", "language/", body)
    world.project.refresh_from_db()
    return reply


def edited(reply):
    return {each["name"]: each["words"] for each in reply["word_lists"] if each["edited"]}


def said(world):
    return [each["text"] for each in world.admin("GET", "history/")["results"]]


def test_a_project_without_a_language_has_the_english_lists_with_pronouns_first(world):
    found = world.admin("GET", "language/")
    assert (found["language"], found["guessed"], edited(found)) == ("", "", {})
    assert {each["name"] for each in found["word_lists"]} == set(LISTS)
    pronouns = [each["pronouns"] for each in found["word_lists"]]
    assert pronouns == sorted(pronouns, reverse=True)
    assert lexicon_of(world.project) == languages.load("en")


@pytest.mark.parametrize(
    ("typed", "stored", "name", "kind"),
    [
        ("DE", "de", "German", Kind.FIRST),
        ("de_CH", "de-CH", "German (de-CH)", Kind.FIRST),
        ("it", "it", "Italian", None),
        ("tlh", "tlh", "tlh", None),
    ],
)
def test_any_code_is_taken_and_a_variety_has_its_languages_lists(world, typed, stored, name, kind):
    reply = change(world, typed)
    assert (reply["language"], reply["name"], reply["ships"]) == (stored, name, bool(kind))
    assert lexicon_of(world.project).pronoun("ich") is kind
    assert said(world)[0] == f"Set the language to {name}."


def test_the_default_encoder_follows_the_language_and_a_chosen_one_stays(world):
    for before, language, after in [
        (DEFAULT_ENCODER, "de", MULTILINGUAL_ENCODER),
        (MULTILINGUAL_ENCODER, "en-GB", DEFAULT_ENCODER),
        ("", "fr", ""),
        ("/models/own", "zh", "/models/own"),
    ]:
        world.project.encoder = before
        world.project.save()
        change(world, language)
        assert world.project.encoder == after


def test_an_edit_outlasts_the_language_until_the_shipped_list_is_asked_for(world):
    reply = change(world, "fa", he=["او", "\u200fوی ", "او", ""], she=["او", "آن\u200cزن"])
    assert edited(reply) == {"he": ["او", "وی"], "she": ["او", "آن\u200cزن"]}
    assert {Kind.HE, Kind.SHE} <= set(lexicon_of(world.project).readings(["او"]))
    assert said(world)[0] == "Edited the word lists: he, she."
    assert edited(change(world, "de")).keys() == {"he", "she"}
    assert edited(change(world, he=None, she=languages.load("de").words["she"])) == {}
    assert said(world)[0] == "Went back to the shipped word lists: he, she."
    assert lexicon_of(world.project) == languages.load("de")


@pytest.mark.parametrize("language", languages.LANGUAGES)
def test_every_shipped_list_can_be_saved_as_it_is(world, language):
    assert edited(change(world, language, **languages.load(language).words)) == {}


def test_only_a_real_change_is_announced(world):
    heard = []

    def listen(project, **_):
        heard.append(lexicon_of(project).words["i"][0])

    lexicon_changed.connect(listen)
    try:
        change(world, "en"), change(world, i=None), change(world, i=["ik"]), change(world, i=["ik"])
    finally:
        lexicon_changed.disconnect(listen)
    assert heard == ["ik"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"language": "German"}, "not a language code"),
        ({"language": ""}, "blank"),
        ({"word_lists": {"cats": []}}, "no word list “cats”"),
        ({"word_lists": {"i": "ich"}}, "list"),
        ({"word_lists": {"i": ["a"] * (MAX_WORDS + 1)}}, "at most 2,000 words"),
        ({"word_lists": {"i": ["a" * 51]}}, "longer than 50"),
        ({"word_lists": {"plural_endings": list("abcdefghijk")}}, "at most 10 words"),
        ({"word_lists": {"i": ["a b"]}}, "single words"),
        ({"word_lists": {"i": ["a\x07"]}}, "control character"),
    ],
)
def test_a_bad_change_is_refused_whole(world, body, cause):
    before = world.admin("GET", "language/"), said(world)
    error = world.admin.refused("PATCH", "language/", {"language": "de", **body})
    assert (error["status"], cause in error["message"]) == (400, True), error
    assert (world.admin("GET", "language/"), said(world)) == before


def answer_twice(world, line):
    for name in ("one", "two"):
        world.load(make_scene("s1", line), annotator=name)


def harder(world):
    """The items without the first person, which both reports must agree on."""
    summary = world.expert("GET", "agreement/")
    in_depth = world.expert("GET", "dashboard/agreement/")["report"]
    assert summary["first_person"] == in_depth["first_person"]
    (items,) = {each["without_first_person"]["all"]["items"] for each in (summary, in_depth)}
    return items


def test_agreement_is_counted_again_without_the_languages_own_first_person(world):
    answer_twice(world, "Anna: Ich/Anna gebe dir/Ben mein/Anna Buch , io/Anna")
    assert harder(world) == 4
    change(world, "de")
    assert harder(world) == 2
    assert "all, without ich/" in command("agreement", world.slug)
    assert "All but “ich”" in export_bytes(world.project, format="card").decode()

    change(world, "it")
    figures = world.expert("GET", "agreement/")["without_first_person"]["all"]
    assert (harder(world), figures["observed"]) == (0, None)
    assert "no words for “I”" in figures["reason"]
    assert "no figures without the first person" in command("agreement", world.slug)
    assert "All but" not in export_bytes(world.project, format="card").decode()
    change(world, i=["io"])
    assert harder(world) == 3


def test_english_figures_leave_out_only_i_me_and_my(world):
    answer_twice(world, "Anna: I/Anna said my/Anna key is mine/Anna")
    change(world, "en-GB", i=["i", "my", "mine"])
    assert harder(world) == 1


def test_naming_the_speaker_for_the_first_person_is_not_held_against_anyone(world):
    answer_twice(world, "Anna: Ich/Anna gebe dir/Ben mein/Anna Buch")

    def speaker():
        run_jobs()
        rows = world.admin("GET", "annotators/")["results"]
        found = next(row["speaker"] for row in rows if row["username"] == "one")
        return found["hits"], found["total"]

    assert speaker() == (2, 3)
    change(world, "de")
    assert speaker() == (0, 1)
    change(world, "it")
    assert speaker() == (0, 0)


@pytest.mark.parametrize(
    ("language", "lines", "you", "added", "new"),
    [
        ("de", ("Ben: Kommst du/Anna ?", "Anna: Ja ."), "du", "Ja , mit ihm .", "ihm"),
        ("zh", ("Ben: 你/Anna 来 吗", "Anna: 好"), "你", "好 他 来", "他"),
    ],
)
def test_a_correction_raises_doubt_by_the_projects_own_pronouns(
    world, language, lines, you, added, new
):
    change(world, language)
    world.load(make_scene("s1", *lines), mode=Mode.GOLD)
    world.expert.correct("s1", "edit", utterance=1, speakers=["Cleo"])
    world.expert.correct("s1", "edit", utterance=1, text=added)
    assert rechecks(world) == [(you, "addressee"), (new, "new")]
    change(world, you=[])
    assert (rechecks(world), read(world)) == ([(new, "new")], [f"{you}/Anna"])


def test_a_pronoun_that_gains_a_character_needs_another_look(world):
    change(world, "zh")
    world.load(make_scene("s1", "Ben: 你/Anna 来"), mode=Mode.GOLD)
    world.expert.correct("s1", "edit", utterance=0, text="你 们 来")
    assert rechecks(world) == [("你", "words")]


def test_no_edit_of_the_lists_changes_which_of_two_joined_mentions_stays(world):
    world.load(make_scene("s1", "Ben: Well you guys go", "Anna: No", "Cleo: No"))
    for annotator in (world.a, world.b):
        annotator.label({(0, 0, 0, 2): "Cleo", (0, 0, 1, 2): "Anna"})
    world.expert.correct("s1", "edit", utterance=0, text="you go")
    assert read(world) == ["you/Anna"]
    change(world, "it")
    assert read(world) == ["you/Anna"]
