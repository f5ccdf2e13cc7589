from dataclasses import replace

import pytest

from models_ml.checking import out_of_fold
from models_ml.errors import InputError
from models_ml.rules import SpeakerRules
from tests.models_ml.dialogue import dialogue

SCENES = [dialogue("Ada: I/Ada see you/Bo", "Bo: Yes", key=str(n)) for n in range(5)]


def test_no_scene_is_predicted_by_a_model_that_saw_its_labels():
    predicted = []

    class Watched(SpeakerRules):
        def fit(self, scenes, cast, progress):
            self.seen = {scene.id for scene in scenes}

        def predict(self, scenes, *rest):
            assert self.seen == {s.id for s in SCENES} - {s.id for s in scenes}
            assert not any(scene.mentions for scene in scenes)
            predicted.extend(scene.id for scene in scenes)
            return super().predict(scenes, *rest)

    assert len(out_of_fold(Watched, SCENES)) == 5
    assert predicted == ["0", "1", "2", "3", "4"]


@pytest.mark.parametrize(
    ("wholes", "folds"),
    [("aaabb", ["012", "34"]), ("abbbc", ["0", "123", "4"]), ("aaaaa", ["0", "12", "34"])],
)
def test_the_parts_of_a_scene_are_held_out_together_if_there_is_another(wholes, folds):
    held_out = []

    class Watched(SpeakerRules):
        def predict(self, scenes, *rest):
            held_out.append("".join(scene.id for scene in scenes))
            return super().predict(scenes, *rest)

    out_of_fold(Watched, [replace(s, part_of=w) for s, w in zip(SCENES, wholes, strict=True)])
    assert held_out == folds


def test_one_scene_is_too_few():
    with pytest.raises(InputError, match="at least two scenes"):
        out_of_fold(SpeakerRules, SCENES[:1])
