"""Who may see what of the answers and labels, and what having seen it rules out.

- Nobody sees anything of a scene that they are annotating, beyond what the editor shows.
- Whatever shows an answer, a model check or a label records that here. Whoever has seen one is no
  longer given the scene to annotate, and cannot audit that span.
- A span that waits for an audit is hidden from everyone who could still do that audit.
- Nobody decides on a scene that they annotated.

A project's `self_review` lifts the rules about annotating, but not those about audits.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from annotator.adjudication.annotated_scenes import AnnotatedScene
from annotator.adjudication.models import Decision, PendingAudit
from annotator.annotation import slots
from annotator.annotation.models import Answer, Exposure, ModelCheck
from annotator.corpus import changes, history
from annotator.corpus.models import Label, Member, Scene
from annotator.corpus.text_versions import TextVersion
from annotator.lib.errors import Conflict
from models_ml.scenes import Span

#: {scene: its heading, span, ...}
Example = dict[str, Any]

OWN_SCENE = "You annotated this scene, so another expert must decide on it."
#: The labels that annotators see too.
GIVEN = Q(how=Label.How.IMPORTED, scene__final=False)


def is_given(how: str, scene: Scene) -> bool:
    return how == Label.How.IMPORTED and not scene.final


def own_answers(member: Member) -> QuerySet[Answer]:
    """Those that rule out adjudicating: a skip does not."""
    mine = Answer.objects.filter(member=member, skipped=False)
    return mine.none() if member.project.self_review else mine


def _unfinished(member: Member) -> QuerySet[Answer]:
    return own_answers(member).filter(standing=Answer.Standing.NONE)


def has_annotated(scene: Scene, member: Member) -> bool:
    return own_answers(member).filter(scene=scene).exists()


def check_may_open(scene: Scene, member: Member) -> None:
    # Even if the scene is complete: it may open again, and the draft would then count.
    # In an archived project, the draft can be neither submitted nor skipped.
    if not member.project.archived and _unfinished(member).filter(scene=scene).exists():
        raise Conflict(
            "You have begun annotating this scene. Submit or skip it to see what others answered.",
            "annotating",
        )


def closed_to(member: Member) -> QuerySet[Scene]:
    """The scenes that lists and searches leave out, so that a glance costs nobody a scene."""
    scenes = Scene.objects.filter(project_id=member.project_id)
    if member.project.self_review:
        return scenes.none()
    seen = Exposure.objects.filter(member=member)
    return scenes.filter(
        Q(pk__in=_unfinished(member).values("scene_id"))
        | Q(state=Scene.State.OPEN) & ~Q(pk__in=seen.values("scene_id"))
    )


def hidden_from(member: Member, annotated: AnnotatedScene) -> set[Span]:
    """The spans of a scene that they must decide on before they see them."""
    exposure = Exposure.objects.filter(member=member, scene=annotated.scene).first()
    return exposure.unseen(annotated.hidden, annotated.text) if exposure else annotated.hidden


def audits_for(member: Member) -> dict[int, int]:
    """For each scene, how many of its pending audits they could do blind."""
    audits = PendingAudit.objects.filter(scene__project_id=member.project_id)
    pending = defaultdict(set)
    for scene_id, *span in audits.values_list("scene_id", *Span._fields):
        pending[scene_id].add(Span(*span))
    seen = list(Exposure.objects.filter(member=member, scene__in=audits.values("scene_id")))
    texts = TextVersion.newest(audits.values("scene_id")) if seen else {}
    for exposure in seen:
        if text := texts.get(exposure.scene_id):
            pending[exposure.scene_id] = exposure.unseen(pending[exposure.scene_id], text)
    return {scene_id: len(spans) for scene_id, spans in pending.items() if spans}


def reveal_examples(member: Member, examples: Sequence[Example]) -> list[Example]:
    """Those of these copies of labels that a search would show now. They count as seen.

    Each is brought up to the scene's present text, in place.
    """
    ids = {example["scene"]["id"] for example in examples}
    scenes = Scene.objects.filter(project_id=member.project_id, pk__in=ids, stale=False)
    allowed = set(scenes.exclude(pk__in=closed_to(member)).values_list("id", flat=True))
    audits = PendingAudit.objects.filter(scene_id__in=allowed)
    pending = set(audits.values_list("scene_id", *Span._fields))
    shown = []
    texts = TextVersion.newest(allowed)
    for example in examples:
        if "text_version" not in example:
            # From the first release, which also stored no space on either side of the words.
            example["before"] = f"{example['before']} ".lstrip()
            example["after"] = f" {example['after']}".rstrip()
        scene_id, version = example["scene"]["id"], example.pop("text_version", 0)
        now = texts[scene_id].follow(Span(*example["span"]), version) if scene_id in texts else None
        if now and not now.recheck and (scene_id, *now.span) not in pending:
            example["span"] = list(now.span)
            shown.append(example)
    record_spans(member, ((each["scene"]["id"], Span(*each["span"])) for each in shown))
    return shown


def record_spans(member: Member, shown: Iterable[tuple[int, Span]]) -> None:
    """`shown` has each span with its scene's id."""
    by_scene = defaultdict(list)
    for scene_id, span in shown:
        by_scene[scene_id].append(span)
    if by_scene:
        record(member, by_scene)


