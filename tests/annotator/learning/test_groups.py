"""Groups in suggestions, and in what compares a model with the labels."""

import hashlib
import json

from annotator.annotation.models import Suggestions
from annotator.corpus.language import lexicon_of
from annotator.corpus.models import Entity, Scene
from annotator.exchange.importing.plan import Mode
from annotator.learning import evaluation, mistakes, suggesting
from annotator.learning.basis import _CAST_COLUMNS, Basis
from annotator.learning.models import Champion
from models_ml.groups import NO_MEMBERS, Groups
from models_ml.model import Prediction
from models_ml.rules import SpeakerRules
from models_ml.scenes import OTHER, Mention, Span
from tests.annotator.learning.conftest import FakeStarter
from tests.annotator.learning.helpers import suggested
from tests.builders import THEM, WE, make_scene, run_jobs


def test_a_group_is_suggested_by_its_name_and_for_its_members(world):
    world.load(make_scene("s1", "Nadia: Shall we ask the council ?", "Theo: No"))
    world.project.scenes.update(split="train")
    owners, council = world.add_group("Owners", "Nadia+Theo", True), world.add_group("Council")
    run_jobs()
    assert suggested(world.a.next()) == {(0, 0, 1, 2): [owners.pk], (0, 0, 4, 5): [council.pk]}


def test_suggestions_follow_a_change_of_members(world):
    world.add_scenes()
    owners = world.add_group("Owners", "Nadia+Theo")
    for change, expected in [
        ({}, "Nadia+Theo"),
        ({"all_known": True}, "Owners"),
        ({"members": world.ids("Nadia+Priya")}, "Nadia+Theo"),
    ]:
        Entity.objects.filter(pk=owners.pk).update(**change)
        suggesting.refresh(world.project)
        run_jobs()
        mentions = Suggestions.objects.get().content["mentions"]
        assert [m["entities"] for m in mentions if m["span"] == list(WE)] == [world.ids(expected)]


def test_a_cast_without_groups_keeps_the_digest_that_stored_suggestions_carry(world):
    world.add_scenes()
    rows = list(Entity.objects.order_by("id").values_list(*_CAST_COLUMNS))
    described = json.dumps([rows, lexicon_of(world.project).to_json(), True])
    assert Basis.now(world.project.pk).digest == hashlib.sha256(described.encode()).hexdigest()[:16]


def test_a_models_own_group_is_suggested_as_a_group(world, starter_saw, monkeypatch):
    def predict(model, scenes, cast=(), spans=None, progress=None):
        new = frozenset(["Group 1", "Man 1"])
        found = Prediction(
            (Mention(Span(*THEM), new),),
            (0.9,),
            new,
            groups=Groups({"Group 1": NO_MEMBERS}),
        )
        return [found] * len(scenes)

    monkeypatch.setattr(FakeStarter, "predict", predict)
    Champion.objects.filter(project=world.project).delete()
    world.add_scenes()
    run_jobs()
    people = world.a.next()["suggested"]["people"]
    assert [(each["name"], each.get("group", False)) for each in people] == [
        ("Group 1", True),
        ("Man 1", False),
    ]


def test_the_members_of_a_labelled_group_are_no_mistake(world):
    lines = ("Nadia: So we/Nadia+Theo wait for them/Nadia+Theo", "Theo: Yes")
    world.load(make_scene("s1", *lines), mode=Mode.GOLD)
    world.project.scenes.update(split="dev")
    world.add_group("Owners", "Nadia+Theo", all_known=True)
    gold = evaluation.settled(world.project, Scene.Split.DEV)
    scores, linked = evaluation.evaluate(SpeakerRules(), world.project, gold)
    assert (scores["exact_plural"], scores["exact_singular"]) == (0.5, None)
    compared = [(each.predicted, each.wrong) for each in mistakes.compare(gold, linked)]
    assert compared == [({"Owners"}, False), ({OTHER}, True)]
