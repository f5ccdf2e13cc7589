"""A stand-in for a server with the OpenAI chat API, on 127.0.0.1, that fails on demand."""

import json
import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Lock, Thread

from models_ml.llm import tokens
from models_ml.llm.server import Server

MODEL = "stand-in"


@dataclass
class Request:
    body: dict
    #: By their names in lower case.
    headers: dict

    @property
    def text(self) -> str:
        return "\n\n".join(message["content"] for message in self.body["messages"])

    @property
    def data(self) -> dict:
        """The prompt's cast, examples, before, scene and spans."""
        return json.loads(self.text.rpartition("\n")[2])


@dataclass
class Response:
    status: int
    body: dict | str
    headers: dict | None = None


def error(status: int, message: str, code: str | None = None, headers=None) -> Response:
    return Response(status, {"error": {"message": message, "code": code}}, headers)


def completion(request: Request, content, finish="stop", usage=None, **message) -> Response:
    text = json.dumps(content) if isinstance(content, dict) else content
    counts = {"prompt_tokens": _size(request), "completion_tokens": tokens.likely(text or "")}
    choice = {"message": {"role": "assistant", "content": text, **message}, "finish_reason": finish}
    return Response(200, {"choices": [choice], "usage": counts | (usage or {})})


def _size(request: Request) -> int:
    """Never by chance the size of a prompt that was truncated."""
    return tokens.likely(request.text) // 8 * 8 + 4


def speakers_reply(request: Request) -> dict:
    """Each span is its speaker. Without spans, each sentence's first token is a mention."""
    given, proposed = {}, []
    for turn in request.data["scene"]:
        who = [name for name in turn.get("speakers", ()) if name != "#ALL#"] or ["#OTHER#"]
        label = {"who": who, "sure": True}
        given |= dict.fromkeys(re.findall(r"\{(\d+):", turn.get("text", "")), label)
        for number, text in turn.get("sentences", {}).items():
            place = {"sentence": int(number), "words": text.split()[0], "occurrence": 1}
            proposed.append(place | label)
    return {"labels": given if "spans" in request.data else proposed, "new": []}


def _room(request: Request) -> int:
    return request.body.get("max_tokens") or request.body["max_completion_tokens"]


_NOW = {"Retry-After": "0"}
WAYS: dict[str, Callable[[Request], Response]] = {
    "good": lambda r: completion(r, speakers_reply(r)),
    "bad": lambda r: completion(r, "I think it is Ann."),
    "cut_off": lambda r: completion(r, '{"labels":{', "length", {"completion_tokens": _room(r)}),
    "refuse": lambda r: completion(r, None, refusal="I can't help with that."),
    "no_usage": lambda r: Response(200, {"choices": WAYS["good"](r).body["choices"]}),
    "rate_limit": lambda r: error(429, "Rate limit reached.", "rate_limit_exceeded", _NOW),
    "quota": lambda r: error(429, "You exceeded your current quota.", "insufficient_quota"),
    "fault": lambda r: error(500, "The server had an error.", None, _NOW),
    "too_long": lambda r: error(400, "Too long.", "context_length_exceeded"),
}


class StandIn:
    """A way is a key of `WAYS`, "hang", a reply as a dict, a `Response`, or a function to one.

    It checks the key and the model's name first, as a real server does.
    """

    def __init__(self, key: str = "", model: str = MODEL) -> None:
        self.key, self.model = key, model
        self.always = "good"
        self.requests: list[Request] = []
        #: Lets the requests that hang go on to a good reply.
        self.release = Event()
        self._script: deque = deque()
        self._lock = Lock()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.stand_in = self
        self.address = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self) -> "StandIn":
        Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error) -> None:
        self.release.set()
        self._http.shutdown()
        self._http.server_close()

    def server(self, **settings) -> Server:
        return Server(**{"address": self.address, "model": self.model, "key": self.key, **settings})

    def script(self, *ways) -> None:
        """For the next requests. After them, `always` holds."""
        self._script.extend(ways)

    def respond(self, path: str, request: Request) -> Response:
        with self._lock:
            self.requests.append(request)
            way = self._script.popleft() if self._script else self.always
        if path != "/v1/chat/completions":
            return Response(404, "404 page not found")
        if self.key and (given := request.headers.get("authorization")) != f"Bearer {self.key}":
            return error(401, f"Incorrect API key provided: {given}.", "invalid_api_key")
        if (model := request.body["model"]) != self.model:
            return error(404, f"The model `{model}` does not exist.", "model_not_found")
        way = way(request) if callable(way) else way
        if way == "hang":
            self.release.wait()
            way = "good"
        if isinstance(way, dict):
            return completion(request, way)
        return way if isinstance(way, Response) else WAYS[way](request)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        with suppress(ConnectionError, json.JSONDecodeError):  # The client may have given up.
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            headers = {name.lower(): value for name, value in self.headers.items()}
            self._send(self.server.stand_in.respond(self.path, Request(body, headers)))

    def _send(self, response: Response) -> None:
        is_text = isinstance(response.body, str)
        content = (response.body if is_text else json.dumps(response.body)).encode()
        self.send_response(response.status)
        self.send_header("Content-Type", "text/plain" if is_text else "application/json")
        self.send_header("Content-Length", str(len(content)))
        for name, value in (response.headers or {}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *args) -> None:
        pass