@transaction.atomic
def record(member: Member, shown: Mapping[int, Collection[Span]]) -> None:
    """Call it before the reply leaves. A scene counts as seen even with no spans."""
    scene_ids = changes.lock_all(Scene.objects.filter(pk__in=shown))
    for scene_id, text in TextVersion.newest(scene_ids).items():
        exposure, _ = Exposure.objects.get_or_create(member=member, scene_id=scene_id)
        if new := exposure.unseen(shown[scene_id], text):
            # The version of a text that was never corrected goes without saying.
            version = [text.number] if text.number else []
            exposure.spans += ([*span, *version] for span in sorted(new))
            exposure.save(update_fields=["spans"])


@transaction.atomic
def record_download(
    member: Member, scenes: QuerySet[Scene], *, answers: bool, model_checks: bool = False
) -> list[str]:
    """A file hides nothing of these scenes' labels, nor of what else is named.

    Says what that costs them.
    """
    here = {"scene": OuterRef("pk")}
    others = Answer.objects.filter(Q(latest__isnull=False) | Q(draft__isnull=False), **here)
    answered = Q(Exists(others.exclude(member=member)))
    telling = scenes.filter(
        (answered if answers else answered & ~Q(state=Scene.State.OPEN))
        | Q(Exists(Decision.objects.filter(**here)))
        | Q(final=True)
        | (Q(Exists(ModelCheck.objects.filter(**here))) if model_checks else Q())
    )
    seen = Exposure.objects.filter(member=member, whole=True).values("scene_id")
    ids = changes.lock_all(telling.exclude(pk__in=seen))
    audits = audits_for(member)
    Exposure.objects.bulk_create(
        [Exposure(member=member, scene_id=scene_id, whole=True) for scene_id in ids],
        update_conflicts=True,
        update_fields=["whole"],
        unique_fields=["scene", "member"],
    )
    said = []
    if lost := sum(audits.get(scene_id, 0) for scene_id in ids):
        said.append(
            f"The file shows {history.count(lost, 'label')} waiting for a blind audit. "
            "Only another expert can do that audit now."
        )
    waiting = ModelCheck.objects.filter(scene__in=ids, scene__state=Scene.State.OPEN)
    if model_checks and (checked := waiting.count()):
        cost = (
            "If you annotate there after reading it, the model's agreement proves nothing."
            if member.project.self_review
            else "You can neither annotate nor audit there."
        )
        said.append(
            "The file shows what the checking model says of "
            f"{history.count(checked, 'open scene')}. {cost}"
        )
    drafts = _unfinished(member).filter(scene__in=telling, is_check=False)
    for draft in drafts.select_related("scene"):
        Answer.objects.filter(pk=draft.pk).update(
            skipped=True, skip_reason="Exported what others answered.", lease_until=None
        )
        slots.recount(member.project, [draft.scene_id])
        said.append(
            f"The file shows what others made of {history.place(draft.scene)}, which you had "
            "begun to annotate. It is now skipped, and goes to someone else."
        )
    return said
