"""What an error from a server means. Few servers use codes, so the words are read too."""

import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from enum import Enum, auto


class Meaning(Enum):
    WRONG_KEY = auto()
    WRONG_MODEL = auto()
    WRONG_ADDRESS = auto()
    NO_QUOTA = auto()
    RATE_LIMIT = auto()
    TOO_LONG = auto()
    FILTERED = auto()
    NO_MAX_TOKENS = auto()
    NO_TEMPERATURE = auto()
    NO_SYSTEM_ROLE = auto()
    NO_FORMAT = auto()
    #: It may pass.
    FAULT = auto()
    REJECTED = auto()


#: The first that matches decides.
_WORDS = {
    Meaning.NO_QUOTA: r"insufficient_quota|exceeded your current quota|billing_hard_limit",
    Meaning.WRONG_KEY: r"invalid_api_key|api key not valid",
    Meaning.WRONG_MODEL: r"model_not_found|invalid model|model\b.{0,100}(not found|does not exist)",
    Meaning.TOO_LONG: (
        r"context[ _](length|size|window)|maximum model length|request too large|too many tokens"
        r"|(prompt|input|string).{0,40} too long|tokens'? is too large|max_tokens must be at least"
    ),
    Meaning.FILTERED: r"content_filter|content_policy|invalid_prompt",
    Meaning.NO_MAX_TOKENS: r"max_completion_tokens",
    Meaning.NO_TEMPERATURE: r"temperature",
    Meaning.NO_SYSTEM_ROLE: r"system role|role.{0,40}system",
    Meaning.NO_FORMAT: r"response_format|json_object|json mode|schema|grammar|structured|guided",
}


def meaning(status: int, body: str) -> Meaning:
    if status == 401:
        return Meaning.WRONG_KEY
    said = next((key for key in _WORDS if re.search(_WORDS[key], body[:4000], re.IGNORECASE)), None)
    if status == 429:
        return said if said in (Meaning.NO_QUOTA, Meaning.TOO_LONG) else Meaning.RATE_LIMIT
    if status == 403:
        return said if said in (Meaning.NO_QUOTA, Meaning.WRONG_MODEL) else Meaning.WRONG_KEY
    if status in (404, 405) or status < 400:
        return said if said is Meaning.WRONG_MODEL else Meaning.WRONG_ADDRESS
    by_status = {402: Meaning.NO_QUOTA, 408: Meaning.FAULT, 413: Meaning.TOO_LONG}
    return by_status.get(status) or said or (Meaning.FAULT if status >= 500 else Meaning.REJECTED)


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that the server asks for. The header holds a number or a date."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if math.isfinite(seconds := float(headers[name]) * unit):
                return max(0, seconds)
    with suppress(KeyError, ValueError):
        return max(0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None
