"""What an import refuses, so that a wrong file fails quickly and memory stays under 1 GB."""

import math
from bisect import bisect_right, insort
from itertools import groupby

from models_ml.errors import InputError
from models_ml.groups_json import MAX_GROUPS
from models_ml.scenes import MAX_SET, Corpus, Scene, cast_groups

MB = 1024 * 1024
#: Only a project file, which is read row by row, can make use of these two.
FILE_BYTES = 256 * MB
UNPACKED_BYTES = 1024 * MB
#: For all the files of one import. `scripts/bench exchange --memory` measures what they cost.
IMPORT_BYTES = 50 * MB
RAW_BYTES = 20 * MB
RAW_LINES = 500_000
FILES = 5_000
SCENE_TOKENS = 50_000
SCENE_UTTERANCES = 10_000
TABLE_COLUMNS = 500
#: Mentions inside mentions, and groups inside groups.
NESTING = 50
XML_DEPTH = 100
XML_ELEMENTS = 1_500_000
SET_SIZE = MAX_SET
NAME_LENGTH = 200
DESCRIPTION_LENGTH = 500


def check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise InputError(
            f"The file is too large: the limit is {FILE_BYTES // MB} MB. "
            f"Divide it into parts of up to {IMPORT_BYTES // MB} MB."
        )


def check_markup(depth: int, elements: int) -> None:
    if depth > XML_DEPTH:
        raise InputError(f"The XML is nested more than {XML_DEPTH} deep.")
    if elements > XML_ELEMENTS:
        raise InputError(f"The XML has over {XML_ELEMENTS:,} elements. Divide it into parts.")


class Budget:
    """An import holds all its files in memory, so they share the limits."""

    def __init__(self) -> None:
        self._bytes = self._raw_bytes = self._raw_lines = 0

    def check_room(self, size: int) -> None:
        _check_total(self._bytes + size, IMPORT_BYTES, "MB of files, unpacked", MB)

    def add_file(self, size: int) -> None:
        self.check_room(size)
        self._bytes += size

    def add_raw_text(self, size: int, lines: int) -> None:
        """Text that is yet to be tokenised takes several times the memory of an annotated file."""
        _check_total(self._raw_bytes + size, RAW_BYTES, "MB of raw text", MB)
        _check_total(self._raw_lines + lines, RAW_LINES, "lines of raw text")
        self._raw_bytes += size
        self._raw_lines += lines


def _check_total(total: int, limit: int, what: str, unit: int = 1) -> None:
    if total > limit:
        raise InputError(
            f"With this file the import has {math.ceil(total / unit):,} {what}, and the limit is "
            f"{limit // unit:,}. Import it in parts, one after another."
        )


def check_corpus(corpus: Corpus) -> None:
    if (count := len(cast_groups(corpus.cast))) > MAX_GROUPS:
        raise InputError(f"The cast has {count:,} groups, and the limit is {MAX_GROUPS:,}.")
    for groups in {id(scene.groups): scene.groups for scene in corpus.scenes}.values():
        _check_length("A group", "name", *groups, *(n for g in groups.values() for n in g.members))
    for member in corpus.cast:
        _check_length("The cast", "name", member.name, *member.aliases)
        if len(member.description) > DESCRIPTION_LENGTH:
            raise InputError(
                f"The description of {member.name} is longer than {DESCRIPTION_LENGTH} characters."
            )
    for scene in corpus.scenes:
        where = f"Scene {scene.id[:60]}"
        # An utterance's id often starts with its scene's, which may be as long as the limit.
        ids = (turn.id.removeprefix(scene.id) for turn in scene.utterances)
        _check_length(where, "id", scene.id, scene.episode, *ids)
        _check_length(where, "name", *scene.names())
        tokens = sum(len(words) for turn in scene.utterances for words in turn.sentences)
        for count, limit, what in [
            (tokens, SCENE_TOKENS, "tokens"),
            (len(scene.utterances), SCENE_UTTERANCES, "utterances"),
            (max((len(m.entities) for m in scene.mentions), default=0), SET_SIZE, "names in a set"),
            (_nesting(scene), NESTING, "mentions nested in one another"),
        ]:
            if count > limit:
                raise InputError(f"{where} has {count:,} {what}, and the limit is {limit:,}.")


def _nesting(scene: Scene) -> int:
    """The largest number of mentions that cover one token."""
    deepest = 0
    for _, spans in groupby((m.span for m in scene.mentions), key=lambda span: span[:2]):
        ends: list[int] = []
        for span in spans:
            del ends[: bisect_right(ends, span.begin)]
            insort(ends, span.end)
            deepest = max(deepest, len(ends))
    return deepest


def _check_length(where: str, what: str, *texts: str) -> None:
    if len(longest := max(texts, key=len, default="")) > NAME_LENGTH:
        raise InputError(
            f'{where}: the {what} "{longest[:40]}…" is longer than {NAME_LENGTH} characters.'
        )
