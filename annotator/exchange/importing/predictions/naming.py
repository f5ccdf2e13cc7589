"""Whom the names in a file of predictions stand for."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from annotator.annotation.content import Content
from annotator.corpus.cast import RESERVED_KINDS, MergeMap, fold
from annotator.corpus.models import Entity, Project
from annotator.corpus.reading import StoredScene
from annotator.corpus.spelling import straighten
from annotator.corpus.text_versions import TextVersion
from annotator.exchange.formats.decoding import clean_line
from models_ml.scenes import ALL, Scene, plain_name

_NAME_LENGTH = 100


def key(name: str) -> str:
    return fold(straighten(name))


class CastNames:
    """A merged member's name gives their own id, so that predictions follow an undo as well."""

    def __init__(self, project: Project) -> None:
        self.merges = MergeMap(project)
        rows = Entity.objects.filter(project=project, scene=None).order_by("id")
        reserved = dict(rows.exclude(kind__in=Entity.CAST).values_list("kind", "id"))
        self.reserved = {
            n: reserved[kind] for n, kind in RESERVED_KINDS.items() if kind in reserved
        }
        self._members = list(rows.filter(kind__in=Entity.CAST, undone=False))
        self._of_work: dict[str | None, tuple[dict[str, int], dict[str, int]]] = {}

    @property
    def names(self) -> list[str]:
        return [member.name for member in self._members if not member.merged_into_id]

    def find(self, name: str, work: str | None, *, by_alias: bool = True) -> int | None:
        """Among those who can be in the work, or with None, in any."""
        if work not in self._of_work:
            self._of_work[work] = self._index(work)
        names, aliases = self._of_work[work]
        return names.get(key(name)) or (aliases.get(key(name)) if by_alias else None)

    def _index(self, work: str | None) -> tuple[dict[str, int], dict[str, int]]:
        """An alias that two members share stands for neither."""
        here = [m for m in self._members if work is None or m.shared or (m.work or "") == work]
        # The later ones win: the work's own over shared members, and present ones over merged.
        here.sort(key=lambda member: (not member.merged_into_id, (member.work or "") == work))
        names = {key(plain_name(m.name, m.work)): m.pk for m in here}
        names |= {key(member.name): member.pk for member in here if member.work}
        bearers = defaultdict(list)
        for member in here:
            for alias in member.aliases:
                bearers[key(alias)].append(member.pk)
        return names, {
            alias: ids[0] for alias, ids in bearers.items() if len(self.merges(ids)) == 1
        }


def own_speakers(scenes: Collection[StoredScene]) -> dict[int, dict[str, int]]:
    """For each scene, those who speak in it alone. Its other people may be an annotator's own."""
    people = Entity.objects.filter(scene__in=[each.row.pk for each in scenes])
    names = dict(people.values_list("id", "name"))
    return {
        each.row.pk: {
            key(names[pk]): pk
            for pk in sorted(TextVersion.of(each.row.text).speakers_ever())
            if pk in names
        }
        | {key(name): each.ids[name] for name in each.scene.people}
        for each in scenes
    }


class SceneNames:
    """For one scene of a file. `merges` are the user's, by `key`."""

    def __init__(
        self,
        scene: Scene,
        stored: StoredScene,
        speakers: Mapping[str, int],
        cast: CastNames,
        merges: Mapping[str, str],
    ) -> None:
        self._scene, self._row, self._speakers = scene, stored.row, speakers
        self._cast, self._merges = cast, merges
        #: The suggested people so far, by `key`.
        self.people: dict[str, Content] = {}

    def _find(self, name: str) -> int | None:
        cast = self._cast
        # The file's own "Mum" of one scene is not the cast member who is also called that.
        by_alias = name not in self._scene.people
        return (
            cast.reserved.get(name)
            or self._speakers.get(key(name))
            or cast.find(name, self._row.work, by_alias=by_alias)
        )

    def _merged(self, name: str) -> str:
        return self._merges.get(key(name), name)

    def is_new(self, name: str) -> bool:
        return name != ALL and not self._find(name)

    def spelled_out(self, names: Iterable[str]) -> list[str]:
        """With its members in place of a group that the cast lacks, if they are all known."""
        found: set[str] = set()
        for name in names:
            is_own = self.is_new(self._merged(name))
            found |= self._scene.groups.expanded(frozenset([name])) if is_own else {name}
        return sorted(found)

    def ids(self, names: Sequence[str]) -> list[int]:
        """Empty if it names "all", which can speak a line but is no answer."""
        if ALL in map(self._merged, names):
            return []
        return sorted({self._find(self._merged(name)) or self._person(name) for name in names})

    def _person(self, written: str) -> int:
        name = self._merged(written)
        shown = clean_line(name)[:_NAME_LENGTH].strip() or "Somebody"
        new = {"id": -len(self.people) - 1, "name": shown}
        person = self.people.setdefault(key(shown), new)
        if name in self._scene.groups:
            person["group"] = True
        return person["id"]

    def are_speakers(self, names: Sequence[str], ids: Sequence[int]) -> bool:
        resolve = self._cast.merges.within(self._row.episode)
        return resolve(self._find(self._merged(name)) or 0 for name in names) == resolve(ids)
