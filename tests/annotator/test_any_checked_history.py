"""Whatever happens in a project that a model checks, slots, states and previews stay right."""

import io
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from random import Random

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from annotator.adjudication.annotated_scenes import load_annotated
from annotator.annotation.models import Answer, ModelCheck
from annotator.corpus import changes, projects
from annotator.corpus.models import Entity, Label, Scene
from annotator.exchange.importing.plan import Mode
from annotator.lib.errors import Conflict
from tests.annotator.exchange.helpers import export_bytes
from tests.builders import SHE, WE, YOU, YOU_GUYS, YOU_PLURAL, World, make_scene

KEYS = ("s1", "s2", "s3")
#: The first of each is the likeliest. Only the model says "Sam".
SETS = {
    YOU: ["Theo", "Priya", ""],
    WE: ["Nadia+Theo", "Nadia+Priya", "Bakers"],
    SHE: ["~Cook", "Priya", ""],
    YOU_PLURAL: ["", "Nadia"],
    YOU_GUYS: ["Nadia+Priya", ""],
}


class History:
    def __init__(self, seed, *, checks=True, modes=("second", "second", "ties", "none")):
        self.random, self.modes, self.seen = Random(seed), modes, Counter()
        self.world = world = World()
        world.load(*(make_scene(key, episode=key) for key in KEYS))
        world.project.scenes.update(split="train")
        world.add_group("Bakers", "Nadia+Theo")
        world.expert("POST", "entities/", {"name": "Sam", "kind": "secondary"})
        world.configure(checking=modes[0])
        for key in KEYS:
            sets = self.sets() | self.pick([{}, {YOU: "Sam"}])
            if checks:
                world.model_says(sets, key)
        self.people = [world.a, world.b, world.c, world.person("d"), world.person("e")]

    def pick(self, among):
        return self.random.choice(list(among))

    def sets(self):
        drawn = {s: o[0] if self.random.random() < 0.8 else self.pick(o) for s, o in SETS.items()}
        return {span: names for span, names in drawn.items() if names}

    def scene(self):
        return self.pick(self.world.project.scenes.order_by("position"))

    def step(self):
        often = [self.label] * 7 + [self.claim, self.finish, self.finish, self.exclude] * 2
        self.pick(
            [
                *often,
                *(self.lapse, self.skip, self.configure, self.configure, self.move, self.pilot),
                *(self.reopen, self.close, self.decide, self.merge, self.split, self.regroup),
                *(self.correct, self.import_answer),
            ]
        )()
        changes.refresh(self.world.project.pk)

    def claim(self):
        person = self.pick(self.people)
        return person, person.next()

    def label(self):
        person, work = self.claim()
        if work:
            self.submit(person, work)

    def submit(self, person, work):
        sets = self.sets()
        if work["asked"] is not None:
            sets = {span: names for span, names in sets.items() if list(span) in work["asked"]}
        reply = person.request("POST", f"answers/{work['id']}/submit/", person.edit(work, sets))
        assert reply.status_code in (200, 409), reply.content

    def own_answer(self):
        person = self.pick(self.people)
        ids = person.member.answers.order_by("id").values_list("id", flat=True)
        return person, self.pick(ids) if ids else None

    def finish(self):
        """A late answer, or a revision."""
        person, answer = self.own_answer()
        if answer:
            self.submit(person, person("GET", f"answers/{answer}/"))

    def skip(self):
        person, answer = self.own_answer()
        if answer:
            person.request("POST", f"answers/{answer}/skip/", {})

    def lapse(self):
        leased = Answer.objects.filter(lease_until__isnull=False)
        leased.update(lease_until=timezone.now() - timedelta(seconds=1))

    def import_answer(self):
        key, name = self.scene().key, self.pick(["imported", "annotator-a"])
        if not self.world.scene(key).text.version:
            # An answer that an expert has decided on is not replaced.
            with suppress(Conflict):
                self.world.load(make_scene(key, episode=key), mode=Mode.ANSWERS, annotator=name)

    def exclude(self):
        out = [each for each in self.people if each.member.answers.filter(standing="excluded")]
        member = self.pick(out * 4 + self.people).member
        path = f"members/{member.pk}/exclusion/"
        member.refresh_from_db()
        if member.excluded:
            self.world.admin("DELETE", path)
            return
        theirs = list(member.answers.filter(standing="counted").values_list("scene", flat=True))
        short = self.world.admin("GET", path)["short"]
        self.world.admin("PUT", path)
        assert Scene.objects.filter(pk__in=theirs, state="open").count() == short

    def needs(self):
        self.world.project.refresh_from_db()
        scenes = self.world.project.scenes.all()
        return {s.pk: (s.state, max(s.wanted(self.world.project) - s.counted, 0)) for s in scenes}

    def as_previewed(self, counts, do):
        before = self.needs()
        do()
        changes.refresh(self.world.project.pk)
        pairs = [(before[pk], now) for pk, now in self.needs().items()]
        states = Counter((was, now) for (was, _), (now, _) in pairs)
        found = {
            "complete": states["open", "complete"] + states["disputed", "complete"],
            "incomplete": states["complete", "disputed"],
            "more_answers": sum(max(now - was, 0) for (_, was), (_, now) in pairs),
        }
        assert {name: counts.get(name, 0) for name in found} == found
        self.seen.update(name for name, number in found.items() if number)

    def act(self, path, **body):
        reply = self.world.admin.request("POST", path, {"preview": True, **body})
        assert reply.status_code < 500
        if reply.status_code == 200:
            body["preview"] = False
            self.as_previewed(reply.json()["counts"], lambda: self.world.admin("POST", path, body))

    def configure(self):
        options = {
            "checking": self.modes,
            "double_share": [0, 0, 1],
            "overlap": [2, 2, 3],
            "plural_policy": ["union", "expert"],
        }
        names = self.random.sample(list(options), self.pick([1, 2]))
        new = {name: self.pick(options[name]) for name in names}
        counts = self.world.admin("GET", "settings/preview/", new)["counts"]
        self.as_previewed(counts, lambda: self.world.configure(**new))

    def move(self):
        self.act("bulk/split/", scenes=[self.scene().pk], split=self.pick(["dev", *["train"] * 3]))

    def reopen(self):
        self.act("bulk/reopen/", scenes=[self.scene().pk])

    def merge(self):
        name = self.pick(["Sam", "Priya"])
        if Entity.objects.get(name=name).merged_into_id:
            self.act("merges/undo/", entities=self.world.ids(name))
        else:
            self.act("merges/", entities=self.world.ids(name), into=self.world.ids("Theo")[0])

    def split(self):
        if twin := Entity.objects.filter(name="Twin").first():
            self.act(f"entities/{twin.pk}/split/undo/")
        else:
            [theo] = self.world.ids("Theo")
            self.act(f"entities/{theo}/split/", name="Twin", episodes=[self.scene().episode])

    def regroup(self):
        members = self.world.ids(self.pick(["Nadia+Theo", "Nadia+Priya"]))
        path = f"entities/{self.world.ids('Bakers')[0]}/group/"
        self.act(path, group=True, members=members, all_known=self.pick([True, True, False]))

    def correct(self):
        """Every span stays where it is."""
        scene, speaker = self.scene(), self.pick(["Nadia", "Theo", "Priya"])
        edit = {"action": "edit", "utterance": self.pick([0, 1]), "speakers": [speaker]}
        self.act(f"scenes/{scene.pk}/corrections/", text_version=scene.text.version, **edit)

    def pilot(self):
        if self.world.project.members.filter(in_pilot=True):
            self.world.admin("DELETE", "pilot/")
        else:
            members = [each.member.pk for each in self.people[:2]]
            body = {"scenes": [self.scene().pk], "members": members}
            self.world.admin.request("POST", "pilot/", body)

    def close(self):
        """Nobody is left to take it while all are paused."""
        scene, members = self.scene(), self.world.project.members.filter(role="annotator")
        members.update(paused=True)
        self.world.expert.request("POST", f"scenes/{scene.pk}/close/")
        members.update(paused=False)

    def decide(self):
        sets = {self.pick(SETS): self.pick(["Theo", "", None])}
        self.world.expert.decide(self.scene().key, sets)

    def check(self):
        project = projects.lock(self.world.project)
        for each in load_annotated(project, list(project.scenes.values_list("id", flat=True))):
            scene, answers = each.scene, list(each.scene.answers.all())
            leases = sum(answer.lease_until is not None for answer in answers)
            assert (scene.state, scene.needs) == (each.state, each.needs)
            assert scene.counted == len(each.answers)
            assert scene.free_slots == max(each.missing - leases, 0)
            assert scene.state != "open" or scene.free_slots or leases
            if each.model_check:
                assert each.model_check.to_ask == each.to_ask
            stored = {row.span: row.how for row in Label.objects.filter(scene=scene)}
            assert stored == {span: how for span, (_, how) in each.labels.items()}
            for span, (entities, how) in each.labels.items():
                if how == "model":
                    assert entities in each.sets_at(span)
                    assert entities == each.check.sets[span]
                    assert not scene.held_out
                # No label rests on one judgement, unless an expert knows of it.
                assert how != "single" or scene.closed or span in each.rechecks
            if each.ready and not (scene.closed or (each.check and each.check.second)):
                assert len(each.full) >= project.overlap
            self.seen.update(stored.values())
            self.seen.update((a.standing, a.asked is not None) for a in answers)


