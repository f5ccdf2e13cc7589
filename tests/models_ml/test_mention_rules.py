"""English. Each case is a text, and what the rules mark in it, with the cast member they choose."""

import pytest

from models_ml import languages
from models_ml.metrics import score
from models_ml.rules import SpeakerRules
from models_ml.scenes import Character
from tests import samples
from tests.models_ml.text import scene_of, suggested

COURT = [
    "King of France",
    "Duke of York",
    "Duchess of York",
    "King Henry",
    "Lewis the Dauphin",
    "Monsieur Le Fer",
    "Michael Williams",
    "Alexander Court",
]
OFFICE = ["Will Okonkwo", "May Lindqvist", "Mark van Dalen", "Jordan Price", "Erpingham", "Minh Le"]
VERSE = "The sun is up, And all the fields are wet, That late were dry."


def marked(text, cast=()):
    return suggested(scene_of(text), cast=cast)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("All the courts of France will shake.", []),
        ("France is lost.", []),
        ("What sayest, France?", ["France=King of France"]),
        ("Greet brother France well.", ["brother", "France=King of France"]),
        ("Here is the King of France.", ["King of France=King of France"]),
        ("Here is the King of Spain.", ["King of Spain"]),
        ("York is slain.", ["York=Duke of York"]),
        ("It rains in York.", []),
        ("Call the Duchess of York.", ["Duchess of York=Duchess of York"]),
        ("Come, my Lord of York.", ["my", "Lord of York=Duke of York"]),
        ("God save King Henry!", ["Henry=King Henry"]),
        ("So says the Dauphin.", ["Dauphin=Lewis the Dauphin"]),
        ("Le cheval volant!", []),
        ("That is Monsieur Le Fer.", ["Le Fer=Monsieur Le Fer"]),
    ],
)
def test_ranks_places_and_particles(text, expected):
    assert marked(text, COURT) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Here is the Duke of Exeter.", ["Duke of Exeter=EXETER"]),
        ("Here is the Duchess of Exeter.", ["Duchess of Exeter"]),
        ("Is it Sir John Falstaff?", ["John Falstaff=FALSTAFF"]),
        ("The ships sail for France today.", []),
        ("The King of Scots came.", ["King of Scots"]),
        ("Ask Master Ford, or Mistress Ford.", ["Ford=FORD", "Ford=MRS. FORD"]),
    ],
)
def test_a_cast_made_of_speaker_labels(text, expected):
    cast = ["EXETER", "FALSTAFF", "FRENCH KING", "KING", "MRS. FORD", "FORD"]
    assert marked(text, cast) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The devil i' th' old play, i' faith.", []),
        ("I' th' name of truth, speak.", []),
        ("i think so", ["i"]),
        (
            "Know thyself, as ye know ourself; thou'rt wise.",
            ["thyself", "ye", "ourself", "thou'rt"],
        ),
        ("Yes, my lord.", ["my", "lord"]),
        ("Good Lord, what a day. Oh my God.", []),
        ("It was, you know, late, but you know that.", ["you"]),
        ("Man, it is hot. Let's go.", ["'s"]),
        ("Send us to the US.", ["us"]),
        ("SEND US HOME.", ["US"]),
        ("The gold mine is mine.", ["mine"]),
    ],
)
def test_pronouns_and_set_phrases(text, expected):
    assert marked(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Will that do? Mark the date. May be.", []),
        ("Will Jordan come?", ["Jordan=Jordan Price"]),
        ("Will, sit down.", ["Will=Will Okonkwo"]),
        ("Mark is late, and so is May.", ["Mark=Mark van Dalen", "May=May Lindqvist"]),
        ("It opens in May.", []),
        ("Price is no problem.", []),
        ("Mark van Dalen has it.", ["Mark van Dalen=Mark van Dalen"]),
        ("Ask Ms Le.", ["Le=Minh Le"]),
        ("It comes from Europe.", []),
        ("The name is Helen.", ["Helen"]),
    ],
)
def test_names_that_are_words_too(text, expected):
    assert marked(text, OFFICE) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("This very day, Except, perhaps, at noon.", []),
        ("The horse that Henry Rides is lame.", ["Henry=King Henry"]),
        ("The wind that blows Will turn.", []),
        ("Those who would win Court danger.", []),
        ("All that the noble lord Desires is peace.", ["lord"]),
        ("Come hither, Williams, and stay.", ["Williams=Michael Williams"]),
    ],
)
def test_a_capital_in_verse_may_only_start_a_line(text, expected):
    assert suggested(scene_of(VERSE, text), cast=[*COURT, "Will"]) == expected


def test_names_are_found_in_a_chat_without_capitals():
    cast = [Character("Priya Raman", ("Pri",)), "Will Hale", "Jo Green"]
    chat = scene_of("is priya coming", "pri will wear green", "thanks will")
    assert suggested(chat, cast=cast) == ["priya=Priya Raman", "pri=Priya Raman", "will=Will Hale"]


def test_the_first_releases_words_keep_its_rules():
    scene = scene_of("The devil i' the courts of France.")
    assert suggested(scene, languages.first_release(), COURT) == ["i", "France=King of France"]


@pytest.mark.parametrize("word", ["King", "Sir", "Will", "de", "王", "l'", "Duke of"])
def test_a_long_run_of_one_word_is_read(word):
    scene = scene_of(f"{word} " * 3000 + "and I")
    assert suggested(scene, cast=["Will de Vere", "Duke of York", "王小明"])[-1] == "I"


@pytest.mark.parametrize(("name", "least"), [("play", 0.88), ("meeting", 0.95)])
def test_the_samples(name, least):
    sample = samples.load(name)
    predictions = SpeakerRules().predict(sample.scenes, sample.cast)
    assert score(sample.scenes, predictions).detection.f1 >= least
    for scene, prediction in zip(sample.scenes, predictions, strict=True):
        labels = {mention.span: mention.entities for mention in scene.mentions}
        sure = zip(prediction.mentions, prediction.confidences, strict=True)
        wrong = [
            m for m, confidence in sure if confidence > 0.8 and labels.get(m.span) != m.entities
        ]
        # Pistol's mock French "me", and "Fer" for "le Fer".
        assert {" ".join(scene.words(mention.span)) for mention in wrong} <= {"me", "Fer"}
