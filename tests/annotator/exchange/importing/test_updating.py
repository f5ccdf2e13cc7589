"""A corrected raw file: what it shows, what it changes, and what it leaves alone."""

import pytest
from django.core.management import CommandError

from annotator.corpus.models import Correction, Entity, Scene, TextAsRead
from annotator.exchange.importing import storing
from tests.annotator.exchange.helpers import command, exported, row_counts
from tests.annotator.exchange.importing.helpers import DECK, FIXED, PLAY, identities, lines, spoken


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
    before, commit = row_counts(), storing.commit

    def fail(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(storing, "commit", lambda staging, _: commit(staging, fail))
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
