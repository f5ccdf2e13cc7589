"""What each way of labelling costs people, and how right it is: `scripts/bench effort [PART...]`.

Simulated annotators and an expert who is never wrong label friends/dev.json through the API.
"""

import argparse
import os
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, replace

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.files.uploadedfile import SimpleUploadedFile  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import transaction  # noqa: E402
from django.test.utils import override_settings  # noqa: E402

from annotator.corpus.models import Project  # noqa: E402
from annotator.dashboard.rates import Rates, rates_of  # noqa: E402
from annotator.dashboard.sizes import sizes_of  # noqa: E402
from annotator.exchange.importing.plan import Mode  # noqa: E402
from annotator.exchange.importing.storing import import_corpora  # noqa: E402
from models_ml import corpus_json  # noqa: E402
from models_ml.names import cast_of  # noqa: E402
from models_ml.registry import create_model  # noqa: E402
from models_ml.scenes import Corpus, unlabelled  # noqa: E402
from tests.benchmarks import figures, folds  # noqa: E402
from tests.benchmarks.shared_mistakes import mistakes, with_shared_mistakes  # noqa: E402
from tests.benchmarks.simulated_expert import decide_disputes, score_export  # noqa: E402
from tests.builders import World, run_jobs  # noqa: E402
from tests.data import REAL_DATA  # noqa: E402

LANGUAGE_MODEL = REAL_DATA / "language-model" / "dev.json"
METHODS = {"none": "Two annotators", "ties": "Ties to the model", "second": "The model as second"}
POLICIES = {"union": "union", "expert": "an expert"}
EVERY = [(method, policy) for method in METHODS for policy in POLICIES]
#: From the files alone: annotators' and the expert's judgements, and labels and plurals right.
WORKED_OUT = {
    ("none", "union"): (7864, 479, 99.4, 95.4),
    ("ties", "union"): (7864, 78, 99.3, 94.7),
    ("ties", "expert"): (7864, 126, 99.5, 96.9),
    # 4,762 if the model's own people are compared by name, and not paired as annotators' are.
    ("second", "expert"): (4758, 126, 99.5, 96.9),
}
#: The share of each annotator's mistakes that the part `shared` makes the model's.
SHARED = 0.5
_SHARES = ("double_share", "union_audit", "agreed_audit", "model_audit")


@dataclass(frozen=True)
class Result:
    mentions: int
    judgements: int
    opened: int
    partial: int
    decisions: int
    audits: int
    right: int
    plurals_right: float
    #: What the project's estimate of hours would now go by.
    rates: Rates

    @property
    def effort(self):
        return (self.judgements + self.decisions) / self.mentions

    @property
    def labels_right(self):
        return 100 * self.right / self.mentions


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Simulation:
    """A project with the text, and `predictions` (a file's bytes) as its checking model."""

    def __init__(self, real, predictions, defaults):
        self.real = {scene.id: scene for scene in real}
        self.world = world = World()
        import_corpora(world.project, [Corpus("dev", real, tuple(cast_of(real)))], Mode.TEXT)
        self.cast = dict(world.project.entities.filter(scene=None).values_list("name", "id"))
        if defaults:
            world.configure(**{name: getattr(Project(), name) for name in _SHARES})
        else:
            episodes = sorted({scene.episode for scene in real})
            world.admin(
                "POST", "bulk/split/", {"episodes": episodes, "split": "train", "preview": False}
            )
        file = SimpleUploadedFile("predictions.json", predictions)
        form = {"files": [file], "mode": "suggestions", "source": "checker"}
        world.admin("POST", "imports/", form, format="multipart")
        run_jobs()
        candidates = world.admin("GET", "models/checking/")["candidates"]
        [number] = [each["number"] for each in candidates if each["source"] == "checker"]
        world.admin("PUT", "models/checking/", {"number": number})
        run_jobs()

    def run(self, answers, options):
        """Labels are derived, so options that hand out the same work share one set of answers."""
        for methods in (["none", "ties"], ["second"]):
            if wanted := [option for option in options if option[0] in methods]:
                with undone():
                    self._configure(*wanted[0])
                    work = self._annotate(answers)
                    for option in wanted:
                        with undone():
                            self._configure(*option)
                            yield option, self._finish(work)

    def _configure(self, method, policy):
        self.world.configure(checking=method, plural_policy=policy)
        run_jobs()

    def _annotate(self, answers):
        """The first annotator takes every scene, and the second whatever is then left."""
        counts = Counter()
        for person, scenes in zip((self.world.a, self.world.b), answers, strict=True):
            own = {scene.id: scene for scene in scenes}
            while work := person.next():
                key, asked = work["scene"]["key"], work["asked"]
                body = {"content": self._content(own[key], work), "revision": work["revision"]}
                person("POST", f"answers/{work['id']}/submit/", body)
                # Overlooking a mention is a judgement too.
                judged = self.real[key].mentions if asked is None else asked
                counts.update(judgements=len(judged), opened=1, partial=int(asked is not None))
        return counts

    def _content(self, scene, work):
        asked = work["asked"]
        mentions = [m for m in scene.mentions if asked is None or list(m.span) in asked]
        known = self.cast | {entity["name"]: entity["id"] for entity in work["entities"]}
        names = sorted({name for m in mentions for name in m.entities} - known.keys())
        added = {name: -number for number, name in enumerate(names, 1)}
        ids = known | added
        return {
            "mentions": [
                {"span": m.span, "entities": sorted(map(ids.get, m.entities))} for m in mentions
            ],
            "people": [{"id": number, "name": name} for name, number in added.items()],
        }

    def _finish(self, work):
        """Audits are counted but not done, so they put no label right."""
        decisions = decide_disputes(self.world, self.real, self.cast)
        progress = self.world.admin("GET", "progress/")
        assert progress["complete"] == progress["scenes"], progress
        report = score_export(self.world, list(self.real.values()))
        every, plural = report.all.exact, report.plural.exact
        return Result(
            **work,
            mentions=every.total,
            decisions=decisions,
            audits=progress["pending_audits"],
            right=every.right,
            plurals_right=100 * plural.right / plural.total,
            rates=rates_of(self.world.project, sizes_of(self.world.project)),
        )


