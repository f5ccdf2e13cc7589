import pytest

from annotator.annotation.models import Suggestions
from annotator.exchange.importing.plan import Mode
from models_ml.scenes import fingerprint
from tests.annotator.learning.helpers import STARTER, made_by, retrain, suggested
from tests.builders import SHE, make_scene, run_jobs


def test_no_model_that_trained_on_a_check_scene_suggests_for_it(labelled, parrot):
    check = labelled.scene("s1")
    retrain(labelled)
    assert "s1" in parrot.trained_on
    assert made_by(labelled)["s9"] == 1
    Suggestions.objects.update_or_create(
        scene=check, defaults={"version": 1, "content": {}, "spans": []}
    )

    labelled.expert("POST", "checks/", {"scenes": [check.pk]})
    assert "s1" not in made_by(labelled)
    run_jobs()
    assert made_by(labelled)["s1"] == "starter"

    retrain(labelled)
    assert parrot.trained_on == ["s2", "s3"]
    assert made_by(labelled)["s1"] == 2


@pytest.mark.parametrize("known", [False, True])
def test_a_check_scene_looks_ordinary_or_else_held_out(world, starter_saw, known):
    world.admin("PUT", "models/active/", STARTER)
    world.configure(qualification_scenes=1)
    world.load(make_scene("s1"), mode=Mode.GOLD)
    world.add_scenes()
    world.add_scenes(split="dev")
    world.project.scenes.filter(key="s1").update(split="train")
    if known:
        starter_saw.add(fingerprint(make_scene("any")))
    world.expert("POST", "checks/", {"scenes": [world.scene("s1").pk]})
    run_jobs()
    check = world.a.next()
    ordinary, held_out = (
        world.admin("POST", f"scenes/{world.scene(key).pk}/answer/") for key in ("s2", "s3")
    )
    assert check["scene"]["key"] == "s1"
    assert suggested(ordinary)[SHE] == world.ids("Theo")
    assert check["suggested"] == (held_out if known else ordinary)["suggested"]
