"""Does retraining pay? `scripts/bench loop [ten] [replay] [--encoder NAME] [--plot FILE]`.

Each fold of friends/dev.json is a new project, with a starter that was trained without that fold.
`ten` trains on the first ten scenes of one episode, and scores the other three; and on half of the
demo play. In `replay`, a simulated annotator enters the real labels through the API, and the real
jobs retrain in between.
"""

import argparse
import os
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import django
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.test.utils import override_settings  # noqa: E402

from annotator.annotation.models import Answer  # noqa: E402
from annotator.corpus.cast import characters  # noqa: E402
from annotator.learning import store  # noqa: E402
from annotator.learning.models import RULES, STARTER  # noqa: E402
from models_ml import corpus_json, metrics  # noqa: E402
from models_ml.model import Prediction  # noqa: E402
from models_ml.names import cast_of  # noqa: E402
from models_ml.ranker import DEFAULT_ENCODER  # noqa: E402
from models_ml.scenes import Mention, Span, unlabelled  # noqa: E402
from tests.benchmarks import figures, folds  # noqa: E402
from tests.benchmarks.figures import show  # noqa: E402
from tests.builders import World, run_jobs  # noqa: E402
from tests.data import FIXTURES  # noqa: E402

ORDERS = {"story": "Story order", "least_sure": "Least sure first"}
#: Scenes between retrains, and between points of the plot.
STEP = 10
PARTS = ("ten", "replay")


@dataclass
class Interval:
    """The scenes that one model made suggestions for."""

    labelled_before: int
    active: str
    counts: Counter

    def share(self, who):
        return self.counts[who, "wrong"] / self.counts[who, "all"]


def corrections(who, gold, suggested):
    """A suggestion needs correcting if its set is wrong, or its span is missing or extra."""
    right = round((metrics.score([gold], [suggested]).exact or 0) * len(gold.mentions))
    spans = {mention.span for mention in (*gold.mentions, *suggested.mentions)}
    return {(who, "all"): len(spans), (who, "wrong"): len(spans) - right}


def shown(work, names):
    people = {person["id"]: person["name"] for person in work["suggested"]["people"]}
    mentions = tuple(
        Mention(Span(*each["span"]), frozenset((names | people)[e] for e in each["entities"]))
        for each in work["suggested"]["mentions"]
        if each["entities"]
    )
    return Prediction(mentions, (1.0,) * len(mentions), frozenset(people.values()))


def wrong_on(model, world, scenes):
    blind = list(map(unlabelled, scenes))
    predictions = model.predict(blind, cast_of(blind, characters(world.project)))
    counts = Counter()
    for scene, prediction in zip(scenes, predictions, strict=True):
        counts.update(corrections("unseen", scene, prediction))
    return counts


def new_world(name, encoder, **settings):
    world = World(name, starter=True)
    world.project.encoder = encoder
    world.project.save()
    world.configure(**settings)
    return world


def before_and_after(labelled, others, encoder, cast=()):
    """The % of the others' mentions that the starter gets right, and then a model trained on."""
    project = new_world("Ten", encoder).project
    model, blind = store.create(project, "ranker", from_starter=True), [*map(unlabelled, others)]
    model.fit(labelled, cast)
    for each, known in ((store.load(project, STARTER), []), (model, labelled)):
        names = cast_of([*known, *map(unlabelled, labelled), *blind], cast)
        yield 100 * metrics.score(others, each.predict(blind, names)).exact


def ten_scenes(scenes, encoder):
    for episode in dict.fromkeys(scene.episode for scene in scenes):
        own = [scene for scene in scenes if scene.episode == episode]
        others = [scene for scene in scenes if scene.episode != episode]
        yield episode, *before_and_after(own[:10], others, encoder)


def ten_of_the_demo(encoder):
    """Unlike Friends, it has a cast, a style and guidelines that are new to the starter."""
    play = corpus_json.load(FIXTURES / "demo" / "play.json")
    first, last = play.scenes[:10], play.scenes[10:]
    yield "The first ten", *before_and_after(first, last, encoder, play.cast)
    yield "The last ten", *before_and_after(last, first, encoder, play.cast)


