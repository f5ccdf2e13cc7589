"""Working out a correction from the lines that a scene should have, and storing it."""

from collections.abc import Container, Iterator, Sequence
from itertools import count

from annotator.corpus import history, text
from annotator.corpus.models import Correction, Label, Project, Scene
from annotator.corpus.signals import text_corrected
from annotator.corpus.text_comparison import tokens_of
from annotator.corpus.text_versions import Line, TextVersion, swapped
from annotator.corpus.token_alignment import align_tokens
from annotator.lib.errors import Conflict
from models_ml import scenes as plain
from models_ml.lexicon import Lexicon
from models_ml.mention_rules import rule_spans
from models_ml.names import NameIndex, SceneNames

#: Each version numbers its new tokens from a multiple of this, which no scene's size comes near.
_IDS_PER_VERSION = 1_000_000


def to_lines(scene: Scene, lines: Sequence[Line], title: str, cast: NameIndex) -> Correction:
    """The unsaved correction that gives a scene these lines and this title.

    A line that keeps its words comes from `TextVersion.lines`, in its order there. Any other has no
    `token_ids`, and has the `place` and `id` of the line that it replaces, if it replaces one.
    One that stands for a deleted line has only that line's `place`.
    """
    current, version = TextVersion.of(scene.text).lines, scene.text.version + 1
    lines = list(_placed(lines, _by_place(current), scene.key, version))
    ids = count(version * _IDS_PER_VERSION)
    for old, new in _rewritten_runs(current, lines):
        _give_token_ids(old, new, ids, cast.lexicon)
    return _between(scene, current, lines, title, cast)


def undoing(done: Correction, cast: NameIndex) -> Correction:
    """The unsaved correction that takes this one back, and leaves later ones as they are."""
    scene = done.scene
    if Correction.objects.filter(undoes=done).exists():
        raise Conflict("This correction has been undone already.", "undone")
    current = TextVersion.of(scene.text).lines
    present = _by_place(current)
    retitled = done.old_title != done.new_title
    # Where it deleted a line, an imported file may have put one since.
    left = dict.fromkeys(_by_place(done.old_lines)) | _by_place(done.new_lines)
    changed = any(present.get(place) != line for place, line in left.items())
    if changed or (retitled and scene.title != done.new_title):
        what = "lines" if changed else "title"
        raise Conflict(f"A later correction changed the same {what}. Undo that one first.")
    lines = swapped(current, done.new_lines, done.old_lines)
    if not lines:
        raise Conflict("Later corrections deleted all the other lines. Undo one of those first.")
    undo = _between(scene, current, lines, done.old_title if retitled else scene.title, cast)
    undo.undoes, undo.description = done, f"Undid: {done.description}"[:1000]
    return undo


def store(project: Project, corrections: Sequence[Correction]) -> None:
    """The caller holds these scenes' rows, one for each, and then has them settled."""
    for correction in corrections:
        scene, stored = correction.scene, correction.scene.text
        lines = swapped(TextVersion.of(stored).lines, correction.old_lines, correction.new_lines)
        correction.save()
        has_speech = text.has_speech(lines)
        if has_speech != text.has_speech(stored.utterances) and _is_untouched(scene):
            scene.final = not has_speech
        scene.title = correction.new_title
        stored.utterances, stored.version = lines, correction.version
        scene.save(update_fields=["title", "final"])
        stored.save(update_fields=["utterances", "version"])
        what = f"Corrected {history.place(scene)}. {correction.description}"
        history.record(correction.member or project, "corrections", what, scene)
        # Until the scene is settled, they would stand on the wrong words.
        Label.objects.filter(scene=scene).delete()
    if scene_ids := [correction.scene_id for correction in corrections]:
        text_corrected.send(Scene, project=project, scene_ids=scene_ids, corrections=corrections)


def _is_untouched(scene: Scene) -> bool:
    """Such a scene is final only because it has no words to label."""
    return not (scene.imported.exists() or scene.answers.exists())


def _by_place(lines: Sequence[Line]) -> dict[tuple[int, ...], Line]:
    return {tuple(line["place"]): line for line in lines}


def _placed(
    lines: Sequence[Line], present: Container[tuple[int, ...]], key: str, version: int
) -> Iterator[Line]:
    """A new line sorts straight after the one before it, ahead of older insertions there."""
    before, numbers = [-1], count(1)
    taken = {line["id"] for line in lines if tuple(line.get("place", ())) in present}
    for line in lines:
        before = line.get("place", before)
        if tuple(line.get("place", ())) in present:
            yield _as_stored(line)
            continue
        name, number = line.get("id"), next(numbers)
        while not name or name in taken:
            name, number = f"{key}_c{version}_{number}", next(numbers)
        taken.add(name)
        yield {"place": [*before, -version, number], **_as_stored(line), "id": name}


def _as_stored(line: Line) -> Line:
    """A copy that compares as it will once it has been through JSON."""
    return {**line, "sentences": [list(sentence) for sentence in line["sentences"]]}


def _rewritten_runs(
    current: Sequence[Line], lines: Sequence[Line]
) -> Iterator[tuple[Sequence[Line], Sequence[Line]]]:
    """The old and the new lines between each two that keep their words."""
    indexes = {place: index for index, place in enumerate(_by_place(current))}
    kept = [(indexes[tuple(x["place"])], j) for j, x in enumerate(lines) if "token_ids" in x]
    last_i = last_j = -1
    for i, j in [*kept, (len(current), len(lines))]:
        if j > last_j + 1:
            yield current[last_i + 1 : i], lines[last_j + 1 : j]
        last_i, last_j = i, j


def _give_token_ids(
    old: Sequence[Line], new: Sequence[Line], unused: Iterator[int], lexicon: Lexicon
) -> None:
    old_ids = [token for line in old for sentence in line["token_ids"] for token in sentence]
    pairs, indexes = align_tokens(tokens_of(old), tokens_of(new), lexicon), count()

    def next_id() -> int:
        index = next(indexes)
        return old_ids[pairs[index]] if index in pairs else next(unused)

    for line in new:
        line["token_ids"] = [[next_id() for _ in sentence] for sentence in line["sentences"]]


def _between(
    scene: Scene, current: Sequence[Line], lines: Sequence[Line], title: str, cast: NameIndex
) -> Correction:
    before, after = _by_place(current), _by_place(lines)
    new = [line for place, line in after.items() if before.get(place) != line]
    return Correction(
        scene=scene,
        version=scene.text.version + 1,
        old_lines=[line for place, line in before.items() if after.get(place) != line],
        new_lines=new,
        old_title=scene.title,
        new_title=title,
        likely_mentions=_likely_mentions(scene, new, cast),
    )


def _likely_mentions(scene: Scene, lines: Sequence[Line], cast: NameIndex) -> list[list[list[int]]]:
    turns = tuple(plain.Utterance("", (), "", line["sentences"]) for line in lines)
    excerpt = plain.Scene(scene.key, scene.episode, turns, work=scene.work)
    found: list[list[list[int]]] = [[] for _ in lines]
    for utterance, *in_line in rule_spans(excerpt, SceneNames(excerpt, cast)):
        found[utterance].append(in_line)
    return found
