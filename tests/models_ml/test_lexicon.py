import pytest

from models_ml.lexicon import Gender, Kind
from tests.models_ml.dialogue import ENGLISH


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("I", Kind.FIRST),
        ("I’m", Kind.FIRST),
        ("you guys", Kind.SECOND),
        ("both of you", Kind.SECOND),
        ("'s", Kind.FIRST_PLURAL),
        ("HER", Kind.SHE),
        ("your friend", Kind.NOUN),
        ("Mother", Kind.NOUN),
        ("Nell Hale", Kind.NAME),
        ("Élodie", Kind.NAME),
    ],
)
def test_kinds(text, kind):
    assert ENGLISH.kind_of(text.split()) is kind


@pytest.mark.parametrize(
    ("text", "gender"),
    [
        ("his", Gender.MALE),
        ("Mrs. Hale", Gender.FEMALE),
        ("his sister", Gender.FEMALE),
        ("his friend", None),
        ("Nell", None),
    ],
)
def test_gender_comes_from_the_words_alone(text, gender):
    assert ENGLISH.gender_of(text.split()) is gender


@pytest.mark.parametrize(
    ("text", "called"),
    [
        ("Sit down , Hale .", True),
        ("Hey Hale", True),
        ("Mrs. Hale , wait", True),
        ("Hale left .", False),
        ("I saw Hale .", False),
    ],
)
def test_a_vocative_stands_apart(text, called):
    words = text.split()
    assert ENGLISH.is_vocative(words, words.index("Hale"), words.index("Hale") + 1) is called
