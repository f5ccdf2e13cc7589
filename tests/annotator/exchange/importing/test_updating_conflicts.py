"""A corrected file beside corrections that were made in the app."""

import pytest
from django.core.management import CommandError

from annotator.corpus.models import Correction, Entity
from tests.annotator.exchange.helpers import client_for, command, exported, upload
from tests.annotator.exchange.importing.helpers import FIXED, PLAY, lines, spoken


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
