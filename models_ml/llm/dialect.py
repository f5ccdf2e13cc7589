"""Servers differ in which fields of a request they take."""

from dataclasses import dataclass, replace
from typing import Any

from models_ml.llm.completion import Request
from models_ml.llm.server_errors import Meaning


@dataclass(frozen=True, slots=True)
class Dialect:
    """What the server takes, as far as its errors have shown."""

    formats: tuple[str, ...] = ("json_schema", "json_object")
    #: Ollama ignores the newer name without a word. OpenAI refuses this one aloud.
    length: str = "max_tokens"
    temperature: bool = True
    system_role: bool = True

    def without(self, refused: Meaning) -> "Dialect":
        return {
            Meaning.NO_FORMAT: replace(self, formats=self.formats[1:]),
            Meaning.NO_MAX_TOKENS: replace(self, length="max_completion_tokens"),
            Meaning.NO_TEMPERATURE: replace(self, temperature=False),
            Meaning.NO_SYSTEM_ROLE: replace(self, system_role=False),
        }.get(refused, self)

    def body(self, request: Request) -> dict[str, Any]:
        prompt = request.prompt
        parts = {"system": prompt.instructions, "user": prompt.data}
        parts = parts if self.system_role else {"user": prompt.text}
        messages = [{"role": role, "content": content} for role, content in parts.items()]
        body: dict[str, Any] = {"messages": messages, self.length: request.room}
        if self.temperature:
            body["temperature"] = 0
        if self.formats:
            body["response_format"] = {"type": self.formats[0]}
        if "json_schema" in self.formats:
            schema = {"name": "labels", "strict": True, "schema": prompt.schema}
            body["response_format"]["json_schema"] = schema
        return body
