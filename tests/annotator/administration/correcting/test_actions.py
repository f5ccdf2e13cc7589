"""Each kind of correction: what it makes of the text, what it says first, and its undoing."""

import pytest

from annotator.corpus.models import Entity
from annotator.exchange.importing.plan import Mode
from models_ml import corpus_json
from models_ml import scenes as plain
from tests.annotator.administration.correcting.helpers import (
    agreed,
    gold,
    lines,
    queued,
    read,
    rechecks,
)
from tests.annotator.exchange.helpers import export_bytes
from tests.builders import SHE, YOU, make_scene

ALL = ["I/Nadia", "you/Theo", "we/Nadia+Theo", "she/Priya", "you/Nadia+Priya", "them/#OTHER#"]
ALL.append("My/Priya")


def refusal(world, action, **fields):
    scene = world.scene()
    body = {"preview": False, "text_version": scene.text.version, "action": action, **fields}
    return world.expert.refused("POST", f"scenes/{scene.pk}/corrections/", body)


def test_a_preview_says_what_moves_goes_and_needs_another_look_and_changes_nothing(world):
    gold(world)
    change = {"utterance": 0, "text": "Well , I told that they open at five with him ."}
    said = world.expert.correct("s1", "edit", preview=True, **change)
    assert said["lines"][1:] == [
        "2 mentions will move with the text: “I”, “they”.",
        "1 mention will go, since the words are gone: “you”.",
        "1 mention will need another look, in the experts' queue: “they”.",
        "1 new word may refer to someone, and will wait in the experts' queue: “him”.",
    ]
    assert (read(world), world.scene().corrections.count()) == (ALL, 0)
    assert world.expert.correct("s1", "edit", **change) == said
    assert read(world) == ["I/Nadia", "they/Nadia+Theo", *ALL[3:]]
    assert rechecks(world) == [("they", "words"), ("him", "new")]
    assert queued(world) == [2]


def test_a_typo_beside_a_mention_needs_no_expert(world):
    gold(world)
    said = world.expert.correct("s1", "edit", utterance=2, text="My keys are lost .")
    assert said["lines"] == [
        "In line 3, changed “key is” to “keys are”.",
        "No mention is affected.",
    ]
    assert (read(world), queued(world)) == (ALL, [])


def test_a_new_speaker_puts_their_line_and_each_you_beside_it_in_doubt(world):
    gold(
        world,
        "Theo: You/Nadia are early .",
        "Nadia: I/Nadia told you/Theo .",
        "Theo: She/Priya did .",
        "Priya: Thank you/Theo , I/Priya will .",
    )
    world.expert.correct("s1", "insert", utterance=3, text="[A bell.]")
    world.expert.correct("s1", "edit", utterance=2, speakers=["nadia", "Priya"])
    assert lines(world)[2] == "Nadia+Priya: She did ."
    assert rechecks(world) == [("you", "addressee"), ("She", "speaker"), ("you", "addressee")]
    assert len(read(world)) == 6
    world.expert.decide("s1", {(1, 0, 2, 3): "Theo", (2, 0, 0, 1): ""})
    assert (rechecks(world), queued(world)) == ([("you", "addressee")], [1])
    world.expert.undo("s1", 2)
    # That decision was made on the other speaker.
    assert rechecks(world) == [("you", "addressee")]
    assert world.expert.review("s1")["items"][2]["recheck"] == "addressee"


def test_speech_becomes_a_direction_and_back(world):
    gold(world)
    world.expert.correct("s1", "edit", utterance=2, direction=True)
    assert read(world) == ALL[:-1]
    assert world.scene().text.utterances[2]["sentences"] == []
    world.expert.correct("s1", "edit", utterance=2, direction=False)
    assert rechecks(world) == [("My", "new")]
    world.expert.undo("s1", 2), world.expert.undo("s1", 1)
    assert (read(world), rechecks(world)) == (ALL, [])


def test_a_line_is_split_and_joined(world):
    gold(world)
    world.expert.correct("s1", "split", utterance=0, at=len("I told you"), speakers=["Priya"])
    assert lines(world)[:2] == ["Nadia: I told you", "Priya: that we open at five ."]
    assert read(world) == ALL
    assert rechecks(world) == [("you", "addressee"), ("we", "speaker"), ("you", "addressee")]
    world.expert.correct("s1", "join", utterance=0)
    assert lines(world)[0] == "Nadia: I told you that we open at five ."
    assert (read(world), rechecks(world)) == (ALL, [])
    assert len(world.scene().text.utterances[0]["sentences"]) == 1


