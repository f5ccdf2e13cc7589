import pytest

from models_ml.metrics import PRF, PROTOCOLS, as_prediction, score
from models_ml.metrics.files import dump_predictions, load_predictions
from models_ml.scenes import OTHER, Corpus
from tests.models_ml.dialogue import grouped
from tests.models_ml.metrics.test_scoring import scene, scored


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_mention_of_a_group_is_plural(protocol):
    gold = grouped(scene("Ada", "Army", "Army", None, None), Army="Ada+")
    system = grouped(scene("Ada", "Army", "Ada", "Army", "Mob"), own=["Mob"], Mob="")
    report = scored(gold, system, protocol)
    assert (report.singular.exact.value, report.plural.exact.value) == (1, 1 / 2)
    assert report.singular.micro.precision == 1
    # The paper's linking knows none of these names.
    assert report.plural.micro.precision == (1 / 4 if protocol == "project" else 2 / 4)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_group_and_the_set_of_all_its_members_are_one_answer(protocol):
    def written(*sets):
        return grouped(scene("Ada", "Bo", *sets), Owners="Ada+Bo", Staff="Owners+Cy")

    plain = scene("Ada", "Bo", "Ada+Bo", "Ada+Bo+Cy")
    perfect = scored(plain, plain, protocol)
    assert scored(written("Owners", "Staff"), plain, protocol) == perfect
    assert scored(written("Ada+Bo", "Owners+Cy"), written("Owners", "Staff"), protocol) == perfect
    assert scored(plain, written("Owners", "Staff"), protocol) == perfect


def test_some_of_the_members_earn_part_credit_only_if_all_are_known():
    system = scene("Ada", "Ada+Bo")
    known = scored(grouped(scene("Ada", "Staff"), Staff="Ada+Bo+Cy"), system)
    assert (known.exact, known.plural.micro) == (1 / 2, PRF(1, 2 / 3, 4 / 5))
    partly = scored(grouped(scene("Ada", "Staff"), Staff="Ada+Bo+"), system)
    assert (partly.exact, partly.plural.micro.f1) == (1 / 2, 0)
    # Its cluster is its own, so Ada's has one mention in the gold and two in the answer.
    assert (partly.gold_clusters, partly.b3.precision, partly.b3.recall) == (2, 1 / 2, 1)


def test_the_gold_says_who_belongs_to_a_cast_group():
    gold = grouped(scene("Ada+Bo", "Staff"), Staff="Ada+")
    assert scored(gold, grouped(scene("Staff", "Staff"), Staff="Ada+Bo")).exact == 1 / 2


def test_a_scenes_groups_are_paired_with_groups_and_never_with_people():
    gold = grouped(
        scene("Guards", "Guards", "Cook", "Mob"), ["Guards", "Cook", "Mob"], Guards="", Mob=""
    )
    right = grouped(scene("Cook", "Cook", "Mob", "B"), ["Cook", "Mob", "B"], Cook="", B="")
    assert scored(gold, right).exact == 1
    swapped = grouped(
        scene("Guards", "Guards", "Cook", "B"), ["Guards", "Cook", "B"], Cook="", B=""
    )
    assert scored(gold, swapped).exact == 1 / 4


def test_a_scenes_group_of_its_own_people():
    gold = grouped(scene("Cook", "Maid", "Staff"), ["Cook", "Maid", "Staff"], Staff="Cook+Maid")
    for system, exact in [
        (scene("A", "B", "A+B", people="AB"), 1),
        (grouped(scene("A", "B", "C"), "ABC", C="A+B"), 1),
        (grouped(scene("A", "B", "C"), "ABC", C=""), 1),
        (grouped(scene("A", "B", "C"), "ABC", C="A+Ada"), 2 / 3),
    ]:
        assert scored(gold, system).exact == exact


def test_the_papers_protocol_takes_a_group_for_one_entity():
    gold = grouped(scene("Army", "Army", "Ada", "Ada+Army", "Ada+Mob"), Army="", Mob="")
    report = scored(gold, scene("X", "X", "Ada", "Ada+X", f"Ada+{OTHER}"), "paper")
    assert (report.gold_clusters, report.b3.f1, report.exact) == (3, 1, 1 / 5)


def test_a_file_of_predictions_keeps_the_systems_groups(tmp_path):
    gold = grouped(scene("Guards", "Army", "Ada"), ["Guards"], Guards="", Army="Ada+")
    found = as_prediction(grouped(scene("Mob", "Army", "Guards"), ["Mob", "Guards"], Mob=""))
    (path := tmp_path / "found.json").write_text(dump_predictions(Corpus("c", (gold,)), [found]))
    [loaded] = load_predictions(path, [gold])
    assert set(loaded.groups) == {"Mob", "Army"}
    assert score([gold], [loaded]).exact == 2 / 3
