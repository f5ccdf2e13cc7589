"""An annotated file's labels are stored against the version of the text that they are about."""

from dataclasses import replace

import pytest
from django.core.management import CommandError

from annotator.annotation.models import Answer, AnswerVersion
from annotator.corpus.models import Correction, ImportedMentions, Scene
from models_ml import corpus_json
from models_ml.scenes import Corpus
from tests.annotator.exchange.helpers import command, exported
from tests.builders import LINES, make_scene

ORIGINAL = make_scene("s1")
LONGER = make_scene("s1", LINES[0].replace(": I", ": Well , I"), *LINES[1:])


@pytest.fixture
def add(world, tmp_path):
    def import_scenes(scenes, *flags):
        (path := tmp_path / "in.json").write_text(corpus_json.dumps(Corpus("", tuple(scenes))))
        return command("import_corpus", world.slug, path, *flags)

    return import_scenes


def mentions(scene):
    return [(scene.words(each.span), each.entities) for each in scene.mentions]


def stored(world):
    return mentions(exported(world.project).scenes[0])


def test_labels_that_say_the_same_follow_the_update(world, add):
    add([ORIGINAL])
    with pytest.raises(CommandError, match=r"\+ Nadia: Well , I told"):
        add([LONGER])
    assert add([LONGER], "--update").startswith("Corrected 1 scene.")
    assert exported(world.project).scenes == (LONGER,)
    assert ImportedMentions.objects.count() == 1
    assert "Nothing new" in add([LONGER])


def test_new_labels_are_about_the_updated_text(world, add):
    add([ORIGINAL])
    fewer = replace(LONGER, mentions=LONGER.mentions[1:])
    add([fewer], "--update")
    assert ImportedMentions.objects.latest("id").text_version == 1
    assert exported(world.project).scenes == (fewer,)


def test_a_new_speaker_with_the_old_labels_needs_another_look(world, add):
    add([ORIGINAL])
    add([make_scene("s1", *LINES[:2], LINES[2].replace("Priya:", "Nadia:"))], "--update")
    assert world.scene().rechecks > 0


@pytest.mark.parametrize("format", ["json", "corefud", "jsonlines"])
def test_the_original_and_any_export_change_nothing(world, add, tmp_path, format):
    add([ORIGINAL])
    for number, text in enumerate(["So , my key is lost .", "So , my old key is lost ."]):
        world.expert.correct("s1", "edit", utterance=2, text=text)
        command("export_corpus", world.slug, "--format", format, "-o", tmp_path / f"{number}")
    for number in "01":
        assert "Nothing new" in command("import_corpus", world.slug, tmp_path / number, "--update")
    assert "Nothing new" in add([ORIGINAL], "--update")
    assert (Correction.objects.count(), ImportedMentions.objects.count()) == (2, 1)


def test_labels_on_the_original_text_follow_a_correction_in_the_app(world, add):
    add([ORIGINAL], "--as", "text")
    world.expert.correct("s1", "insert", utterance=0, text="Good morning.", speakers=["Theo"])
    add([ORIGINAL])
    assert (ImportedMentions.objects.get().text_version, stored(world)) == (0, mentions(ORIGINAL))


def test_labels_keep_their_words_when_the_file_and_the_app_both_correct(world, add):
    add([ORIGINAL], "--as", "text")
    world.expert.correct("s1", "insert", utterance=0, text="Good morning.", speakers=["Theo"])
    add([LONGER], "--update")
    assert stored(world) == mentions(ORIGINAL)
    assert "Nothing new" in add([LONGER])


def test_a_label_that_fits_no_version_is_left_out_and_said(world, add):
    add([ORIGINAL], "--as", "text")
    world.expert.correct("s1", "edit", utterance=2, speakers=["Theo"])
    longer = make_scene("s1", f"{LINES[0]} Ask him/Theo and her/Priya", *LINES[1:])
    assert "1 mention is left out" in add([longer], "--update")
    assert stored(world) == mentions(longer)[:-1]


def test_answers_say_which_text_they_were_made_on(world, add):
    add([ORIGINAL], "--annotator", "x")
    add([LONGER], "--annotator", "y", "--update")
    add([ORIGINAL], "--annotator", "z")
    contents = Answer.objects.order_by("id").values_list("latest__content", flat=True)
    assert [each.get("text_version", 0) for each in contents] == [0, 1, 0]
    assert "Nothing new" in add([LONGER], "--annotator", "x")
    assert (AnswerVersion.objects.count(), exported(world.project).scenes) == (3, (LONGER,))


def test_ids_that_were_counted_anew_are_refused(add):
    first, second, new = "Ada: One .", "Ada: Two .", "Ada: Between ."
    add([make_scene("s1", first), make_scene("s2", second), make_scene("s3")])
    shifted = [make_scene("s1", first), make_scene("s2", new), make_scene("s3", second)]
    with pytest.raises(CommandError, match="s3 has the text that is stored as s2"):
        add([*shifted, make_scene("s4")], "--update")


def test_new_scenes_and_episodes_take_their_places(world, add):
    keys = ["1a", "1b", "1c", "2a", "3a", "3b", "4a"]
    scenes = {key: make_scene(key, episode=key[0]) for key in keys}
    add([scenes[key] for key in ("1a", "1c", "3b")])
    add(scenes.values())
    in_order = Scene.objects.order_by("position").values_list("key", "number")
    assert list(in_order) == list(zip(keys, [1, 2, 3, 1, 1, 2, 1], strict=True))
    assert [scene.id for scene in exported(world.project).scenes] == keys
