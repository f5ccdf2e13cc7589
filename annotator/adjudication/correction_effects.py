"""What corrections would affect, found by settling their scenes in memory with and without them.

It quotes the words of mentions, but never whom they refer to, so it shows no label.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.db.models import Q

from annotator.adjudication.annotated_scenes import AnnotatedScene
from annotator.adjudication.preview import Difference, annotated_scenes, say_reopened, say_states
from annotator.annotation import faults
from annotator.annotation.models import Answer
from annotator.corpus.effects import Effects
from annotator.corpus.models import Correction, Project, Scene
from annotator.corpus.text_comparison import Recheck
from annotator.corpus.text_versions import TextVersion
from annotator.lib.batches import batches
from annotator.lib.errors import Conflict
from models_ml.scenes import Span

_QUOTED = 5
_SENTENCES = {
    "moved": ("mention", "{} will move with the text"),
    "gone": ("mention", "{} will go, since the words are gone"),
    "returned": ("mention", "{} will come back"),
    "rechecks": ("mention", "{} will need another look, in the experts' queue"),
    "new": ("new word", "{} may refer to someone, and will wait in the experts' queue"),
    "cleared": ("mention", "{} will no longer need another look"),
}


def preview(project: Project, corrections: Sequence[Correction]) -> Effects:
    """They are unsaved, and one for each scene."""
    words: defaultdict[str, list[str]] = defaultdict(list)
    states, checks, at_work = Difference(), 0, 0
    for some in batches(corrections, 500):
        by_scene = {correction.scene_id: correction for correction in some}
        at_work += _at_work(by_scene)
        for before in annotated_scenes(project, Scene.objects.filter(pk__in=by_scene)):
            correction = by_scene[before.scene.pk]
            if correction.version != before.text.number + 1:
                raise Conflict("This scene has just been corrected. Look at it again.", "corrected")
            text = TextVersion.of(before.scene.text).after(correction)
            after = states.add(before, replace(before, text=text))
            for name, found in _changed_mentions(before, after).items():
                # Whoever may still be given the scene must not learn what another has marked.
                words[name] += found if before.ready else [""] * len(found)
            checks += before.scene.is_check and bool(after.rechecks) and not before.rechecks
    effects = Effects()
    for name, (noun, sentence) in _SENTENCES.items():
        effects.add(name, len(words[name]), noun, sentence + _listed(words[name]))
    if not effects.lines:
        effects.say("No mention is affected.")
    states.checks = max(states.checks, checks)
    say_reopened(effects, states, project)
    say_states(effects, states)
    effects.add("drafts", at_work, "unfinished answer", "{} will follow the new text.")
    notes = [fault.note for each in corrections for fault in faults.answered_by(project, each)]
    effects.add(
        "faults", len(notes), "reported fault", f"{{}} will count as mended{_listed(notes)}"
    )
    return effects


def _mentions(annotated: AnnotatedScene) -> set[Span]:
    """With those of the answers so far, in a scene that has no labels yet."""
    ruled_out = {span for span, each in annotated.outcomes.items() if each.entities == frozenset()}
    return annotated.marked.union(annotated.outcomes) - ruled_out


def _changed_mentions(before: AnnotatedScene, after: AnnotatedScene) -> dict[str, list[str]]:
    old = _mentions(before)
    followed = after.text.follow_all(old, before.text.number)
    kept = {now.span for now in followed.values()}
    doubted = after.text.follow_all(before.rechecks, before.text.number)
    added = after.rechecks.keys() - {now.span for now in doubted.values()}
    if not after.ready:
        # They will be rechecks once the scene has its answers.
        added = {now.span for now in followed.values() if now.recheck}
    new = {span for span in added if after.rechecks.get(span) == Recheck.NEW}
    cleared = {now.span for now in doubted.values()} - after.rechecks.keys()
    now_at = {
        "moved": {now.span for span, now in followed.items() if now.span != span},
        "returned": _mentions(after) - kept,
        "rechecks": added - new,
        "new": new,
        "cleared": cleared,
    }
    found = {name: [after.words(span) for span in sorted(spans)] for name, spans in now_at.items()}
    return found | {"gone": [before.words(span) for span in sorted(old - followed.keys())]}


def _at_work(scene_ids: Iterable[int]) -> int:
    begun = Q(draft__isnull=False) | Q(lease_until__isnull=False)
    return Answer.objects.filter(begun, scene_id__in=scene_ids, skipped=False).count()


def _listed(words: Sequence[str]) -> str:
    """The end of a sentence that has counted them. Empty ones are not named."""
    named = [f"“{each}”" for each in words if each][:_QUOTED]
    more = f" and {len(words) - len(named):,} more" if len(words) > len(named) else ""
    return f": {', '.join(named)}{more}." if named else "."
