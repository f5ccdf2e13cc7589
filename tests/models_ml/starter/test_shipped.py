"""The starter that ships: what it holds, and how it does on text unlike its training."""

import json
import re
import subprocess
import sys

import pytest

from models_ml import corpus_json, languages, starter
from models_ml.benchmark import run_benchmark
from models_ml.registry import create_model
from models_ml.scenes import Character, fingerprint
from tests import samples
from tests.benchmarks.new_material import on_sample
from tests.data import ROOT, real_data
from tests.models_ml.dialogue import ENGLISH, dialogue


def suggested(*lines, cast=(), language="en"):
    scene = dialogue(*lines)
    [found] = create_model("starter", language=language).predict([scene], [*map(Character, cast)])
    return {" ".join(scene.words(m.span)): "+".join(sorted(m.entities)) for m in found.mentions}


def test_it_is_small_and_plain_data():
    files = list(starter.SHIPPED.iterdir())
    assert sum(file.stat().st_size for file in files) < 5e6
    assert {file.suffix for file in files} == {".json", ".safetensors"}


def test_it_predicts_without_scikit_learn_or_an_encoder():
    code = """
import sys
from models_ml import corpus_json, registry, starter
assert starter.seen() and "torch" not in sys.modules
scenes = corpus_json.load("fixtures/demo/play.json").scenes[:1]
assert registry.create_model("starter").predict(scenes)[0].mentions
print(*{"sklearn", "transformers"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "\n"


def test_it_has_seen_the_training_files_alone_and_keeps_none_of_their_names():
    files = (real_data(f"friends/{name}.json") for name in ("train-singular", "dev"))
    scenes = [scene for file in files for scene in corpus_json.load(file).scenes]
    assert starter.seen() == set(map(fingerprint, scenes))
    names = {
        word for s in scenes for name in s.names() for word in re.findall(r"\w+", name.lower())
    }
    finder = json.loads((starter.SHIPPED / "mentions.json").read_text())
    values = [feature.partition("=")[2] for feature in finder["weights"]] + finder["shapes"]
    kept = {word for value in values for word in value.split()}
    # Beside the lexicon's words, there are the classes of words and three-letter endings.
    assert {word for word in kept & names - ENGLISH.vocabulary if len(word) > 3} <= {"word"}
    assert json.loads((starter.SHIPPED / "history.json").read_text())["counts"] == []


def test_a_benchmark_on_scenes_that_it_has_seen_says_so():
    scenes = corpus_json.load(real_data("friends/dev.json")).scenes[:1]
    assert "were trained on" in run_benchmark(create_model("starter"), [], scenes).notes[0]


@pytest.mark.parametrize("name", samples.NAMES)
def test_off_sitcoms_it_beats_the_rules_and_its_confidence_holds(name):
    ours, rules = (on_sample(create_model(m), samples.load(name)) for m in ("starter", "rules"))
    assert ours["right"] > 1.25 * rules["right"]
    assert ours["sure, right"] >= 0.9 * ours["sure"] > 30
    assert ours["confidence"] <= ours["naming, right"] + 0.05 * ours["naming"]


def test_he_and_she_go_back_to_a_name_of_their_gender():
    lines = ("Ada: Mrs. Quill met Mr. Wren today .", "Bo: Did he like her ?", "Ada: Not much .")
    found = suggested(*lines, cast=["Mrs. Quill", "Mr. Wren"])
    assert (found["he"], found["her"]) == ("Mr. Wren", "Mrs. Quill")


def test_places_particles_and_elisions_name_nobody():
    line = "York: Le cheval of the Dauphin lies i ' th ' ditch , and France is lost ."
    cast = ["King of France", "Monsieur Le Fer", "Dauphin", "York"]
    assert suggested(line, "Dauphin: Alas .", cast=cast) == {"Dauphin": "Dauphin"}


@pytest.mark.parametrize(
    ("language", "line", "expected"),
    [
        ("de", "Ich sehe dich und Nell", {"Ich": "Bo", "dich": "Ada", "Nell": "Nell"}),
        ("fr", "Je vous cherche", {"Je": "Bo", "vous": "Ada"}),
        ("es", "Yo te busco", {"Yo": "Bo", "te": "Ada"}),
        ("fa", "من تو را دیدم", {"من": "Bo", "تو": "Ada"}),
        ("zh", "我 告 诉 你 ， 小 明 来 了", {"我": "Bo", "你": "Ada", "小 明": "小明"}),
        ("zh", "我 想 念 N e l l 了", {"我": "Bo", "N e l l": "Nell"}),
        ("en", "True , madam ; it is so", {"madam": "Ada"}),
    ],
)
def test_other_languages(language, line, expected):
    lines = ("Ada: ?", f"Bo: {line}", "Ada: !")
    assert suggested(*lines, cast=["Nell", "小明"], language=language) == expected


def test_it_follows_an_edited_lexicon():
    words = [word for word in ENGLISH.words["you"] if word != "ya"]
    edited = ENGLISH.edited({"you": [*words, "youse"], "people": ["skipper"]})
    lines = ("Ada: Hello .", "Bo: The skipper told youse to see ya .")
    assert set(suggested(*lines)) == {"ya"}
    assert set(suggested(*lines, language=edited)) == {"skipper", "youse"}


def test_an_edit_outweighs_what_it_learned_and_still_does_after_more_training():
    edited = ENGLISH.edited({"ignored": ["thank you"], "unmarked": ["friend"]})
    scene = dialogue("Ada: Hello .", "Bo: Thank you , I saw my friend .")
    trained = create_model("ranker", language=edited, encoder="", start=create_model("starter"))
    trained.fit([dialogue("Ada: I/Ada see you/Bo", "Bo: I/Bo see you/Ada")] * 15)
    for model in (create_model("starter", language=edited), trained):
        [found] = model.predict([scene])
        assert [scene.words(mention.span) for mention in found.mentions] == [("I",), ("my",)]


@pytest.mark.parametrize("name", ["rules", "starter"])
@pytest.mark.parametrize(
    ("alias", "written"),
    [("Boss", "Boss"), ("the chief", "chief"), ("skippy", "Skippy"), ("Q", "Q"), ("Agent 99",) * 2],
)
def test_an_alias_that_looks_like_no_name_is_marked_and_linked(name, alias, written):
    scene = dialogue("Ada: Hello .", f"Bo: Then the {written} came , and no q .")
    [found] = create_model(name).predict([scene], [Character("Theo Hale", (alias,))])
    linked = [(" ".join(scene.words(m.span)), *m.entities) for m in found.mentions]
    assert linked == [(written, "Theo Hale")]


def test_with_no_word_lists_it_still_links_names():
    blank = languages.blank("it")
    assert suggested("Ada: Vedo Nell , e lei", cast=["Nell"], language=blank) == {"Nell": "Nell"}
