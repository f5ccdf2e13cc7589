"""A short raw file, and what a project has made of it."""

from annotator.corpus.models import Scene
from tests.annotator.exchange.helpers import exported

PLAY = """\
INT. HARBOUR - DAY

Mara: I saw teh ferry leave without you.
Jonas: You never told me that it was going.
Mara: We agreed on it last night. Ask her.
Waiter: Will you have more tea?

INT. CABIN - NIGHT

Jonas: I cannot sleep in this weather.
Mara: Then you may take the first watch.
Jonas: Wake me when we see the light.
"""
FIXED = PLAY.replace("teh", "the")
DECK = "EXT. DECK - DUSK\n\nIlse: Who left this rope lying here?\nMara: Nobody owns up to it.\n\n"


def lines(world):
    turns = (turn for scene in exported(world.project).scenes for turn in scene.utterances)
    return [f"{'+'.join(turn.speakers)}: {turn.text}" for turn in turns if turn.sentences]


def spoken(text):
    return [line for line in text.splitlines() if ": " in line]


def identities():
    return sorted(Scene.objects.values_list("id", "key", "split", "position", "number"))
