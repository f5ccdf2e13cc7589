"""What a release would leave out, and what is weak in it. It only reads, and names no label."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum
from django.utils.text import get_text_list

from annotator.adjudication import threads
from annotator.adjudication.models import Decision
from annotator.annotation import faults
from annotator.annotation.models import Answer
from annotator.corpus.history import count, place
from annotator.corpus.models import Label, Project, Scene
from annotator.dashboard import audit
from annotator.exchange import details
from annotator.exchange.releases import duplicates
from annotator.exchange.releases.without_text import public_ids

_MOST_NAMED = 10
_COMPLETE = Q(state=Scene.State.COMPLETE)
_RELEASED_SCENES = "scenes?state=complete"


class Finding(NamedTuple):
    kind: str
    #: For the admin. It gives no label away.
    text: str
    #: Otherwise it is something weak in what is released.
    left_out: bool
    #: Where it is mended: a path under the project's pages. Empty for the release's own page.
    page: str
    #: For the card, if it matters to a reader. It quotes no title and names no worker.
    for_readers: str = ""


def findings(project: Project) -> list[Finding]:
    """What is left out comes first."""
    released = project.scenes.filter(_COMPLETE)
    return [
        *_left_out(project),
        *_waiting(project),
        *_unsafe(project, released),
        *_splits(project, released),
        *_unchecked(released),
        *_answers(project, released),
        *_undescribed(project),
    ]


def _weak(kind: str, page: str, fact: str, advice: str = "") -> Finding:
    return Finding(kind, f"{fact} {advice}".strip(), False, page, fact)


def _left_out(project: Project) -> Iterator[Finding]:
    states = dict(project.scenes.values_list("state").annotate(Count("id")))
    if number := states.get(Scene.State.OPEN):
        text = f"{count(number, 'scene is', 'scenes are')} left out for lack of answers."
        yield Finding("open_scenes", text, True, "scenes?state=open", text)
    if number := states.get(Scene.State.DISPUTED):
        scenes = count(number, "scene is", "scenes are")
        text = f"{scenes} left out, with disputes that no expert has decided."
        bias = "Annotators differed there, so the agreement of the released scenes may be higher."
        yield Finding("disputed_scenes", text, True, "queue", f"{text} {bias}")


def _waiting(project: Project) -> Iterator[Finding]:
    def sums(field: str) -> tuple[int, int]:
        every, released = Sum(field, default=0), Sum(field, default=0, filter=_COMPLETE)
        found = project.scenes.aggregate(every=every, released=released)
        return found["every"], found["released"]

    reports = faults.waiting(project)
    threaded = threads.waiting_in(project).values("answer__scene_id")
    asking = project.scenes.filter(Q(settlement__flags__gt=0) | Q(pk__in=threaded))
    for kind, (every, released), nouns, what in (
        ("audits", sums("settlement__audits"), ("audit is", "audits are"), "still to be done"),
        (
            "fault_reports",
            (reports.count(), reports.filter(scene__state=Scene.State.COMPLETE).count()),
            ("report of a fault in the text is", "reports of faults in the text are"),
            "unanswered",
        ),
        (
            "questions",
            (asking.count(), asking.filter(_COMPLETE).count()),
            ("scene has", "scenes have"),
            "questions from annotators that no expert has answered",
        ),
        (
            "rechecks",
            sums("rechecks"),
            ("mention waits", "mentions wait"),
            "for another look after a correction of the text",
        ),
    ):
        if every:
            share = "" if released == every else f" ({released or 'none'} in the release)"
            for_readers = f"In the release, {count(released, *nouns)} {what}." if released else ""
            text = f"{count(every, *nouns)} {what}{share}."
            page = "queue?audits=yes" if kind == "audits" else "queue"
            yield Finding(kind, text, False, page, for_readers)


def _unsafe(project: Project, released: QuerySet[Scene]) -> Iterator[Finding]:
    report = audit.report(project)
    routes = {each["route"]: each for each in report["routes"]}
    for route, labels, bar, advice in (
        (
            "union",
            "Labels that unite differing plural answers",
            audit.SAFE_SHARE,
            "A stricter plural policy sends such answers to an expert.",
        ),
        (
            "model",
            "Labels that rest on the checking model",
            audit.MODEL_SAFE_SHARE,
            "Without the model's say, people settle them.",
        ),
    ):
        verdict, found = report.get(f"{route}_is"), routes.get(route)
        if verdict == "safe" or not (found and found["labels"]):
            continue
        if not Label.objects.filter(how=route, scene__in=released).exists():
            continue
        if verdict == "unknown":
            fact = f"{labels} have had too few audits to tell whether they are safe."
            yield _weak(f"unaudited_{route}", "dashboard/audit", fact)
        else:
            fact = (
                f"{labels} {'are not' if verdict == 'unsafe' else 'may not be'} safe: in all the "
                f"project's scenes, {found['matched']:,} of {found['audited']:,} audited ones "
                f"matched the expert's, and the bar is {bar:.0%}."
            )
            yield _weak(f"unsafe_{route}", "dashboard/audit", fact, advice)


def _splits(project: Project, released: QuerySet[Scene]) -> Iterator[Finding]:
    present = set(released.values_list("split", flat=True).distinct())
    for split in Scene.Split.values:
        if present and split not in present:
            fact = f"The release has no {split} split."
            yield _weak(f"no_{split}", "episodes", fact, "Assign some complete scenes to it.")
    if alike := duplicates.across_splits(released):
        yield _same_text(project, alike)
    trained = released.filter(split=Scene.Split.TRAIN).values("episode")
    shared = released.filter(split=Scene.Split.TEST, episode__in=trained).values("episode")
    if number := shared.distinct().count():
        fact = f"{count(number, 'episode has', 'episodes have')} scenes in both train and test."
        yield _weak("shared_episodes", "episodes", fact, "Whole episodes make a stricter test.")


def _same_text(project: Project, alike: list[list[int]]) -> Finding:
    shown = [ids[:_MOST_NAMED] for ids in alike[:_MOST_NAMED]]
    scenes = Scene.objects.in_bulk([pk for ids in shown for pk in ids])
    rest = sum(map(len, alike)) - len(scenes)

    def sentence(name: Callable[[Scene], str]) -> str:
        named = [" = ".join(f"{name(scenes[n])} ({scenes[n].split})" for n in ids) for ids in shown]
        more = [f"and {count(rest, 'more scene')}"] if rest else []
        return f"The same text is in more than one split: {'; '.join(named + more)}."

    text = f"{sentence(place)} Put such scenes in one split."
    ids = public_ids.PublicIds(project)
    for_readers = sentence(lambda scene: ids.of(scene.key))
    return Finding("same_text", text, False, _RELEASED_SCENES, for_readers)


def _unchecked(released: QuerySet[Scene]) -> Iterator[Finding]:
    labelled = Exists(Label.objects.filter(scene=OuterRef("pk")))
    # With `needs`, a model was the second annotator.
    alone = Q(final=False, counted=1) & (Q(needs=None) | Q(closed=True))
    for kind, scenes, nouns, what in (
        ("one_answer", released.filter(alone), ("scene has", "scenes have"), "only one answer"),
        (
            "imported_labels",
            released.filter(labelled, final=True),
            ("scene has", "scenes have"),
            "labels that came with a file. Nobody annotated them in this project",
        ),
        (
            "singular_only",
            released.filter(final=True, singular_only=True),
            ("scene is", "scenes are"),
            "from files that left plurals unmarked",
        ),
        (
            "assisted_test",
            released.filter(split=Scene.Split.TEST, settlement__assisted=True),
            ("test scene was", "test scenes were"),
            "annotated with suggestions, so the test may favour the models that made them",
        ),
    ):
        if number := scenes.count():
            page = _RELEASED_SCENES + ("&split=test" if kind == "assisted_test" else "")
            yield _weak(kind, page, f"{count(number, *nouns)} {what}.")


def _answers(project: Project, released: QuerySet[Scene]) -> Iterator[Finding]:
    counted = Answer.objects.filter(standing=Answer.Standing.COUNTED)
    answers = counted.filter(scene__in=released)
    full = answers.filter(asked__isnull=True).values("scene").annotate(full=Count("id"))
    if released.exists() and not full.filter(full__gt=1).exists():
        fact = "No released scene has two full answers, so there is no agreement to report."
        yield _weak(
            "no_agreement", _RELEASED_SCENES, fact, "Reopen some scenes for another answer."
        )
    version = project.guidelines_version
    if version > 1 and (number := answers.filter(latest__guidelines_version__lt=version).count()):
        fact = f"{count(number, 'answer')} followed an older version of the guidelines."
        yield _weak("older_guidelines", "dashboard/agreement", fact)
    own = Exists(counted.filter(scene=OuterRef("scene"), member=OuterRef("member")))
    decided = Decision.objects.filter(own, scene__in=released).values("scene").distinct()
    if number := decided.count():
        fact = f"In {count(number, 'scene')}, an expert who decided was also an annotator."
        yield _weak("own_answers", _RELEASED_SCENES, fact)


def _undescribed(project: Project) -> Iterator[Finding]:
    found = details.of(project)
    if not found.licence:
        text = "No licence is given, so nobody will know what they may do with the corpus."
        yield Finding("no_licence", text, False, "")
    if not found.authors:
        yield Finding("no_authors", "No authors are given, so the citation names none.", False, "")
    if lacking := [name for name in ("description", "sources") if not getattr(found, name)]:
        text = f"The data card has no {get_text_list(list(lacking), 'and no')}."
        yield Finding("no_description", text, False, "")
    if not project.language:
        yield Finding("no_language", "The project's language is not set.", False, "settings")
