"""Finds the names in a sentence: those of the cast, and others that their place gives away."""

from collections.abc import Sequence
from functools import cached_property

from models_ml.capitals import is_caseless
from models_ml.names import Match, SceneNames
from models_ml.unspaced import is_unspaced

#: The most tokens in a name, particles and hyphens included.
_LONGEST = 5


class NameRules:
    def __init__(self, words: Sequence[str], lower: Sequence[str], names: SceneNames) -> None:
        """`lower` has the words' normal forms."""
        self._words, self._lower, self._names = words, lower, names
        self._lexicon, self._capitals = names.lexicon, names.capitals

    @cached_property
    def _first(self) -> int:
        return next((at for at, word in enumerate(self._words) if word[-1:].isalnum()), 0)

    def end(self, begin: int) -> int:
        """Where the name that starts at `begin` ends; `begin` itself if none does."""
        lexicon, word = self._lexicon, self._word(begin)
        if word in lexicon.common:
            return begin
        is_style = word in lexicon.ranks or word in lexicon.titles or word in lexicon.relatives
        if is_style and self._is_title_of_place(begin):
            return begin + 3
        if not self._could_be_name(begin) or lexicon.ignored.cover(self._lower, begin):
            return begin
        if word in lexicon.ranks and self._precedes_name(begin):
            return begin
        if self._capitals.absent(self._words[begin]):
            return self._caseless_end(begin)
        return self._capitalised_end(begin)

    def _word(self, at: int) -> str:
        return self._lower[at] if 0 <= at < len(self._lower) else ""

    def _could_be_name(self, at: int) -> bool:
        word = self._words[at] if at < len(self._words) else ""
        if not (word[:1].isupper() and len(word) > 1) and not self._capitals.absent(word):
            return False
        lexicon, lower = self._lexicon, self._lower[at].rstrip(".")
        return not (lower in lexicon.common or lower in lexicon.titles or lexicon.pronoun(word))

    def _strength(self, begin: int, end: int) -> Match:
        return self._names.strength(self._words[begin:end])

    def _is_called(self, begin: int, end: int) -> bool:
        return self._lexicon.is_vocative(self._words, begin, end)

    def _is_title_of_place(self, at: int) -> bool:
        """Whether "Duke of York" starts here or, if the cast has such a duke, "cousin of York"."""
        lexicon, head = self._lexicon, self._lower[at]
        if self._word(at + 1) not in lexicon.cue("of") or not self._could_be_name(at + 2):
            return False
        if head in lexicon.ranks:
            return self._words[at][0].isupper() or self._strength(at, at + 3) >= Match.PART
        return self._strength(at, at + 3) >= Match.FIRST

    def _precedes_name(self, at: int) -> bool:
        """Whether the rank is a title here, as in "King Henry"."""
        return self._word(at + 1) not in self._lexicon.ranks and (
            self._could_be_name(at + 1) and self.end(at + 1) > at + 1
        )

    def _follows_title(self, begin: int) -> bool:
        at = begin - 1 - (self._word(begin - 1) == ".")
        lexicon, title = self._lexicon, self._word(at).rstrip(".")
        if title not in lexicon.titles and title not in lexicon.ranks:
            return False
        # In verse, "my lord" may end a line.
        trusted = title in lexicon.titles and not self._capitals.mislead
        return trusted or not self._words[at][0].islower()

    def _known_end(self, begin: int) -> int:
        """The end of the longest run of words that all belong to one name in the cast."""
        best = begin
        for at in range(begin, min(begin + _LONGEST, len(self._words))):
            if self._could_be_name(at) and self._strength(at, at + 1) >= Match.PART:
                if self._strength(begin, at + 1) < Match.PART:
                    break
                best = at + 1
            elif self._lower[at] not in self._lexicon.particles and self._lower[at] != "-":
                break
        return best

    def _caseless_end(self, begin: int) -> int:
        """With no capital to go by, only the cast's own spellings count."""
        end, lexicon, word = self._known_end(begin), self._lexicon, self._lower[begin]
        if end != begin + 1:
            return end
        if lexicon.is_person_word(word):
            return begin
        titled = self._follows_title(begin) or self._word(end) in lexicon.titles
        if len(word) == 1:  # A single character is mostly part of some other word.
            titled |= self._word(begin - 1) in lexicon.cue("before_surname")
            is_whole = is_unspaced(word) and self._strength(begin, end) is Match.FULL
            return end if titled or (is_whole and self._is_called(begin, end)) else begin
        is_surname = not is_caseless(word) and self._strength(begin, end) < Match.FIRST
        if is_surname or word in lexicon.homonyms:
            return end if titled or self._is_called(begin, end) else begin
        return end

    def _capitalised_end(self, begin: int) -> int:
        words = self._words
        # Capitals prove little at the start of a sentence, and nothing in verse or in shouting.
        mislead = self._capitals.mislead or self._is_shouted(begin)
        opens = begin <= self._first
        known, run = self._known_end(begin), self._run_end(begin)
        if known > begin:
            if known == begin + 1 and self._means_no_one(begin, opens, mislead):
                return begin
            has_surname = not mislead and self._strength(begin, known) >= Match.FIRST
            return max(known, run) if has_surname and not words[run - 1].isupper() else known
        end = begin + 1 if mislead else run
        if self._follows_title(begin):
            return end
        called = self._is_called(begin, end)
        if self._names.is_place(words[begin]):
            is_kin = self._word(begin - 1) in self._lexicon.relatives  # "our brother France"
            return end if is_kin or (called and (not opens or self._word(end) == ",")) else begin
        if opens and self._strength(begin + 1, begin + 2) >= Match.FIRST:  # "Ask Nell, please."
            end = begin + 1
        for stop in range(end, begin, -1):
            if self._fits_loosely(begin, stop, trusted=not (opens or mislead)):
                return stop
        if self._is_genitive(begin):
            return begin + 1
        # An unknown capitalised word may be a place or a brand.
        cued = not opens and end - begin < 3 and (called or self._is_introduced(begin, end))
        return end if cued and not mislead and words[begin].istitle() else begin

    def _is_introduced(self, begin: int, end: int) -> bool:
        """As in "with Nell", "my friend Nell", "her name is Nell" and "then Nell said"."""
        lexicon, before = self._lexicon, self._word(begin - 1)
        return (
            before in lexicon.cue("before_name")
            or (before in lexicon.person_nouns and self._words[begin - 1].islower())
            or (before in lexicon.cue("copula") and self._word(begin - 2) in lexicon.cue("name"))
            or self._word(end) in lexicon.cue("said")
        )

    def _run_end(self, begin: int) -> int:
        """The end of the capitalised words, short of the first name of someone else."""
        end = begin + 1
        while end - begin < _LONGEST - 1 and self._could_be_name(end):
            if not self._words[end][0].isupper() or (
                self._strength(end, end + 1) >= Match.FIRST and self._is_homonym(begin)
            ):
                break
            end += 1
        return end

    def _is_shouted(self, at: int) -> bool:
        if not self._words[at].isupper():
            return False
        around = [word for word in self._words[max(0, at - 2) : at + 3] if word.isalpha()]
        return len(around) > 1 and all(map(str.isupper, around))

    def _is_homonym(self, at: int) -> bool:
        return self._lower[at] in self._lexicon.homonyms

    def _fits_loosely(self, begin: int, end: int, trusted: bool) -> bool:
        """A large cast has a loose fit for any word, so the word must look like a name here."""
        if not (match := self._strength(begin, end)):
            return False
        if self._is_called(begin, end):
            return trusted or not self._capitals.is_ordinary(self._words[begin])
        may_be_place = self._word(begin - 1) in self._lexicon.cue("before_place")
        return trusted and not (match is Match.SOUND and may_be_place)

    def _is_genitive(self, at: int) -> bool:
        """German "Annas"."""
        word, endings = self._words[at], self._lexicon.cue("genitive_ending")
        return word[-1] in endings and self._names.strength([word[:-1]]) >= Match.FIRST

    def _means_no_one(self, at: int, opens: bool, mislead: bool) -> bool:
        """Whether one word of a name in the cast is a place or an ordinary word here."""
        lexicon, word = self._lexicon, self._words[at]
        if self._word(at - 1) in lexicon.cue("at_place") and (
            mislead or self._names.is_place(word)
        ):
            return True
        if not (opens or mislead) or self._follows_title(at) or self._is_called(at, at + 1):
            return False
        if self._strength(at, at + 1) < Match.FIRST:
            is_rank = self._lower[at] in lexicon.ranks
            return not is_rank and (self._is_homonym(at) or self._capitals.is_ordinary(word))
        if not self._is_homonym(at):
            return False
        after = self._word(at + 1)
        has_object = lexicon.pronoun(after) or after in lexicon.cue("after_verb")
        asks = self._could_be_name(at + 1) and self._strength(at + 1, at + 2) >= Match.FIRST
        return bool(mislead or has_object or asks) and after not in lexicon.cue("is")
