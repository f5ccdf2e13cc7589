"""ConvoKit saves a corpus as a folder, of which only the utterances are dialogue."""

import re
from collections import defaultdict
from pathlib import PurePosixPath

from annotator.exchange.formats.parsed_file import ParsedFile

_UTTERANCES = ("utterances.jsonl", "utterances.json")
_METADATA = re.compile(
    r"(?:speakers|users|conversations|corpus|index)\.json|info\..+\.jsonl|vectors\..+|.+-bin\.p"
)


def without_metadata(parsed_files: list[ParsedFile]) -> list[ParsedFile]:
    folders = defaultdict(list)
    for parsed in parsed_files:
        path = PurePosixPath(parsed.name)
        folders[path.parent].append((path.name, parsed))
    dropped = set()
    for inside in folders.values():
        utterances = next((parsed for name, parsed in inside if name in _UTTERANCES), None)
        metadata = {name: parsed for name, parsed in inside if _METADATA.fullmatch(name)}
        # A lone "corpus.json" is more likely to be one of ours.
        if utterances and metadata.keys() - {"corpus.json"}:
            names = ", ".join(sorted(metadata))[:300]
            utterances.notes.add(f"ConvoKit's other files were not needed: {names}")
            dropped |= set(map(id, metadata.values()))
    return [parsed for parsed in parsed_files if id(parsed) not in dropped]