def derived(project):
    names = dict(Entity.objects.filter(project=project).values_list("id", "name"))
    return [
        (
            *(scene.key, scene.state, scene.disputes, scene.counted, scene.needs),
            sorted(
                (row.span, row.how, sorted(names[int(e)] for e in row.entities[1:-1].split(",")))
                for row in Label.objects.filter(scene=scene)
            ),
        )
        for scene in project.scenes.order_by("position")
    ]


def run(history, steps):
    for _ in range(steps):
        history.step()
        history.check()


def test_what_is_stored_and_previewed_is_what_follows_from_the_history(db):
    seen = Counter()
    for seed in range(3):
        start = transaction.savepoint()
        history = History(seed)
        run(history, 60)
        seen += history.seen
        transaction.savepoint_rollback(start)
    assert seen.keys() >= {"model", "agreed", "more_answers", ("counted", True)}


def test_a_project_file_and_the_removal_of_a_scene_keep_it_so(db, tmp_path):
    history = History(0, modes=["second"])
    while not (history.seen["counted", True] and Label.objects.filter(how="model")):
        run(history, 1)
    project, path = history.world.project, tmp_path / "project.zip"
    path.write_bytes(export_bytes(project, format="archive"))
    call_command("import_corpus", "Copy", str(path), stdout=io.StringIO())
    copy = projects.find("Copy")
    changes.refresh(copy.pk)
    assert derived(copy) == derived(project)
    assert Label.objects.filter(project=copy, how="model").exists()
    history.world.admin("POST", "bulk/remove/", {"preview": False, "episodes": ["s1"]})
    assert ModelCheck.objects.filter(scene__project=project).count() == 2
    history.check()


def test_with_checking_off_the_checks_change_nothing(db):
    def states(checks):
        start, found = transaction.savepoint(), []
        history = History(1, checks=checks, modes=["none"])
        for _ in range(30):
            history.step()
            found.append(derived(history.world.project))
        transaction.savepoint_rollback(start)
        return found

    with_checks = states(True)
    assert with_checks == states(False)
    assert any(labels for *_, labels in with_checks[-1])
