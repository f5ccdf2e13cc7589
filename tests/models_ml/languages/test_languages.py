"""The rules in each language. A case is a text and what is marked, with the cast member chosen."""

from dataclasses import replace

import pytest

from models_ml import languages
from models_ml.lexicon import LISTS, Gender, Kind, Lexicon
from models_ml.names import NameIndex, SceneNames
from models_ml.registry import create_model
from models_ml.scenes import Character
from tests.models_ml.text import scene_of, suggested


def marked(text, language, cast=()):
    return ", ".join(suggested(scene_of(text), language, cast))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ich habe dir ihren Schlüssel gegeben.", "Ich, dir, ihren"),
        ("Komm mit Geduld, Unsinn, und einer Karte.", ""),
        ("Gestern hat Karl Brot gekauft.", "Karl=Karl von Moor"),
        ("Das ist Karl von Moor.", "Karl von Moor=Karl von Moor"),
        ("Das ist Amalias Bruder.", "Amalias=Amalia, Bruder"),
        ("Guten Tag, Frau Schmidt.", "Schmidt"),
        ("Die Frau kennt Herrn Jäger.", "Frau, Jäger=Ernst Jäger"),
        ("Das kann nicht sein. Es ist sein Hut.", "sein"),
        ("Mein Gott, im Ernst?", ""),
        ("Danke, Ernst.", "Ernst=Ernst Jäger"),
        ("Hab ich's nicht gesagt?", "ich"),
    ],
)
def test_german(text, expected):
    assert marked(text, "de", ["Karl von Moor", "Amalia", "Ernst Jäger"]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("J'ai dit qu'il t’aime.", "J'ai, qu'il, t'aime"),
        ("Dis-moi, est-elle là ? Que dira-t-il ?", "moi, elle, il"),
        ("La porte et les clés, l'eau et le pain.", ""),
        ("Il faut partir, s'il vous plaît. Il y a du vent.", ""),
        ("Qu'y a-t-il ? Il n'y a rien qu'il faut taire.", ""),
        ("Il me faut du pain.", "me"),
        ("Mon Dieu, l'homme est là !", "l'homme"),
        ("C'est la fille d'Orgon.", "fille, d'Orgon=Orgon"),
        ("Voici Jean-Luc et Madame Pernelle.", "Jean - Luc=Jean-Luc Roy, Pernelle=Mme Pernelle"),
        ("Le vin d'Espagne est bon.", ""),
    ],
)
def test_french(text, expected):
    cast = ["Orgon", "Jean-Luc Roy", "Mme Pernelle", "Le roi d'Espagne"]
    assert marked(text, "fr", cast) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Él quiere el té, y yo te lo doy.", "Él, yo, te"),
        ("¿Usted conoce a su hermana?", "Usted, su, hermana"),
        ("¡Dios mío, la puerta!", ""),
        ("Es el señor Nunez.", "Nunez=Señor Núñez"),
        ("¿Viene María de la Vega?", "María de la Vega=María de la Vega"),
    ],
)
def test_spanish(text, expected):
    assert marked(text, "es", ["Señor Núñez", "María de la Vega"]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("من او را دیدم.", "من, او"),
        ("آن‌ها و آنها", "آن‌ها, آنها"),
        ("ايشان وكيل است.", "ايشان, وكيل"),
        ("دیروز علی کتاب خرید.", "علی=علی کریمی"),
        ("علي كريمي آمد.", "علي كريمي=علی کریمی"),
        ("آقای کریمی آمد.", "کریمی=علی کریمی"),
        ("محمدرضا رفت.", "محمدرضا=محمد‌رضا"),
        ("علیه این حرف امید نیست.", ""),
        ("سلام امید!", "امید=امید"),
    ],
)
def test_persian(text, expected):
    assert marked(text, "fa", ["علی کریمی", "محمد‌رضا", "امید"]) == expected


CHINESE_CAST = [Character("王小明", ("明明",)), "李老师", "谢尔顿·库珀", "安", "Penny", "维他"]


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        ("我 们 和 他 们", "我 们, 他 们"),
        ("我们 的 吉他", "我们"),
        ("我们的 其他 东西 是 我的", "我们的, 我的"),
        ("其 他 人 弹 吉 他", ""),
        ("信 来 自 我 妈 妈", "我, 妈 妈"),
        ("你 好 ， 你 好 像 累 了", "你"),
        ("王 小 明 来 了", "王 小 明=王小明"),
        ("小明说 明天 来", "小明说=王小明"),
        ("叫 明 明 来", "明 明=王小明"),
        ("王 先 生 和 老 王 是 国 王", "王=王小明, 王=王小明, 国 王"),
        ("李老师 来 了", "李老师=李老师"),
        ("问 谢 尔 顿 · 库 珀 吧", "谢 尔 顿 · 库 珀=谢尔顿·库珀"),
        ("安 ， 这 里 很 安 全", "安=安"),
        ("问 Penny 吧", "Penny=Penny"),
        ("维 他 来 了", "维 他=维他"),
    ],
)
def test_chinese_however_it_is_split(tokens, expected):
    scene = scene_of("")
    turn = replace(scene.utterances[0], sentences=(tuple(tokens.split()),))
    assert ", ".join(suggested(replace(scene, utterances=(turn,)), "zh", CHINESE_CAST)) == expected


