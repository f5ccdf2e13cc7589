"""One request to a chat server, and its response."""

import json
from dataclasses import dataclass
from typing import Any

from models_ml.llm import tokens
from models_ml.llm.prompt import Prompt
from models_ml.llm.tokens import NO_TOKENS, Tokens


@dataclass(frozen=True, slots=True)
class Request:
    prompt: Prompt
    #: The most tokens that the reply may have.
    room: int


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    tokens: Tokens
    #: Whether the server counted the prompt's tokens. Otherwise they are our estimate.
    counted: bool = False
    cut_off: bool = False
    refused: bool = False
    #: Spent on earlier tries, which timed out.
    wasted: Tokens = NO_TOKENS

    @property
    def thinking(self) -> int:
        """About how many of the reply's tokens are not in its text."""
        return max(0, self.tokens.reply - tokens.at_most(self.text.rpartition("</think>")[2]))


def read(body: str, prompt: Prompt) -> Completion | None:
    """None if it is no chat completion."""
    try:
        data = json.loads(body)
        choice = data["choices"][0]
        message, ended = choice["message"], choice.get("finish_reason")
        content, refusal = message.get("content"), message.get("refusal")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    text = content if isinstance(content, str) else ""
    sent, written = (_count(data.get("usage"), f"{key}_tokens") for key in ("prompt", "completion"))
    return Completion(
        text,
        Tokens(sent or prompt.estimate().prompt, written or tokens.likely(json.dumps(message))),
        counted=bool(sent),
        cut_off=ended == "length",
        refused=bool(refusal) or ended == "content_filter",
    )


def _count(usage: Any, key: str) -> int:
    found = usage.get(key) if isinstance(usage, dict) else None
    return max(0, found) if isinstance(found, int) else 0
