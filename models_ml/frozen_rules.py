"""The first release's mention rules. Its stored models were trained on them: change nothing."""

from collections.abc import Iterator, Sequence

from models_ml.lexicon import Kind, Lexicon, normal
from models_ml.names import Match, SceneNames


def rule_ranges(words: Sequence[str], names: SceneNames) -> Iterator[tuple[int, int]]:
    at = 0
    while at < len(words):
        end = _name_end(words, at, names)
        if end == at and _is_person_word(words, at, names.lexicon):
            end += 1
        if end > at:
            yield at, end
        at = max(end, at + 1)


def _could_be_name(word: str, lexicon: Lexicon) -> bool:
    lower = normal(word).rstrip(".")
    return (
        word[:1].isalpha()
        and not word[0].islower()
        and len(word) > 1
        and not (lower in lexicon.common or lower in lexicon.titles or lexicon.pronoun(word))
    )


def _name_end(words: Sequence[str], begin: int, names: SceneNames) -> int:
    """Where the name that starts at `begin` ends; `begin` itself if none does."""
    end, lexicon = begin, names.lexicon
    while end < len(words) and end - begin < 4 and _could_be_name(words[end], lexicon):
        end += 1
    if end == begin:
        return begin
    opens = not any(word[-1:].isalnum() for word in words[:begin])
    is_modal = words[begin] in ("Will", "May") and any(map(lexicon.pronoun, words[end : end + 1]))
    if opens and is_modal:
        return begin
    for stop in range(end, begin, -1):
        match = names.strength(words[begin:stop])
        # Any word is capitalised at the start of a sentence, so a loose fit proves little there.
        loose = not opens or lexicon.is_vocative(words, begin, stop)
        if match >= Match.PART or (match and loose):
            return end if match >= Match.FIRST and not words[end - 1].isupper() else stop
    before = [normal(word).rstrip(".") for word in words[max(0, begin - 2) : begin] if word != "."]
    if before and before[-1] in lexicon.titles:
        return end
    # An unknown capitalised word may be a place or a brand.
    after_cue = bool(before) and before[-1] in ("with", "named", "called", "meet", "met", "tell")
    called = not opens and lexicon.is_vocative(words, begin, end)
    return end if (after_cue or called) and words[begin].istitle() else begin


def _is_person_word(words: Sequence[str], at: int, lexicon: Lexicon) -> bool:
    word = normal(words[at])
    before = normal(words[at - 1]) if at else ""
    after = normal(words[at + 1]) if at + 1 < len(words) else ""
    if word == "'s":
        return before == "let"
    if word == "my" and after in ("god", "gosh", "goodness"):
        return False
    if word in ("you", "ya") and after == "know":
        following = words[at + 2] if at + 2 < len(words) else ""
        return before[-1:].isalnum() or following[:1].isalnum()
    if word in ("man", "boy") and before in ("", "oh") and not after[:1].isalnum():
        return False
    if kind := lexicon.pronoun(words[at]):
        return kind is not Kind.IT
    if word in lexicon.titles and after and _could_be_name(words[at + 1], lexicon):
        return False
    return word in lexicon.person_nouns and after not in lexicon.person_nouns
