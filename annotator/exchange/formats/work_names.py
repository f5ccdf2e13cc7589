"""Files with a cast of their own: what each work is called, and who its people are."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import PurePosixPath

from annotator.exchange.formats import limits, speakers
from annotator.exchange.formats.parsed_file import ParsedFile
from models_ml.errors import InputError
from models_ml.scenes import RESERVED, Character, Corpus, full_name

_NAME_LENGTH = 60


def of(texts: Sequence[ParsedFile], taken: Iterable[str] = ()) -> list[str]:
    """A file's name is its work's, but "a/play.txt" and "b/play.txt" are two."""
    stems = Counter(parsed.stem.casefold() for parsed in texts)
    names, used = [], {name.casefold() for name in taken}
    for parsed in texts:
        folder = PurePosixPath(parsed.name).parent.name if stems[parsed.stem.casefold()] > 1 else ""
        base = " ".join(f"{folder[:20]} {parsed.stem}"[:_NAME_LENGTH].split())
        numbered = (f"{base} {number}" if number > 1 else base for number in count(1))
        name = next(each for each in numbered if each.casefold() not in used)
        names.append(name)
        used.add(name.casefold())
    return names


def in_work(corpus: Corpus, work: str, whole: Collection[str]) -> Corpus:
    """Its people under their full names. Those in `whole` have theirs already."""

    def full(name: str) -> str:
        found = name if name in RESERVED or name in whole else full_name(name, work)
        if len(found) > limits.NAME_LENGTH:
            raise InputError(f"The name “{name[:40]}…” is too long to go with its work, {work}.")
        return found

    scenes = []
    for scene in corpus.scenes:
        names = {n: full(n) for n in speakers.every_name(scene) if n not in scene.people}
        scenes.append(replace(speakers.rename_in(scene, names), work=work))
    members = (name for each in corpus.cast if each.group for name in each.group.members)
    names = {name: full(name) for name in (*(m.name for m in corpus.cast), *members)}
    cast = (replace(speakers.renamed_member(m, names), work=work) for m in corpus.cast)
    return replace(corpus, scenes=tuple(scenes), cast=tuple(cast))


def listed_for(people: Iterable[str], listed: Sequence[Character]) -> list[Character]:
    """A work's rows of a cast list: its people, groups of them alone, and its groups' members."""

    def names(each: Character) -> set[str]:
        return {name.casefold() for name in (each.name, *each.aliases)}

    def members(each: Character) -> set[str]:
        return {name.casefold() for name in each.group.members} if each.group else set()

    present = {name.casefold() for name in people}
    found = {member for member in listed if names(member) & present}
    while True:
        there, needed = present.union(*map(names, found)), set[str]().union(*map(members, found))
        more = {m for m in listed if names(m) & needed or (members(m) and members(m) <= there)}
        if more <= found:
            return [member for member in listed if member in found]
        found |= more
