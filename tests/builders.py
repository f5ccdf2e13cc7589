"""Small scenes written in a line, and one fixed set of people who work on them through the API."""

from rest_framework.test import APIClient

from annotator.accounts.models import User
from annotator.annotation.content import stamped
from annotator.annotation.models import ModelCheck
from annotator.corpus import changes, members, projects
from annotator.corpus.labels import stored_labels
from annotator.corpus.models import Entity, Role, Scene
from annotator.corpus.tags import Tag
from annotator.exchange.importing.plan import Mode
from annotator.exchange.importing.storing import import_corpora
from annotator.jobs.models import Job
from annotator.jobs.worker import run_job
from annotator.learning.models import Champion
from models_ml import scenes as plain

LINES = (
    "Nadia: I/Nadia told you/Theo that we/Nadia+Theo open at five .",
    "Theo: Did she/Priya see you/Nadia+Priya guys or them/#OTHER# ?",
    "Priya: My/Priya key is lost .",
)
#: Spans of `LINES`.
I, YOU, WE = (0, 0, 0, 1), (0, 0, 2, 3), (0, 0, 4, 5)  # noqa: E741
SHE, YOU_PLURAL, YOU_GUYS, THEM = (1, 0, 1, 2), (1, 0, 3, 4), (1, 0, 3, 5), (1, 0, 6, 7)


def make_scene(key, *lines, episode="e1", people=()):
    """Each line is "Speaker: word word/Entity+Entity ...", and one sentence."""
    utterances, mentions = [], []
    for index, line in enumerate(lines or LINES):
        speaker, _, said = line.partition(": ")
        parts = [word.partition("/") for word in said.split()]
        words = tuple(word for word, _, _ in parts)
        utterances.append(plain.Utterance(f"{key}_u{index}", (speaker,), " ".join(words), (words,)))
        mentions += [
            plain.Mention(plain.Span(index, 0, at, at + 1), frozenset(names.split("+")))
            for at, (_, _, names) in enumerate(parts)
            if names
        ]
    return plain.Scene(key, episode, tuple(utterances), tuple(mentions), frozenset(people))


def run_jobs():
    """Does what workers would, in this process. Returns the jobs, oldest first."""
    ran = []
    while job := Job.objects.filter(state=Job.State.QUEUED).order_by("id").first():
        run_job(job.pk)
        ran += Job.objects.filter(pk=job.pk)
    return ran


class Person:
    """Someone who calls the API. A path without a leading slash is inside the project."""

    def __init__(self, world, name, role=None):
        self.world = world
        self.user = User.objects.get_or_create(username=name)[0]
        self.member = role and members.join(world.project, self.user, role)
        self.client = APIClient()
        self.client.force_authenticate(self.user)

    def request(self, method, path, body=None, **options):
        base = "/api/v1" if path.startswith("/") else f"/api/v1/projects/{self.world.slug}/"
        return getattr(self.client, method.lower())(base + path, body, **options)

    def __call__(self, method, path, body=None, **options):
        response = self.request(method, path, body, **options)
        assert response.status_code < 300, f"{method} {path}: {response.content}"
        return response.json() if response.content else None

    def refused(self, method, path, body=None, **options):
        """The error that the call must end in, with its status."""
        response = self.request(method, path, body, **options)
        assert response.status_code >= 400, f"{method} {path}: {response.content}"
        return {"status": response.status_code, **response.json()["error"]}

    def next(self):
        return self("POST", "answers/next/")["answer"]

    def submit(self, work, sets):
        return self("POST", f"answers/{work['id']}/submit/", self.edit(work, sets))

    def save(self, work, sets, **more):
        return self("PUT", f"answers/{work['id']}/draft/", self.edit(work, sets, **more))

    def edit(self, work, sets, **more):
        return {
            "content": self.world.content(sets),
            "revision": work["revision"],
            "tab": "t",
            **more,
        }

    def label(self, sets):
        """Takes the next scene and submits these sets."""
        work = self.next()
        self.submit(work, sets)
        return work

    def review(self, key):
        return self("GET", f"scenes/{self.world.scene(key).pk}/review/")

    def decide(self, key, sets, note=""):
        decisions = [
            {"span": span, "entities": None if names is None else self.world.ids(names)}
            for span, names in sets.items()
        ]
        path = f"scenes/{self.world.scene(key).pk}/decisions/"
        return self("POST", path, {"decisions": decisions, "note": note})

    def correct(self, key, action, preview=False, **fields):
        """Returns what it affects."""
        scene = self.world.scene(key)
        body = {"preview": preview, "text_version": scene.text.version, "action": action, **fields}
        return self("POST", f"scenes/{scene.pk}/corrections/", body)

    def undo(self, key, version):
        """The correction that made this version of the text."""
        done = self.world.scene(key).corrections.get(version=version)
        return self("POST", f"corrections/{done.pk}/undo/", {"preview": False})


