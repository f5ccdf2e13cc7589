from annotator.corpus import text
from annotator.exchange.importing.plan import Mode
from models_ml.scenes import Span
from tests.builders import SHE, WE, YOU, I, make_scene

SETS = {I: "Nadia", YOU: "Theo", WE: "Nadia+Theo", SHE: "Priya"}


def gold(world, *lines):
    world.load(make_scene("s1", *lines), mode=Mode.GOLD)


def agreed(world, sets=SETS):
    world.add_scenes()
    world.a.label(sets), world.b.label(sets)


def read(world, key="s1"):
    """The labels in reading order, as "words/set"."""
    lines, labels = world.scene(key).text.utterances, world.labels(key)
    return [f"{text.words(lines, Span(*span))}/{labels[span][0]}" for span in sorted(labels)]


def lines(world, key="s1"):
    found = world.expert("GET", f"scenes/{world.scene(key).pk}/text/")["lines"]
    return [f"{'+'.join(line['speakers'])}: {line['text']}" for line in found]


def words_at(scene, span):
    return text.words(scene["utterances"], Span(*span))


def rechecks(world, key="s1"):
    review = world.expert.review(key)
    items = (item for item in review["items"] if item["recheck"])
    return [(words_at(review["scene"], item["span"]), item["recheck"]) for item in items]


def queued(world):
    return [row["rechecks"] for row in world.expert("GET", "queue/")["results"]]


def prepend(world, key="s1"):
    """Moves every mention, and touches none."""
    world.expert.correct(key, "insert", utterance=0, text="The bakery, at dawn.", direction=True)


def lower(span):
    return (span[0] + 1, *span[1:])
