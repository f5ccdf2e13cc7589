"""The starter and the ranker: `scripts/bench models [starter] [groups] [dev] [speed] [test]`.

`dev` is the protocol for all tuning. `test` is for final figures only, and runs only when named.
"""

import argparse
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from models_ml import starter
from models_ml.metrics import score
from models_ml.names import cast_of
from models_ml.ranker import DEFAULT_ENCODER
from models_ml.ranker.encoder import Encoder
from models_ml.registry import create_model
from models_ml.scenes import unlabelled
from tests import samples
from tests.benchmarks import folds
from tests.benchmarks.folds import load
from tests.benchmarks.new_material import SURE, new_show, on_groups, on_sample
from tests.benchmarks.renaming import renamed
from tests.data import REAL_DATA

PARTS = ("starter", "groups", "dev", "speed", "test")
DEV_TARGETS = {
    "B³": 85,
    "CEAF": 68,
    "BLANC": 88,
    "Micro F1": 85.5,
    "Micro F1, plural": 77,
    "Exact sets": 76,
    "Covered at 95% exact": 65,
    "Mention detection F1": 95,
}
CALIBRATION = "Calibration error, %"
missed = []


def show(name, value, at_least=None, under=None, rules=None):
    target = ""
    if at_least is not None or under is not None:
        met = value >= at_least if under is None else value < under
        target = f"target {at_least}" if under is None else f"target under {under}"
        if not met:
            missed.append(name)
            target += "  MISSED"
    baseline = "" if rules is None else f"rules {rules:.1f}"
    print(f"  {name:34}{value:7.1f}  {baseline:12}{target}".rstrip(), flush=True)


def predict(model, train, scenes, detect=False):
    """As in a project: the cast is whoever was labelled in training or speaks in the new text."""
    blind = [unlabelled(scene) for scene in scenes]
    spans = None if detect else [scene.spans() for scene in scenes]
    return model.predict(blind, cast_of([*train, *blind]), spans)


def figures(scenes, predictions):
    report = score(scenes, predictions, "paper")
    pairs = [
        (confidence, mention in scene.mentions)
        for scene, prediction in zip(scenes, predictions, strict=True)
        for mention, confidence in zip(prediction.mentions, prediction.confidences, strict=True)
    ]
    confidence, right = np.array(sorted(pairs, key=lambda pair: -pair[0])).T
    shown = np.arange(1, len(right) + 1)
    # A threshold cannot part mentions of equal confidence.
    reachable = np.append(np.diff(confidence) < 0, True)
    tenths = np.minimum(confidence * 10, 9).astype(int)
    shares = {
        "B³": report.b3.f1,
        "CEAF": report.ceaf_e.f1,
        "BLANC": report.blanc.f1,
        "Micro F1": report.micro.f1,
        "Micro F1, plural": report.plural.micro.f1,
        "Macro F1": report.macro.f1,
        "Exact sets": report.exact,
        "Exact sets, plural": report.plural.exact.value,
        "Covered at 95% exact": shown[reachable & (right.cumsum() >= 0.95 * shown)].max(initial=0)
        / len(right),
        CALIBRATION: np.abs(np.bincount(tenths, confidence - right)).sum() / len(right),
        "Mention detection F1": report.detection.f1,
    }
    return {name: 100 * share for name, share in shares.items()}


def one_fold(create, name, train, scenes, new_cast):
    model = create(name)
    model.fit(train)
    given, found = (predict(model, train, scenes, detect) for detect in (False, True))
    return given, found, predict(model, [], new_cast)


def dev_figures(create, name):
    halves = [*map(folds.scenes_of, folds.FOLDS)]
    scenes = halves[0] + halves[1]
    new_cast, cut = renamed(scenes), len(halves[0])
    trains = map(folds.training_for, folds.FOLDS)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        work = partial(one_fold, create, name)
        first, second = pool.map(work, trains, halves, [new_cast[:cut], new_cast[cut:]])
    given, found, after_renaming = (a + b for a, b in zip(first, second, strict=True))
    detected = figures(scenes, found)
    return figures(scenes, given) | {
        "Mention detection F1": detected["Mention detection F1"],
        "Covered, detected mentions": detected["Covered at 95% exact"],
        "Calibration error, detected, %": detected[CALIBRATION],
        "Exact sets, cast renamed": 100 * score(new_cast, after_renaming, "paper").exact,
    }


def dev_folds(create):
    ours, rules = (dev_figures(create, name) for name in ("ranker", "rules"))
    targets = DEV_TARGETS | {
        "Exact sets, cast renamed": round(rules["Exact sets, cast renamed"] + 5, 1)
    }
    print("Dev folds, paper's protocol")
    for name, value in ours.items():
        show(name, value, targets.get(name), 3 if name == CALIBRATION else None, rules[name])


@contextmanager
def timed(name, limit):
    started, cpu_started = time.perf_counter(), time.process_time()
    yield
    show(f"{name}, s", time.perf_counter() - started, under=limit)
    show("  of CPU time, s", time.process_time() - cpu_started)


