"""When an annotator's next scene is a check scene, and which one."""

from collections import Counter

from django.conf import settings
from django.db.models import Count, Exists, F, OuterRef, QuerySet
from django.db.models.functions import Abs

from annotator.annotation.models import Answer, Exposure
from annotator.corpus.models import Member, Project, Role, Scene
from annotator.lib.hashing import draw

NEWCOMER_SCENES = 10


def secret_draw(*parts: object) -> float:
    """Stable, but not to be worked out from anything that an annotator sees."""
    return draw(settings.SECRET_KEY, *parts)


def is_checked(member: Member) -> bool:
    """Experts know the check scenes, and a pilot's members were picked by hand."""
    return member.role == Role.ANNOTATOR and not member.in_pilot


def must_qualify(member: Member, ordinary_answers: int) -> bool:
    """Whoever was at work before the qualification was turned on is spared it."""
    undecided = member.qualified is None and not ordinary_answers
    return undecided and member.project.qualification_scenes > 0 and is_checked(member)


def submitted_counts(member: Member) -> Counter[bool]:
    """How many answers they have submitted, by `is_check`."""
    submitted = Answer.objects.filter(member=member, latest__isnull=False)
    return Counter(dict(submitted.values_list("is_check").annotate(Count("id"))))


def ordinary_answers(member: Member) -> int:
    return submitted_counts(member)[False]


def cannot_qualify(project: Project, member: Member | None) -> bool:
    """They must, and there is no check scene for it. Without a member: a newcomer."""
    if member is None:
        return project.qualification_scenes > 0 and not usable(project).exists()
    return must_qualify(member, ordinary_answers(member)) and not unseen_by(member).exists()


def is_due(member: Member, submitted: int) -> bool:
    """Whether the scene after this many is a check. A skip does not move the count on.

    The rates add up to a running total, and one check falls at a secret point in each whole unit
    of it. Unlike a coin toss, that never leaves a newcomer unchecked; unlike every fifth scene, it
    cannot be counted off.
    """
    start, end = (_expected_checks(member.project, scenes) for scenes in (submitted, submitted + 1))
    points = (unit + secret_draw("check", member.pk, unit) for unit in {int(start), int(end)})
    return is_checked(member) and any(start <= point < end for point in points)


def _expected_checks(project: Project, scenes: int) -> float:
    early = min(scenes, NEWCOMER_SCENES)
    return early * project.newcomer_check_rate + (scenes - early) * project.check_rate


def usable(project: Project) -> QuerySet[Scene]:
    """One that was reopened, or corrected, has no labels to measure against until it is settled."""
    checks = Scene.objects.filter(project=project, is_check=True)
    return checks.filter(state=Scene.State.COMPLETE, rechecks=0)


def unseen_by(member: Member) -> QuerySet[Scene]:
    here = {"scene": OuterRef("pk"), "member": member}
    return usable(member.project).filter(
        ~Exists(Answer.with_hidden.filter(**here)), ~Exists(Exposure.objects.filter(**here))
    )


def nearest(scenes: QuerySet[Scene], position: int) -> int | None:
    """A jump to a distant episode would give a check away."""
    by_distance = scenes.order_by(Abs(F("position") - position), "position")
    return by_distance.values_list("id", flat=True).first()