def test_a_direction_that_joins_a_speech_stays_one(world):
    gold(world)
    world.expert.correct("s1", "insert", utterance=2, text="She looks round.", direction=True)
    world.expert.correct("s1", "join", utterance=2)
    assert lines(world)[2] == "Priya: [She looks round.] My key is lost ."
    assert (read(world), rechecks(world)) == (ALL, [])


def test_words_that_nobody_touched_keep_a_files_own_tokens_and_keys(world):
    said = "Mr.Salty is thetoughest. You'd know"
    tokens = (("Mr", "."), ("Salty", "is", "thetoughest", ".", "You'd", "know"))
    extra = {"mood": "calm", "tags": [["a"] * 2, ["b"] * 6]}
    mentions = [plain.Mention(plain.Span(0, 1, n, n + 1), frozenset(["Theo"])) for n in (0, 4)]
    turn = plain.Utterance("u", ("Nadia",), said, tokens, extra, start=1.5, end=3)
    world.load(plain.Scene("s1", "e1", (turn,), tuple(mentions)), mode=Mode.GOLD)
    world.expert.correct("s1", "edit", utterance=0, text=said.replace("thet", "the t"))
    [line] = world.scene().text.utterances
    assert line["sentences"][0] == ["Mr", "."]
    assert [*line["sentences"][1:]] == [["Salty", "is", "the", "toughest", ".", "You'd", "know"]]
    assert (line["id"], line["extra"], line["start"]) == ("u", {"mood": "calm"}, 1.5)
    assert (read(world), rechecks(world)) == (["Salty/Theo", "You'd/Theo"], [])


def test_a_line_whose_tokens_do_not_spell_it_is_corrected_as_it_is_shown(world):
    turn = plain.Utterance("u", ("Nadia",), "???", (("I", "sea", "it"),))
    mention = plain.Mention(plain.Span(0, 0, 0, 1), frozenset(["Nadia"]))
    world.load(plain.Scene("s1", "e1", (turn,), (mention,)), mode=Mode.GOLD)
    assert lines(world) == ["Nadia: I sea it"]
    world.expert.correct("s1", "edit", utterance=0, text="Now I see it")
    assert (lines(world), read(world)) == (["Nadia: Now I see it"], ["I/Nadia"])


@pytest.mark.parametrize(
    ("before", "after", "labels", "doubted"),
    [
        ("l/Nadia see", "I see", ["I/Nadia"], ["I"]),
        ("Ask Nadai/Nadia now", "Ask Nadia now", ["Nadia/Nadia"], ["Nadia"]),
        ("Im/Nadia here", "I'm here", ["I/Nadia"], ["I"]),
        ("i/Nadia see", "I see", ["I/Nadia"], []),
        ("I/Nadia and you/Theo go", "You and I go", ["You/Theo", "I/Nadia"], ["You", "I"]),
        ("I/Nadia I/Theo see", "I see", ["I/Nadia"], ["I"]),
        ("she/Priya hates me", "She thinks she hates me", ["she/Priya"], ["She", "she"]),
        ("Do you/Theo see", "Do you two see", ["you/Theo"], ["you"]),
        ("Do you/Theo+Priya guys see", "Do you see", ["you/Priya+Theo"], ["you"]),
        ("So we/Nadia+Theo two go", "So we three go", ["we/Nadia+Theo"], ["we"]),
        ("Ask Theo/Theo now", "Ask Theo Smith now", ["Theo/Theo"], ["Theo"]),
        ("let 's/Nadia+Theo go", "let 's, go", ["'s/Nadia+Theo"], []),
        ("I-I-I'm/Nadia here", "I-I-I'm, here", ["I-I-I'm/Nadia"], []),
        ("Ask him/Theo now", "Ask around now", [], []),
        ("Ask him/Theo now", "Ask (him) now", [], []),
        ("我/Nadia 爱 你/Theo", "我 很 爱 你", ["我/Nadia", "你/Theo"], []),
    ],
)
def test_a_mention_follows_a_changed_spelling(world, before, after, labels, doubted):
    gold(world, f"Nadia: {before}")
    world.expert.correct("s1", "edit", utterance=0, text=after)
    assert read(world) == labels
    assert [words for words, _ in rechecks(world)] == doubted


def spoken(text, sentences, labels):
    mentions = (plain.Mention(plain.Span(0, *at), frozenset([name])) for at, name in labels.items())
    turn = plain.Utterance("u", ("Nadia",), text, tuple(tuple(s.split()) for s in sentences))
    return plain.Scene("s1", "e1", (turn,), tuple(mentions))