def replay(order, fold, encoder):
    """The project has three of the fold's episodes. The fourth is never labelled."""
    unseen = [scene for scene in fold if scene.episode == fold[-1].episode]
    scenes = fold[: -len(unseen)]
    settings = {"order": order, "overlap": 1, "threshold": 0, "retrain_after": STEP}
    world = new_world(ORDERS[order], encoder, **settings)
    world.load(*scenes)
    cast, blind = characters(world.project), list(map(unlabelled, scenes))
    by_key, intervals = {scene.id: scene for scene in scenes}, []
    baselines = {
        who: dict(zip(by_key, store.load(world.project, choice).predict(blind, cast), strict=True))
        for who, choice in {"starter": STARTER, "rules": RULES}.items()
    }
    for done in range(len(scenes)):
        jobs = run_jobs()
        assert all(job.state == "done" for job in jobs), [job.message for job in jobs]
        if not intervals or (len(scenes) - done > 3 and any(j.kind == "train" for j in jobs)):
            model, name = store.active_model(world.project)
            intervals.append(Interval(done, name, wrong_on(model, world, unseen)))
        work = world.a.next()
        known = dict(world.project.entities.filter(scene=None).values_list("name", "id"))
        known |= {entity["name"]: entity["id"] for entity in work["entities"]}
        gold = by_key[work["scene"]["key"]]
        named = sorted({name for mention in gold.mentions for name in mention.entities})
        added = {name: -n for n, name in enumerate(named, 1) if name not in known}
        gold = replace(gold, people=gold.people | set(added))
        # Held-out scenes show no entities, so there is nothing to correct in them.
        if Answer.objects.get(pk=work["id"]).assisted_by is not None:
            suggested = shown(work, {number: name for name, number in known.items()})
            intervals[-1].counts.update(corrections("loop", gold, suggested))
            for who, predictions in baselines.items():
                intervals[-1].counts.update(corrections(who, gold, predictions[gold.id]))
        ids = known | added
        content = {
            "mentions": [
                {"span": m.span, "entities": [ids[name] for name in m.entities]}
                for m in gold.mentions
            ],
            "people": [{"id": number, "name": name} for name, number in added.items()],
        }
        world.a("POST", f"answers/{work['id']}/submit/", {"content": content, "revision": 0})
    return intervals


def report(order, runs):
    whole = Interval(0, "", Counter())
    for fold, intervals in zip(folds.FOLDS, runs, strict=True):
        print(f"{ORDERS[order]}, episodes {fold}: suggestions that need correcting")
        for each in intervals:
            note = f"starter {each.share('starter'):.1%}; unseen episode {each.share('unseen'):.1%}"
            title = f"After {each.labelled_before} scenes, {each.active}"
            show(title, 100 * each.share("loop"), "%", note)
            whole.counts.update(each.counts)
    starter, rules = (round(100 * whole.share(who), 2) for who in ("starter", "rules"))
    note = f"rules {rules:.1f}"
    show("Both, against the starter alone", 100 * whole.share("loop"), "%", note, at_most=starter)


def plot(results, path):
    figure = Figure((9, 3.4), layout="constrained")
    plots = figure.subplots(1, len(folds.FOLDS), sharey=True)
    for (order, runs), colour in zip(results.items(), ("#2563a8", "#b45309"), strict=True):
        for axes, intervals in zip(plots, runs, strict=True):
            x = [each.labelled_before for each in intervals]
            unseen = [each.share("unseen") for each in intervals]
            axes.plot(x, unseen, "o-", color=colour, label=ORDERS[order])
    for axes, fold in zip(plots, folds.FOLDS, strict=True):
        title = f"To correct in an unseen episode {fold}"
        axes.set(title=title, xlabel="Scenes labelled", ylim=(0, 0.5))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False, fontsize=8, loc="lower left")
    figure.savefig(path, dpi=120)


def report_ten(title, trials):
    print(f"Mentions found and exactly right {title}")
    for episode, before, after in trials:
        show(episode, after, "%", "against the starter:", at_least=round(before, 2))
    before, after = (fmean(trial[n] for trial in trials) for n in (1, 2))
    show("Mean", after, "%", "against the starter:", at_least=round(before, 2))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(PARTS), default=PARTS)
    parser.add_argument("--encoder", default=DEFAULT_ENCODER)
    parser.add_argument("--plot", type=Path, default=Path("docs/images/loop.png"))
    folds.add_option(parser)
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    figures.begin()
    call_command("migrate", verbosity=0)
    trials, results = [], {order: [] for order in ORDERS if "replay" in options.parts}
    with override_settings(ALLOWED_HOSTS=["testserver"]), folds.starters_folder(options) as kept:
        demo = [*ten_of_the_demo(options.encoder)] if "ten" in options.parts else []
        for fold in folds.FOLDS:
            with folds.starter_without(fold, kept):
                if "ten" in options.parts:
                    trials += ten_scenes(folds.scenes_of(fold), options.encoder)
                for order, runs in results.items():
                    runs.append(replay(order, folds.scenes_of(fold), options.encoder))
    if trials:
        report_ten("in three episodes, after ten scenes of a fourth", trials)
        report_ten("in half of the demo play, after the other", demo)
    for order, runs in results.items():
        report(order, runs)
    if results:
        plot(results, options.plot)
        print(f"The plot is in {options.plot}.")
    figures.end()


if __name__ == "__main__":
    main()
