"""Which spans a check scene asks for, when it stands in for a scene that wants a partial answer."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from annotator.annotation import carrying, partial
from annotator.annotation.checks import secret_draw
from annotator.annotation.content import Content, stamped
from annotator.annotation.models import Answer, ModelCheck, Suggestions
from annotator.corpus.cast import MergeMap
from annotator.corpus.labels import given_sets, read_sets, stored_labels
from annotator.corpus.models import Entity, Member, Scene
from annotator.corpus.text_versions import TextVersion
from models_ml.scenes import Span

#: How many of the project's latest partial answers a check is made to look like.
_EXAMPLES = 20
#: The share of asked spans that are no mention, until a partial answer has been submitted.
_NO_MENTION = 0.1
#: How likely a span is to be drawn, by who got it wrong. Ordinary asked spans are hard ones.
_SPEAKER, _OTHER, _SUGGESTED_WRONG, _ANSWERED_WRONG = 1, 3, 10, 30


class _Usual(NamedTuple):
    #: For each example, its asked spans as a share of its scene's mentions.
    rates: list[float]
    no_mention: float


def to_ask(check: Scene, member: Member, instead_of: int) -> partial.Asked | None:
    """Partial exactly if the scene that they would have got is, so both are as frequent."""
    project = member.project
    if project.checking != project.Checking.SECOND:
        return None
    ordinary = Scene.objects.get(pk=instead_of)
    if (asked := partial.to_ask(ordinary, project)) is None:
        return None
    usual, text = _usual(ordinary, asked), TextVersion.of(check.text)
    mentions, others = _weights(check, member, text)

    def draw(*parts: object) -> float:
        return secret_draw("asked", member.pk, check.pk, *parts)

    def drawn(weights: Mapping[Span, int], count: int) -> list[Span]:
        # Weighted, and without replacement.
        return sorted(weights, key=lambda span: -(draw(*span) ** (1 / weights[span])))[:count]

    count = max(round(usual.rates[int(draw() * len(usual.rates))] * len(mentions)), 1)
    no_mentions = drawn(others, sum(draw(n) < usual.no_mention for n in range(count)))
    # Where "you guys" is asked in place of "you", so is "you".
    spans = {*no_mentions, *(s for s in mentions if any(map(s.overlaps, no_mentions)))}
    rest = {span: weight for span, weight in mentions.items() if span not in spans}
    spans.update(drawn(rest, max(count - len(spans), 0)))
    return partial.write_asked(spans, text) if spans else None


def _usual(ordinary: Scene, asked: partial.Asked) -> _Usual:
    answers = Answer.objects.filter(
        project_id=ordinary.project_id, is_check=False, asked__isnull=False, latest__isnull=False
    )
    rows: list[Any] = list(
        answers.order_by("-id").values_list("scene_id", "asked", "latest__content")[:_EXAMPLES]
    )
    sizes = {pk: len(each["spans"]) for pk, each, _ in rows}
    marked = sum(len(content["mentions"]) for _, _, content in rows)
    total = sum(len(each["spans"]) for _, each, _ in rows)
    sizes[ordinary.pk] = len(asked["spans"])
    predicted = ModelCheck.objects.filter(scene_id__in=sizes).order_by("scene_id")
    rates = [
        sizes[pk] / max(len(content["mentions"]), sizes[pk])
        for pk, content in predicted.values_list("scene_id", "content")
    ]
    return _Usual(rates or [0], 1 - marked / total if total else _NO_MENTION)


def _weights(
    check: Scene, member: Member, text: TextVersion
) -> tuple[dict[Span, int], dict[Span, int]]:
    """Of the scene's mentions, and of the words that someone or something took for one."""
    resolve = MergeMap(member.project).within(check.episode)
    labels = {span: ids for span, (ids, _) in stored_labels([check.pk])[check.pk].items()}
    generic = set(Entity.objects.filter(scene=check).values_list("id", flat=True))

    def known(ids: Iterable[int]) -> set[int]:
        return {each for each in resolve(ids) if each > 0 and each not in generic}

    weights = {
        span: _SPEAKER if ids == resolve(text.utterances[span.utterance]["speakers"]) else _OTHER
        for span, ids in labels.items()
    }
    for weight, content in _opinions(check):
        sets = read_sets(carrying.carried(content, text)["mentions"], resolve)
        for span, ids in sets.items():
            if span not in labels or (ids and known(ids) != known(labels[span])):
                weights[span] = max(weight, weights.get(span, 0))
    given = given_sets(check, text, resolve)
    return (
        {span: weights[span] for span in labels if span not in given},
        {span: weight for span, weight in weights.items() if span not in labels},
    )


def _opinions(check: Scene) -> list[tuple[int, Content]]:
    """What its annotators and the models made of the scene, each with the weight of a mistake."""
    answers = Answer.objects.filter(scene=check, standing=Answer.Standing.COUNTED)
    contents = [
        *answers.values_list("latest__content", flat=True),
        *ModelCheck.objects.filter(scene=check).values_list("content", flat=True),
    ]
    found = [(_ANSWERED_WRONG, content) for content in contents]
    if stored := Suggestions.objects.filter(scene=check).first():
        by_rules = [{"span": span, "entities": []} for span in stored.spans]
        found += [
            (_SUGGESTED_WRONG, stamped({"mentions": mentions, "people": []}, stored.text_version))
            for mentions in (stored.content["mentions"], by_rules)
        ]
    return found
