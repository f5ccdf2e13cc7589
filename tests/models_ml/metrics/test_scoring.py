import json
from dataclasses import replace

import pytest

from models_ml.errors import InputError
from models_ml.metrics import PRF, as_prediction, score
from models_ml.scenes import GENERAL, OTHER, Mention, Scene, Span, Utterance


def scene(*sets, people=(), speaker="Ada"):
    """One word for each set, which is written "Ada+Bo". None leaves the word unmarked."""
    mentions = tuple(
        Mention(Span(0, 0, place, place + 1), frozenset(names.split("+")))
        for place, names in enumerate(sets)
        if names
    )
    utterance = Utterance("u", (speaker,), "", (("word",) * len(sets),))
    return Scene("s", "e", (utterance,), mentions, frozenset(people))


def scored(gold, system, protocol="project"):
    return score([gold], [as_prediction(system)], protocol)


def test_linking_gives_part_credit_and_exact_does_not():
    report = scored(scene("Ada", "Bo", "Ada+Bo"), scene("Ada", "Ada+Cy", "Ada"))
    assert report.exact == 1 / 3
    assert report.micro == PRF(2 / 4, 2 / 4, 2 / 4)
    assert report.singular.micro == PRF(1 / 3, 1 / 2, 2 / 5)
    assert report.plural.micro == PRF(1, 1 / 2, 2 / 3)
    assert report.macro.f1 == pytest.approx((4 / 5 + 0 + 0) / 3)
    assert report.all.entities["Bo"].scores() == PRF(None, 0, 0)


def test_missed_and_extra_spans_count_against_detection_and_linking():
    report = scored(scene("Ada", "Bo", None, None), scene("Ada", None, "Bo", "Ada+Bo"))
    assert report.detection == PRF(1 / 3, 1 / 2, 2 / 5)
    assert report.exact == 1 / 2
    assert report.micro.precision == 1 / 4
    assert report.plural.micro == PRF(0, None, 0)


def test_scenes_with_unmarked_plurals_give_no_detection_score():
    gold = replace(scene("Ada", None), singular_only=True)
    assert scored(gold, scene("Ada", "Ada+Bo")).detection == PRF()


def test_scene_only_people_are_paired_one_to_one():
    gold = scene("Cook", "Cook", "Cook", "Ada+Cook", "Maid", people=["Cook", "Maid"])
    system = scene("Maid", "Maid", "P2", "Ada+Maid", "P3", people=["Maid", "P2", "P3"])
    report = scored(gold, system)
    assert report.exact == 4 / 5
    assert list(report.all.entities) == ["#GENERIC#", "Ada"]


@pytest.mark.parametrize(
    "gold", [scene("Bo"), scene("Man 1", people=["Man 1"], speaker="Man 1"), scene(OTHER)]
)
def test_a_made_up_person_matches_no_cast_member_speaker_or_other(gold):
    assert scored(gold, scene("Bo", people=["Bo"])).exact == 0


def test_the_paper_protocol_loosens_linking_but_not_exact():
    gold = scene("Ross Geller", "Ross Geller+Rachel Green", "Ada")
    system = scene("Ross Geller", f"Ross Geller+{GENERAL}", "Bo")
    assert scored(gold, system).micro.f1 == 1 / 2
    report = scored(gold, system, "paper")
    assert (report.micro.f1, report.b3.f1, report.exact) == (1, 1, 1 / 3)


def test_a_plural_stays_plural_when_the_protocol_leaves_it_one_class():
    report = scored(scene("Ada+Bo"), scene(OTHER), "paper")
    assert (report.plural.micro.f1, report.singular.micro.f1) == (1, None)


def test_mentions_of_other_or_general_do_not_corefer():
    gold = scene(OTHER, OTHER, GENERAL, "Ada", f"Ada+{OTHER}")
    assert scored(gold, gold).gold_clusters == 5


def test_a_models_own_clusters_are_scored_instead_of_its_sets():
    gold = scene("Ada", "Ada")
    apart = tuple(frozenset([mention.span]) for mention in gold.mentions)
    report = score([gold], [replace(as_prediction(gold), clusters=apart)])
    assert (report.exact, report.b3.recall) == (1, 1 / 2)


@pytest.mark.parametrize("protocol", ["project", "paper"])
def test_with_nothing_to_score_every_figure_is_null(protocol):
    written = json.loads(json.dumps(scored(scene(), scene(), protocol).to_json(), allow_nan=False))
    assert written["exact"] is written["conll"] is None
    for key in ("muc", "b3", "ceaf_e", "blanc", "lea", "micro", "macro", "detection"):
        assert written[key] == {"precision": None, "recall": None, "f1": None}


def test_bad_arguments_are_named():
    with pytest.raises(InputError, match="0 predictions for 1 scenes"):
        score([scene()], [])
    with pytest.raises(InputError, match='no protocol "conll"'):
        score([], [], "conll")
