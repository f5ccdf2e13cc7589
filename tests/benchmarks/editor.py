"""The editor's speed and its actions a mention: `scripts/bench editor [PART...]`."""

import argparse
import json
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from models_ml import corpus_json
from models_ml.model import Prediction
from models_ml.names import cast_of
from models_ml.registry import create_model
from models_ml.scenes import Corpus, Mention, unlabelled
from tests import chromium
from tests.benchmarks import figures, folds
from tests.benchmarks.figures import show
from tests.benchmarks.typist import Typist, labels_to_enter
from tests.browser.workbench import corpus, sql
from tests.data import REAL_DATA
from tests.server import Installation, Team

PARTS = ("speed", "plain", "model", "day-one", "first")
DEV, TRAIN = (REAL_DATA / "friends" / name for name in ("dev.json", "train-singular.json"))
ENTITIES_OF_SCENE = """
    SELECT name, e.id FROM corpus_entity e, corpus_scene s
    WHERE s.id = ? AND e.project_id = s.project_id AND coalesce(e.scene_id, s.id) = s.id
"""

# Times are the page's own. A task posted from an animation frame runs once that frame is painted.
CLOCKS = """
const painted = done => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => done(performance.now());
    channel.port2.postMessage(0);
});
window.clocks = {pressed: 0, keys: [], scenes: []};
addEventListener("keydown", ({key, timeStamp}) => {
    if (key === "Shift" || key === "Control") return;
    clocks.pressed = timeStamp;
    painted(now => clocks.keys.push(now - timeStamp));
}, true);
const seen = new WeakSet();
addEventListener("focusin", ({target}) => {
    if (target.role !== "application" || seen.has(target)) return;
    seen.add(target);
    painted(now => clocks.scenes.push(now - clocks.pressed));
}, true);
window.until = (list, length) => new Promise(function look(done) {
    clocks[list].length >= length ? done(clocks[list].at(-1)) : setTimeout(look, 10, done);
});
"""


def open_editor(browser, team, slug, client):
    page = chromium.open_page(browser, team.url, client)
    page.add_init_script(CLOCKS)
    page.goto(f"/projects/{slug}/annotate")
    return page, page.evaluate("until('scenes', 1)")


def suggest(team, slug, scenes, predictions):
    """Stores these as a worker would, for held-out scenes too, since no model here trains."""
    rows = team.admin("GET", f"projects/{slug}/scenes/?page_size=1000")["results"]
    ids = {row["key"]: row["id"] for row in rows}
    for scene, prediction in zip(scenes, predictions, strict=True):
        entities = dict(sql(team, ENTITIES_OF_SCENE, ids[scene.id]))
        names = dict.fromkeys(name for m in prediction.mentions for name in sorted(m.entities))
        new = {name: -n for n, name in enumerate(names, 1) if name not in entities}
        mentions = [
            {"span": m.span, "entities": [(entities | new)[e] for e in m.entities], "confidence": c}
            for m, c in zip(prediction.mentions, prediction.confidences, strict=True)
        ]
        content = {"mentions": mentions, "people": [{"id": i, "name": n} for n, i in new.items()]}
        update = "UPDATE annotation_suggestions SET content = ? WHERE scene_id = ?"
        sql(team, update, json.dumps(content), ids[scene.id])
        sql(team, "UPDATE corpus_scene SET split = 'train' WHERE id = ?", ids[scene.id])


def friends(team):
    """The training file's labels give the project its cast, as they would a real one."""
    slug = team.project("Friends", overlap=1)
    team.upload(slug, TRAIN.read_bytes(), mode="gold")
    team.upload(slug, DEV.read_bytes(), mode="text")
    return slug