@pytest.mark.parametrize(
    ("text", "labels", "doubted"),
    [
        ("You should go.", ["You/Theo"], []),
        ("You shall go.", ["You/Theo"], []),
        ("You never know.", ["You/Priya"], []),
        ("You see. You never know. You should go.", ["You/Priya", "You/Theo"], [("You", "new")]),
    ],
)
def test_of_two_equal_words_the_one_stays_whose_sentence_does(world, text, labels, doubted):
    sentences = ["You never know .", "You should go ."]
    sets = {(0, 0, 1): "Priya", (1, 0, 1): "Theo"}
    world.load(spoken("You never know. You should go.", sentences, sets), mode=Mode.GOLD)
    world.expert.correct("s1", "edit", utterance=0, text=text)
    assert (read(world), rechecks(world)) == (labels, doubted)


@pytest.mark.parametrize(
    ("before", "tokens", "after", "expected"),
    [
        ("王老市说去北经。", "王老市 说 去 北经 。", "王老师说去北京。", "王老师 说 去 北京 。"),
        ("田中さんは来る", "田中 さん は 来る", "田中さんも、来る", "田中 さん も 、 来る"),
        ("I can go", "I can go", "I can't go", "I ca n't go"),
        ("I don't go", "I do n't go", "I do go", "I do go"),
        ("An e-mail came", "An e-mail came", "An e-male came", "An e-male came"),
        ("I (aside) go", "I go", "I aside go", "I aside go"),
        ("I said “no” sighs", "I said `` no ''", "We said “no” sighs", "We said `` no ''"),
    ],
)
def test_only_what_differs_is_tokenised_anew(world, before, tokens, after, expected):
    world.load(spoken(before, [tokens], {}))
    world.expert.correct("s1", "edit", utterance=0, text=after)
    assert world.scene().text.utterances[0]["sentences"] == [expected.split()]


def test_a_line_inserted_after_a_join_stays_after_both_when_that_is_undone(world):
    gold(world)
    first = lines(world)
    world.expert.correct("s1", "join", utterance=0)
    world.expert.correct("s1", "insert", utterance=1, text="Zed, come here.", speakers=["Zed"])
    world.expert.undo("s1", 1)
    assert lines(world) == [*first[:2], "Zed: Zed, come here.", first[2]]
    assert rechecks(world) == [("Zed", "new")]


def test_a_person_whom_the_labels_name_can_become_a_speaker(world):
    world.load(make_scene("s1", "Nadia: Ask her/Woman", people=["Woman"]), mode=Mode.GOLD)
    world.expert.correct("s1", "insert", utterance=1, text="Yes?", speakers=["Woman"])
    assert world.scene().text.utterances[1]["speakers"] == world.ids("Woman")


def test_a_preview_does_not_quote_the_only_answer_so_far(world):
    world.add_scenes()
    world.a.label({SHE: "Priya"})
    said = world.expert.correct("s1", "delete", preview=True, utterance=1)
    assert said["lines"][1] == "1 mention will go, since the words are gone."


def test_a_new_name_joins_the_cast_and_the_preview_says_so(world):
    gold(world)
    change = {"utterance": 2, "speakers": ["Wes", "Woman 2"]}
    assert world.expert.correct("s1", "edit", preview=True, **change)["lines"][1:3] == [
        "Nobody is called “Woman 2” yet. They will become a person of this scene.",
        "Nobody is called “Wes” yet. They will join the cast.",
    ]
    assert not Entity.objects.filter(name="Wes").exists()
    world.expert.correct("s1", "edit", **change)
    speakers = Entity.objects.filter(pk__in=world.scene().text.utterances[2]["speakers"])
    assert set(speakers.values_list("name", "kind")) == {
        ("Wes", "secondary"),
        ("Woman 2", "generic"),
    }
    world.expert.undo("s1", 1)
    path = f"entities/{world.ids('Wes')[0]}/delete/"
    assert world.expert.refused("POST", path, {"preview": False})["code"] == "in_use"


def test_correcting_shows_nobody_whom_an_answer_added_and_bars_nobody(world):
    agreed(world, {YOU: "Theo", SHE: "~The landlady"})
    replies = [
        world.expert("GET", f"scenes/{world.scene().pk}/text/"),
        world.expert.correct("s1", "delete", utterance=1),
        world.expert("GET", f"scenes/{world.scene().pk}/corrections/"),
    ]
    assert "landlady" not in str(replies)
    world.admin("POST", "bulk/reopen/", {"preview": False, "scenes": [world.scene().pk]})
    assert world.expert.next()["scene"]["key"] == "s1"


