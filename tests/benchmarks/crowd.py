"""A simulated crowd labels friends/dev.json through the API: `scripts/bench crowd [SEED...]`."""

import argparse
import os
import random
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from unittest import mock

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import transaction  # noqa: E402
from django.test.utils import override_settings  # noqa: E402
from django.utils import timezone  # noqa: E402

from annotator.annotation.models import Suggestions  # noqa: E402
from annotator.exchange.importing.plan import Mode  # noqa: E402
from annotator.exchange.importing.storing import import_corpora  # noqa: E402
from models_ml import corpus_json  # noqa: E402
from models_ml.names import cast_of  # noqa: E402
from models_ml.scenes import Corpus  # noqa: E402
from tests.annotator.crowd.helpers import Visitor  # noqa: E402
from tests.benchmarks.simulated_crowd import CHEATS, CROWD, Task, recruit  # noqa: E402
from tests.benchmarks.simulated_expert import decide_disputes, score_export  # noqa: E402
from tests.builders import World, run_jobs  # noqa: E402
from tests.data import REAL_DATA  # noqa: E402

DEV = REAL_DATA / "friends" / "dev.json"
SEEDS = [11, 12, 13, 14, 15]
CHECK_SCENES = 12
WITHIN = 10
#: Everyone takes as long, so that speed gives no cheat away.
ROUND = timedelta(minutes=10)
#: The share of the rules' wrong suggestions that the simulated better model puts right.
BETTER = 0.6
ARMS = {
    "no quality control": {"controlled": False, "better": False},
    "quality control": {"controlled": True, "better": False},
    "quality control, better suggestions": {"controlled": True, "better": True},
}


@dataclass
class Result:
    counts: Counter = field(default_factory=Counter)
    #: For each kind of annotator, how many scenes each one had submitted at their alert.
    alerts: dict = field(default_factory=lambda: defaultdict(list))


class Simulation:
    def __init__(self, scenes, seed, controlled, better):
        self.seed, self.controlled = seed, controlled
        self.chance, self.result, self.late = random.Random(seed), Result(), timedelta()
        self.world = world = World()
        world.project.members.filter(role="annotator").delete()
        import_corpora(world.project, [Corpus("dev", scenes, tuple(cast_of(scenes)))], Mode.TEXT)
        # The team labels a few scenes itself. Every arm has them, and none is scored on them.
        train = set(world.project.scenes.filter(split="train").values_list("key", flat=True))
        fit = [s for s in scenes if s.id in train and any(m.plural for m in s.mentions)]
        own = self.chance.sample(fit, CHECK_SCENES)
        world.load(*own, mode=Mode.GOLD)
        self.real = {scene.id: scene for scene in scenes}
        self.scored = [scene for scene in scenes if scene not in own]
        self.cast = dict(world.project.entities.filter(scene=None).values_list("name", "id"))
        if controlled:
            world.expert("POST", "checks/pick/", {"count": CHECK_SCENES})
            world.configure(auto_pause=True)
        run_jobs()
        if better:
            self._improve_suggestions()

    def _improve_suggestions(self):
        for row in Suggestions.objects.select_related("scene").order_by("scene__position"):
            truth = {m.span: m.entities for m in self.real[row.scene.key].mentions}
            for mention in row.content["mentions"]:
                names = truth.get(tuple(mention["span"]))
                if names and names <= self.cast.keys() and self.chance.random() < BETTER:
                    mention.update(entities=sorted(map(self.cast.get, names)), confidence=0.9)
            row.save()

    def run(self):
        now = timezone.now
        with mock.patch.object(timezone, "now", lambda: now() + self.late):
            self._annotate()
            self._measure()
        return self.result

    def _annotate(self):
        world = self.world
        study = world.admin("POST", "studies/", {"name": "All", "consent": "Yes", "scenes": 1000})
        present, self.without_alert = [], {}
        for annotator in recruit(self.seed):
            browser = Visitor(world)
            link = {"token": study["token"], "query": {"PROLIFIC_PID": annotator.name}}
            browser("POST", "/studies/enter/", {**link, "consent": True})
            present.append((annotator, browser))
            self.without_alert[annotator.name] = annotator.kind
        done, idle = Counter(), timedelta()
        # Until long after the last answer, so that drop-outs' leases have lapsed.
        while idle <= timedelta(minutes=world.project.lease_minutes) + ROUND:
            self.chance.shuffle(present)
            taken = [(a, browser, work) for a, browser in present if (work := browser.next())]
            step = ROUND if taken else 4 * ROUND
            self.late, idle = self.late + step, timedelta() if taken else idle + step
            for annotator, browser, work in taken:
                if done[annotator.name] == annotator.stamina:
                    present.remove((annotator, browser))
                    continue
                self._submit(annotator, browser, work)
                done[annotator.name] += 1
            if self.controlled and taken:
                self._watch()
        self.result.counts["answers"] = done.total()

    def _task(self, work):
        real = self.real[work["scene"]["key"]]
        known = self.cast | {entity["name"]: entity["id"] for entity in work["entities"]}
        added = {person["id"]: person["name"] for person in work["suggested"]["people"]}
        truth = {m.span: frozenset(known.get(n, n) for n in m.entities) for m in real.mentions}
        suggested = {
            tuple(mention["span"]): frozenset(added.get(e, e) for e in mention["entities"])
            for mention in work["suggested"]["mentions"]
        }
        speakers = [frozenset(turn["speakers"]) for turn in work["scene"]["utterances"]]
        people = {known["#GENERAL#"], known["#OTHER#"]}.union(*speakers, *truth.values())
        words = {span: " ".join(real.words(span)).lower() for span in truth}
        return Task(real.id, truth, suggested, words, speakers, sorted(people, key=str))

    def _submit(self, annotator, browser, work):
        task = self._task(work)
        named = [
            entities == task.truth.get(s) for s, entities in task.suggested.items() if entities
        ]
        self.result.counts.update(suggested=len(named), suggested_right=sum(named))
        sets = annotator.answer(task)
        names = sorted({who for each in sets.values() for who in each if isinstance(who, str)})
        own = {name: -number for number, name in enumerate(names, 1)}
        content = {
            "mentions": [
                {"span": span, "entities": [own.get(who, who) for who in entities]}
                for span, entities in sets.items()
            ],
            "people": [{"id": number, "name": name} for name, number in own.items()],
        }
        body = {"content": content, "revision": work["revision"], "active_seconds": 4 * len(sets)}
        browser("POST", f"answers/{work['id']}/submit/", body)

    def _watch(self):
        """The admin looks after every round, and excludes whoever has an alert."""
        for row in self.world.admin("GET", "annotators/")["results"]:
            if row["flags"] and (kind := self.without_alert.pop(row["participant"], None)):
                self.result.alerts[kind].append(row["scenes"])
                self.world.admin("PUT", f"members/{row['id']}/exclusion/")

    def _measure(self):
        world, counts = self.world, self.result.counts
        for row in world.admin("GET", "annotators/")["results"]:
            kind = row["participant"].rpartition("-")[0]
            counts["checks"] += row["check_scenes"]
            counts[kind, "right"] += row["checks"]["hits"]
            counts[kind, "checked"] += row["checks"]["total"]
        # Asking an expert about plurals too only adds disputes, so one run measures both.
        decisions = 0
        for policy in ("union", "expert"):
            world.configure(plural_policy=policy)
            run_jobs()
            decisions += world.admin("GET", "progress/")["open_disputes"]
            decide_disputes(world, self.real, self.cast)
            progress = world.admin("GET", "progress/")
            counts["incomplete"] += progress["scenes"] - progress["complete"]
            report = score_export(world, self.scored)
            counts[policy, "decisions"] = decisions
            for kind, exact in (("all", report.all.exact), ("plural", report.plural.exact)):
                counts[policy, kind, "right"], counts[policy, kind] = exact.right, exact.total