def as_offered(scene, people):
    """The editor will not add "Mr. Lee" beside a suggested "Mr Lee", so that spelling stands."""

    def bare(name):
        return "".join(filter(str.isalnum, name.lower()))

    offered = {bare(name): name for name in people}
    mentions = (
        Mention(m.span, frozenset(offered.get(bare(name), name) for name in m.entities))
        for m in scene.mentions
    )
    return replace(scene, mentions=tuple(mentions))


def enter_all(browser, team, scenes, predictions):
    """Actions a mention, and the milliseconds from each submit to the next scene."""
    slug = friends(team)
    suggest(team, slug, scenes, predictions)
    actions, waits = enter(browser, team, slug, scenes)
    return actions / sum(len(scene.mentions) for scene in scenes), waits


def enter(browser, team, slug, scenes):
    client = team.member(slug, "typist")
    page, _ = open_editor(browser, team, slug, client)
    typist, waits = Typist(page), []
    for number, scene in enumerate(scenes, 1):
        answer = page.url.rpartition("/")[2]
        offered = client("GET", f"projects/{slug}/answers/{answer}/")["suggested"]["people"]
        scene = as_offered(scene, [person["name"] for person in offered])
        typist.enter(scene)
        if number < len(scenes):
            waits.append(page.evaluate(f"until('scenes', {number + 1})"))
        else:
            page.get_by_text("No scene is waiting").wait_for()
        work = client("GET", f"projects/{slug}/answers/{answer}/")
        names = {e["id"]: e["name"] for e in work["entities"] + work["content"]["people"]}
        stored = {
            tuple(mention["span"]): {names[one] for one in mention["entities"]}
            for mention in work["content"]["mentions"]
        }
        assert (work["status"], stored) == ("submitted", labels_to_enter(scene)), scene.id
    page.context.close()
    return typist.actions, waits


def plain(browser, team):
    scenes = corpus_json.load(DEV).scenes
    spans_only = [
        Prediction(tuple(Mention(m.span, frozenset()) for m in s.mentions), (0,) * len(s.mentions))
        for s in scenes
    ]
    actions, waits = enter_all(browser, team, scenes, spans_only)
    show("Actions a mention, spans marked", actions, at_most=1.4)
    show("Submit until the next scene takes a key, median", median(waits), "ms", under=150)
    show("  95th percentile", quantiles(waits, n=20)[-1], "ms")


def model(browser, team):
    scenes, train = corpus_json.load(DEV).scenes, corpus_json.load(TRAIN).scenes
    assert not {scene.episode for scene in scenes} & {scene.episode for scene in train}
    ranker = create_model("ranker", encoder="")
    ranker.fit(train)
    blind = [unlabelled(scene) for scene in scenes]
    cast, spans = cast_of([*train, *blind]), [[m.span for m in s.mentions] for s in scenes]
    actions, _ = enter_all(browser, team, scenes, ranker.predict(blind, cast, spans))
    show("Actions a mention, spans marked and entities suggested", actions, at_most=1.0)
    actions, _ = enter_all(browser, team, scenes, ranker.predict(blind, cast))
    show("  where the model must find the spans too", actions)


def day_one(browser, starters):
    """Each fold is the first import of a new project, whose own workers make the suggestions."""
    actions, mentions = {True: 0, False: 0}, 0
    for fold in folds.FOLDS:
        scenes = folds.scenes_of(fold)
        text = corpus_json.dumps(Corpus("friends", tuple(map(unlabelled, scenes))))
        mentions += sum(len(scene.mentions) for scene in scenes)
        with folds.starter_without(fold, starters), new_team() as team:
            for starter in actions:
                slug = team.project("Day one", starter, overlap=1)
                team.upload(slug, text, mode="text")
                actions[starter] += enter(browser, team, slug, scenes)[0]
    show(
        "Actions a mention in a new project, with the starter", actions[True] / mentions, at_most=1
    )
    show("  with the rules in its place", actions[False] / mentions)


