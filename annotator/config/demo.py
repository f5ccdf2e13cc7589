"""The demo project: a short play with simulated answers, so that each role finds work waiting."""

import json
import random
from dataclasses import replace
from pathlib import Path

from django.db import transaction

from annotator.accounts import links, users
from annotator.accounts.models import Link, User
from annotator.corpus import members, projects
from annotator.corpus.models import Project, Role
from annotator.exchange.importing.plan import Mode
from annotator.exchange.importing.storing import import_corpora
from models_ml import corpus_json
from models_ml.scenes import GENERAL, Character, Corpus, Mention, Scene

SLUG = "the-bakery-demo"
NAME = "The Bakery (demo)"
ACCOUNTS = {
    "Annotator": ("demo-annotator", Role.ANNOTATOR),
    "Second annotator": ("demo-annotator-2", Role.ANNOTATOR),
    "Expert": ("demo-expert", Role.EXPERT),
    "Admin": ("demo-admin", Role.ADMIN),
}
NOTICE = (
    "> This is the demo. The play was written for it and its labels are model-labelled. The "
    "answers of `simulated-a` and `simulated-b` are simulated, so its figures only illustrate.\n\n"
)
#: How many scenes start out complete, in dispute, and one answer short. The rest are untouched.
_COMPLETE, _DISPUTED, _HALF_DONE = 9, 4, 3


def fixtures() -> Path:
    """Inside the package when it is installed from a wheel, beside it in a clone."""
    package = Path(__file__).parent.parent
    return package / "fixtures" if (package / "fixtures").is_dir() else package.parent / "fixtures"


def open_demo() -> dict[str, str]:
    """Loads the demo if it is not there, and returns a new sign-in link for each role."""
    project = Project.objects.filter(slug=SLUG).first() or _load()
    people = {m.user.username: m.user for m in project.members.select_related("user")}
    return {
        title: links.issue(Link.Purpose.DEMO, people[name])
        for title, (name, _) in ACCOUNTS.items()
        # Once an account has a password it is somebody's, and no printed link may open it.
        if name in people and not people[name].has_usable_password()
    }


@transaction.atomic
def _load() -> Project:
    folder = fixtures() / "demo"
    scenes = corpus_json.load(folder / "play.json").scenes
    cast = tuple(Character(**each) for each in json.loads((folder / "cast.json").read_bytes()))
    project = projects.create_project(NAME)
    # No encoder, so that trying "Retrain" needs no download.
    project.guidelines, project.encoder = NOTICE + project.guidelines, ""
    project.language = "en"
    project.save()
    for name, role in ACCOUNTS.values():
        members.join(project, User.objects.named(name) or users.create_user(name), role)
    import_corpora(project, [Corpus(SLUG, scenes, cast)], Mode.TEXT)

    # Held-out scenes are answered first, so that the first model has something to be scored on.
    held_out = set(project.scenes.exclude(split="train").values_list("key", flat=True))
    ordered = sorted(scenes, key=lambda scene: scene.id not in held_out)
    twice = _COMPLETE + _DISPUTED
    chance = random.Random(0)
    second = [_simulate(s, chance, n >= _COMPLETE) for n, s in enumerate(ordered[:twice])]
    for name, answers in (("simulated-a", ordered[: twice + _HALF_DONE]), ("simulated-b", second)):
        import_corpora(project, [Corpus(SLUG, tuple(answers))], annotator=name)
    project.members.filter(user__username__startswith="simulated-").update(paused=True)
    return project


def _simulate(scene: Scene, chance: random.Random, with_disputes: bool) -> Scene:
    """A second answer: it forgets members of some plurals, and perhaps errs on three singulars."""
    speakers = sorted({name for turn in scene.utterances for name in turn.speakers})
    doubtful = [
        mention
        for mention in scene.mentions
        if not mention.plural
        and scene.words(mention.span)[0].lower() in ("you", "he", "she", "her")
    ]
    wrong = chance.sample(doubtful, min(3, len(doubtful))) if with_disputes else []
    mentions = []
    for mention in scene.mentions:
        entities = mention.entities
        if mention in wrong:
            speaking = scene.utterances[mention.span.utterance].speakers
            others = [name for name in speakers if name not in entities and name not in speaking]
            entities = frozenset([chance.choice(others or [GENERAL])])
        elif len(entities) > 2 and chance.random() < 0.4:
            entities -= {chance.choice(sorted(entities))}
        mentions.append(Mention(mention.span, entities))
    return replace(scene, mentions=tuple(mentions))
