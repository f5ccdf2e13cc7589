"""Simulated annotators who call a real server as browsers do, with the real labels as answers."""

import http.client
import json
import random
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

# Through the pages, hashing 200 passwords would take longer than the benchmark.
SIGN_IN = """
import json
from django.test import Client
from annotator.accounts.models import User
from annotator.corpus import members
from annotator.corpus.models import Project, Role
project, cookies = Project.objects.get(slug={slug!r}), []
for number in range({count}):
    user, client = User.objects.get_or_create(username=f"load{{number}}")[0], Client()
    members.join(project, user, Role.ANNOTATOR)
    client.force_login(user)
    cookies.append(client.session.session_key)
print(json.dumps(cookies))
"""
CSRF = "a" * 32


class Traffic:
    def __init__(self, team, slug, scenes, count):
        code = SIGN_IN.format(slug=slug, count=count)
        sessions = json.loads(team.installation.run("shell", "-v0", "-c", code).stdout)
        self.port, self.base = team.installation.port, f"/api/v1/projects/{slug}/"
        self.annotators = [Annotator(self, session) for session in sessions]
        self.times, self.errors = defaultdict(list), Counter()
        self.scenes = {scene.id: scene for scene in scenes}
        cast = team.admin("GET", f"projects/{slug}/cast/?page_size=1000")["results"]
        self.cast = {entity["name"]: entity["id"] for entity in cast}

    def answer(self, work):
        scene = self.scenes[work["scene"]["key"].partition("-")[0]]
        known = self.cast | {entity["name"]: entity["id"] for entity in work["entities"]}
        names = dict.fromkeys(name for m in scene.mentions for name in sorted(m.entities))
        added = {name: -n for n, name in enumerate(names, 1) if name not in known}
        ids = known | added
        usual = {"confirmed": True, "unsure": False, "note": ""}
        return {
            "mentions": [
                {"span": m.span, "entities": [ids[name] for name in m.entities], **usual}
                for m in scene.mentions
            ],
            "people": [{"id": number, "name": name} for name, number in added.items()],
        }

    def run(self, behave, going):
        """Everyone does `behave(annotator, going)` at once. Returns the seconds that it took."""
        self.times.clear()
        started = time.perf_counter()
        with ThreadPoolExecutor(len(self.annotators)) as pool:
            list(pool.map(lambda annotator: behave(annotator, going), self.annotators))
        return time.perf_counter() - started

    def median(self, kind):
        return 1000 * median(self.times[kind])

    def p95(self):
        return 1000 * quantiles(self._all(), n=20)[-1]

    def slowest(self):
        return 1000 * max(self._all())

    def _all(self):
        return [seconds for times in self.times.values() for seconds in times]


class Annotator:
    """On http.client, the lightest there is: it shares the two cores with the server."""

    def __init__(self, traffic, session):
        self.traffic, self.chance = traffic, random.Random(session)
        self.connection = http.client.HTTPConnection("127.0.0.1", traffic.port, timeout=30)
        self.headers = {
            "Cookie": f"dramatis_session={session}; csrftoken={CSRF}",
            "X-CSRFToken": CSRF,
            "Content-Type": "application/json",
        }

    def _call(self, kind, method, path, body):
        traffic, started = self.traffic, time.perf_counter()
        try:
            self.connection.request(method, traffic.base + path, json.dumps(body), self.headers)
            response = self.connection.getresponse()
            status, reply = response.status, response.read()
        except (OSError, http.client.HTTPException) as error:
            self.connection.close()
            status, reply = type(error).__name__, b""
        traffic.times[kind].append(time.perf_counter() - started)
        if status == 200:
            return json.loads(reply)
        traffic.errors[f"{kind} {status} {reply[:100]}"] += 1
        return None

    def next(self):
        """Whether there is a scene to work on."""
        self.work = (self._call("next", "POST", "answers/next/", {}) or {}).get("answer")
        self.content = self.work and self.traffic.answer(self.work)
        return bool(self.work)

    def save(self, share=1.0):
        mentions = self.content["mentions"]
        draft = {**self.content, "mentions": mentions[: round(share * len(mentions))]}
        self._write("save", "PUT", "draft", draft)

    def submit(self):
        self._write("submit", "POST", "submit", self.content)

    def _write(self, kind, method, path, content):
        body = {"content": content, "revision": self.work["revision"], "tab": "only"}
        self._call(kind, method, f"answers/{self.work['id']}/{path}/", body)


def for_seconds(seconds):
    end = time.monotonic() + seconds
    return lambda: time.monotonic() < end


def without_pauses(annotator, going):
    while going() and annotator.next():
        annotator.submit()


def at_a_human_pace(annotator, going):
    """A save every five seconds and a submit every minute, each starting somewhere within it."""
    time.sleep(5 * annotator.chance.random())
    step = annotator.chance.randrange(12)
    due = time.monotonic()
    annotator.next()
    while going() and annotator.work:
        due, step = due + 5, step % 12 + 1
        time.sleep(max(due - time.monotonic(), 0))
        annotator.save(step / 12)
        if step == 12:
            annotator.submit()
            annotator.next()


def saving_often(annotator, going):
    annotator.next()
    while going():
        annotator.save(annotator.chance.random())
        time.sleep(0.5)