def simulate(title, real, answers, predictions, options=EVERY, defaults=True):
    print(f"\n{title}")
    columns = (
        "a mention",
        "annotators",
        "expert",
        "audits",
        "opened",
        "partial",
        "labels",
        "plurals",
    )
    print(f"  {'':36}" + "".join(f"{name:>11}" for name in columns))
    results = {}
    with undone():
        for (method, policy), r in Simulation(real, predictions, defaults).run(answers, options):
            results[method, policy] = r
            counts = (r.judgements, r.decisions, r.audits, r.opened, r.partial)
            print(
                f"  {f'{METHODS[method]}, then {POLICIES[policy]}':36}{r.effort:>11.3f}"
                + "".join(f"{count:>11,}" for count in counts)
                + f"{r.labels_right:>10.2f}%{r.plurals_right:>10.1f}%",
                flush=True,
            )
    return results


def worked_out(real, answers, options):
    title = "The language model checks; no scene is held out or doubled"
    results = simulate(title, real, answers, LANGUAGE_MODEL.read_bytes(), list(WORKED_OUT), False)
    differing = 0
    for option, r in results.items():
        found = (r.judgements, r.decisions, round(r.labels_right, 1), round(r.plurals_right, 1))
        if found != WORKED_OUT[option]:
            differing += 1
            print(f"  {option}: {found}, but the files give {WORKED_OUT[option]}")
    figures.show("Rows that differ from what the files give", differing, at_most=0)
    print("  For each mention that the rules find, as the estimate of hours assumes at first:")
    two, second = results["none", "union"].rates, results["second", "expert"].rates
    for name, found in (("alone", two.without_model), ("with the model", second.with_model)):
        shares = ", ".join(f"{p or 'none'} {share:.3f}" for p, share in found.by_policy.items())
        print(f"    Settled {name}, by strictest policy: {shares}; ties {found.by_model:.3f}")
    print(f"    Asked of a second person: {second.open:.3f}")


def defaults(real, answers, options):
    title = "The language model checks; the default settings"
    results = simulate(title, real, answers, LANGUAGE_MODEL.read_bytes())
    two = results["none", "union"]
    for policy, words in POLICIES.items():
        second, name = results["second", policy], f"Second, then {words}"
        figures.show(f"{name}: judgements a mention", second.effort, at_most=1.45)
        # Choosing a checking model in the settings brings this policy.
        least = 0 if policy == "expert" else None
        more = second.right - two.right
        note = "less right than two annotators" if more < 0 else ""
        figures.show(f"{name}: more labels right than two", more, note=note, at_least=least)


def shared(real, answers, options):
    predicted = corpus_json.load(LANGUAGE_MODEL).scenes
    cast = {each.name for each in cast_of(real)} | {"#GENERAL#", "#OTHER#"}
    moved = [
        with_shared_mistakes(real, scenes, predicted, cast, SHARED, seed)
        for seed, scenes in enumerate(answers)
    ]
    title = "Annotators who tend to err as the language model does; the default settings"
    simulate(title, real, moved, LANGUAGE_MODEL.read_bytes())
    for name, before, after in zip("AB", answers, moved, strict=True):
        (was, alike), (now, more) = (mistakes(real, s, predicted, cast) for s in (before, after))
        print(
            f"  {name} has {now:.1%} of mentions wrong (before: {was:.1%}), "
            f"and {more:.0%} of those as the model has them (before: {alike:.0%})"
        )


def ranker(real, answers, options):
    """As in a project, it finds its own spans."""
    predicted = {}
    with folds.starters_folder(options) as starters:
        for fold in folds.FOLDS:
            scenes = [unlabelled(scene) for scene in folds.scenes_of(fold)]
            with folds.starter_without(fold, starters):
                found = create_model("starter").predict(scenes, cast_of(real), None)
            for scene, each in zip(scenes, found, strict=True):
                predicted[scene.id] = replace(scene, mentions=each.mentions, people=each.people)
    file = corpus_json.dumps(Corpus("dev", tuple(predicted[scene.id] for scene in real)))
    title = "A ranker without an encoder checks, trained on other episodes; the default settings"
    simulate(title, real, answers, file.encode(), [each for each in EVERY if each[0] != "none"])


PARTS = {"worked-out": worked_out, "defaults": defaults, "shared": shared, "ranker": ranker}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    folds.add_option(parser)
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"There is no part {min(unknown)}.")
    figures.begin()
    call_command("migrate", verbosity=0)
    simulated = REAL_DATA / "double-annotation" / "simulated"
    answers = [corpus_json.load(simulated / f"{name}.json").scenes for name in "ab"]
    with override_settings(ALLOWED_HOSTS=["testserver"]):
        for name in options.parts or PARTS:
            PARTS[name](tuple(folds.load("dev")), answers, options)
    print(f"\n{time.process_time():.0f} s of CPU")
    figures.end()


if __name__ == "__main__":
    main()
