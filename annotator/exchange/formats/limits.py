"""What an import refuses, so that a wrong file fails quickly. All are far above real use."""

from models_ml.errors import InputError
from models_ml.scenes import Corpus

MB = 1024 * 1024
FILE_BYTES = 256 * MB
UNPACKED_BYTES = 1024 * MB
FILES = 5_000
SCENE_TOKENS = 50_000
SCENE_UTTERANCES = 10_000
TABLE_COLUMNS = 500
#: Mentions inside mentions, and groups inside groups.
NESTING = 50
SET_SIZE = 200
NAME_LENGTH = 200
DESCRIPTION_LENGTH = 500


def check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise InputError(
            f"The file has {size / MB:,.0f} MB, and the limit is {FILE_BYTES // MB} MB. "
            "Split it into several files."
        )


def check_corpus(corpus: Corpus) -> None:
    for member in corpus.cast:
        _check_names("The cast", member.name, *member.aliases)
        if len(member.description) > DESCRIPTION_LENGTH:
            raise InputError(
                f"The description of {member.name} is longer than {DESCRIPTION_LENGTH} characters."
            )
    for scene in corpus.scenes:
        where = f"Scene {scene.id[:60]}"
        _check_names(where, scene.id, scene.episode, *scene.names())
        tokens = sum(len(words) for turn in scene.utterances for words in turn.sentences)
        for count, limit, what in [
            (tokens, SCENE_TOKENS, "tokens"),
            (len(scene.utterances), SCENE_UTTERANCES, "utterances"),
            (max((len(m.entities) for m in scene.mentions), default=0), SET_SIZE, "names in a set"),
        ]:
            if count > limit:
                raise InputError(f"{where} has {count:,} {what}, and the limit is {limit:,}.")


def _check_names(where: str, *names: str) -> None:
    if len(longest := max(names, key=len)) > NAME_LENGTH:
        raise InputError(
            f'{where}: the name "{longest[:40]}…" is longer than {NAME_LENGTH} characters.'
        )