class World:
    """A project and its people.

    Sets are written "Nadia+Theo". In an answer, "~Waitress" is an added person, "~*Army" an added
    group, and "Nadia@quoted" has a tag.
    """

    def __init__(self, name="Bakery", starter=False):
        self.project = projects.create_project(name)
        if not starter:
            # They need no torch, and a test can tell what they will suggest.
            Champion.objects.create(project=self.project, rules=True)
        self.slug = self.project.slug
        self.admin = self.person("admin", Role.ADMIN)
        self.expert = self.person("expert", Role.EXPERT)
        self.a, self.b, self.c = (self.person(f"annotator-{each}") for each in "abc")
        self.outsider = Person(self, "outsider")
        self.project.encoder = ""
        self.project.retrain_after = self.project.union_audit = self.project.agreed_audit = 0
        self.project.model_audit = self.project.double_share = 0
        self.project.save()

    def person(self, name, role=Role.ANNOTATOR):
        return Person(self, name, role)

    def configure(self, **settings):
        self.admin("PATCH", "settings/", settings)
        self.project.refresh_from_db()

    def load(self, *scenes, mode=Mode.TEXT, annotator=""):
        return import_corpora(self.project, [plain.Corpus("test", scenes)], mode, annotator)

    def add_scenes(self, count=1, split=Scene.Split.TRAIN):
        """More scenes of `LINES`, unlabelled, called s1, s2 and so on."""
        first = self.project.scenes.count() + 1
        keys = [f"s{number}" for number in range(first, first + count)]
        self.load(*map(make_scene, keys))
        self.project.scenes.filter(key__in=keys).update(split=split)

    def scene(self, key="s1"):
        return self.project.scenes.get(key=key)

    def ids(self, names):
        entities = Entity.objects.filter(project=self.project)
        return [entities.get(name=name).pk for name in names.split("+") if name]

    def content(self, sets):
        people, mentions = {}, []
        for span, written in sets.items():
            names, *tags = written.split("@")
            entities = [
                people.setdefault(name[1:], -len(people) - 1)
                if name[0] == "~"
                else self.ids(name)[0]
                for name in names.split("+")
            ]
            tagged = {"tags": self.tag_ids(*tags)} if tags else {}
            mentions.append({"span": list(span), "entities": entities, **tagged})
        added = [
            {"id": pk, "name": name[1:], "group": True}
            if name[0] == "*"
            else {"id": pk, "name": name}
            for name, pk in people.items()
        ]
        return {"mentions": mentions, "people": added}

    def model_says(self, sets, key="s1", source="outside"):
        """Stores the checking model's prediction for a scene."""
        scene = self.scene(key)
        content = stamped(self.content(sets), scene.text.version)
        ModelCheck.objects.create(scene=scene, version=1, source=source, content=content)
        changes.changed(self.project, [scene.pk])

    def add_group(self, name, members="", all_known=False):
        """To the cast. It settles nothing again."""
        return Entity.objects.create(
            project=self.project,
            kind=Entity.Kind.SECONDARY,
            name=name,
            group=True,
            members=self.ids(members),
            all_known=all_known,
        )

    def define_tags(self, *names):
        """Each has its first letter as its key."""
        tags = [
            Tag(pk, name, name[0].upper(), f"It is {name}.") for pk, name in enumerate(names, 1)
        ]
        self.project.tags = [tag._asdict() for tag in tags]
        self.project.save(update_fields=["tags"])

    def tag_ids(self, *names):
        return [tag["id"] for name in names for tag in self.project.tags if tag["name"] == name]

    def labels(self, key="s1"):
        """{span: ("Nadia+Theo", how)}"""
        names = dict(Entity.objects.filter(project=self.project).values_list("id", "name"))
        scene = self.scene(key)
        return {
            tuple(span): ("+".join(sorted(names[entity] for entity in entities)), how)
            for span, (entities, how) in stored_labels([scene.pk])[scene.pk].items()
        }
