"""Counts of tokens, and guesses at them that need no model's tokenizer."""

import re
from dataclasses import dataclass

_LIKELY_TOKEN = re.compile(r"[A-Za-z]{1,7}|[0-9]{1,2}|[!-/:-@\[-`{-~]{1,2}|\S")
_WORD_OR_NUMBER = re.compile(r"[A-Za-z]+|[0-9]+|[^\x00-\x7f]+")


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
    return len(_WORD_OR_NUMBER.findall(text))


def at_most(text: str) -> int:
    """A small vocabulary spells other scripts out byte by byte."""
    extra_bytes = len(text.encode(errors="replace")) - len(text)
    return likely(text) * 3 // 2 + extra_bytes
