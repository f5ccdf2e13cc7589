"""Simulated annotators: each turns a scene's real labels and its suggestions into an answer."""

import random
from dataclasses import dataclass

from annotator.adjudication.first_person import FirstPerson

CROWD = {"careful": 14, "sloppy": 5, "random": 4, "confirmer": 4, "drop-out": 3}
CHEATS = ("random", "confirmer")


@dataclass(frozen=True)
class Task:
    """A scene as an annotator meets it. Sets hold entity ids, or names of people to be added."""

    key: str
    truth: dict
    suggested: dict
    words: dict
    #: For each utterance.
    speakers: list
    #: Its speakers, everyone whom its labels name, GENERAL and OTHER.
    people: list


@dataclass(frozen=True)
class Habits:
    #: The chance of a wrong person, other than for "I"; plurals also lose or gain a member.
    slip: float
    plural_slip: float
    #: Of confirming a wrong suggestion, and of overlooking a mention that is not marked.
    trust: float
    overlook: float
    #: Of mistaking one person for another throughout a scene.
    mix_up: float


#: Each person's habits are drawn between these two.
RANGES = {
    "careful": (Habits(0.04, 0.20, 0.10, 0.10, 0.05), Habits(0.12, 0.35, 0.30, 0.35, 0.15)),
    "sloppy": (Habits(0.15, 0.45, 0.40, 0.60, 0.20), Habits(0.30, 0.65, 0.65, 0.90, 0.35)),
}


class Annotator:
    def __init__(self, kind, seed, number):
        self.kind, self.seed, self.name = kind, seed, f"{kind}-{number}"
        self.chance = random.Random(f"{seed} {self.name}")
        low, high = RANGES.get(kind, RANGES["careful"])
        ends = zip(vars(low).values(), vars(high).values(), strict=True)
        self.habits = Habits(*(self.chance.uniform(*pair) for pair in ends))
        #: A drop-out walks away from the scene after this many.
        self.stamina = self.chance.randrange(4) if kind == "drop-out" else None

    def answer(self, task):
        # By scene, so that a person answers a scene alike in every arm of the simulation.
        chance = random.Random(f"{self.seed} {self.name} {task.key}")
        if self.kind == "random":
            voices = sorted({who for speakers in task.speakers for who in speakers}) or task.people
            return {span: frozenset([chance.choice(voices)]) for span in task.suggested}
        if self.kind == "confirmer":
            # The editor takes no mention that names nobody, so those get the key for "speaker".
            sets = {s: named or task.speakers[s[0]] for s, named in task.suggested.items()}
            return {span: entities for span, entities in sets.items() if entities}
        return self._read(task, chance)

    def _read(self, task, chance):
        habits = self.habits
        # Some scenes are harder, for everyone alike, so mistakes coincide.
        hardness = random.Random(f"{self.seed} {task.key}").uniform(0.5, 1.5)
        mixed = dict([chance.sample(task.people, 2)]) if chance.random() < habits.mix_up else {}
        sets = {}
        for span in sorted(task.truth.keys() | task.suggested.keys()):
            truth, shown = task.truth.get(span), task.suggested.get(span)
            if shown and shown != truth and chance.random() < habits.trust * hardness:
                sets[span] = shown
            elif truth is None or (shown is None and chance.random() < habits.overlook):
                continue
            elif task.words[span] in FirstPerson():
                sets[span] = truth
            elif len(truth) > 1 and chance.random() < habits.plural_slip * hardness:
                # Two times in three a member is forgotten; otherwise someone is added.
                pool = truth if chance.random() < 2 / 3 else set(task.people) - truth
                sets[span] = truth ^ {chance.choice(sorted(pool or truth, key=str))}
            elif chance.random() < habits.slip * hardness:
                sets[span] = frozenset([chance.choice(task.people)])
            else:
                sets[span] = frozenset(mixed.get(who, who) for who in truth)
        return sets


def recruit(seed):
    return [Annotator(kind, seed, n) for kind, count in CROWD.items() for n in range(count)]
