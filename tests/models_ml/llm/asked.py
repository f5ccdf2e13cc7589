"""Small questions, and replies to them."""

from models_ml.llm.labeller import Labeller
from models_ml.llm.question import Question
from models_ml.scenes import Character
from tests.models_ml.dialogue import dialogue

KEY = "sk-secret/0123456789"
CAST = [Character("Ada"), Character("Bo"), Character("Cy Young", aliases=("Cy",))]
SCENE = dialogue("Ada: I/Ada see them/Cy .", "Bo: We/Ada+Bo agree .")


def question(scene=SCENE, cast=CAST, **more):
    return Question(scene, cast, **{"spans": scene.spans(), **more})


def several(count):
    return [question(dialogue(f"Ada: I/Ada count {n} .", key=str(n))) for n in range(count)]


def ask(stand_in, asked=None, **settings):
    return Labeller(stand_in.server(**settings)).label(asked or question())


def reply(*sets, new=(), sure=True):
    """A set is written "Ada+Bo". A new person is their name, and a new group's ends in "*"."""
    labels = {
        str(number): {"who": each.split("+") if each else [], "sure": sure}
        for number, each in enumerate(sets, 1)
    }
    added = [
        {"id": f"#NEW{number}#", "name": name.rstrip("*"), "group": name.endswith("*")}
        for number, name in enumerate(new, 1)
    ]
    return {"labels": labels, "new": added}


def sets(outcome):
    return ["+".join(sorted(mention.entities)) for mention in outcome.prediction.mentions]