def starter_on_new_material():
    ours, rules = create_model("starter"), create_model("rules")
    print("The starter on another sitcom, finding the spans itself: linked rightly, without I")
    english, chinese = ([new_show(each, code) for each in (ours, rules)] for code in ("en", "zh"))
    for name, (own, by_rules), key, target in (
        ("English", english, "all", 87),
        ("  of which he, she", english, "he, she", 70),
        ("Chinese", chinese, "all", 75),
    ):
        show(name, own[key], target, rules=by_rules[key])
    for name in samples.NAMES:
        print(f"The starter on the model-labelled {name}")
        own, by_rules = (on_sample(each, samples.load(name)) for each in (ours, rules))
        for title, part, whole in (
            ("Labels found and right", "right", "labels"),
            ("Right, of those naming someone", "naming, right", "naming"),
            ("  their mean confidence", "confidence", "naming"),
            (f"Right, of those at {SURE} or more", "sure, right", "sure"),
        ):
            shares = [100 * each[part] / each[whole] for each in (own, by_rules)]
            show(title, shares[0], rules=shares[1])
    print("The starter's cost")
    show("Size, MB", sum(file.stat().st_size for file in starter.folder().iterdir()) / 1e6, under=5)
    pre_annotate(create_model("starter"), [], load("train-singular") + load("dev"))


def groups_in_the_play():
    play = samples.load("play", groups=True)
    for title, as_people in (("as groups", False), ("as if they were people", True)):
        print(f"The model-labelled play, with its groups in the cast {title}")
        for name in ("rules", "starter"):
            counts = on_groups(create_model(name), play, as_people)
            right = (f"{counts[f'{k}, right']} of {counts[k]} ({k})" for k in ("groups", "all"))
            print(f"  {name:9}right: {', '.join(right)}; wrongly a group: {counts['wrong groups']}")


def starter_on_dev_folds(starters):
    """Each fold as a new project: no label, and no cast but the speakers."""
    scenes, given, found = [], [], []
    for fold in folds.FOLDS:
        scenes += (own := folds.scenes_of(fold))
        with folds.starter_without(fold, starters):
            given += predict(create_model("starter"), [], own)
            found += predict(create_model("starter"), [], own, detect=True)
    for spans, predictions in {"gold": given, "detected": found}.items():
        print(f"Dev folds, each by a starter that was trained without it, {spans} mentions")
        rules = predict(create_model("rules"), [], scenes, spans == "detected")
        ours, by_rules = figures(scenes, predictions), figures(scenes, rules)
        for name, value in ours.items():
            show(name, value, rules=by_rules[name])


def pre_annotate(model, train, text):
    # The corpus is repeated to reach the size, as further episodes.
    copies = enumerate(islice(cycle(text), 1300))
    scenes = [replace(scene, episode=f"{n // len(text)} {scene.episode}") for n, scene in copies]
    with timed("Pre-annotating 1,300 scenes", 120):
        predict(model, train, scenes, detect=True)


def speed(model, train):
    pre_annotate(model, train, train)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    show("Peak memory, GB", peak / (1e9 if sys.platform == "darwin" else 1e6), under=4)


def final(model, train):
    test = load("test")
    for detect in (False, True):
        print(f"Test file, paper's protocol, {'detected' if detect else 'gold'} mentions")
        ours, rules = (
            figures(test, predict(each, train, test, detect))
            for each in (model, create_model("rules"))
        )
        for name, value in ours.items():
            show(name, value, rules=rules[name])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="|".join(PARTS), default=["starter", "groups", "dev", "speed"]
    )
    parser.add_argument("--encoder", default=DEFAULT_ENCODER)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cache", type=Path, help="keep the encodings here between runs")
    folds.add_option(parser)
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    if "groups" in options.parts:
        groups_in_the_play()
    if set(options.parts) == {"groups"}:
        return 0
    if not (REAL_DATA / "friends").is_dir():
        sys.exit("This benchmark needs the Friends corpus in ../shared/data/friends.")
    singular, dev = load("train-singular"), load("dev")
    if "starter" in options.parts:
        starter_on_new_material()
        with folds.starters_folder(options) as starters:
            starter_on_dev_folds(starters)
    with tempfile.TemporaryDirectory() as scratch:
        cache = options.cache or Path(scratch)
        create = partial(create_model, seed=options.seed, encoder=options.encoder, cache=cache)
        if options.encoder and set(options.parts) - {"starter", "groups"}:
            encoder = Encoder(options.encoder, cache)
            for scene in singular + dev:
                encoder.encode(scene)
            del encoder
        if "dev" in options.parts:
            dev_folds(create)
        if "speed" in options.parts or "test" in options.parts:
            print("Speed, with encodings cached")
            model, train = create("ranker"), singular + dev
            with timed(f"Training on {sum(len(s.mentions) for s in train):,} mentions", 300):
                model.fit(train)
            if "speed" in options.parts:
                speed(model, train)
            if "test" in options.parts:
                final(model, train)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
