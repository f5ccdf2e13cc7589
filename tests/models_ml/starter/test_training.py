"""Training another starter, and training on from one."""

from dataclasses import replace

import pytest

from models_ml import starter
from models_ml.errors import InputError
from models_ml.metrics import score
from models_ml.names import cast_of
from models_ml.registry import create_model, load_model
from models_ml.scenes import fingerprint
from models_ml.starter.training import train_starter
from tests.models_ml.dialogue import brief_training, dialogue, play

TRAIN, TEST, CAST = play()[:10], play()[10:], cast_of(play())


def test_a_starter_of_ones_own_takes_the_place_of_the_shipped_one(tmp_path, monkeypatch):
    scenes = [replace(scene, episode=str(n // 2)) for n, scene in enumerate(TRAIN[:4])]
    with brief_training():
        own = train_starter(scenes, members=1)
    own.save(tmp_path)
    saved = "".join(file.read_text() for file in tmp_path.glob("*.json")).casefold()
    assert not [each.name for each in cast_of(scenes) if each.name.casefold() in saved]

    shipped = create_model("starter").predict(TEST[:1])
    monkeypatch.setenv("DRAMATIS_STARTER", str(tmp_path))
    assert create_model("starter").predict(TEST[:1]) == own.predict(TEST[:1]) != shipped
    assert starter.seen() == set(map(fingerprint, scenes))


def test_ten_scenes_improve_on_the_starter_and_leave_it_as_it_was(tmp_path):
    start = create_model("starter")
    before = start.predict(TEST, CAST)
    model = create_model("ranker", encoder="", start=start)
    model.fit(TRAIN, CAST)
    assert score(TEST, model.predict(TEST, CAST)).exact > score(TEST, before).exact
    assert start.predict(TEST, CAST) == before
    model.save(tmp_path)
    assert load_model(tmp_path).seen == start.seen.union(map(fingerprint, TRAIN))


def test_labels_without_plurals_do_not_cost_it_the_starters():
    scenes = [dialogue("Ada: I/Ada see you/Bo", "Bo: I/Bo see you/Ada")] * 8
    model = create_model("ranker", encoder="", start=create_model("starter"))
    model.fit(scenes)
    assert model.notes == []
    assert any(m.plural for found in model.predict(TEST[:3], CAST) for m in found.mentions)


def test_only_the_starter_can_be_started_from():
    with pytest.raises(InputError, match="not from rules"):
        create_model("ranker", start=create_model("rules"))
