"""How asking about a scene can end."""

from dataclasses import dataclass
from enum import StrEnum

from models_ml.errors import InputError
from models_ml.llm.calibration import Calibration
from models_ml.llm.tokens import NO_TOKENS, Tokens
from models_ml.model import Prediction


@dataclass(frozen=True, slots=True)
class Labels:
    """A valid reply."""

    #: With the confidences of an untried `Calibration`.
    prediction: Prediction
    #: For each mention.
    sure: tuple[bool, ...]
    #: Paid for this scene in this run, failed replies included. Zero if it came from the cache.
    tokens: Tokens = NO_TOKENS

    def calibrated(self, calibration: Calibration) -> Prediction:
        found = self.prediction
        confidences = tuple(map(calibration.confidence, self.sure))
        return Prediction(found.mentions, confidences, found.people, groups=found.groups)


class Reason(StrEnum):
    BAD_REPLY = "bad_reply"
    CUT_OFF = "cut_off"
    REFUSED = "refused"
    TOO_LONG = "too_long"
    TIMED_OUT = "timed_out"
    SERVER_FAULT = "server_fault"


@dataclass(frozen=True, slots=True)
class Failure:
    """One scene has no labels. The others go on."""

    reason: Reason
    #: A sentence for the user.
    message: str
    tokens: Tokens = NO_TOKENS


Outcome = Labels | Failure


class Stopped(InputError):
    """No further scene can be labelled. The message says what to do."""


class LimitReached(Stopped):
    """The next request could take the tokens past the limit."""