def test_an_edit_of_the_words_leaves_a_merge_of_the_speaker_undoable(world):
    gold(world)
    merge = {"preview": False, "entities": world.ids("Priya")}
    world.expert("POST", "merges/", merge | {"into": world.ids("Theo")[0]})
    world.expert.correct("s1", "edit", utterance=2, text="My hat is lost .", speakers=["Theo"])
    assert rechecks(world) == []
    world.expert("POST", "merges/undo/", merge)
    assert lines(world)[2] == "Priya: My hat is lost ."


def test_a_corrected_title_replaces_the_files_own_in_exports(world):
    turn = plain.Utterance("u", ("Nadia",), "Hm", (("Hm",),))
    mention = plain.Mention(plain.Span(0, 0, 0, 1), frozenset(["Nadia"]))
    scene = plain.Scene("s1", "e1", (turn,), (mention,), extra={"title": " Dusk"}, title="Dusk")
    world.load(scene, mode=Mode.GOLD)
    first = export_bytes(world.project, format="json")
    world.expert.correct("s1", "title", title="Dawn")
    [episode] = corpus_json.decode(export_bytes(world.project, format="json"))["episodes"]
    assert episode["scenes"][0]["title"] == "Dawn"
    world.expert.undo("s1", 1)
    assert export_bytes(world.project, format="json") == first


def test_a_scene_without_words_needs_answers_once_it_has_some(world):
    world.load(plain.Scene("s1", "e1", (plain.Utterance("u", (), "I am here.", ()),)))
    assert world.a.next() is None
    world.expert.correct("s1", "edit", utterance=0, direction=False, speakers=["Nadia"])
    assert world.scene().free_slots == 2
    world.expert.undo("s1", 1)
    assert world.scene().state == "complete"


def test_corrections_are_in_the_history_and_an_early_one_can_be_undone_alone(world):
    gold(world)
    world.expert.correct("s1", "delete", utterance=1)
    world.expert.correct("s1", "edit", utterance=1, text="My hat is lost .")
    world.expert.correct("s1", "edit", utterance=1, text="My cap is lost .")
    path = f"corrections/{world.scene().corrections.get(version=2).pk}/undo/"
    assert "later correction" in world.expert.refused("POST", path, {"preview": True})["message"]
    assert "3 mentions will come back" in world.expert.undo("s1", 1)["lines"][2]
    assert (read(world), lines(world)[2]) == (ALL, "Priya: My cap is lost .")
    listed = world.expert("GET", f"scenes/{world.scene().pk}/corrections/")["results"]
    assert [each["undone"] for each in listed] == [False, False, False, True]
    assert [line["text"] for line in listed[1]["before"]] == ["My hat is lost ."]
    again = world.expert.refused("POST", f"corrections/{listed[3]['id']}/undo/", {"preview": False})
    assert again["code"] == "undone"
    events = world.admin("GET", "history/", {"topic": "corrections"})["results"]
    assert events[1]["text"] == "Corrected e1, scene 1. In line 2, changed “hat” to “cap”."


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("edit", {"utterance": 0}, "change nothing"),
        ("edit", {"utterance": 0, "speakers": ["NADIA"]}, "change nothing"),
        ("edit", {"utterance": 1, "text": "x"}, "no line 2"),
        ("edit", {"utterance": 0, "text": " \u200b\n"}, "needs some text"),
        ("edit", {"utterance": 0, "text": "a\x00"}, "Null"),
        ("edit", {"utterance": 0, "text": "a " * 10_001}, "20000"),
        ("edit", {"utterance": 0, "speakers": ["#GENERAL#"]}, "# signs"),
        ("edit", {"utterance": 0, "direction": True}, "nothing to annotate"),
        ("edit", {"text": "x"}, "utterance: This action needs it"),
        ("insert", {"utterance": 2, "text": "x"}, "no line 2"),
        ("delete", {"utterance": 0}, "nothing to annotate"),
        ("split", {"utterance": 0, "at": 4}, "cut “told” in two"),
        ("split", {"utterance": 0, "at": 99}, "inside the line"),
        ("join", {"utterance": 0}, "no line 2"),
        ("title", {"title": "x", "text_version": 1}, "corrected since"),
    ],
)
def test_a_bad_correction_is_refused_with_its_cause(world, action, fields, cause):
    gold(world, "Nadia: I/Nadia told them")
    assert cause in refusal(world, action, **fields)["message"]
    assert (world.scene().text.version, read(world)) == (0, ["I/Nadia"])