def simulate(scenes, seed, **arm):
    # The key decides when checks fall. Each run is undone, so that ids start alike too.
    with override_settings(SECRET_KEY=f"seed {seed}", ALLOWED_HOSTS=["testserver"]):  # noqa: SIM117
        with transaction.atomic():
            result = Simulation(scenes, seed, **arm).run()
            transaction.set_rollback(True)
    return result


def report(name, results):
    """Prints an arm's figures, and returns how many targets it missed."""
    total, runs = sum((result.counts for result in results), Counter()), len(results)
    missed = []

    def show(what, value, must_be_zero=None):
        note = "" if must_be_zero is None else " (target 0)" + " MISSED" * bool(must_be_zero)
        missed.append(bool(must_be_zero))
        print(f"  {what}: {value}{note}")

    print(f"{name} (simulated)")
    show("suggestions right", f"{total['suggested_right'] / total['suggested']:.1%}")
    show("answers a run", f"{total['answers'] / runs:.0f}")
    show("scenes left incomplete", total["incomplete"], total["incomplete"])
    if ARMS[name]["controlled"]:
        show("check scenes among the answers", f"{total['checks'] / total['answers']:.1%}")
        alerts = {k: [n for result in results for n in result.alerts[k]] for k in CROWD}
        for kind, after in alerts.items():
            accuracy = total[kind, "right"] / max(total[kind, "checked"], 1)
            when = f", after {min(after)} to {max(after)} scenes" if after else ""
            show(kind, f"{accuracy:.1%} right, {len(after)} of {CROWD[kind] * runs} alerts{when}")
        misses = sum(CROWD[k] * runs - sum(n <= WITHIN for n in alerts[k]) for k in CHEATS)
        show(f"cheats without an alert within {WITHIN} scenes", misses, misses)
        false_alerts = len(alerts["careful"] + alerts["drop-out"])
        show("alerts on careful people", false_alerts, false_alerts)
    for policy, words in (("union", "with union"), ("expert", "without union")):
        each = [r.counts[policy, "all", "right"] / r.counts[policy, "all"] for r in results]
        plural = total[policy, "plural", "right"] / total[policy, "plural"]
        show(
            words,
            f"labels {sum(each) / runs:.1%} right ({min(each):.1%} to {max(each):.1%}), "
            f"plurals {plural:.1%}, {total[policy, 'decisions'] / runs:.0f} expert decisions a run "
            f"on {total[policy, 'all'] / runs:,.0f} mentions",
        )
    return sum(missed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=SEEDS)
    parser.add_argument("--arm", choices=ARMS, action="append", help="Only this one.")
    options = parser.parse_args()
    if not DEV.exists():
        sys.exit("../shared/data/friends/dev.json is absent.")
    call_command("migrate", verbosity=0)
    scenes, missed = corpus_json.load(DEV).scenes, 0
    print(f"Seeds {options.seeds}; {CROWD}; {len(scenes)} scenes, {CHECK_SCENES} of them checks")
    for name in options.arm or ARMS:
        missed += report(name, [simulate(scenes, seed, **ARMS[name]) for seed in options.seeds])
        sys.stdout.flush()
    print(f"{time.process_time():.0f} s of CPU")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
