"""Finds groups' names in a sentence. Only a whole name or alias counts: "French" is no army."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from models_ml.lexicon import Lexicon, normal
from models_ml.scenes import Character

#: The most tokens before a name that can belong to it, as in "Mrs . Hale 's".
_LONGEST_LEAD = 6


class GroupUse(NamedTuple):
    """A place where a sentence names a group."""

    name: str
    #: Where its article or owner starts. Those are no part of the mention.
    lead: int
    begin: int
    end: int


class _Form(NamedTuple):
    name: str
    #: What may come before it, without spaces.
    leads: frozenset[str]
    needs_lead: bool


class GroupNames:
    """Names are compared without their spaces, so it does not matter how a text is tokenised."""

    def __init__(self, cast: Iterable[Character], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._forms: dict[str, list[_Form]] = defaultdict(list)
        for member in (member for member in cast if member.group):
            for written in (member.plain_name, *member.aliases):
                self._add(member.name, normal(written).split())
        self._starts = {text[:size] for text in self._forms for size in range(1, len(text) + 1)}

    def _add(self, name: str, words: list[str]) -> None:
        lexicon, articles = self._lexicon, self._lexicon.cue("definite")
        if all(map(lexicon.pronoun, words)):
            return
        owners = [at for at, word in enumerate(words[:-1], 1) if self._is_owner(word)]
        if owners:
            lead, words = "".join(words[: owners[-1]]), words[owners[-1] :]
            form = _Form(name, frozenset([lead]), True)
        elif len(words) > 1 and (words[0] in lexicon.particles or words[0] in articles):
            lead, *words = words
            form = _Form(name, articles | {lead}, len(words) == 1)
        else:
            is_common = words[0] in lexicon.common or words[0] in lexicon.homonyms
            form = _Form(name, articles, is_common and len(words) == 1)
        self._forms["".join([lexicon.bare(words[0]), *words[1:]])].append(form)

    def _is_owner(self, word: str) -> bool:
        is_possessive = word in self._lexicon.cue("possessive") and self._lexicon.pronoun(word)
        return bool(is_possessive) or word.endswith(("'s", "s'"))

    def find(self, words: Sequence[str]) -> Iterator[GroupUse]:
        lower = [normal(word) for word in words] if self._forms else []
        for begin, word in enumerate(lower):
            text, end = self._lexicon.bare(word), begin + 1
            while text in self._starts:
                for form in self._forms.get(text, ()):
                    lead = _lead(lower, begin, form.leads)
                    is_whole = lead < begin or not form.needs_lead
                    if is_whole and self._stands_alone(lower, lead, end):
                        yield GroupUse(form.name, lead, begin, end)
                if end == len(lower):
                    break
                text, end = text + lower[end], end + 1

    def _stands_alone(self, lower: Sequence[str], begin: int, end: int) -> bool:
        """False for "some soldiers", and for "the French" in "the French king"."""
        lexicon, after = self._lexicon, lower[end] if end < len(lower) else ""
        if begin and lower[begin - 1] in lexicon.cue("indefinite"):
            return False
        nouns = (lexicon.person_nouns, lexicon.plural_nouns - lexicon.cue("two"), lexicon.ranks)
        return not any(after in own for own in nouns)


def _lead(lower: Sequence[str], begin: int, leads: frozenset[str]) -> int:
    starts = range(max(0, begin - _LONGEST_LEAD), begin)
    return next((start for start in starts if "".join(lower[start:begin]) in leads), begin)
