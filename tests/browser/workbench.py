"""Sets up small projects, and drives the editor and the adjudication view as a person would."""

import json
import re
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from annotator.lib.hashing import draw

_PIECE = re.compile(r"\[(?P<words>[^|\]]+)\|(?P<names>[^\]]+)\]|(?P<plain>[^\[]+)")
_TOKEN = re.compile(r"\w+(?=n't)|n't|'\w+|[\w\u0300-\u036f]+|\S")
_RESERVED = {"GENERAL": "#GENERAL#", "OTHER": "#OTHER#"}

# The rules mark I, Ilse, we; you, her; We. Nadia, Theo and Priya get the keys 1, 2 and 3.
KITCHEN = [
    "Nadia: I told Ilse that we can't bake.",
    "Theo: Did you guys tell her about the courier?",
    "Priya: We tried.",
]
CELLAR = ["Ilse: I am in the cellar."]


def _utterance(key, line):
    """ "Nadia: [We|Nadia,Theo] bake." is one sentence, with one mention."""
    speaker, _, source = line.partition(": ")
    text, tokens, mentions = "", [], []
    for piece in _PIECE.finditer(source):
        words = piece["words"] or piece["plain"]
        begin = len(tokens)
        text, tokens = text + words, tokens + _TOKEN.findall(re.sub(r"\(.*?\)", " ", words))
        if piece["names"]:
            names = [_RESERVED.get(name, name) for name in piece["names"].split(",")]
            mentions.append([begin, len(tokens), *names])
    fields = {"speakers": [speaker], "transcript": text, "tokens": [tokens]}
    return {"utterance_id": key, **fields, "character_entities": [mentions]}


def corpus(*scenes):
    """A line is a string for `_utterance`, or an utterance as corpus JSON has it."""
    # A held-out scene would come without suggestions.
    keys = (key for n in range(999) if draw("split", key := f"scene-{n}") > 0.5)
    written = [
        {
            "scene_id": key,
            "utterances": [
                _utterance(f"{key}-{n}", line) if isinstance(line, str) else line
                for n, line in enumerate(lines)
            ],
        }
        for lines, key in zip(scenes, keys, strict=False)
    ]
    document = {"plurals_marked": True, "episodes": [{"episode_id": "1", "scenes": written}]}
    return json.dumps(document).encode()


def sql(team, statement, *values):
    """For what no request can do, such as letting an hour pass."""
    path = team.installation.home / "dramatis.sqlite3"
    with closing(sqlite3.connect(path, timeout=20)) as database, database:
        cursor = database.execute(statement, values)
        assert cursor.rowcount != 0
        return cursor.fetchall()


class Workbench:
    def __init__(self, page):
        self.page = page
        self.card = page.get_by_role("region", name="Current mention")
        self.save_status = page.locator(".save-status")
        self.ready()

    def ready(self):
        expect(self.page.get_by_role("application")).to_be_focused()
        return self

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def enter(self, text):
        self.page.keyboard.type(text)
        self.page.keyboard.press("Enter")

    def find(self, name):
        self.press("/")
        self.enter(name)

    def word(self, text):
        return self.page.locator(".word").get_by_text(text, exact=True).first

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def shows(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def at(self, words):
        expect(self.card.get_by_role("heading")).to_have_text(f"“{words}”")

    def marks(self):
        """What the text shows, in reading order: "we suggested Nadia Theo"."""
        return self.page.locator(".mention").evaluate_all(
            """marks => marks.map(mark => [
                mark.textContent,
                mark.classList[1],
                ...[...mark.querySelectorAll(":scope > .anchor b")]
                    .flatMap(b => b.dataset.medium || []),
            ].join(" "))"""
        )

    def saved(self):
        expect(self.save_status).to_have_text("✓ Saved")

    def skip_wait(self):
        """Brings the next retry or poll forward. The page's clock must have been installed."""
        self.page.clock.fast_forward(4000)

    def reload(self):
        self.page.reload()
        return self.ready()


def _words(scene, span):
    utterance, sentence, begin, end = span
    return " ".join(scene["utterances"][utterance]["sentences"][sentence][begin:end])


def _named(reply, mentions, people=()):
    names = {one["id"]: one["name"].strip("#") for one in [*reply["entities"], *people]}
    return {
        _words(reply["scene"], mention["span"]): ",".join(
            sorted(names[one] for one in mention["entities"])
        )
        for mention in mentions
    }


class Editor(Workbench):
    def __init__(self, page, client):
        super().__init__(page)
        self.client = client
        self.slug, self.id = re.search(r"/projects/(.+)/annotate/(\d+)", page.url).groups()
        self.path = f"/projects/{self.slug}/annotate/{self.id}"

    def look_away(self):
        """Another window takes the focus, so the editor sends what it would keep for a while."""
        self.page.evaluate("dispatchEvent(new Event('blur'))")

    def saved(self):
        self.look_away()
        super().saved()

    def work(self):
        return self.client("GET", f"projects/{self.slug}/answers/{self.id}/")

    def stored(self):
        """The confirmed mentions that the server has: {"we": "Nadia,Theo"}."""
        work = self.work()
        content = work["content"] or {"mentions": [], "people": []}
        confirmed = [mention for mention in content["mentions"] if mention["confirmed"]]
        return _named(work, confirmed, content["people"])

    def another_tab(self):
        page = self.page.context.new_page()
        page.goto(self.path)
        return Editor(page, self.client)


class Adjudicator(Workbench):
    def __init__(self, page, client):
        super().__init__(page)
        self.client = client
        self.slug, self.id = re.search(r"/projects/(.+)/scenes/(\d+)", page.url).groups()
        self.path = f"/projects/{self.slug}/scenes/{self.id}"

    def review(self):
        return self.client("GET", f"projects/{self.slug}/scenes/{self.id}/review/")

    def decided(self):
        """The expert's labels, once the server has them. "" is not a mention."""
        self.saved()
        review = self.review()
        return _named(review, [item for item in review["items"] if item["how"] == "expert"])

    def take(self, names):
        """Presses the key of the answer that says this: answers are shuffled."""
        row = self.page.get_by_role("button", name=re.compile(rf"^Answers? .*: {names}$"))
        self.press(row.get_attribute("aria-keyshortcuts").split()[0].lower())


def annotate(team, visit, scenes=(KITCHEN, CELLAR), mode="text", settings=None, **options):
    """A new project, with its first scene open before an annotator."""
    slug = team.project(**(settings or {}))
    client = team.member(slug, "editor-ann")
    team.upload(slug, corpus(*scenes), mode=mode)
    page = visit(client, f"/projects/{slug}/annotate", **options)
    page.wait_for_url("**/annotate/*")
    return Editor(page, client)


def answered(team, *answers, **settings):
    """A new project in which each of `answers`, a list of scenes, has been submitted."""
    slug = team.project(overlap=len(answers), **settings)
    for number, scenes in enumerate(answers):
        team.upload(slug, corpus(*scenes), annotator=f"simulated-{number}")
    return slug


def adjudicate(team, visit, slug, expert="editor-eve", **options):
    client = team.member(slug, expert, "expert")
    page = visit(client, f"/projects/{slug}/adjudicate", **options)
    page.wait_for_url("**/scenes/*")
    return Adjudicator(page, client)
