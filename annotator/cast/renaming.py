"""Giving GENERIC people and groups a name of an expert's choice, which settling then keeps."""

from collections.abc import Collection, Sequence

from django.db import transaction

from annotator.cast import editing, listing, merging
from annotator.corpus import history
from annotator.corpus.cast import cast_members, fold, in_work
from annotator.corpus.models import Entity, Member
from annotator.corpus.signals import cast_changed
from annotator.lib.errors import Conflict, NotFound
from models_ml.scenes import plain_name


@transaction.atomic
def rename(by: Member, ids: Collection[int], name: str) -> None:
    editing.lock(by.project)
    known = listing.known_people(by).filter(entity_id__in=ids).values("entity_id")
    people = list(Entity.objects.filter(pk__in=known).select_related("scene").order_by("id"))
    if len(people) < len(set(ids)):
        raise NotFound(
            "Only the listed GENERIC people can be renamed here. One of these is not listed, or "
            "has just been merged or deleted."
        )
    name = editing.checked_name(name)
    if renamed := [person for person in people if person.name != name]:
        _check_free(by, people, name)
        history.record(by, "cast", f"Renamed {merging.named(renamed)} to {name}.")
        Entity.objects.filter(pk__in=known).update(name=name)
        cast_changed.send(Entity, project=by.project)


def _check_free(by: Member, people: Sequence[Entity], name: str) -> None:
    """Only of those whom the expert may know of: a refusal must not tell of a hidden label."""
    scenes = {person.scene for person in people if person.scene}
    if len(scenes) < len(people):
        raise Conflict("Two of these are in one scene. Untick one, or merge them.", "name_taken")
    others = listing.known_people(by).filter(scene__in=scenes).exclude(entity__in=people)
    if fold(name) in map(fold, others.values_list("entity__name", flat=True)):
        raise Conflict(
            f"Someone else in the same scene is called {name}. Choose another name, or merge.",
            "name_taken",
        )
    for work in {scene.work for scene in scenes}:
        cast = cast_members(by.project).filter(in_work(work)).values_list("name", "work")
        if any(fold(plain_name(*member)) == fold(name) for member in cast):
            raise Conflict(f"{name} is in the cast. Choose another name, or merge.", "name_taken")
