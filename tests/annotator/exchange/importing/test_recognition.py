"""A file is stored once, however it was read before and whatever it is called."""

import json
from pathlib import Path

import pytest

from annotator.corpus.models import Entity, Scene
from annotator.exchange.importing.storing import import_corpora
from models_ml import corpus_json
from tests.annotator.exchange.formats.helpers import WILD
from tests.annotator.exchange.helpers import command, exported

pytestmark = pytest.mark.django_db

#: What the first release's readers made of each file that they took.
FIRST_READ = json.loads(
    (Path(__file__).parents[1] / "frozen/wild-as-first-read.json").read_text(encoding="utf-8")
)


def stored():
    scenes = Scene.objects.values("id", "key", "number", "position", "split", "text__utterances")
    return list(scenes.order_by("pk"))


@pytest.mark.parametrize("name", FIRST_READ)
def test_a_file_that_the_first_release_misread_adds_nothing(name):
    import_corpora("p", [corpus_json.parse(FIRST_READ[name])])
    before, cast = stored(), Entity.objects.count()
    assert "Nothing new to import" in command("import_corpus", "p", WILD / name)
    assert (stored(), Entity.objects.count()) == (before, cast)


def talk(start, stop):
    return "".join(
        f"{'AB'[n % 2]}: This is line {n} of our long talk.\n" for n in range(start, stop)
    )


@pytest.fixture
def add(tmp_path):
    def import_text(name, text, *flags):
        (tmp_path / name).write_text(text)
        return command("import_corpus", "p", tmp_path / name, *flags)

    return import_text


def said():
    return [turn.text for scene in exported("p").scenes for turn in scene.utterances]


def test_other_cuts_and_another_name_add_nothing(add):
    add("ep1.txt", talk(0, 200))
    before = stored()
    reply = add("ep1 (1).txt", f"Scene 1\n{talk(0, 200)}")
    assert "Nothing new to import. 3 scenes were already here." in reply
    assert stored() == before
    assert "Imported 3 scenes" in add("ep1 (1).txt", f"Scene 1\n{talk(0, 200)}", "--as-new")


@pytest.mark.parametrize("first", [(0, 110), (0, 198), (12, 200), (20, 34), (60, 90)])
def test_a_file_that_has_grown_adds_only_its_new_lines(add, first):
    add("ep1.txt", talk(*first))
    assert "Warning" not in add("ep1.txt", talk(0, 200))
    assert sorted(said()) == sorted(f"This is line {n} of our long talk." for n in range(200))
    assert "Nothing new to import" in add("ep1.txt", talk(0, 200))


def test_short_lines_count_too(add):
    add("chat.txt", "A: Hi.\nB: Hey!\nA: Up?")
    assert "Nothing new" in add("chat.txt", "A: Hi.\nB: Hey!\nA: Up?", "--line", "3=direction")
    assert "Imported 1 scene" in add(
        "chat.txt", "A: Hi.\nB: Hey!\nA: Up?\n---\nA: You there?\nB: I am."
    )
    assert said()[-2:] == ["You there?", "I am."]


def test_new_parts_of_a_stored_scene_share_its_split(add):
    add("ep1.txt", f"Scene 1\n{talk(0, 60)}")
    Scene.objects.update(split="test")
    add("ep1.txt", f"Scene 1\n{talk(0, 200)}")
    assert list(Scene.objects.values_list("split", flat=True)) == ["test"] * 4


def test_a_copy_stays_in_its_work_and_a_namesake_does_not(add):
    add("play.txt", talk(0, 30), "--separate-casts")
    add("play v2.txt", talk(0, 40), "--separate-casts")
    add("play.txt", talk(50, 60), "--separate-casts")
    works = Scene.objects.order_by("position").values_list("work", flat=True)
    assert list(works) == ["play", "play", "play 2"]


def test_changed_words_are_named_and_not_stored(add):
    add("ep1.txt", talk(0, 20))
    reply = add("ep1.txt", talk(0, 20).replace("line 7 of", "line seven of"))
    assert "are not imported (1 in all; “This is line seven of our long talk.”)" in reply
    assert len(said()) == 20


def test_two_episodes_may_share_a_scene(add):
    add("ep1.txt", f"---\n{talk(0, 10)}---\n{talk(10, 20)}")
    assert "Imported 2 scenes" in add("ep2.txt", f"---\n{talk(10, 20)}---\n{talk(20, 30)}")


def test_another_text_of_the_same_name_is_new(add):
    add("1.txt", talk(0, 10))
    assert "Imported 1 scene" in add("1.txt", talk(0, 5) + talk(10, 13))
    assert len(said()) == 18


def test_a_teaser_does_not_take_a_scene_from_its_episode(add):
    add("teaser.txt", talk(10, 20))
    assert "Imported 3 scenes" in add("ep1.txt", "---\n".join(talk(n, n + 10) for n in (0, 10, 20)))
