"""Files as an import reads them, but with no project to compare them with."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from annotator.exchange.formats import files, speakers, work_names
from annotator.exchange.formats.parsed_file import Options, ParsedFile, Source
from annotator.exchange.formats.tables import cast_list, listed_groups
from models_ml import groups_json
from models_ml.errors import InputError
from models_ml.names import cast_of
from models_ml.scenes import RESERVED, Character, Corpus, Scene, cast_groups


@dataclass(frozen=True)
class Text:
    """What is to be labelled. Its scenes still have any mentions that their files gave."""

    corpus: Corpus
    #: Signs that a file was misread.
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read(
    sources: Iterable[Source],
    known: Sequence[Character] = (),
    options: Options | None = None,
    per_file: Mapping[str, Options] | None = None,
    merges: Mapping[str, str] | None = None,
    scene_only: Collection[str] = (),
    separate_casts: bool = False,
) -> Text:
    """The cast is `known`, the files' speakers, and any cast lists among the files."""
    parsed_files = files.read(sources, options, per_file)
    _check(parsed_files)
    if separate_casts:
        corpus = _as_works(parsed_files, known, merges or {}, scene_only)
    else:
        corpus = _with_one_cast(parsed_files, known)
        _check_names([corpus], merges or {}, scene_only)
        corpus = _renamed(corpus, merges or {}, scene_only)
    corpus = Corpus(_name(parsed_files), corpus.scenes, tuple(cast_list.combined(corpus.cast)))
    return Text(_with_cast_groups(corpus), files.doubts(parsed_files), files.remarks(parsed_files))


def _as_works(
    parsed_files: Sequence[ParsedFile],
    known: Sequence[Character],
    merges: Mapping[str, str],
    scene_only: Collection[str],
) -> Corpus:
    """As in an import, a listed name describes each work's bearer of it. The rest are shared."""
    texts = [parsed for parsed in parsed_files if parsed.corpus.scenes]
    listed = [m for parsed in parsed_files if not parsed.corpus.scenes for m in parsed.corpus.cast]
    known = [each for each in known if each.shared and not each.work]
    shared = {each.name for each in known}
    works, taken = [], set()
    for parsed in texts:
        people = {name for scene in parsed.corpus.scenes for name in scene.names()}
        own = work_names.listed_for(people | shared, listed)
        taken.update(own)
        works.append(_with_one_cast([parsed], known, own))
    _check_names(works, merges, scene_only)
    scenes: list[Scene] = []
    cast: list[Character] = []
    for work, name in zip(works, work_names.of(texts), strict=True):
        work = _renamed(work, merges, scene_only)
        if not any(scene.work for scene in work.scenes):  # An export has full names already.
            cast += (each for each in work.cast if each.name in shared)
            own = [each for each in work.cast if each.name not in shared]
            work = work_names.in_work(replace(work, cast=tuple(own)), name, shared)
        scenes += work.scenes
        cast += work.cast
    rest = [replace(each, shared=True) for each in listed if each not in taken]
    everyone = [replace(m, aliases=(m.plain_name, *m.aliases)) for m in cast_of(scenes, cast)]
    names = speakers.cast_names(rest, everyone)
    return Corpus("", _in_order(scenes), (*cast, *(listed_groups.resolved(m, names) for m in rest)))


def _with_one_cast(
    parsed_files: Sequence[ParsedFile], known: Sequence[Character], listed: Sequence[Character] = ()
) -> Corpus:
    listed = [*listed, *(member for parsed in parsed_files for member in parsed.corpus.cast)]
    names = speakers.cast_names(listed, [each for each in known if each.shared or not each.work])
    for parsed in parsed_files:
        if parsed.format in files.RAW:
            speakers.use_cast_names(parsed, names)
    scenes = _in_order(scene for parsed in parsed_files for scene in parsed.corpus.scenes)
    names = {n.casefold(): n for s in scenes for n in s.names() if n not in s.people} | names
    listed = [listed_groups.resolved(member, names) for member in listed]
    return Corpus("", scenes, (*known, *listed))


