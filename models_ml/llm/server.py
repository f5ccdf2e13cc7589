"""Where the language model is. There is no default address."""

import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from models_ml.errors import InputError

MAX_PARALLEL = 32
MIN_CONTEXT = 1024
_VISIBLE_ASCII = re.compile(r"[!-~]*")


@dataclass(frozen=True, slots=True)
class Server:
    """Raises `InputError` for settings that cannot work."""

    #: What comes before "/chat/completions": "http://localhost:11434/v1".
    address: str
    model: str
    #: Empty for a server that needs none.
    key: str = field(default="", repr=False)
    #: The tokens that a prompt and its reply may have together, or 0 to find out by asking.
    context: int = 0
    #: Seconds for one request.
    timeout: float = 300
    #: Requests at a time.
    parallel: int = 4

    def __post_init__(self) -> None:
        check_address(self.address)
        if not (self.model.strip() and self.model.isprintable()):
            raise InputError("Give the model's name, as its server lists it.")
        if not _VISIBLE_ASCII.fullmatch(self.key):
            raise InputError("The key holds a space or an unusual character. Copy it again.")
        if self.context and self.context < MIN_CONTEXT:
            raise InputError(f"The context must be at least {MIN_CONTEXT:,} tokens.")
        if not self.timeout > 0:
            raise InputError("The time-out must be more than 0 seconds.")
        if not 1 <= self.parallel <= MAX_PARALLEL:
            raise InputError(f"Requests at a time must be from 1 to {MAX_PARALLEL}.")


def check_address(address: str) -> None:
    """No message quotes the address, in case a key was pasted there."""
    try:
        parts = urlsplit(address)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web = False
    if not (is_web and _VISIBLE_ASCII.fullmatch(address)):
        raise InputError("The address must look like http://localhost:11434/v1.")
    if "@" in parts.netloc or "?" in address or "#" in address:
        raise InputError("The address must hold no password, ? or #. Give the key by itself.")
    if parts.path.rstrip("/").endswith("/chat/completions"):
        raise InputError("Leave /chat/completions off the end of the address.")
