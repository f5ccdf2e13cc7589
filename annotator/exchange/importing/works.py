"""Which work each file of an import is, and so whose cast its names are."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from annotator.corpus.models import Entity, Project, Scene
from annotator.exchange.formats import speakers, work_names
from annotator.exchange.formats.parsed_file import ParsedFile
from annotator.exchange.importing.copies.recognition import Copy
from models_ml.scenes import Character, Corpus, full_name


@dataclass
class Work:
    """Files that share a cast. Without a name, they are the files that are in no separate work."""

    name: str
    #: The project's members whom its names can mean, under their plain names.
    known: list[Character]
    #: Names that are whole without the work: those of shared members, and full names.
    whole: set[str]
    files: list[ParsedFile] = field(default_factory=list)
    #: From the upload's cast lists.
    listed: list[Character] = field(default_factory=list)

    @property
    def cast(self) -> list[Character]:
        return [*self._in_files, *self.known]

    @property
    def _in_files(self) -> list[Character]:
        return [*self.listed, *(member for parsed in self.files for member in parsed.corpus.cast)]

    @cached_property
    def cast_names(self) -> dict[str, str]:
        return speakers.cast_names(self._in_files, self.known)

    def names(self) -> set[str]:
        return {name for p in self.files for scene in p.corpus.scenes for name in scene.names()}

    def cast_speakers(self) -> set[str]:
        return speakers.needing_cast(s for parsed in self.files for s in parsed.corpus.scenes)

    def with_full_names(self, corpus: Corpus) -> Corpus:
        return work_names.in_work(corpus, self.name, self.whole) if self.name else corpus


def find(
    project: Project | None,
    known: Sequence[Character],
    parsed_files: Sequence[ParsedFile],
    separate: bool,
    copies: Mapping[int, Copy],
) -> list[Work]:
    """Every file is in one of them. Remarks on the files say what was decided."""
    stored = _Stored(project)
    works: dict[str, Work] = {}
    lists = [parsed for parsed in parsed_files if not parsed.corpus.scenes]
    texts = [parsed for parsed in parsed_files if parsed.corpus.scenes]
    for parsed, own in zip(texts, work_names.of(texts, stored.works), strict=True):
        name = _work_of(parsed, stored, own if separate else "", copies.get(id(parsed)))
        if name not in works:
            works[name] = _work(name, known, stored.entities)
        works[name].files.append(parsed)
    named = [work for work in works.values() if work.name]
    if named or (stored.works and not texts):
        for parsed in lists:
            _share_out(parsed, named, keep="" in works)
    works.setdefault("", _work("", known, stored.entities)).files += lists
    return list(works.values())


class _Stored:
    """The works that the project has."""

    def __init__(self, project: Project | None) -> None:
        self.by_key: dict[str, str] = {}
        self.by_episode: dict[str, set[str]] = defaultdict(set)
        for key, episode, work in Scene.objects.filter(project=project).values_list(
            "key", "episode", "work"
        ):
            self.by_key[key] = work
            self.by_episode[episode].add(work)
        self.works = set(self.by_key.values()) - {""}
        entities = Entity.objects.filter(project=project, scene=None).exclude(work="")
        #: The work of each entity that has one, or is in all. Merged ones are among them.
        self.entities: dict[str, str | None] = dict(entities.values_list("name", "work"))


def _work_of(parsed: ParsedFile, stored: _Stored, own: str, copy: Copy | None) -> str:
    """`own` is its name as a separate work, if it is to be one."""
    scenes = parsed.corpus.scenes
    if any(scene.work for scene in scenes):
        return ""  # An export, whose names are full already.
    keys = copy.keys if copy else [scene.id for scene in scenes]
    found = {stored.by_key[key] for key in keys if key in stored.by_key}
    if not found and own:
        parsed.remarks.add(f"It has a cast of its own, as the work “{own}”")
        return own
    found = found or {work for scene in scenes for work in stored.by_episode.get(scene.episode, ())}
    work = found.pop() if len(found) == 1 else ""
    if work:
        parsed.remarks.add(_joins(work))
    elif own:
        parsed.remarks.add(
            "Its scenes are in the project already, and keep the cast that they have. To tell "
            "namesakes apart, split them under Cast"
        )
    elif stored.works and not found:
        parsed.remarks.add(
            "It is none of the project's separate works, and shares no cast with them"
        )
    return work


def _joins(work: str) -> str:
    return f"It belongs to the work “{work}”, and takes that work's cast"


def _work(name: str, known: Iterable[Character], entities: dict[str, str | None]) -> Work:
    own = [replace(each, name=each.plain_name) for each in known if each.work == name]
    in_all = [each for each in known if name and each.shared and not each.work]
    whole = {each for each in entities if full_name(each, name) not in entities}
    return Work(name, [*in_all, *own], whole)


def everyone(known: Iterable[Character], works: Iterable[Work]) -> list[Character]:
    """The people of all works under their full names, with their plain ones among the aliases."""
    new = (
        Character(full_name(name, work.name), work=work.name)
        for work in works
        for name in (*work.cast_speakers(), *(member.name for member in work.listed))
        if work.name and name not in work.whole
    )
    return [replace(each, aliases=(each.plain_name, *each.aliases)) for each in (*known, *new)]


def _share_out(cast_list: ParsedFile, works: Sequence[Work], keep: bool) -> None:
    """A listed name describes each work's own bearer of it. With `keep`, the list is also that of
    files in no separate work; otherwise those whom no work has are shared by all."""
    members = cast_list.corpus.cast
    taken: set[Character] = set()
    for work in works:
        own = work_names.listed_for((*work.names(), *(m.name for m in work.cast)), members)
        work.listed += own
        taken.update(own)
    if members and not keep:
        rest = tuple(replace(each, shared=True) for each in members if each not in taken)
        cast_list.corpus = replace(cast_list.corpus, cast=rest)
        cast_list.remarks.add(
            "A listed name describes that person in each work that has them; the others "
            f"({len(rest)}) are shared by all works"
            if works
            else "New names are shared by all works. To describe a work's own members, list their "
            "full names, or import the list together with that work's file"
        )
