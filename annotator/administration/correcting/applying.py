"""A correction made in the app, or its undoing: what it would affect, and doing it."""

from collections.abc import Iterable

from django.db import transaction

from annotator.adjudication import correction_effects
from annotator.administration.correcting.actions import LINE_ACTIONS, Request
from annotator.administration.correcting.speakers import Speakers
from annotator.annotation import faults
from annotator.cast import editing
from annotator.corpus import changes, corrections, text
from annotator.corpus.cast import characters
from annotator.corpus.effects import Effects
from annotator.corpus.language import lexicon_of
from annotator.corpus.models import Correction, Member, Project, Scene
from annotator.corpus.text_versions import Line, TextVersion
from annotator.exchange.formats import limits
from annotator.exchange.formats.decoding import clean_line
from annotator.lib.errors import Conflict, Refused
from models_ml.names import NameIndex
from models_ml.scenes import Character, is_generic_name


def preview(project: Project, scene: Scene, text_version: int, request: Request) -> Effects:
    speakers = Speakers(project, scene)
    effects = _effects(project, _worked_out(project, scene, text_version, request, speakers))
    for name in speakers.new:
        joins = "become a person of this scene" if is_generic_name(name) else "join the cast"
        effects.lines.insert(1, f"Nobody is called “{name}” yet. They will {joins}.")
    return effects


@transaction.atomic
def correct(
    by: Member, scene: Scene, text_version: int, request: Request, fault: int | None = None
) -> None:
    scene = _lock(by.project, scene)
    speakers = Speakers(by.project, scene)
    correction = _worked_out(by.project, scene, text_version, request, speakers)
    speakers.add_new(by, correction.new_lines)
    _store(by, correction)
    if fault:
        faults.waiting(by.project).filter(pk=fault, scene=scene).update(correction=correction)


def preview_undo(project: Project, done: Correction) -> Effects:
    return _effects(project, corrections.undoing(done, _cast(project)))


@transaction.atomic
def undo(by: Member, done: Correction) -> None:
    done.scene = _lock(by.project, done.scene)
    _store(by, corrections.undoing(done, _cast(by.project)))


def _lock(project: Project, scene: Scene) -> Scene:
    """With the cast's lock, so that no speaker is deleted and no import's plan outdated."""
    editing.lock(project)
    return changes.lock(scene.pk)


def _store(by: Member, correction: Correction) -> None:
    correction.member = by
    corrections.store(by.project, [correction])
    changes.changed(by.project, [correction.scene_id])


def _cast(project: Project, new: Iterable[Character] = ()) -> NameIndex:
    return NameIndex([*characters(project), *new], lexicon_of(project))


def _effects(project: Project, correction: Correction) -> Effects:
    effects = correction_effects.preview(project, [correction])
    effects.lines.insert(0, correction.description)
    return effects


def _worked_out(
    project: Project, scene: Scene, text_version: int, request: Request, speakers: Speakers
) -> Correction:
    if text_version != scene.text.version:
        raise Conflict(
            "This scene has been corrected since you opened it. Look at it again first.",
            "corrected",
        )
    lines, title = list(TextVersion.of(scene.text).lines), scene.title
    if request.action == "title":
        title = clean_line(request.title or "")
        description = f"Changed the title to “{title}”." if title else "Removed the title."
    else:
        count, new, description = LINE_ACTIONS[request.action](request, lines, speakers)
        lines[request.utterance : request.utterance + count] = new
        _check(scene, lines)
    cast = _cast(project, (Character(name, work=scene.work) for name in speakers.new))
    correction = corrections.to_lines(scene, lines, title, cast)
    if not (correction.old_lines or correction.new_lines or title != scene.title):
        raise Refused("That would change nothing.", "unchanged")
    correction.description = description
    return correction


def _check(scene: Scene, lines: list[Line]) -> None:
    if not lines or (text.has_speech(scene.text.utterances) and not text.has_speech(lines)):
        raise Refused(
            "That would leave nothing to annotate. An admin can remove the scene under Corpus."
        )
    size = sum(len(sentence) for line in lines for sentence in line["sentences"])
    if size > limits.SCENE_TOKENS or len(lines) > limits.SCENE_UTTERANCES:
        raise Refused(
            f"A scene can have at most {limits.SCENE_TOKENS:,} tokens, in "
            f"{limits.SCENE_UTTERANCES:,} lines."
        )
