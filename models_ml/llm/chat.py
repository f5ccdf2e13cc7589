"""Sends requests through the official client, and waits, adapts or stops as the server says."""

import asyncio
import json
import random
from asyncio import sleep
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any

import openai

from models_ml.errors import cause_of
from models_ml.llm import completion, tokens
from models_ml.llm.completion import Completion, Request
from models_ml.llm.dialect import Dialect
from models_ml.llm.limit import Meter
from models_ml.llm.outcomes import Failure, Reason, Stopped
from models_ml.llm.server import Server
from models_ml.llm.server_errors import Meaning, meaning, retry_after
from models_ml.llm.tokens import NO_TOKENS, Tokens

#: Seconds before the first retry, unless the server says. Each further one waits twice as long.
BACKOFF = 1.0
MAX_WAIT = 300
_CONNECT_SECONDS = 10
#: Requests in all. Seven waits for a rate limit outlast the minute that most are counted in.
_TRIES = {Meaning.RATE_LIMIT: 8, Meaning.FAULT: 3, Reason.TIMED_OUT: 2}
#: The client adds others from OPENAI_* variables, which are meant for another server.
_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}
#: A shorter key, such as "ollama", is a placeholder that an honest reply may hold.
_SECRET_LENGTH = 12
_FINAL = {
    Meaning.WRONG_KEY: "The server refused the key. Check the key, and that it may use {model}.",
    Meaning.WRONG_MODEL: "The server has no model {model}. Give the name as the server lists it.",
    Meaning.WRONG_ADDRESS: "There is no chat API at {address}. Most addresses end in /v1.",
    Meaning.NO_QUOTA: "The account has used up its quota. Add credit or raise its limit.",
    Meaning.RATE_LIMIT: "The server's rate limit did not lift. Try again later.",
}


@dataclass(frozen=True, slots=True)
class _Error:
    kind: Meaning | Reason
    #: The server's words, without the key.
    said: str = ""
    wait: float | None = None
    tokens: Tokens = NO_TOKENS
    connected: bool = True


class Chat:
    """Its coroutines all run in one thread."""

    def __init__(self, server: Server, meter: Meter) -> None:
        self._server, self._meter = server, meter
        self._dialect = Dialect()
        self._paused_until = 0.0
        self._client: openai.AsyncOpenAI | None = None

    async def complete(self, request: Request) -> Completion | Failure:
        """Raises `Stopped` if no other request could do better."""
        paid, tries = Tokens(), dict.fromkeys(_TRIES, 0)
        while True:
            while (pause := self._paused_until - monotonic()) > 0:
                await sleep(pause)
            dialect = self._dialect
            result = await self._metered(request, dialect)
            if isinstance(result, Completion):
                return replace(result, wasted=paid)
            paid += result.tokens
            kind = result.kind
            if isinstance(kind, Meaning) and dialect.without(kind) != dialect:
                if self._dialect == dialect:  # Otherwise another request has adapted it.
                    self._dialect = dialect.without(kind)
                continue
            tries[kind] = tries.get(kind, 0) + 1
            if tries[kind] >= _TRIES.get(kind, 1) or (result.wait or 0) > MAX_WAIT:
                return replace(self._give_up(result), tokens=paid)
            wait = result.wait
            if wait is None:
                wait = BACKOFF * 2 ** (tries[kind] - 1) * random.uniform(0.75, 1)
            self._paused_until = max(self._paused_until, monotonic() + wait)

    async def close(self) -> None:
        if self._client:
            await self._client.close()
        self._client = None

    def _give_up(self, error: _Error) -> Failure:
        server = self._server
        if not error.connected:
            raise Stopped(f"Cannot reach {server.address}. Check it, and that its server runs.")
        if isinstance(error.kind, Meaning) and error.kind in _FINAL:
            raise Stopped(_FINAL[error.kind].format(model=server.model, address=server.address))
        if error.kind is Reason.TIMED_OUT:
            message = f"The server did not reply within {server.timeout:g} seconds, twice."
            return Failure(Reason.TIMED_OUT, message)
        if error.kind is Meaning.TOO_LONG:
            return Failure(Reason.TOO_LONG, error.said)
        if error.kind is Meaning.FILTERED:
            return Failure(Reason.REFUSED, "The server's content filter refused the scene.")
        return Failure(Reason.SERVER_FAULT, f"The server failed: {error.said}")

    async def _metered(self, request: Request, dialect: Dialect) -> Completion | _Error:
        client = self._client = self._client or self._new_client()
        async with self._meter.reserving(tokens.at_most(request.prompt.text) + request.room):
            cost = request.prompt.estimate()  # A request that is abandoned may still be billed.
            try:
                result = await self._send(client, request, dialect)
                cost = result.tokens
            finally:
                self._meter.used += cost
        return result

    async def _send(
        self, client: openai.AsyncOpenAI, request: Request, dialect: Dialect
    ) -> Completion | _Error:
        """No error of the client leaves here, as it may hold the key."""
        create = client.chat.completions.with_raw_response.create
        try:
            # The client's own time-out starts again with every byte.
            async with asyncio.timeout(self._server.timeout):
                response = await create(model=self._server.model, **dialect.body(request))
        except openai.APIStatusError as error:
            return self._error(error.status_code, error.response.text, error.response.headers)
        except TimeoutError:
            return _Error(Reason.TIMED_OUT, tokens=request.prompt.estimate())
        except openai.APIConnectionError:
            return _Error(Meaning.FAULT, connected=False)
        body = response.http_response.text
        if len(self._server.key) >= _SECRET_LENGTH:
            body = self._without_key(body)
        if found := completion.read(body, request.prompt):
            return found
        # Some gateways report an error with the status 200.
        return self._error(500 if body.lstrip().startswith('{"error"') else 404, body, {})

    def _error(self, status: int, body: str, headers: Any) -> _Error:
        said = "".join(c if c.isprintable() else " " for c in self._without_key(body)[:300])
        return _Error(meaning(status, body), f"{status} {said}".strip(), retry_after(headers))

    def _without_key(self, text: str) -> str:
        key = self._server.key
        for form in (key, json.dumps(key)[1:-1], key.replace("/", "\\/")) if key else ():
            text = text.replace(form, "[key]")
        return text

    def _new_client(self) -> openai.AsyncOpenAI:
        try:
            return openai.AsyncOpenAI(
                base_url=self._server.address,
                api_key="set in _set_headers",
                timeout=openai.Timeout(None, connect=_CONNECT_SECONDS),
                # Our own retries count tokens, and tell a rate limit from an empty account.
                max_retries=0,
                http_client=openai.DefaultAsyncHttpxClient(
                    follow_redirects=False, event_hooks={"request": [self._set_headers]}
                ),
            )
        except Exception as error:  # An address, a proxy and a certificate each fail their own way.
            raise Stopped(f"Cannot use {self._server.address}: {cause_of(error)}.") from None

    async def _set_headers(self, request: Any) -> None:
        for name in set(request.headers) - _HEADERS:
            if not name.startswith("x-stainless-"):  # The client's own, which it reads back.
                del request.headers[name]
        if self._server.key:
            request.headers["authorization"] = f"Bearer {self._server.key}"
