"""What waits for an expert, and which expert has it."""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from annotator.adjudication import blindness, threads
from annotator.adjudication.models import Settlement
from annotator.annotation import workload
from annotator.annotation.models import Answer, Exposure
from annotator.corpus.models import Member, Project, Role, Scene
from annotator.lib.errors import Conflict

HOLD = timedelta(minutes=10)


def possible_annotators(project: Project) -> QuerySet[Member]:
    """Those who could still annotate a scene, as a subquery for a query of scenes."""
    members = project.members.filter(active=True, paused=False, excluded=False).annotate(
        done=workload.submitted_by("pk")
    )
    # An expert or admin counts once they have shown that they annotate too.
    willing = members.filter(
        Q(role=Role.ANNOTATOR) | Q(done__gt=0), Q(quota=None) | Q(quota__gt=F("done"))
    )
    here = {"scene": OuterRef(OuterRef("pk")), "member": OuterRef("pk")}
    found = Member.objects.filter(
        ~Exists(_finished().filter(**here)), pk__in=list(willing.values_list("id", flat=True))
    )
    return found if project.self_review else found.filter(~Exists(Exposure.objects.filter(**here)))


def _finished() -> QuerySet[Answer]:
    return Answer.objects.filter(Q(skipped=True) | Q(latest__isnull=False))


def stranded(project: Project) -> QuerySet[Scene]:
    """Scenes that were started and still lack answers, with nobody left to take them."""
    return Scene.objects.filter(
        Exists(_finished().filter(scene=OuterRef("pk"))),
        ~Exists(Answer.objects.filter(scene=OuterRef("pk"), lease_until__gte=timezone.now())),
        ~Exists(possible_annotators(project)),
        project=project,
        state=Scene.State.OPEN,
    )


def waiting(member: Member) -> QuerySet[Scene]:
    """Disputes first, since only they keep a scene from being complete."""
    project = member.project
    scenes = Scene.objects.filter(
        Q(state=Scene.State.DISPUTED)
        | Q(pk__in=blindness.audits_for(member))
        | Q(settlement__flags__gt=0)
        | Q(pk__in=threads.waiting(member).values("answer__scene_id"))
        | Q(rechecks__gt=0)
        | Q(pk__in=stranded(project).values("pk")),
        project=project,
    ).exclude(pk__in=blindness.own_answers(member).values("scene_id"))
    return scenes.annotate(blocking=Q(disputes__gt=0)).order_by("-blocking", "state", "position")


def take_next(member: Member, after: int | None) -> Scene | None:
    """Lets go of the scene `after`, and takes the next one that is free, but never that one."""
    release(member, scene_id=after)
    free = Settlement.objects.filter(_free_for(member), scene=OuterRef("pk"))
    ids = list(waiting(member).filter(Exists(free)).values_list("id", flat=True))
    start = ids.index(after) + 1 if after in ids else 0
    for scene_id in ids[start:] + ids[:start]:
        if scene_id != after and _try_hold(scene_id, member):
            return Scene.objects.get(pk=scene_id)
    return None


def hold(scene: Scene, member: Member) -> None:
    if not _try_hold(scene.pk, member):
        raise Conflict("Another expert is working on this scene.", "held")


def release(member: Member, **only: int | None) -> None:
    Settlement.objects.filter(held_by=member, **only).update(held_by=None, held_until=None)


def on_role_changed(member: Member) -> None:
    if not (member.active and member.is_at_least(Role.EXPERT)):
        release(member)


def holder(settlement: Settlement) -> Member | None:
    held = settlement.held_until is not None and settlement.held_until > timezone.now()
    return settlement.held_by if held else None


def _free_for(member: Member) -> Q:
    return Q(held_by=None) | Q(held_by=member) | Q(held_until__lt=timezone.now())


def _try_hold(scene_id: int, member: Member) -> bool:
    free = Settlement.objects.filter(_free_for(member), scene_id=scene_id)
    return bool(free.update(held_by=member, held_until=timezone.now() + HOLD))