def _with_cast_groups(corpus: Corpus) -> Corpus:
    """The cast and the scenes agree on the groups: the cast's word holds."""
    of_scenes = {n: g for s in corpus.scenes for n, g in s.groups.items() if n not in s.people}
    unsaid = [
        Character(m.name, group=of_scenes[m.name]) for m in corpus.cast if m.name in of_scenes
    ]
    cast = cast_list.combined([*corpus.cast, *unsaid])
    cast_list.check_groups(cast)
    groups, names = cast_groups(cast), {member.name for member in cast}

    def agreed(scene: Scene) -> Scene:
        own = {n: g for n, g in scene.groups.items() if n in scene.people or n not in names}
        return groups_json.with_groups(scene, groups, own) if groups or scene.groups else scene

    return replace(corpus, scenes=tuple(map(agreed, corpus.scenes)), cast=tuple(cast))


def _check(parsed_files: Sequence[ParsedFile]) -> None:
    files.check(parsed_files)
    for parsed in parsed_files:
        if parsed.project_file:
            raise InputError(
                f"{parsed.name} is a whole project. Import it, or label an export of its corpus."
            )
    if not any(parsed.corpus.scenes for parsed in parsed_files):
        raise InputError("There is no text to label. Give a transcript together with a cast list.")


def _name(parsed_files: Sequence[ParsedFile]) -> str:
    return next(each.corpus.name or each.stem for each in parsed_files if each.corpus.scenes)


def _in_order(scenes: Iterable[Scene]) -> tuple[Scene, ...]:
    """Each once, and episode by episode: a model takes an episode to be one run of scenes."""
    found: dict[str, Scene] = {}
    episodes: dict[str, int] = {}
    for scene in scenes:
        if found.setdefault(scene.id, scene).utterances != scene.utterances:
            raise InputError(f"Scene {scene.id} occurs in two of the files, and they differ.")
        episodes.setdefault(scene.episode, len(episodes))
    return tuple(sorted(found.values(), key=lambda scene: episodes[scene.episode]))


def _spellings(corpus: Corpus) -> dict[str, str]:
    """The user's choices may differ from the files' names in letter case."""
    spoken = {name.casefold(): name for name in speakers.count_lines(corpus.scenes)}
    return speakers.cast_names(corpus.cast) | spoken


def _check_names(
    works: Iterable[Corpus], merges: Mapping[str, str], scene_only: Collection[str]
) -> None:
    there = {target.casefold() for target in merges.values()}.union(*map(_spellings, works))
    if unknown := [name for name in (*merges, *scene_only) if name.casefold() not in there]:
        raise InputError(f"Nobody in these files is called “{unknown[0]}”.")


def _renamed(corpus: Corpus, merges: Mapping[str, str], scene_only: Collection[str]) -> Corpus:
    """By those of the user's choices that are about its people."""
    if not merges and not scene_only:
        return corpus
    own = _spellings(corpus)
    spelled = {target.casefold(): target for target in merges.values()} | own

    def spell(name: str) -> str:
        return spelled.get(name.casefold(), name)

    merges = speakers.follow_merges({spell(name): spell(to) for name, to in merges.items()})
    targets = {to for name, to in merges.items() if name.casefold() in own}
    merges = {name: to for name, to in merges.items() if to in targets}
    local = {merges.get(name, name) for name in map(spell, scene_only)}
    aliases = (Character(to, (name,)) for name, to in merges.items() if to not in local | RESERVED)
    groups = cast_groups(corpus.cast).without(local)
    cast = (
        speakers.renamed_member(replace(each, group=groups.get(each.name)), merges)
        for each in corpus.cast
        if each.name not in merges.keys() | local
    )
    return replace(speakers.rename(corpus, merges, local), cast=(*cast, *aliases))
