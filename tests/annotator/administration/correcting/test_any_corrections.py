"""Random corrections, beside a model of the text that knows which word is which."""

import random
from dataclasses import dataclass, replace
from itertools import count

import pytest

from annotator.corpus.models import Scene
from annotator.exchange.importing import restoring
from annotator.exchange.importing.plan import Mode
from models_ml import corpus_json
from tests.annotator.administration.correcting.helpers import queued, read
from tests.annotator.exchange.helpers import export_bytes
from tests.builders import make_scene
from tests.data import real_data

CAST = ("Nadia", "Theo", "Priya")
MENTIONS = ("I", "you", "we", "she", "Theo")
FILLERS = ("the", "bread", "is", "late", "again", ",", ".", "?")
FORMATS = ("json", "csv", "conll", "corefud", "jsonlines")


@dataclass(frozen=True)
class Word:
    text: str
    label: str = ""


def random_line(rng, labelled):
    """No word twice, since then nobody could tell which of the two was deleted."""
    words = ["oh", *rng.sample(MENTIONS, 3), *rng.sample(FILLERS, 4)]
    rng.shuffle(words)
    names = (sorted(rng.sample(CAST, rng.randint(1, 2))) for _ in count())
    return [Word(w, "+".join(next(names)) if labelled and w in MENTIONS else "") for w in words]


def spelled(line):
    return " ".join(word.text for word in line)


def random_correction(rng, lines):
    """Changes the model, and returns the same change as the API takes it."""
    n = rng.randrange(len(lines))
    line, kind = lines[n], rng.choice(["words"] * 4 + ["speaker", "lines", "lines", "title"])
    at = rng.randrange(len(line)) if line else 0
    if kind == "title" or not line:
        return "title", {"title": f"Title {rng.random()}"}
    if kind == "speaker":
        return "edit", {"utterance": n, "speakers": [f"Guest {rng.randrange(10**6)}"]}
    if kind == "words":
        alone = [word.text.lower() for word in line].count(line[at].text.lower()) == 1
        how = rng.choice(["add", "remove", "respell"]) if alone and len(line) > 1 else "add"
        line[at : at + 1] = {
            "add": [Word(f"{rng.randrange(10**6)}"), line[at]],
            "remove": [],
            "respell": [replace(line[at], text=line[at].text + "h" * line[at].text.isalpha())],
        }[how]
        return "edit", {"utterance": n, "text": spelled(line)}
    how, spare = rng.choice(["split", "join", "delete", "direction"]), sum(map(bool, lines)) > 1
    if how == "split" and at:
        lines[n : n + 1] = line[:at], line[at:]
        return "split", {"utterance": n, "at": len(spelled(line[:at]))}
    if how == "join" and lines[n + 1 : n + 2] and lines[n + 1]:
        lines[n : n + 2] = [line + lines[n + 1]]
        return "join", {"utterance": n}
    if how == "delete" and spare:
        del lines[n]
        return "delete", {"utterance": n}
    if how == "direction" and spare:
        lines[n] = []
        return "edit", {"utterance": n, "direction": True}
    lines.insert(n, random_line(rng, labelled=False))
    return "insert", {"utterance": n, "text": spelled(lines[n]), "speakers": [rng.choice(CAST)]}


def label(world, rng, lines):
    """By import, or by two answers and an expert."""
    written = (" ".join(f"{w.text}/{w.label}" for w in line) for line in lines)
    scene = make_scene("s1", *(f"{CAST[n % 3]}: {said}" for n, said in enumerate(written)))
    if rng.random() < 0.3:
        return world.load(scene, mode=Mode.GOLD)
    world.load(scene)
    sets = {tuple(mention.span): "+".join(mention.entities) for mention in scene.mentions}
    decided = dict(rng.sample(sorted(sets.items()), 4))
    world.a.label(sets), world.b.label(sets | dict.fromkeys(decided, "#GENERAL#"))
    return world.expert.decide("s1", decided)


def exports(project):
    return [export_bytes(project, format=each) for each in FORMATS]


def undo_all(world, rng, key="s1"):
    """In any order that is allowed."""
    waiting = list(world.scene(key).corrections.values_list("id", flat=True).order_by("id"))
    while waiting:
        pk = rng.choice(waiting)
        reply = world.expert.request("POST", f"corrections/{pk}/undo/", {"preview": False})
        assert reply.status_code == 200 or (reply.status_code == 409 and pk != waiting[-1])
        waiting = [each for each in waiting if each != pk or reply.status_code != 200]


@pytest.mark.parametrize("seed", range(12))
def test_mentions_keep_their_words_and_sets_and_undoing_gives_the_first_export(world, seed):
    rng = random.Random(seed)
    lines = [random_line(rng, labelled=True) for _ in range(5)]
    label(world, rng, lines)
    first = exports(world.project)
    for _ in range(15):
        before = [list(line) for line in lines]
        action, fields = random_correction(rng, lines)
        if "text" not in fields or lines != before:
            world.expert.correct("s1", action, **fields)
        assert read(world) == [f"{w.text}/{w.label}" for line in lines for w in line if w.label]
    assert exports(world.project) != first
    copy = restoring.restore("Copy", export_bytes(world.project, format="archive"))
    assert exports(copy)[1:4] == exports(world.project)[1:4]
    assert copy.scenes.get().rechecks == world.scene().rechecks
    undo_all(world, rng)
    assert exports(world.project) == first
    assert queued(world) == []


def test_a_real_corpus_keeps_every_label_when_a_word_is_added_to_each_line(world):
    scenes = corpus_json.load(real_data("friends/dev.json")).scenes[:1]
    world.load(*scenes, mode=Mode.GOLD)
    first, rng = exports(world.project), random.Random(0)
    for scene in scenes:
        labels = read(world, scene.id)
        shown = world.expert("GET", f"scenes/{world.scene(scene.id).pk}/text/")["lines"]
        for n, line in enumerate(shown):
            world.expert.correct(scene.id, "edit", utterance=n, text=f"Hm, {line['text']}")
        assert read(world, scene.id) == labels
    assert not Scene.objects.filter(rechecks__gt=0).exists()
    for scene in scenes:
        undo_all(world, rng, scene.id)
    assert exports(world.project) == first
