"""Whether a mention means a group, or the set that the networks chose.

The starter never saw a group, and a project labels few. So groups have a small log-linear model
of their own, whose weights start as rules of thumb and move with the labels.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from models_ml import rules
from models_ml.lexicon import Kind
from models_ml.ranker.examples import Example
from models_ml.ranker.group_features import NEW_GROUP, GroupFeatures
from models_ml.ranker.sets import SetScores

#: In log-odds against "no group". They are rules of thumb. A feature that is not listed has 0.
_START = {
    "any": -4.5,
    "is its name": 6.0,
    "is another group's name": -3.0,
    "is its name's last word": 3.0,
    "the owner is in its name": 3.0,
    "is its last word, and a party belongs": 0.5,
    "labelled for this word": 5.0,
    "indefinite": -3.0,
    "named or speaks here": 0.5,
    "named or speaks nearby": 0.25,
    "we: it speaks": 6.0,
    "we: the speaker belongs": 2.0,
    "we: the speaker belongs, and it is here": 1.0,
    "we: the speaker belongs, and not the addressee": 1.0,
    "we: the speaker belongs, and it was just named": 1.0,
    "we: the speaker's labelled 'we'": 2.0,
    "you: it is the addressee": 4.0,
    "you: it is called in this turn": 5.0,
    "you: the addressee belongs": 1.0,
    "you: the addressee belongs, and it is here": 1.0,
    "you: several": 2.5,
    "you or they: it speaks": -5.0,
    "they: named before": 5.0,
    "they: spoke before": 5.0,
    "they: the speaker belongs": -2.5,
    "new, any": -3.0,
    "new, is 'you'": -1.0,
    "new, is a group's name": -3.0,
    "new, labelled for this word": 4.0,
    "new, they: after such a noun": 1.5,
}
#: How far labels are expected to move a weight, as a standard deviation.
_SPREAD = 1.5
#: In log-odds: what cannot be.
_NEVER = -40.0


class _Table(NamedTuple):
    candidates: list[str]
    features: list[str]
    values: np.ndarray  # [mentions, candidates, features]
    allowed: np.ndarray  # [mentions, candidates]

    @classmethod
    def of(cls, example: Example, adds: bool) -> "_Table":
        found = GroupFeatures(example.context)
        columns, allowed = found.columns()
        allowed[:, -1] &= adds
        values = [np.broadcast_to(column, allowed.shape) for column in columns.values()]
        return cls(found.candidates, list(columns), np.stack(values, 2, dtype=np.float32), allowed)


class GroupChoice(NamedTuple):
    #: What the labels have added to each weight.
    changes: Mapping[str, float] = {}
    #: Whether it adds groups to a scene, which it does only if the labels do.
    adds: bool = False

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "GroupChoice":
        changes = {str(name): float(change) for name, change in dict(saved["changes"]).items()}
        return cls(changes, bool(saved["adds"]))

    @classmethod
    def fit(cls, examples: Sequence[Example]) -> "GroupChoice":
        labels = [_labelled_groups(example) for example in examples]
        adds = any(NEW_GROUP in own for own in labels)
        rows, mentions, right, features = [], list[int](), list[bool](), list[str]()
        for example, own in zip(examples, labels, strict=True):
            if example.parsed.scene.singular_only or not (adds or example.parsed.names.groups):
                continue
            table = _Table.of(example, adds)
            at, columns = np.nonzero(table.allowed)
            rows.append(table.values[at, columns])
            mentions += (at + (mentions[-1] + 1 if mentions else 0)).tolist()
            right += [own[m] == table.candidates[c] for m, c in zip(at, columns, strict=True)]
            features = table.features
        if not mentions:
            return cls()
        start = cls()._weights(features)
        changes = _fit(np.concatenate(rows), np.array(mentions), np.array(right), start)
        return cls(dict(zip(features, changes.round(3).tolist(), strict=True)), adds)

    def _weights(self, features: Sequence[str]) -> np.ndarray:
        return np.array([_START.get(name, 0) + self.changes.get(name, 0) for name in features])

    def choose(
        self, example: Example, sets: list[frozenset[str]], confidences: list[float]
    ) -> tuple[list[frozenset[str]], list[float]]:
        """Each of the networks' sets stays, unless a group or `NEW_GROUP` is likelier."""
        if not (self.adds or example.parsed.names.groups):
            return sets, confidences
        table = _Table.of(example, self.adds)
        scores = np.where(table.allowed, table.values @ self._weights(table.features), _NEVER)
        chances = softmax(np.pad(scores, ((0, 0), (1, 0))), axis=1).tolist()
        chosen, sure = [], []
        for entities, confidence, (none, *own) in zip(sets, confidences, chances, strict=True):
            options = defaultdict(float, {entities: none * confidence})
            for name, chance in zip(table.candidates, own, strict=True):
                options[frozenset([name])] += chance
            chosen.append(max(options, key=options.__getitem__))
            sure.append(min(options[chosen[-1]], 1.0))
        return chosen, sure


def without_groups_as_people(example: Example, scores: SetScores) -> SetScores:
    """To the networks, a group that speaks is one more speaker. It may say "I", but is no "he"."""
    parsed, members = example.parsed, scores.members.copy()
    groups = [(c, n) for c, n in enumerate(example.context.candidates) if n in parsed.names.groups]
    for at, span in enumerate(parsed.spans if groups else ()):
        if not parsed.lexicon.may_be_plural(parsed.words[at]):
            is_first = parsed.kinds[at] is Kind.FIRST
            own = rules.turn_speakers(parsed.scene, span.utterance) if is_first else frozenset()
            members[at, :, [column for column, name in groups if name not in own]] = _NEVER
    return scores._replace(members=members)


def _labelled_groups(example: Example) -> list[str]:
    """For each mention, the group that is its whole label, or ""."""
    scene, known = example.parsed.scene, example.parsed.names.groups
    sets = {mention.span: scene.groups.named(mention.entities) for mention in scene.mentions}
    groups = {frozenset([name]): name if name in known else NEW_GROUP for name in scene.groups}
    return [groups.get(sets.get(span, frozenset()), "") for span in example.parsed.spans]


def _fit(
    rows: np.ndarray, mentions: np.ndarray, right: np.ndarray, start: np.ndarray
) -> np.ndarray:
    """A softmax over each mention's rows and "no group", which scikit-learn lacks."""

    def loss(changes: np.ndarray) -> tuple[float, np.ndarray]:
        scores = rows @ (start + changes)
        weights = np.exp(scores.clip(max=-_NEVER))
        totals = 1 + np.bincount(mentions, weights)
        value = np.log(totals).sum() - scores[right].sum() + ((changes / _SPREAD) ** 2).sum() / 2
        return value, rows.T @ (weights / totals[mentions] - right) + changes / _SPREAD**2

    return np.asarray(minimize(loss, np.zeros(len(start)), jac=True, method="L-BFGS-B").x)