def test_chinese_as_an_import_splits_it():
    assert marked("小明说，我们的吉他在她那里。", "zh", CHINESE_CAST) == "小 明=王小明, 我们, 她"


@pytest.mark.parametrize(
    ("language", "words", "kinds"),
    [
        ("de", "sie", [Kind.SHE, Kind.THEY]),
        ("de", "Sie", [Kind.SECOND]),
        ("de", "ihr", [Kind.SHE, Kind.THEY, Kind.SECOND]),
        ("de", "Mutter", [Kind.NOUN]),
        ("fr", "m'a", [Kind.FIRST]),
        ("fr", "lorsqu'elles", [Kind.THEY]),
        ("fr", "l'ai", [Kind.HE, Kind.SHE]),
        ("fr", "l'ami", [Kind.NOUN]),
        ("fr", "d'Elmire", [Kind.NAME]),
        ("es", "su", [Kind.HE, Kind.SHE, Kind.THEY, Kind.SECOND]),
        ("fa", "او", [Kind.HE, Kind.SHE]),
        ("zh", "我 们", [Kind.FIRST_PLURAL]),
        ("zh", "我们的", [Kind.FIRST_PLURAL]),
        ("zh", "我 的 书", [Kind.NOUN]),
        ("zh", "我妈妈", [Kind.NOUN]),
        ("zh", "小 明", [Kind.NAME]),
        ("zh", "小明说", [Kind.NAME]),
        ("zh", "小明的妈妈", [Kind.NOUN]),
        ("zh", "李 老 师", [Kind.NAME]),
        ("zh", "维他", [Kind.NAME]),
        ("zh", "其他", [Kind.NOUN]),
    ],
)
def test_readings(language, words, kinds):
    cast = [each if isinstance(each, Character) else Character(each) for each in CHINESE_CAST]
    names = SceneNames(scene_of(""), NameIndex(cast, languages.load(language)))
    assert list(names.readings(words.split())) == kinds


def test_sie_may_be_anyone_at_the_start_of_a_sentence():
    readings = languages.load("de").readings(["Sie"], opens=True)
    assert readings == (Kind.SECOND, Kind.SHE, Kind.THEY)


def test_only_a_form_with_one_gender_shows_it():
    french = languages.load("fr")
    assert french.gender_of(["qu'elle"]) is Gender.FEMALE
    assert french.gender_of(["l'homme"]) is Gender.MALE
    assert french.gender_of(["lui"]) is None


@pytest.mark.parametrize(
    ("lists", "cast", "text", "expected"),
    [
        ({"i": ["io"], "ignored": ["dio mio"], "we": ["mio"]}, "Ugo", "Dio mio, io!", "io"),
        ({"i": ["я"]}, "Иван Петров", "Я видел, как Иван ушёл.", "Я, Иван=Иван Петров"),
        (
            {"i": ["私"], "titles": ["さん"]},
            "田中 太郎",
            "私は田中さんです。",
            "私, 田 中=田中 太郎",
        ),
        ({}, "राम", "रमा और राम आए।", "राम=राम"),
        ({"i": ["ฉัน"]}, "สมชาย", "ฉันเห็นสมชาย", "ฉั น, ส ม ช า ย=สมชาย"),
    ],
)
def test_a_language_that_does_not_ship(lists, cast, text, expected):
    assert marked(text, languages.blank("xx").edited(lists), [cast]) == expected


@pytest.mark.parametrize("entry", ["", " ", "[", "[]", "|", ",", "^", "a [b", "'", "\u200c"])
def test_any_entry_in_any_list_leaves_the_rules_working(entry):
    lexicon = languages.blank("xx").edited({key: [entry] for key in LISTS} | {"i": ["io"]})
    assert marked("Ugo, io l'ho 小明.", lexicon, ["Ugo", "小明"]) == "Ugo=Ugo, io, 小 明=小明"


@pytest.mark.parametrize("language", languages.LANGUAGES)
def test_a_lexicon_survives_saving(language):
    lexicon = languages.load(language)
    again = Lexicon.from_json(lexicon.to_json())
    assert (again, again.traits) == (lexicon, lexicon.traits)


@pytest.mark.parametrize("model", ["sieves", "clustering"])
@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Ich kenne Nell und ihren Bruder."),
        ("fr", "J'ai vu l'ami de Nell, qu'elle aime."),
        ("es", "Yo conozco a Nell y a su hermano."),
        ("fa", "من برادر او را دیدم."),
        ("zh", "我认识小明和他的妈妈。"),
    ],
)
def test_the_classic_resolvers_read_other_languages(model, language, text):
    [found] = create_model(model, language=language).predict([scene_of(text)], [Character("小明")])
    assert len(found.mentions) >= 3
    assert found.mentions[0].entities == {"A"}
