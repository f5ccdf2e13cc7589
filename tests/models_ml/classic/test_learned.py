import pytest

from models_ml.errors import InputError
from models_ml.registry import create_model
from tests.models_ml.dialogue import answer, dialogue, labels

pytestmark = pytest.mark.parametrize("name", ["pairwise", "ranking"])


def gossip(a, b, c, d):
    """No speaker rule gives "he" or "they", and the nearer name is not the antecedent."""
    return dialogue(
        f"{c}: Hello",
        f"{d}: Goodbye",
        f"{a}: I/{a} saw {c}/{c} thank the maid/{d}Maid",
        f"{b}: I/{b} know he/{c} did",
        f"{a}: {c}/{c} and {d}/{d} said they/{c}+{d} would come",
    )


def test_links_and_plural_sets_are_learned_and_carry_over_to_new_names(name):
    model = create_model(name)
    model.fit([gossip("Ada", "Bo", "Cy", "Di")] * 150)
    scene = gossip("Eve", "Flo", "Gus", "Hal")
    assert answer(model, scene) == [n.replace("HalMaid", "#OTHER#") for n in labels(scene)]


@pytest.mark.parametrize("line", ["Ada: I/Ada", "Ada: I/Ada know I/Ada do"])
def test_labels_with_nothing_to_tell_apart_are_refused(name, line):
    with pytest.raises(InputError, match="mention someone twice and someone else too"):
        create_model(name).fit([dialogue(line)] * 60)