def first(browser, team):
    """How soon the starter's suggestions follow an import. The scenes repeat, as new episodes."""
    text = [*map(unlabelled, folds.load("train-singular") + folds.load("dev"))]
    scenes = tuple(
        replace(scene, id=str(n), episode=f"{n // len(text)} {scene.episode}")
        for n, scene in enumerate(islice(cycle(text), 1300))
    )
    slug = team.project("First", starter=True)
    files = {"files": ("corpus.json", corpus_json.dumps(Corpus("friends", scenes)))}
    job = team.admin("POST", f"projects/{slug}/imports/", files=files, data={"mode": "text"})

    def seconds_until(query, *values):
        while not sql(team, query, *values)[0][0]:
            assert time.monotonic() - started < 600, "It did not happen in ten minutes."
            time.sleep(0.2)
        return time.monotonic() - started

    started = time.monotonic()
    started += seconds_until("SELECT state = 'done' FROM jobs_job WHERE id = ?", job["id"])
    count = "SELECT count(*) FROM annotation_suggestions WHERE starter"
    show("From an import of 1,300 scenes to the starter's first", seconds_until(count), "s")
    served = "split = 'train' AND state = 'open'"
    every = f"SELECT ({count}) = count(*) FROM corpus_scene WHERE {served}"
    show("  and to its last", seconds_until(every), "s", under=120)


@contextmanager
def new_team():
    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(Path(folder) / "home")
        try:
            yield Team(installation.start())
        finally:
            installation.stop()


def speed(browser, team):
    slug = friends(team)
    client = team.member(slug, "typist")
    loads = []
    for _ in range(11):
        page, milliseconds = open_editor(browser, team, slug, client)
        loads.append(milliseconds)
        before = page.locator(".mention.current").get_attribute("data-mention")
        page.keyboard.press("ArrowRight")
        assert page.locator(".mention.current").get_attribute("data-mention") != before
        files = page.evaluate("performance.getEntriesByType('resource').map(e => e.toJSON())")
        page.context.close()
    size = sum(file["decodedBodySize"] for file in files if file["name"].endswith(".js"))
    show("JavaScript, uncompressed", size / 1000, "kB", under=150)
    show("Cold load until the scene takes a key, median", median(loads), "ms", under=400)

    slug = team.project("Long")
    team.upload(slug, corpus(long_scene()), mode="text")
    page, milliseconds = open_editor(browser, team, slug, team.member(slug, "typist"))
    assert page.locator(".word").count() >= 20_000
    keys = [
        "1",
        "2",
        "Shift+Digit3",
        "Space",
        "a",
        "ArrowDown",
        "g",
        "Control+z",
        "s",
        "Enter",
    ] * 30
    times = []
    for number, key in enumerate(keys, 1):
        page.wait_for_timeout(80)
        page.keyboard.press(key)
        times.append(page.evaluate(f"until('keys', {number})"))
    assert page.locator(".mention.confirmed").count() > 150
    show("Key to paint in 20,000 tokens, median", median(times), "ms", under=16)
    show("  95th percentile", quantiles(times, n=20)[-1], "ms")
    show("  opening that scene", milliseconds, "ms")
    page.context.close()


def long_scene():
    episodes = json.loads(DEV.read_bytes())["episodes"]
    lines, tokens = [], 0
    for line in (u for e in episodes for s in e["scenes"] for u in s["utterances"]):
        if tokens < 20_000:
            lines.append(line)
            tokens += sum(map(len, line["tokens"]))
    return lines


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    folds.add_option(parser)
    options = parser.parse_args()
    parts = options.parts or PARTS
    if set(parts) - set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    figures.begin()
    with sync_playwright() as playwright, folds.starters_folder(options) as starters:
        browser = chromium.launch(playwright)
        for part in parts:
            if part == "day-one":
                day_one(browser, starters)
            else:
                with new_team() as team:
                    {"speed": speed, "plain": plain, "model": model, "first": first}[part](
                        browser, team
                    )
    figures.end()


if __name__ == "__main__":
    main()
