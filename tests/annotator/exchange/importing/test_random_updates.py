"""Random edits to a file, and to its scenes in the app, lose no word and no label."""

import random
import re
from dataclasses import replace
from itertools import count

import pytest

from annotator.corpus.models import Correction, Scene
from annotator.exchange.importing.plan import Mode
from models_ml.scenes import Mention, Span
from tests.annotator.exchange.formats.helpers import read
from tests.annotator.exchange.helpers import command, exported

SPEAKERS = ["Ada", "Bo", "Cy", "Di"]
WORDS = [
    "the",
    "boat",
    "you",
    "we",
    "sail",
    "harbour",
    "not",
    "rope",
    "saw",
    "I",
    "in",
    "that",
    "storm",
    "light",
    "and",
    "keep",
    "far",
    "is",
    "her",
]
BREAK = ("", "---")


class Script:
    """Lines of (speaker, text). Each "tag…" word occurs once, so a label on it can be traced."""

    def __init__(self, seed):
        self.random, self._tags = random.Random(seed), count()
        self.marked = seed % 3 > 0
        sizes = [self.random.choice([4, 12, 150]) for _ in range(4)]
        self.lines = [line for size in sizes for line in self.scene(size)]

    def line(self):
        words = self.random.choices(WORDS, k=self.random.randint(3, 12))
        words.insert(self.random.randrange(len(words)), f"tag{next(self._tags)}")
        text = "Yes." if self.random.random() < 0.1 else f"{' '.join(words)}."
        return self.random.choice(SPEAKERS), text

    def scene(self, size):
        return [BREAK] * self.marked + [self.line() for _ in range(size)]

    def edit(self):
        """Returns the line that it made."""
        at = self.random.choice([n for n, line in enumerate(self.lines) if "tag" in line[1]])
        (who, text), pick = self.lines[at], self.random.choice
        words, near = text.split(), self.lines[at - 1 : at + 3]
        inside = len(near) == 4 and BREAK not in near
        cut = self.random.randrange(1, len(words)) if len(words) > 1 else 0
        edits = [
            [(who, " ".join([*words[:cut], pick(WORDS), *words[cut:]]))],
            [(who, text.replace(pick(WORDS) + " ", "so ", 1))],
            [(pick([*SPEAKERS, "Eve"]), text)],
            [(who, text), *(self.line() for _ in range(pick([1, 1, 20])))],
            *[[]] * inside,
            *[[(who, " ".join(words[:cut])), (pick(SPEAKERS), " ".join(words[cut:]))]] * bool(cut),
        ]
        self.lines[at : at + 1] = pick(edits)
        if self.marked and self.random.random() < 0.15:
            start = pick([n for n, line in enumerate([*self.lines, BREAK]) if line == BREAK])
            self.lines[start:start] = self.scene(6)

    @property
    def data(self):
        return "".join(
            f"{who}: {text}\n" if who else f"{text}\n" for who, text in self.lines
        ).encode()


def said(scenes):
    return [(turn.speakers, turn.text, turn.sentences) for s in scenes for turn in s.utterances]


def tags(scene):
    return {
        word: Span(u, s, at, at + 1)
        for u, turn in enumerate(scene.utterances)
        for s, sentence in enumerate(turn.sentences)
        for at, word in enumerate(sentence)
        if word.startswith("tag")
    }


def labelled(world):
    scenes = exported(world.project).scenes
    return {" ".join(s.words(m.span)): m.entities for s in scenes for m in s.mentions}


@pytest.fixture
def add(world, tmp_path):
    def import_script(script, *flags):
        (path := tmp_path / script.random.choice(["ep.txt", "ep (1).txt"])).write_bytes(script.data)
        return command("import_corpus", world.slug, path, *flags)

    return import_script


@pytest.mark.parametrize("seed", range(12))
def test_an_update_gives_a_fresh_readings_text_and_labels_keep_their_words(world, add, seed):
    add(script := Script(seed))
    for scene in exported(world.project).scenes:
        spans = tags(scene).values()
        mentions = (Mention(span, frozenset([script.random.choice(SPEAKERS)])) for span in spans)
        world.load(replace(scene, mentions=tuple(mentions)), mode=Mode.GOLD)
    first, labels = set(Scene.objects.values_list("id", "key", "split")), labelled(world)
    for _ in range(3):
        for _ in range(script.random.choice([1, 5, 25])):
            script.edit()
        add(script, "--update")
        fresh = read(script.data, "ep.txt").corpus.scenes
        assert said(exported(world.project).scenes) == said(fresh)
        left, now = {word for scene in fresh for word in tags(scene)}, labelled(world)
        # The others are new words, which the label of a replaced one may have followed.
        assert {word: now.get(word) for word in left & labels.keys()}.items() <= labels.items()
        assert first <= set(Scene.objects.values_list("id", "key", "split"))
        corrections = Correction.objects.count()
        assert "Nothing new" in add(script, "--update")
        assert Correction.objects.count() == corrections


@pytest.mark.parametrize("seed", range(6))
def test_a_later_copy_keeps_every_correction_that_the_admin_prefers(world, add, seed):
    add(script := Script(seed))
    marks = []
    for _ in range(3):
        for _ in range(8):
            scene = script.random.choice(exported(world.project).scenes)
            at = script.random.randrange(len(scene.utterances))
            marks.append(mark := f"mark{len(marks)}x")
            action = script.random.choice(["edit", "insert"])
            text = f"{scene.utterances[at].text * (action == 'edit')} {mark}"
            world.expert.correct(scene.id, action, utterance=at, text=text, speakers=["Ada"])
        for _ in range(25):
            script.edit()
        add(script, "--update", "--prefer", "app")
        text = " ".join(text for _, text, _ in said(exported(world.project).scenes))
        assert [text.count(mark) for mark in marks] == [1] * len(marks)
        assert "Nothing new" in add(script)


def correct_at_random(world, pick):
    """Or undo a correction. Some of these are refused, as a split inside a word is."""
    row = pick(list(Scene.objects.order_by("position")))
    at = pick(range(len(row.text.utterances)))
    text = row.text.utterances[at]["text"]
    fields = pick(
        [
            {"action": "edit", "text": f"Oh {text}"},
            {"action": "edit", "speakers": [pick(SPEAKERS)]},
            {"action": "split", "at": text.find(" ") + 1},
            {"action": "join"},
            {"action": "delete"},
            {},
        ]
    )
    path, body = (
        f"scenes/{row.pk}/corrections/",
        {"text_version": row.text.version, "utterance": at},
    )
    if not fields and row.text.version:
        path, body = f"corrections/{row.corrections.latest('version').pk}/undo/", {}
    assert (
        world.expert.request("POST", path, {"preview": False, **body, **fields}).status_code < 500
    )


@pytest.mark.parametrize("seed", range(6))
def test_whoever_wins_no_words_are_doubled_and_the_file_asks_once(world, add, seed):
    script = Script(seed)
    script.lines = script.lines[:25]
    add(script)
    for _ in range(4):
        for _ in range(8):
            correct_at_random(world, script.random.choice)
        for _ in range(4):
            script.edit()
        add(script, "--update", "--prefer", script.random.choice(["app", "file"]))
        text = " ".join(text for _, text, _ in said(exported(world.project).scenes))
        found = re.findall(r"tag\d+", text)
        assert len(found) == len(set(found))
        assert "Nothing new" in add(script)
