"""Counts of tokens, and guesses at them that need no model's tokenizer."""

import re
import string
from dataclasses import dataclass

_PUNCTUATION = re.escape(string.punctuation)
_LIKELY_TOKEN = re.compile(rf"[A-Za-z]{{1,7}}|[0-9]{{1,2}}|[{_PUNCTUATION}]{{1,2}}|\S")
_WORD = re.compile(rf"[^\s{_PUNCTUATION}]+")


@dataclass(frozen=True, slots=True)
class Tokens:
    prompt: int = 0
    reply: int = 0

    @property
    def total(self) -> int:
        return self.prompt + self.reply

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(self.prompt + other.prompt, self.reply + other.reply)

    def __str__(self) -> str:
        return f"{self.total:,} tokens ({self.prompt:,} in prompts, {self.reply:,} in replies)"


NO_TOKENS = Tokens()


def likely(text: str) -> int:
    return len(_LIKELY_TOKEN.findall(text))


def at_least(text: str) -> int:
    """Tokenizers do not join two words."""
    return len(_WORD.findall(text))


def at_most(text: str) -> int:
    """A small vocabulary spells other scripts out byte by byte."""
    extra_bytes = len(text.encode(errors="replace")) - len(text)
    return likely(text) * 3 // 2 + extra_bytes
