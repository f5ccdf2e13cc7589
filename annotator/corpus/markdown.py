"""The Markdown of the guidelines."""

import re

from markdown_it import MarkdownIt

# No raw HTML, and no images: one would make every annotator's browser call a third party.
MARKDOWN = MarkdownIt("js-default").disable("image")

_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#]")
_LIST_MARKER = re.compile(r"^(\d*)([-+.)])")


def escaped(text: str) -> str:
    """As text on one line."""
    return _MARKUP.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))


def paragraph(line: str) -> str:
    """An escaped line, which must not start a list."""
    return _LIST_MARKER.sub(r"\1\\\2", line.strip())


def with_bold(before: str, words: str, after: str) -> str:
    """Escapes all three, and sets the words in bold."""
    words = words.strip()
    left, right = escaped(before), escaped(after)
    # In "Let**'s**" the stars would stay stars. They work beside a letter written as an entity.
    if not words[:1].isalnum() and before[-1:].strip():
        left = escaped(before[:-1]) + f"&#{ord(before[-1])};"
    if not words[-1:].isalnum() and after[:1].strip():
        right = f"&#{ord(after[0])};" + escaped(after[1:])
    return f"{left}**{escaped(words)}**{right}"
