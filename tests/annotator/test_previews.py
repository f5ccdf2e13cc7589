"""Whatever the history, a preview's counts are what the change then does to the tables."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from random import Random

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from annotator.adjudication.models import Decision, Disagreement, PendingAudit
from annotator.annotation.models import Answer, Suggestions
from annotator.corpus import changes
from annotator.corpus.cast import MergeMap, cast_members
from annotator.corpus.labels import stored_labels
from annotator.corpus.models import Entity
from annotator.exchange.releases import freezing
from tests.builders import SHE, THEM, WE, YOU, YOU_GUYS, YOU_PLURAL, World, make_scene

SEEDS = range(3)
SETS = ["Theo", "Priya", "Theo+Priya", "Theo+Priya", "Nadia+Theo", "Nadia+#OTHER#", "", ""]


@dataclass
class Stored:
    """A scene, read from the tables alone."""

    state: str
    labels: dict
    audits: set
    differing: set
    disputes: set
    speakers: list
    missing: int
    leases: int
    extras: int
    is_check: bool


def stored(world):
    project, found = world.project, {}
    project.refresh_from_db()
    changes.refresh(project.pk)
    resolve = MergeMap(project)
    scenes = list(project.scenes.select_related("text").prefetch_related("answers"))
    labels = stored_labels([scene.pk for scene in scenes])
    audits, differing, disputes = defaultdict(set), defaultdict(set), defaultdict(set)
    for row in PendingAudit.objects.all():
        audits[row.scene_id].add(row.span)
    for row in Disagreement.objects.all():
        differing[row.scene_id].add(row.span)
    unsettled = ~Disagreement.settled_under(project.plural_policy)
    for row in Disagreement.objects.filter(unsettled, decided=False):
        disputes[row.scene_id].add(YOU_PLURAL if row.span == YOU_GUYS else row.span)
    for scene in scenes:
        assert len(disputes[scene.pk]) == scene.disputes
        found[scene.pk] = Stored(
            scene.state,
            {span: entities for span, (entities, _) in labels[scene.pk].items()},
            audits[scene.pk],
            differing[scene.pk],
            disputes[scene.pk],
            [resolve(turn["speakers"]) for turn in scene.text.utterances],
            max(scene.wanted(project) - scene.counted, 0),
            sum(answer.lease_until is not None for answer in scene.answers.all()),
            sum(answer.standing == "extra" for answer in scene.answers.all()),
            scene.is_check,
        )
    return found


def difference(before, after, renaming):
    counts = Counter()
    for old, new in ((before[pk], after[pk]) for pk in after):
        lost = len(old.labels.keys() - new.labels.keys())
        kept = [
            (old.labels[s], new.labels[s])
            for s in old.labels.keys() & new.labels.keys() - old.audits
        ]
        ended = 0 if new.state == "open" else len(old.disputes - new.disputes)
        counts.update(
            labels=sum(a != b for a, b in kept) if renaming else lost * (new.state == "open"),
            singular=sum(len(a) > 1 == len(b) for a, b in kept),
            plural=sum(len(b) > 1 == len(a) for a, b in kept),
            utterances=sum(a != b for a, b in zip(old.speakers, new.speakers, strict=True)),
            agreements=len(old.differing - new.differing - old.audits),
            new_labels=len(new.labels.keys() - old.labels.keys()),
            lost_labels=lost,
            disputes=ended,
            united=ended,
            disputed=len(new.disputes - old.disputes),
            complete=old.state != "complete" == new.state,
            incomplete=(old.state, new.state) == ("complete", "disputed"),
            checks=old.is_check and old.state == "complete" != new.state,
            reopened=old.state != "open" == new.state,
            settled=old.state == "open" != new.state,
            more_answers=max(new.missing - old.missing, 0),
            fewer_answers=max(old.missing - new.missing, 0),
            more_audits=len(new.audits - old.audits),
            fewer_audits=len(old.audits - new.audits),
            extras=old.extras - new.extras,
            needless=max(max(new.leases - new.missing, 0) - max(old.leases - old.missing, 0), 0),
        )
    return counts


class History:
    """A random project, and the changes to it. Each change checks its own preview."""

    def __init__(self, seed, seen):
        self.released = set()
        self.random, self.seen = Random(seed), seen
        self.world = world = World()
        self.annotators = [world.a, world.b, world.c]
        world.configure(union_audit=0.2, agreed_audit=0.2, check_rate=0, newcomer_check_rate=0)
        world.add_scenes(7)
        for name in ("Ida", "Bo"):
            world.expert("POST", "entities/", {"name": name, "kind": "secondary"})
        for person, scenes in zip(self.annotators, (6, 3, 2), strict=True):
            for _ in range(scenes):
                person.label(self.answer())
        world.b.next()
        world.load(make_scene("s1"), make_scene("s2"), annotator="late")
        world.project.members.filter(user__username="late").update(active=False)
        world.project.scenes.filter(key__in=["s2", "s3", "s4"]).update(is_check=True)
        self.decided = {}
        for _ in range(8):
            key, span = self.random.choice(["s1", "s4"]), self.random.choice([YOU, WE])
            self.decided[key, span] = names = self.random.choice(["Theo", "Theo+Priya", "", None])
            world.expert.decide(key, {span: names})

    def answer(self):
        choose = self.random.choice
        sets = {span: choose(SETS) for span in (YOU, WE, choose([YOU_PLURAL] * 4 + [YOU_GUYS]))}
        sets |= {SHE: choose(["~Cook", "~Cook", "Priya"]), THEM: choose(["~Cook+~Boy", "Ida", ""])}
        return {span: names for span, names in sets.items() if names}

    def preview(self, method, path, body):
        with CaptureQueriesContext(connection) as queries:
            counts = self.world.admin(method, path, body)["counts"]
        assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
        return counts

    def compare(self, change, said, happened):
        assert said == {name: happened[name] for name in said}, change
        self.seen[change].update(said)

    def post(self, change, path, body, **known):
        before = stored(self.world)
        said = self.preview("POST", path, {**body, "preview": True})
        self.world.admin("POST", path, {**body, "preview": False})
        after = stored(self.world)
        happened = difference(before, after, renaming=change in ("merge", "undo", "promote"))
        if "stranded" in said:
            happened["stranded"] = self.left_unfinished(before, after)
        if "scenes" not in known and "scenes" in said:
            # A merge also settles the scenes in which it turns out to change nothing.
            assert said.pop("scenes") >= sum(before[pk] != after[pk] for pk in after)
        self.compare(change, said, {**happened, **known})
        return before, after

    def left_unfinished(self, before, after):
        """Of the scenes that need more answers than before, once everyone has done all they can."""
        if not (short := [pk for pk in after if after[pk].missing > before[pk].missing]):
            return 0
        with transaction.atomic():
            for person in self.annotators:
                while work := person.next():
                    person.submit(work, {YOU: "Nadia"})
            count = self.world.project.scenes.filter(pk__in=short, state="open").count()
            transaction.set_rollback(True)
        return count

    def configure(self, change, **settings):
        # Asked while the last change has yet to reach some scenes.
        changes.changed_many(self.world.project, self.world.project.scenes.all())
        said = self.preview("GET", "settings/preview/", settings)
        before = stored(self.world)
        self.world.configure(**settings)
        after = stored(self.world)
        happened = difference(before, after, renaming=False)
        self.compare(change, said, {**happened, "stranded": self.left_unfinished(before, after)})

    def other(self, name, values):
        return self.random.choice([v for v in values if v != getattr(self.world.project, name)])

    def overlap(self):
        settings = {"overlap": self.other("overlap", [1, 2, 2, 3, 4])}
        if self.random.random() < 0.3:
            settings["plural_policy"] = self.random.choice(["union", "expert"])
        self.configure("overlap", **settings)
        self.world.configure(overlap=2)

    def policy(self):
        policy = self.other("plural_policy", ["union", "union", "cautious", "expert"])
        self.configure("policy", plural_policy=policy)

    def audits(self):
        shares = {name: self.other(name, [0, 0.2, 0.6]) for name in ("union_audit", "agreed_audit")}
        self.configure("audits", **shares)
        self.configure("audits", union_audit=0.2, agreed_audit=0.2)

    def merge(self):
        speakers = cast_members(self.world.project).exclude(name__in=["Bo", "Ida"]).order_by("id")
        *sources, into = self.random.sample(
            [each.pk for each in speakers], self.random.choice([2, 2, 3])
        )
        self.post("merge", "merges/", {"entities": sources, "into": into})
        self.post("undo", "merges/undo/", {"entities": sources})

    def promote(self):
        stored(self.world)
        people = [
            pk
            for row in self.world.admin("GET", "entities/generic/")["results"]
            for pk in row["ids"]
        ]
        people = self.random.sample(people, max(len(people) - 1, 1))
        self.post("promote", "entities/promote/", {"entities": people, "name": "Wes"})
        self.post("undo", "merges/undo/", {"entities": people[::2]})

    def delete(self):
        [bo], [ida] = self.world.ids("Bo"), self.world.ids("Ida")
        for scene in self.world.project.scenes.order_by("id"):
            mention = {"span": list(WE), "entities": self.random.choice([[bo], [ida, bo], [ida]])}
            content = {"mentions": [{**mention, "confidence": 1}], "people": []}
            Suggestions.objects.update_or_create(
                scene=scene, defaults={"version": 0, "content": content, "spans": []}
            )
        stored(self.world)
        for entity in (ida, bo):
            path, before = (
                f"entities/{entity}/delete/",
                dict(Suggestions.objects.values_list("pk", "content")),
            )
            said, done = (
                self.world.admin.request("POST", path, {"preview": p}) for p in (True, False)
            )
            assert said.json() == done.json()
            assert Entity.objects.filter(pk=entity).exists() == (said.status_code == 409)
            changed = sum(row.content != before[row.pk] for row in Suggestions.objects.all())
            self.compare(
                "delete", said.json().get("counts", {"suggestions": 0}), {"suggestions": changed}
            )

    def reopen(self):
        before = stored(self.world)
        chosen = self.random.sample(sorted(before), 4)
        skipped = sum(before[pk].state == "open" for pk in chosen)
        self.post("reopen", "bulk/reopen/", {"scenes": chosen}, scenes=4 - skipped, skipped=skipped)

    def release_once(self):
        """As soon as there is something to release."""
        found = stored(self.world) if not self.released else {}
        complete = {pk for pk, scene in found.items() if scene.state == "complete"}
        if any(found[pk].labels for pk in complete):
            freezing.freeze(self.world.project, "1.0")
            self.released = complete

    def remove(self):
        keys = self.random.sample([f"s{number}" for number in range(1, 8)], 4)
        chosen = [self.world.scene(key).pk for key in keys]
        before, answers = stored(self.world), Answer.objects.filter(scene__in=chosen)
        counts = {
            "releases": int(not self.released.isdisjoint(chosen)),
            "scenes": 4,
            "answers": answers.exclude(standing="").count(),
            "drafts": answers.filter(standing="").count(),
            "labels": sum(len(before[pk].labels) for pk in chosen),
            "checks": sum(before[pk].is_check for pk in chosen),
            "decisions": sum(
                k in keys and names is not None for (k, _), names in self.decided.items()
            ),
        }
        _, after = self.post("remove", "bulk/remove/", {"scenes": chosen}, **counts)
        assert before.keys() - after.keys() == set(chosen)
        assert not (answers.all() or Decision.objects.filter(scene__in=chosen))

    def figures_add_up(self):
        stored(self.world)
        progress, admin = self.world.admin("GET", "progress/"), self.world.admin
        routes = admin("GET", "agreement/")["resolution"]
        assert routes == admin("GET", "dashboard/disagreements/")["report"]["routes"]
        assert routes.pop("disputed") == progress["open_disputes"]
        labels = Counter(self.world.project.labels.values_list("how", flat=True))
        assert Counter(routes) == labels


@pytest.mark.slow
def test_every_preview_says_what_then_happens(db, monkeypatch):
    monkeypatch.setattr(changes, "BATCH", 4)
    seen = defaultdict(Counter)
    for seed in SEEDS:
        with transaction.atomic():
            history = History(seed, seen)
            steps = [history.merge, history.policy, history.overlap] * 2 + [history.promote]
            history.random.shuffle(steps)
            for step in [
                *steps,
                history.figures_add_up,
                history.reopen,
                history.delete,
                history.remove,
                history.audits,
            ]:
                history.release_once()
                step()
            transaction.set_rollback(True)
    # The histories got somewhere: each change did something, and each count was met.
    assert all(counts.total() for counts in seen.values())
    met = sum(seen.values(), Counter())
    assert {name for counts in seen.values() for name in counts} == set(met)
