"""The words for "I": a third of all mentions, and nearly free to get right. Pure."""

from collections.abc import Sequence

from models_ml.languages import ENGLISH
from models_ml.lexicon import Lexicon, normal

#: Not the whole English list, so that figures stay comparable with those already published.
_IN_ENGLISH = ("I", "me", "my")
_NAMED = 3


class FirstPerson:
    """Tells whether a span's words are among the `forms`."""

    def __init__(self, forms: Sequence[str] = _IN_ENGLISH) -> None:
        self.forms = list(forms)
        self._keys = set(map(_key, forms))

    @classmethod
    def of(cls, lexicon: Lexicon) -> "FirstPerson":
        return cls() if lexicon.language == ENGLISH else cls(lexicon.words["i"])

    def in_short(self) -> str:
        """As "I, me and my" or "ich, mich, mir and the like"."""
        more = ["the like"] if len(self.forms) > _NAMED else []
        named = [*self.forms[:_NAMED], *more]
        return " and ".join(filter(None, [", ".join(named[:-1]), *named[-1:]]))

    def __contains__(self, words: str) -> bool:
        return _key(words) in self._keys


def _key(words: str) -> str:
    """A script without spaces may have a token for each character, as "我 的"."""
    return normal(words) if words.isascii() else normal(words).replace(" ", "")
