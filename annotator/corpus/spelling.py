"""What the tokeniser and the stored offsets must agree on: quotation marks and stage directions."""

import re

_STRAIGHT = str.maketrans("’‘‛ʼ´`“”„‟", "''''''\"\"\"\"")

#: Bracketed text, which may hold one more level of the same brackets.
SQUARE = re.compile(r"\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]")
DIRECTION = re.compile(rf"{SQUARE.pattern}|\((?:[^()]|\([^()]*+\))*+\)|（[^（）]*+）|【[^【】]*+】")


def straighten(text: str) -> str:
    """Curly quotes as straight ones. The length stays, and so do all offsets."""
    return text if text.isascii() and "`" not in text else text.translate(_STRAIGHT)


def blank_directions(text: str, brackets: re.Pattern[str] = DIRECTION) -> str:
    """Spaces in place of stage directions. The length stays."""
    return brackets.sub(lambda match: " " * len(match[0]), text)
