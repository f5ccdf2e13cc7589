"""How well one annotator works. Each answer gives counts, which are added up and divided last.

Pure. A measure is stored as two counts: its hits under its name, and its sample under "NAME_of".
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from annotator.adjudication.alignment import UnalignedAnswer, pair_with_stored
from annotator.adjudication.first_person import FirstPerson
from annotator.adjudication.rules import NOBODY, EntitySet, Sets
from annotator.lib.intervals import wilson
from models_ml.scenes import Span

Counts = Counter[str]

MEASURES = ["checks", "peers", "experts", "confirmed_wrong", "changed", "speaker"]
ALERTS = ["inaccurate", "confirms", "speaker", "fast"]

#: An alert needs its whole 98% interval beyond the limit, since it is tested after every check.
_Z = 2.33
#: Mistakes come in runs (one misread name spoils a scene), so one scene is never enough.
MIN_SCENES = 2
_MOST_WRONG_CONFIRMED = 0.6
_MOST_SPEAKER = 0.8
#: Changing suggestions, or taking time, at less than this share of the typical annotator's rate.
_FAR_BELOW_TYPICAL = 0.2
#: Asked spans are the hard ones, so this share of the least accuracy is enough on them.
_ON_ASKED = 2 / 3


@dataclass(frozen=True)
class Share:
    hits: int
    total: int

    @property
    def value(self) -> float | None:
        return self.hits / self.total if self.total else None

    def clearly_below(self, limit: float) -> bool:
        return wilson(self.hits, self.total, _Z)[1] < limit - 1e-9

    def clearly_above(self, limit: float) -> bool:
        return wilson(self.hits, self.total, _Z)[0] > limit


def share(counts: Counts, measure: str) -> Share:
    return Share(counts[measure], counts[f"{measure}_of"])


def _tally(measure: str, results: Iterable[bool]) -> Counts:
    found = list(results)
    return Counter({measure: sum(found), f"{measure}_of": len(found)})


def aligned(
    answer: UnalignedAnswer, reference: Sets, unseen: Collection[int], groups: Collection[int] = ()
) -> Sets:
    """The answer, with each person that it added as the reference's person on the same mentions.

    `unseen` are the scene's GENERIC people whom annotators are not offered.
    """
    if not answer.people:
        return answer.sets
    same = pair_with_stored(answer, reference, unseen, groups)
    return {span: frozenset(same.get(e, e) for e in ids) for span, ids in answer.sets.items()}


def against_labels(
    answer: Sets, suggested: Sets, kept: Collection[Span], labels: Sets, asked: Iterable[Span] = ()
) -> Counts:
    """A check scene. A mention that only one side marked is a mistake too."""
    spans = {*answer, *labels, *asked}
    wrong = [span for span, entities in suggested.items() if entities != labels.get(span)]
    return (
        Counter(check_scenes=1)
        + _tally("checks", (answer.get(span) == labels.get(span) for span in spans))
        # Its added person may be paired wrongly as suggested, and rightly in the answer.
        + _tally("confirmed_wrong", (s in kept and answer[s] != labels.get(s) for s in wrong))
    )


def against_peer(answer: Sets, peer: Sets) -> Counts:
    return _tally("peers", (answer[span] == peer[span] for span in answer.keys() & peer.keys()))


def against_experts(answer: Sets, decisions: Sets) -> Counts:
    return _tally("experts", (answer.get(s, NOBODY) == chosen for s, chosen in decisions.items()))


def habits(
    answer: Sets,
    suggested: Sets,
    kept: Collection[Span],
    words: Callable[[Span], str],
    speakers: Mapping[int, EntitySet],
    first_person: FirstPerson,
) -> Counts:
    """What can be told with no labels to compare with. `speakers` is by utterance."""
    # Without the words for "I", someone who rightly names the speaker would look lazy.
    harder = [span for span in answer if first_person.forms and words(span) not in first_person]
    return (
        Counter(scenes=1, mentions=len(answer))
        + _tally("changed", (span not in kept for span in suggested))
        + _tally("speaker", (answer[span] == speakers[span.utterance] for span in harder))
    )


@dataclass(frozen=True)
class Typical:
    """The project's median annotator. None where there are too few to tell."""

    changed: float | None = None
    seconds_per_mention: float | None = None


def seconds_per_mention(counts: Counts) -> float | None:
    return counts["seconds"] / counts["timed_mentions"] if counts["timed_mentions"] else None


def full_scenes(counts: Counts) -> int:
    return counts["scenes"] - counts["partial_scenes"]


def _least_accuracy(counts: Counts, min_accuracy: float) -> float:
    asked = counts["partial_checks_of"] / (counts["checks_of"] or 1)
    return min_accuracy * (1 - asked + asked * _ON_ASKED)


def alerts(counts: Counts, min_accuracy: float, typical: Typical | None = None) -> list[str]:
    """Without `typical`, nobody gets an alert merely for differing from the others."""
    typical = typical or Typical()
    checked, worked = counts["check_scenes"] >= MIN_SCENES, full_scenes(counts) >= MIN_SCENES
    pace = seconds_per_mention(counts)
    confirms_wrong = share(counts, "confirmed_wrong").clearly_above(_MOST_WRONG_CONFIRMED)
    changes_little = share(counts, "changed").clearly_below(
        (typical.changed or 0) * _FAR_BELOW_TYPICAL
    )
    found = {
        "inaccurate": checked
        and share(counts, "checks").clearly_below(_least_accuracy(counts, min_accuracy)),
        "confirms": (checked and confirms_wrong) or (worked and changes_little),
        "speaker": worked and share(counts, "speaker").clearly_above(_MOST_SPEAKER),
        "fast": worked
        and pace is not None
        and pace < (typical.seconds_per_mention or 0) * _FAR_BELOW_TYPICAL,
    }
    return [alert for alert in ALERTS if found[alert]]
