"""Gives each cast member a colour of their own, which the pages use wherever it is free."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from annotator.adjudication.models import Appearance
from annotator.corpus.models import Entity
from annotator.jobs.queue import job_kind
from annotator.jobs.run import Run
from annotator.lib.batches import batches

#: As many as the pages have.
COLOURS = 10


def choose(scenes_of: Mapping[int, Collection[int]], kept: Mapping[int, int]) -> dict[int, int]:
    """Colours for the speakers who have none.

    Whoever speaks in most scenes chooses first: the colour that is taken in the fewest of them,
    and of those the one that is seen least elsewhere.
    """
    scenes_with: dict[int, set[int]] = {colour: set() for colour in range(COLOURS)}
    seen: Counter[int] = Counter()
    chosen = {}
    for who in sorted(scenes_of, key=lambda who: (who not in kept, -len(scenes_of[who]), who)):
        scenes = scenes_of[who]
        if who in kept:
            colour = kept[who] % COLOURS
        else:
            costs = (
                (len(taken.intersection(scenes)), seen[c], c) for c, taken in scenes_with.items()
            )
            colour = chosen[who] = min(costs)[-1]
        scenes_with[colour].update(scenes)
        seen[colour] += len(scenes)
    return chosen


def assign(project_id: int) -> None:
    """Call it once new scenes are settled. It goes by the text alone, and changes no colour."""
    cast = Entity.with_hidden.filter(project_id=project_id, kind__in=Entity.CAST, merged_into=None)
    speaking = Appearance.objects.filter(entity__in=cast, turns__gt=0)
    if not speaking.filter(entity__colour=None).exists():
        return
    scenes_of = defaultdict(list)
    for who, scene_id in speaking.values_list("entity_id", "scene_id"):
        scenes_of[who].append(scene_id)
    kept = {pk: colour for pk, colour in cast.values_list("id", "colour") if colour is not None}
    bearers = defaultdict(list)
    for who, colour in choose(scenes_of, kept).items():
        bearers[colour].append(who)
    for colour, everyone in bearers.items():
        for ids in batches(everyone, 500):
            cast.filter(pk__in=ids, colour=None).update(colour=colour)


@job_kind("colour_cast", listed=False, cancel_refusal="It takes only a moment.")
def assign_job(run: Run) -> None:
    """For the projects from before colours were stored; a migration queues it."""
    assign(run.job.project_id)
