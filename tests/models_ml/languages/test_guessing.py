import pytest

from models_ml.languages.guessing import guess
from tests.models_ml.dialogue import play
from tests.models_ml.text import scene_of

TEXTS = [
    ("en", "Hello!"),
    ("en", "Where did you put the key? I left it on the table."),
    ("de", "Wo hast du den Schlüssel hingelegt? Ich habe ihn auf dem Tisch gelassen."),
    ("de", "Guten Morgen."),
    ("fr", "Où as-tu mis la clé ? Je l'ai laissée sur la table."),
    ("es", "¿Dónde has puesto la llave? La dejé en la mesa, pero ya no está."),
    ("fa", "کلید را کجا گذاشتی؟ من آن را روی میز گذاشتم."),
    ("fa", "اين كتاب خيلي خوبي بود"),
    ("zh", "你把钥匙放在哪里了？我放在桌子上了。"),
    ("zh", "這是誰的？"),
    ("zh", "春眠觉晓，处处闻啼鸟。夜来风雨声。"),
    (None, "Dove hai messo la chiave? Io l'ho lasciata sul tavolo, ma non c'è più. Tu che dici?"),
    (None, "Waar heb je de sleutel gelaten? Ik heb hem op de tafel gelegd, maar hij is er niet."),
    (None, "Onde você pôs a chave? Eu a deixei na mesa, mas não está mais lá. Por que se foi?"),
    (None, "أين وضعت المفتاح؟ لقد تركته على الطاولة، لكنه ليس هناك. من أخذه يا أخي؟"),
    (None, "鍵はどこに置いたの？机の上に置いたけど、不思議なことにもうないんだ。"),
    (None, "Куда ты положил ключ? Я оставил его на столе."),
    (None, "Var lade du nyckeln? Jag lämnade den på bordet, men den är inte där."),
    (None, "OK"),
    (None, "12 + 3"),
]


@pytest.mark.parametrize(("language", "text"), TEXTS)
def test_a_line_or_two_is_enough(language, text):
    assert guess([scene_of(text)]) == language


def test_no_text_has_no_language():
    assert guess([]) is None
    assert guess([scene_of()]) is None


def test_a_foreign_first_scene_does_not_decide():
    assert guess([scene_of("Je suis là, et vous ?"), *play() * 20]) == "en"
