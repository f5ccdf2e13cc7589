"""Speakers by name. A name that is new becomes a cast member, or a person of the scene."""

from collections.abc import Iterable, Sequence
from itertools import chain

from django.db.models import QuerySet

from annotator.cast import editing
from annotator.corpus import cast
from annotator.corpus.cast import MergeMap, fold
from annotator.corpus.labels import imported_sets
from annotator.corpus.models import Entity, Member, Project, Scene
from annotator.corpus.text_versions import Line, TextVersion
from annotator.exchange.formats.decoding import clean_line
from models_ml.scenes import is_generic_name


class Speakers:
    """Of one scene. People whom only answers name are never among them: that would show a label."""

    def __init__(self, project: Project, scene: Scene) -> None:
        self._project, self._scene = project, scene
        self.resolve = MergeMap(project).within(scene.episode)
        plain = cast.plain_names(project.pk, scene.work)
        spoke = self.resolve(TextVersion.of(scene.text).speakers_ever())
        offered = list(cast.offered(project, **cast.offered_in(scene, self.resolve)))
        people = [*Entity.objects.filter(pk__in=spoke).order_by("id"), *offered]
        self._names = {each.pk: plain.get(each.pk, each.name) for each in people}
        self._known = cast.with_merged_names(project, people)
        #: The names that nobody has yet. Each stands under a negative id until `add_new`.
        self.new: list[str] = []

    @property
    def offered(self) -> list[str]:
        """The scene's own speakers first."""
        return list(dict.fromkeys(self._names.values()))

    def names(self, ids: Iterable[int]) -> list[str]:
        found = (self.new[-1 - pk] if pk < 0 else self._name(self.resolve.one(pk)) for pk in ids)
        return list(dict.fromkeys(found))

    def _name(self, pk: int) -> str:
        return self._names.get(pk) or Entity.objects.get(pk=pk).name

    def ids(self, names: Sequence[str], stored: Sequence[int] = ()) -> list[int]:
        """Whoever stays keeps the id that is `stored`, so that a merge can still be undone."""
        staying = {fold(name): pk for pk in stored for name in self.names([pk])}
        found = (
            staying.get(fold(name)) or self._id(name) for name in map(clean_line, names) if name
        )
        ids = list(dict.fromkeys(found))
        return list(stored) if self.names(ids) == self.names(stored) else ids

    def _id(self, name: str) -> int:
        folded = fold(name)
        for each in self._known:
            if folded in (fold(self._names[each.pk]), fold(each.name)):
                return each.pk
        bearers = {each.pk for each in self._known if folded in map(fold, each.aliases)}
        bearers = bearers or {each.pk for each in self._imported() if fold(each.name) == folded}
        if len(bearers) == 1:
            return bearers.pop()
        if folded not in map(fold, self.new):
            if not is_generic_name(name):
                editing.free_name(self._project, name, self._scene.work)
            self.new.append(name)
        return -1 - [fold(each) for each in self.new].index(folded)

    def _imported(self) -> QuerySet[Entity]:
        """The scene's people whom a file's mentions name. They are found, but not offered."""
        sets = imported_sets([self._scene.pk])[self._scene.pk].sets
        return self._scene.people.filter(pk__in=self.resolve(chain(*sets.values())))

    def add_new(self, by: Member, lines: Iterable[Line]) -> None:
        """Stores them, and puts their ids into these lines."""
        added = [self._add(by, name).pk for name in self.new]
        for line in lines:
            line["speakers"] = [added[-1 - pk] if pk < 0 else pk for pk in line["speakers"]]

    def _add(self, by: Member, name: str) -> Entity:
        if is_generic_name(name):
            generic = Entity.Kind.GENERIC
            return self._scene.people.create(project=self._project, kind=generic, name=name)
        return editing.add(by, name, Entity.Kind.SECONDARY, work=self._scene.work)
