from dataclasses import replace

from models_ml.rules import SpeakerRules
from models_ml.scenes import Character
from tests.models_ml.dialogue import answer, dialogue, labels


def test_speakers_hearers_and_names():
    scene = dialogue(
        "Ada: I/Ada need you/Bo",
        "Bo: We/Ada+Bo should ask Nell/Nell",
        "Bo: Do you/Ada trust her/#OTHER# , darling/Ada",
    )
    assert answer(SpeakerRules(), scene, [Character("Nell")]) == labels(scene)


def test_alone_on_stage():
    scene = dialogue("Ada: We/#OTHER#+Ada miss you/#OTHER#")
    assert answer(SpeakerRules(), scene) == labels(scene)


def test_everyone_speaking_at_once_is_spelled_out():
    scene = dialogue("Ada: Hello", "Bo: Hello", "#ALL#: We/Ada+Bo agree", "Ada: Thank you/Bo")
    assert answer(SpeakerRules(), scene) == labels(scene)


def test_a_speaker_of_this_scene_alone_is_listed():
    scene = replace(dialogue("Man 1: I came", "Ada: Good"), people=frozenset({"Man 1"}))
    assert SpeakerRules().predict([scene])[0].people == {"Man 1"}
