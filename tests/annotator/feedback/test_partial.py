from tests.annotator.feedback.helpers import differences
from tests.builders import SHE, THEM, YOU, I


def test_feedback_on_a_partial_answer_covers_the_asked_spans_and_never_the_models_say(world):
    world.add_scenes()
    world.configure(checking="second", feedback=True)
    world.model_says({I: "Nadia", YOU: "Priya", SHE: "Priya", THEM: "~Stranger"})
    first = world.a.label({I: "Nadia", YOU: "Theo", SHE: "Priya"})
    second = world.b.label({YOU: "Nadia"})
    world.expert.decide("s1", {YOU: "Theo"})
    assert differences(world.b, second) == {YOU: (["Nadia"], ["Theo"])}
    assert differences(world.a, first) == {}
