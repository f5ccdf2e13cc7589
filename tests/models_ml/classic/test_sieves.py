import pytest

from models_ml.classic.sieves import SIEVES, Sieves
from models_ml.rules import SpeakerRules
from models_ml.scenes import GENERAL, OTHER, Character, Mention, Span
from tests.models_ml.dialogue import answer, dialogue, labels, play

CAST = [Character(name) for name in ("Ada", "Bo", "Cy", "Di")]

# For each sieve, a scene that is wrong before it and right after it.
CASES = {
    "address by name": ["Bo: Hello", "Ada: Cy/Cy , you/Cy are late"],
    "exact string": ["Ada: The waiter/P saw a maid/#GENERAL#", "Bo: The waiter/P left"],
    "precise constructs": ["Ada: I/Ada am the boss/Ada , and the chef/Cy , Cy/Cy , knows it"],
    "strict head match": ["Ada: A tall waiter/P came", "Bo: Where is the waiter/P ?"],
    "relaxed head match": [
        "Ada: My mom/P rang",
        "Bo: Is your mother/P well , and my mum/#OTHER# ?",
    ],
    "pronouns": ["Ada: Cy/Cy saw a girl/P and she/P liked him/Cy"],
    "groups": ["Ada: Cy/Cy and Di/Di left , so they/Cy+Di missed it"],
}


@pytest.mark.parametrize("sieve", CASES)
def test_what_each_sieve_adds(sieve):
    scene = dialogue(*CASES[sieve])
    right = ["Person 1" if name == "P" else name for name in labels(scene)]
    before = list(SIEVES).index(sieve)
    assert answer(Sieves(passes=before), scene, CAST) != right
    assert answer(Sieves(passes=before + 1), scene, CAST) == right
    assert answer(Sieves(), scene, CAST) == right


def test_part_of_an_unknown_name_matches_the_whole():
    scene = dialogue("Ada: Call Edna Frost now", "Bo: Not Frost")
    spans = [[Span(0, 0, 1, 3), Span(1, 0, 1, 2)]]
    before = list(SIEVES).index("proper head match")
    assert not Sieves(passes=before).predict([scene], CAST, spans)[0].people
    [prediction] = Sieves(passes=before + 1).predict([scene], CAST, spans)
    assert prediction.people == {"Edna Frost"}
    assert prediction.mentions == tuple(Mention(span, prediction.people) for span in spans[0])


def test_the_first_pass_is_the_speaker_rules():
    for scene in play():
        ours = [names.replace(GENERAL, OTHER) for names in answer(Sieves(passes=1), scene)]
        assert ours == answer(SpeakerRules(), scene)


def test_you_two_are_the_others_present():
    scene = dialogue("Bo: I/Bo won", "Cy: I/Cy did", "Ada: Stop it , you/Bo+Cy two")
    assert answer(Sieves(), scene) == labels(scene)


def test_a_gender_learned_from_labels_steers_a_pronoun():
    scene = dialogue("Ada: Cy/Cy met Di/Di and he/Cy waved")
    model = Sieves()
    assert answer(model, scene, CAST)[-1] == "Di"
    model.fit([dialogue("Bo: She/Di is here")])
    assert answer(model, scene, CAST)[-1] == "Cy"


def test_a_new_person_never_takes_a_speakers_name():
    scene = dialogue("Person 1: A girl/P rang and she/P laughed")
    assert answer(Sieves(), scene) == ["Person 2", "Person 2"]


def test_confidence_follows_how_often_such_answers_were_right():
    def confidence(training_line):
        model = Sieves()
        model.fit([dialogue("Bo: Well", *[training_line] * 20)])
        return model.predict([dialogue("Bo: Well", "Ada: you")])[0].confidences[0]

    assert confidence("Ada: you/Bo") > 0.9 > 0.1 > confidence("Ada: you/Cy")
