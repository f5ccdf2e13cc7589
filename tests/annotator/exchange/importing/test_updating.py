"""A corrected raw file: what it shows, what it changes, and what it leaves alone."""

import pytest
from django.core.management import CommandError

from annotator.corpus.models import Correction, Entity, Scene, TextAsRead
from annotator.exchange.importing import storing
from tests.annotator.exchange.helpers import client_for, command, exported, row_counts, upload

PLAY = """\
INT. HARBOUR - DAY

Mara: I saw teh ferry leave without you.
Jonas: You never told me that it was going.
Mara: We agreed on it last night. Ask her.
Waiter: Will you have more tea?

INT. CABIN - NIGHT

Jonas: I cannot sleep in this weather.
Mara: Then you may take the first watch.
Jonas: Wake me when we see the light.
"""
FIXED = PLAY.replace("teh", "the")
DECK = "EXT. DECK - DUSK\n\nIlse: Who left this rope lying here?\nMara: Nobody owns up to it.\n\n"


@pytest.fixture
def add(world, tmp_path):
    def import_text(text, *flags, name="ep1.txt"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return command("import_corpus", world.slug, tmp_path / name, *flags)

    return import_text


@pytest.fixture
def key(add):
    """Of the first scene of `PLAY`."""
    add(PLAY)
    return Scene.objects.earliest("position").key


def lines(world):
    turns = (turn for scene in exported(world.project).scenes for turn in scene.utterances)
    return [f"{'+'.join(turn.speakers)}: {turn.text}" for turn in turns if turn.sentences]


def spoken(text):
    return [line for line in text.splitlines() if ": " in line]


def identities():
    return sorted(Scene.objects.values_list("id", "key", "split", "position", "number"))


def test_a_changed_copy_is_refused_with_its_differences(add, key):
    before = row_counts()
    with pytest.raises(CommandError) as refusal:
        add(FIXED.replace("Jonas: Wake", "Mara: Wake"), name="ep1 (1).txt")
    assert row_counts() == before
    assert str(refusal.value).splitlines()[1:9] == [
        f"ep1, INT. HARBOUR - DAY ({key}):",
        "  Line 2: other words",
        "    - Mara: I saw teh ferry leave without you.",
        "    + Mara: I saw the ferry leave without you.",
        f"ep1, INT. CABIN - NIGHT ({Scene.objects.latest('position').key}):",
        "  Line 4: another speaker",
        "    - Jonas: Wake me when we see the light.",
        "    + Mara: Wake me when we see the light.",
    ]


def test_a_refusal_is_clipped_and_a_dry_run_is_not(add):
    talk = "".join(f"Ada: I count teh {n} boats. {'So far. ' * 40}\x1b\n" for n in range(30))
    add(talk)
    with pytest.raises(CommandError, match="and more") as refusal:
        add(talk.replace("teh", "the"))
    assert len(str(refusal.value)) < 8000
    shown = add(talk.replace("teh", "the"), "--dry-run")
    assert shown.count("+ Ada: I count the") == 30
    assert "\x1b" not in shown + str(refusal.value)
    assert not Correction.objects.exists()


def test_an_update_corrects_in_place_and_can_be_undone(world, add, key):
    for person in (world.a, world.b):
        person.label({(1, 0, 0, 1): "Mara", (1, 0, 6, 7): "Jonas"})
    before, first = identities(), exported(world.project)
    changed = PLAY.replace("I saw teh", "Well, I saw the").replace("HARBOUR", "QUAY")
    assert "2 mentions will move with the text" in add(changed, "--dry-run", "--update")
    assert "Corrected 1 scene. 1 scene was already here." in add(changed, "--update")
    assert (identities(), lines(world)) == (before, spoken(changed))
    assert world.scene(key).title == "INT. QUAY - DAY"
    assert set(world.labels(key)) == {(1, 0, 2, 3), (1, 0, 8, 9)}
    assert "changed 2 lines and changed the title" in world.project.events.get(scene__key=key).text
    assert "Nothing new" in add(changed, "--update")
    world.expert.undo(key, 1)
    assert "Nothing new" in add(changed)
    assert exported(world.project) == first


def test_a_changed_speaker_puts_their_mentions_in_doubt(world, add, key):
    for person in (world.a, world.b):
        person.label({(1, 0, 0, 1): "Mara"})
    changed = PLAY.replace("Mara: I saw", "Ilse: I saw").replace("Waiter", "Woman")
    shown = add(changed, "--dry-run")
    assert "1 mention will need another look" in shown
    assert "1 new speaker will be added: Ilse." in shown
    add(changed, "--update")
    assert (lines(world), world.scene(key).rechecks) == (spoken(changed), 1)
    assert Entity.objects.get(name="Woman").scene == world.scene(key)


def test_a_line_that_moves_keeps_its_labels(world, add, key):
    for person in (world.a, world.b):
        person.label({(1, 0, 0, 1): "Mara", (4, 0, 1, 2): "Jonas"})
    last = "Waiter: Will you have more tea?\n"
    add(PLAY.replace(last, "").replace("Mara: I saw", f"{last}Mara: I saw"), "--update")
    assert set(world.labels(key)) == {(1, 0, 1, 2), (2, 0, 0, 1)}


@pytest.mark.parametrize(
    "data",
    [PLAY.encode("utf-16"), PLAY.replace("\n", "\r\n").encode("utf-8-sig"), PLAY.encode() + b"\n"],
)
def test_an_unchanged_copy_adds_nothing(add, key, data):
    assert add(data, name="other.txt").startswith("Nothing new to import. 2 scenes were")


def test_the_same_file_with_other_choices_changes_nothing_until_it_is_an_update(world, add, key):
    assert "1 scene reads differently now" in add(PLAY, "--not-speaker", "Waiter")
    assert lines(world) == spoken(PLAY)
    add(PLAY, "--not-speaker", "Waiter", "--update")
    assert "differently" not in add(PLAY)
    assert "Waiter: Will you have more tea?" not in lines(world)


@pytest.mark.parametrize("before", ["INT. HARBOUR", "INT. CABIN", None])
def test_a_new_scene_takes_its_place_in_the_story(world, add, key, before):
    add("Ada: This is quite another story.", name="ep2.txt")
    grown = PLAY.replace(before, DECK + before) if before else f"{PLAY}\n{DECK}"
    assert "Imported 1 scene" in add(grown, name="ep1 (1).txt")
    assert lines(world) == [*spoken(grown), "Ada: This is quite another story."]
    in_order = Scene.objects.order_by("position").values_list("position", "episode", "number")
    assert list(in_order) == [(1, "ep1", 1), (2, "ep1", 2), (3, "ep1", 3), (4, "ep2", 1)]


def test_a_new_scene_does_not_take_the_heading_of_the_next(world, add):
    def numbered(*scenes):
        return "".join(f"Scene {n}\n{text}\n\n" for n, text in enumerate(scenes, 1))

    one, two, new = "Ada: We sail at dawn.", "Bo: I stay behind.", "Cy: Nobody asked me."
    add(numbered(one, two))
    second = Scene.objects.latest("position").pk
    add(numbered(one, new, two), "--update")
    assert lines(world) == [one, new, two]
    assert Scene.objects.values_list("number", "title").get(pk=second) == (3, "Scene 3")


def test_scenes_in_another_order_keep_their_places(world, add, key):
    first, _, second = FIXED.partition("INT. CABIN")
    assert "another order" in add(f"INT. CABIN{second}\n{first}", "--update")
    assert lines(world) == spoken(FIXED)


def long_talk(numbers):
    return "".join(f"{'AB'[n % 2]}: I counted {n} boats, and you only {n - 1}.\n" for n in numbers)


def test_stored_scenes_are_never_recut(world, add):
    add(long_talk(range(200)))
    before, grown = identities(), long_talk([*range(5), *range(900, 915), *range(5, 200)])
    assert "Corrected 1 scene" in add(grown, "--update")
    assert (identities(), lines(world)) == (before, spoken(grown))


@pytest.mark.parametrize("speaker", ["", "Ada: "])
@pytest.mark.parametrize("words", ["counted a good many more than just 7 ", ""])
def test_no_sentence_of_a_long_turn_moves_to_another_scene(world, add, speaker, words):
    turn = speaker + " ".join(f"I counted {n} boats today." for n in range(400))
    add(turn)
    before = exported(world.project).scenes
    changed = turn.replace("counted 7 boats today. I ", words and f"{words}boats today. I ")
    assert "Corrected 1 scene" in add(changed, "--update")
    after = exported(world.project).scenes
    assert (len(after), after[1:]) == (6, before[1:])
    assert speaker + " ".join(u.text for scene in after for u in scene.utterances) == changed
    assert "Nothing new to import. 6 scenes were already here.\n" in add(changed)


def test_an_excerpt_deletes_nothing_around_it(world, add):
    whole = long_talk(range(200))
    add(whole)
    reply = add(long_talk(range(50, 120)).replace("counted 70", "saw 70"), "--update")
    assert "Corrected 1 scene" in reply
    assert "are not in this import, and will stay" in reply
    assert "It has only a part of" in reply
    assert lines(world) == spoken(whole.replace("counted 70", "saw 70"))


def test_a_correction_in_the_app_is_never_reverted(world, add, key):
    world.expert.correct(key, "edit", utterance=1, text="I saw the ferry leave without you.")
    world.expert.correct(key, "edit", utterance=2, speakers=["Waiter"])
    world.expert.correct(key, "split", utterance=3, at=28)
    world.expert.correct(key, "title", title="Harbour")
    corrected = lines(world)
    for same in (PLAY, FIXED):
        assert "made in the app, in 1 scene, stay" in add(same, "--dry-run")
        assert "Nothing new" in add(same)
    add(FIXED.replace("was going", "had gone").replace("more tea", "tea"), "--update")
    assert lines(world) == [
        line.replace("was going", "had gone").replace("more tea", "tea") for line in corrected
    ]
    assert world.scene(key).title == "Harbour"


@pytest.mark.parametrize(
    ("action", "app"),
    [
        ({"action": "edit", "text": "We agreed. Ask him."}, ["Mara: We agreed. Ask him."]),
        ({"action": "split", "at": 28}, ["Mara: We agreed on it last night.", "Mara: Ask her."]),
        ({"action": "delete"}, []),
    ],
)
@pytest.mark.parametrize("side", ["app", "file"])
def test_where_they_disagree_the_admin_chooses_once(world, add, key, action, app, side):
    world.expert.correct(key, utterance=3, **action)
    changed = FIXED.replace("last night", "last week")
    with pytest.raises(CommandError, match=r"In 1 place(.|\n)*file: Mara: We agreed on it last w"):
        add(changed, "--update")
    add(changed, "--update", "--prefer", side)
    wanted = spoken(changed)
    assert lines(world) == (wanted if side == "file" else [*wanted[:2], *app, *wanted[3:]])
    assert "Nothing new" in add(changed)
    assert "Corrected 1 scene" in add(changed.replace("more tea", "tea"), "--update")


def test_the_raw_file_reverts_nothing_after_an_update_from_an_export(world, add, key, tmp_path):
    world.expert.correct(key, "edit", utterance=1, text="I saw the ferry leave without you.")
    command("export_corpus", world.slug, "--include-open", "-o", tmp_path / "out.json")
    edited = (tmp_path / "out.json").read_text().replace("tea", "gin")
    assert "Corrected 1 scene" in add(edited, "--update", name="edited.json")
    assert "Nothing new" in add(edited, name="edited.json")
    assert "Nothing new" in add(PLAY)
    add(PLAY.replace("going", "gone"), "--update")
    assert lines(world) == spoken(FIXED.replace("tea", "gin").replace("going", "gone"))


def test_a_file_of_tokens_changes_only_speakers_and_tokens(world, add, key, tmp_path):
    for person in (world.a, world.b):
        person.label({(1, 0, 0, 1): "Mara", (3, 1, 1, 2): "Waiter"})
    world.expert.correct(key, "split", utterance=3, at=28)
    command("export_corpus", world.slug, "--format", "conll", "-o", tmp_path / "out.conll")
    tokens, before = (tmp_path / "out.conll").read_text(), exported(world.project).scenes[0]
    assert "Nothing new" in add(tokens, "--as", "text", name="out.conll")
    add(tokens.replace("\tteh\t", "\tthe\t"), "--as", "text", "--update", name="out.conll")
    after = exported(world.project).scenes[0]
    texts = [turn.text for turn in before.utterances]
    texts[1] = "I saw the ferry leave without you ."
    assert ([turn.text for turn in after.utterances], after.mentions) == (texts, before.mentions)


def test_labels_in_a_file_of_tokens_find_their_stored_lines(world, add, key):
    rows = (
        f"{key} 0 {n} {word} - * - - - {turn.speakers[0]} * {'(1)' if word == 'I' else '-'}\n"
        + "\n" * (n == len(words) - 1)
        for turn in exported(world.project).scenes[0].utterances
        for words in turn.sentences
        for n, word in enumerate(words)
    )
    add(f"#begin document ({key}); part 000\n{''.join(rows)}#end document\n", name="a.conll")
    assert (set(world.labels(key)), Correction.objects.count()) == ({(1, 0, 0, 1)}, 0)


TOLD = "Jonas: You never told me that it was going.\n"
MOVED = FIXED.replace(TOLD, "").replace("tea?\n", f"tea?\n{TOLD}")
INSERT = {"action": "insert", "text": TOLD[7:-1], "speakers": ["Jonas"]}


@pytest.mark.parametrize(
    ("actions", "changed"),
    [
        ([{"action": "delete", "utterance": 2}], MOVED),
        ([{"action": "edit", "utterance": 2, "speakers": ["Waiter"]}], MOVED),
        ([{"action": "edit", "utterance": 2, "text": "You never told me."}], MOVED),
        ([{"action": "delete", "utterance": 2}, {**INSERT, "utterance": 3}], MOVED),
        (
            [{"action": "delete", "utterance": 2}, {**INSERT, "utterance": 4}],
            FIXED.replace(TOLD, ""),
        ),
        (
            [{**INSERT, "utterance": 2, "text": "Nor did you ask me."}],
            FIXED.replace("Mara: We", "Jonas: Nor did you ask me.\nMara: We"),
        ),
    ],
    ids=["deleted", "respoken", "reworded", "moved", "moved and deleted", "inserted"],
)
@pytest.mark.parametrize("side", ["app", "file"])
def test_a_line_in_two_places_is_one_conflict(world, add, key, actions, changed, side):
    for action in actions:
        world.expert.correct(key, **action)
    in_app = [line.replace("teh", "the") for line in lines(world)]
    with pytest.raises(CommandError, match="In 1 place"):
        add(changed, "--update")
    add(changed, "--update", "--prefer", side)
    assert lines(world) == (spoken(changed) if side == "file" else in_app)
    assert "Nothing new" in add(changed)


def test_a_moved_and_reworded_line_keeps_its_labels_and_passes_a_correction(world, add, key):
    for person in (world.a, world.b):
        person.label({(2, 0, 0, 1): "Mara"})
    world.expert.correct(key, "edit", utterance=3, text="We agreed on it last week. Ask her.")
    changed = MOVED.replace("You never", "But you never")
    add(changed, "--update")
    assert lines(world) == spoken(changed.replace("last night", "last week"))
    assert set(world.labels(key)) == {(4, 0, 1, 2)}


@pytest.mark.parametrize("asked_before", [False, True])
def test_no_undo_brings_back_a_line_that_the_file_has_brought_back(world, add, key, asked_before):
    world.expert.correct(key, "delete", utterance=2)
    if asked_before:
        add(PLAY.replace("going", "leaving"), "--update", "--prefer", "app")
    add(changed := PLAY.replace("going", "gone"), "--update", "--prefer", "file")
    path = f"corrections/{Correction.objects.get(version=1).pk}/undo/"
    refusal = world.expert.request("POST", path, {"preview": False})
    assert (refusal.status_code, lines(world)) == (409, spoken(changed))
    assert "A later correction changed the same lines" in refusal.content.decode()
    world.expert.undo(key, 2)
    world.expert.undo(key, 1)
    assert lines(world) == spoken(PLAY)


def test_a_speaker_who_loses_a_conflict_does_not_join_the_cast(world, add, key):
    world.expert.correct(key, "edit", utterance=1, speakers=["Jonas"])
    changed = FIXED.replace("Mara: I saw", "Ilse: I saw")
    add(changed, "--update", "--prefer", "app")
    assert lines(world)[0] == "Jonas: I saw the ferry leave without you."
    assert not Entity.objects.filter(name="Ilse").exists()
    assert "Corrected 1 scene" in add(changed.replace("more tea", "tea"), "--update")


def test_renamed_and_merged_people_are_no_difference(world, add, key):
    mara, jonas, waiter = world.ids("Mara+Jonas+Waiter")
    world.admin("PATCH", f"entities/{mara}/", {"name": "Captain"})
    world.admin("POST", "merges/", {"entities": [waiter], "into": jonas, "preview": False})
    changed = f"{FIXED.replace('sleep', 'rest')}\n{DECK}"
    assert "speaker" not in add(changed, "--dry-run").partition("known (")[2].replace(
        "new speaker", ""
    )
    add(changed, "--update")
    assert lines(world) == spoken(changed.replace("Mara", "Captain").replace("Waiter", "Jonas"))
    assert "Corrected 1 scene" in add(changed.replace("more tea", "tea"), "--update")
    assert not Entity.objects.filter(name="Mara").exists()


def test_a_name_that_the_file_corrects_everywhere_is_a_difference(add, key):
    with pytest.raises(CommandError, match=r"\+ Gus: Will you"):
        add(PLAY.replace("Waiter", "Gus"))


def test_choices_carry_over_to_a_copy_whose_lines_have_moved(world, add):
    text = (
        "My notes\nOn it: nothing\nAda: We go.\nLights: down\nCrew: Hurra!\nUsher: Sit.\nBo: End."
    )
    flags = ["--first-line", 3, "--line", "4=direction", "--scene-only", "Usher"]
    add(text, *flags, "--merge", "Crew=#ALL#")
    changed = f"More notes\n{text}\n---\nUsher: Out you go.".replace("We go.", "We go.\nBo: Now?")
    assert "choices of its last import" in add(changed, "--update", name="final.txt")
    said = ["Ada: We go.", "Bo: Now?", "#ALL#: Hurra!", "Usher: Sit.", "Bo: End."]
    assert lines(world) == [*said, "Usher: Out you go."]
    assert not Entity.objects.filter(name="Usher", scene=None).exists()


def test_a_corrected_table_keeps_its_columns(world, add):
    table = "Qui;Quoi\nAda;We sail at dwan.\nBo;Not I.\nAda;You too.\n"
    add(table, "--column", "speaker=Qui", "--column", "text=Quoi", name="a.csv")
    add(table.replace("dwan", "dawn"), "--update", name="b.csv")
    assert lines(world) == ["Ada: We sail at dawn.", "Bo: Not I.", "Ada: You too."]


def test_an_update_is_all_or_nothing(world, add, key, monkeypatch):
    before, publish = row_counts(), storing.publish

    def fail(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(storing, "publish", lambda staging, _: publish(staging, fail))
    with pytest.raises(CommandError, match="Nothing was imported"):
        add(DECK + FIXED.replace("Jonas: Wake", "Gus: Wake"), "--update")
    assert (row_counts(), lines(world)) == (before, spoken(PLAY))


def test_a_project_file_carries_the_text_as_read(world, add, key, tmp_path):
    add(FIXED, "--update")
    world.expert.correct(key, "edit", utterance=1, speakers=["Jonas"])
    command("export_corpus", world.slug, "--format", "archive", "-o", tmp_path / "p.zip")
    command("import_corpus", "copy", tmp_path / "p.zip")
    assert TextAsRead.objects.count() == 2
    (tmp_path / "ep1.txt").write_text(FIXED.replace("more tea", "tea"))
    command("import_corpus", "copy", tmp_path / "ep1.txt", "--update")
    assert exported("copy").scenes[0].utterances[1].speakers == ("Jonas",)


def test_the_api_shows_each_conflict_and_applies_only_what_it_showed(world, key):
    admin = client_for(world.project, "owner")
    world.expert.correct(key, "edit", utterance=1, text="I saw a ferry leave without you.")
    world.expert.correct(key, "title", title="Harbour")
    files = {"ep1.txt": FIXED.replace("HARBOUR", "QUAY").encode()}
    assert "+ [INT. QUAY - DAY]" in upload(admin, files)["message"]

    found = upload(admin, files, "imports/preview/", choices={"update": True})
    assert found["problem"].startswith("In 2 places")
    (scene,) = found["differences"]["scenes"]
    title, heading, line = scene["changes"]
    assert (title["line"], title["before"][0]["text"], heading["conflict"]) == (0, "Harbour", "")
    assert line["after"] == [
        {"speakers": ["Mara"], "text": "I saw the ferry leave without you.", "direction": False}
    ]
    choices = {
        "update": True,
        "conflicts": {title["conflict"]: "app", line["conflict"]: "file"},
        "previewed": found["differences"]["digest"],
    }
    world.expert.correct(key, "edit", utterance=4, text="More tea?")
    assert "corrected since these differences" in upload(admin, files, choices=choices)["message"]

    found = upload(admin, files, "imports/preview/", choices=choices)
    assert (found["problem"], found["effects"]["lines"]) == ("", ["No mention is affected."])
    choices["previewed"] = found["differences"]["digest"]
    assert upload(admin, files, choices=choices)["result"]["corrected_scenes"] == 1
    assert (world.scene(key).title, lines(world)[0]) == ("Harbour", spoken(FIXED)[0])
