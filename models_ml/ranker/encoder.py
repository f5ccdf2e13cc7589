"""Runs a frozen pretrained encoder over scenes written as "Speaker: text"."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

import numpy as np
import torch

from models_ml.errors import InputError
from models_ml.ranker.encoding import Encoding, EncodingCache, Layout
from models_ml.scenes import Scene

_WINDOW = 512
_ATTACHED = re.compile(r"[.,!?;:)]+|n['’]t|['’](s|m|d|re|ve|ll)", re.IGNORECASE)


class EncoderUnavailable(InputError):
    """The encoder could not be fetched or read."""


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Encoder:
    """`name` is a hub name or a folder. Nothing is loaded while the cache has every scene."""

    def __init__(self, name: str, cache: Path | None = None) -> None:
        self.name = name
        self._cache = EncodingCache(cache, _identity(name)) if cache else None
        self._loaded: tuple[Any, Any] | None = None

    def encode(self, scene: Scene, report: Callable[[str], None] = lambda step: None) -> Encoding:
        layout = Layout(scene)
        if self._cache and (cached := self._cache.get(layout)):
            return cached
        self._loaded = self._loaded or _fetch(self.name, report)
        try:
            encoding = _encode(layout, *self._loaded)
        except (AttributeError, IndexError, KeyError, RuntimeError, TypeError, ValueError) as error:
            raise _unavailable(self.name, error) from error
        if self._cache:
            self._cache.put(layout, encoding)
        return encoding


def _identity(name: str) -> str:
    """Changes when a folder's weights do, so that stale encodings are not used."""
    with suppress(OSError):
        if weights := sorted(Path(name).glob("*.safetensors")):
            return str([(str(w.resolve()), w.stat().st_size, w.stat().st_mtime) for w in weights])
    return name


def _unavailable(name: str, error: BaseException) -> EncoderUnavailable:
    cause = (str(error).strip().splitlines() or [type(error).__name__])[0][:200].rstrip(".")
    return EncoderUnavailable(f"The encoder {name} could not be used ({cause}).")


def _fetch(name: str, report: Callable[[str], None]) -> tuple[Any, Any]:
    """Loads in a thread, so that a download shows its progress and can be cancelled."""
    result: Future[tuple[Any, Any]] = Future()

    def work() -> None:
        try:
            try:
                result.set_result(_load(name, local_files_only=True))
            except Exception:
                result.set_result(_load(name, local_files_only=False))
        except Exception as error:  # The hub client and each file format fail in their own ways.
            result.set_exception(error)

    before = _bytes_fetched(name)
    report(f"Loading the encoder {name}")
    Thread(target=work, daemon=True).start()
    while not wait([result], timeout=1).done:
        size = (_bytes_fetched(name) - before) // 10**6
        report(f"Fetching the encoder {name}: {size} MB" if size else f"Loading the encoder {name}")
    if error := result.exception():
        raise _unavailable(name, error) from error
    return result.result()


def _bytes_fetched(name: str) -> int:
    from huggingface_hub.constants import HF_HUB_CACHE

    with suppress(OSError):
        blobs = Path(HF_HUB_CACHE, f"models--{name.replace('/', '--')}", "blobs")
        return sum(file.stat().st_size for file in blobs.iterdir())
    return 0


def _load(name: str, local_files_only: bool) -> tuple[Any, Any]:
    from transformers import AutoConfig, AutoModel, AutoTokenizer, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    options: dict[str, Any] = {"local_files_only": local_files_only, "trust_remote_code": False}
    config = AutoConfig.from_pretrained(name, **options)
    # The last layers serve the pretraining task; reference is clearest just below them.
    config.num_hidden_layers = max(1, round(config.num_hidden_layers * 5 / 6))
    model = AutoModel.from_pretrained(name, config=config, use_safetensors=True, **options)
    fast_halves = device().type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
    model.to(device(), torch.bfloat16 if fast_halves else torch.float32).eval()
    return AutoTokenizer.from_pretrained(name, **options), model


def _text(layout: Layout) -> tuple[str, list[int]]:
    """The scene as ordinary prose, and the character at which each word starts."""
    headers, text, starts = set(layout.headers), "", []
    for at, word in enumerate(layout.words):
        if at in headers:
            text += "\n " if at else " "
        elif not _ATTACHED.fullmatch(word):
            text += " "
        starts.append(len(text))
        text += f"{word}:" if at in headers else word
    return text, starts


def _windows(count: int, size: int) -> Iterator[tuple[slice, slice]]:
    """The pieces to read together, and those among them that have enough context there."""
    done = 0
    while done < count:
        begin = max(0, min(done - size // 4, count - size))
        end = min(count, begin + size)
        stop = end if end == count else end - size // 10
        yield slice(begin, end), slice(done, stop)
        done = stop


@torch.inference_mode()
def _encode(layout: Layout, tokenizer: Any, model: Any) -> Encoding:
    text, starts = _text(layout)
    pieces = tokenizer(
        text, add_special_tokens=False, split_special_tokens=True, return_offsets_mapping=True
    )
    ids = pieces["input_ids"]
    ends = np.array([end for _, end in pieces["offset_mapping"]], int)
    owner = (np.searchsorted(starts, ends - 1, side="right") - 1).clip(0)
    # A word is read at its first piece.
    first = np.searchsorted(owner, np.arange(len(starts))).clip(0, len(ids) - 1)
    layers = max(1, round(model.config.num_hidden_layers * 0.4))
    vectors = np.zeros((len(starts), model.config.hidden_size), np.float32)
    size = min(_WINDOW, tokenizer.model_max_length, model.config.max_position_embeddings - 2) - 2
    for window, kept in _windows(len(ids), size):
        row = [tokenizer.cls_token_id, *ids[window], tokenizer.sep_token_id]
        read = model(torch.tensor([row], device=model.device), output_hidden_states=True)
        states = torch.cat(read.hidden_states[-layers:]).float().mean(0)
        own = (first >= kept.start) & (first < kept.stop)
        vectors[own] = states.cpu().numpy()[first[own] - window.start + 1]
    return Encoding.pack(vectors)
