"""Writes a plan's rows in short transactions. All are hidden, so nobody sees half an import."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from itertools import chain

from django.db import transaction
from django.db.models import Max

from annotator.annotation.content import stamped
from annotator.annotation.models import Answer, AnswerVersion
from annotator.corpus import labels, splits, tag_editing, text
from annotator.corpus.cast import MergeMap, characters, works_of
from annotator.corpus.groups import resolved, stored_groups
from annotator.corpus.models import (
    Entity,
    Import,
    ImportedMentions,
    Member,
    Project,
    Scene,
    SceneText,
)
from annotator.corpus.tags import Tagged
from annotator.corpus.text_versions import TextVersion
from annotator.exchange.importing import cast_groups, cast_lists, lock, stored_mentions
from annotator.exchange.importing.copies import applying
from annotator.exchange.importing.plan import Mode, Plan
from annotator.exchange.importing.summary import Imported
from annotator.lib.batches import batches
from annotator.lib.errors import Conflict
from annotator.search import text_index
from models_ml import scenes as plain
from models_ml.model import Progress

_BATCH = 100
#: Someone who speaks in this share of the scenes starts out as a primary character.
_PRIMARY_SHARE = 0.25


class Staging:
    def __init__(
        self, import_lock: Import, project: Project, plan: Plan, author: Member | None
    ) -> None:
        self.import_lock, self.project, self.plan, self.author = import_lock, project, plan, author
        self.imported = Imported(import_lock.slug, known_scenes=len(plan.known))
        self.resolve = MergeMap(project)
        self.scene_ids = {key: known.id for key, known in plan.known.items()}
        scenes = Scene.objects.filter(project=project)
        self._position = scenes.aggregate(last=Max("position", default=0))["last"]
        self._numbers = Counter(dict(scenes.values_list("episode").annotate(Max("number"))))
        self.cast_ids: dict[str, int] = {}
        self.tag_ids: dict[str, int] = {}
        #: Unsaved: the scenes' stored people and groups that the files give other members.
        self.regrouped: list[Entity] = []

    def write(self, progress: Progress) -> None:
        self.tag_ids = _tag_ids(self.project, self.plan)
        self._write_cast()
        for done, scenes in enumerate(batches(self.plan.scenes, _BATCH)):
            progress(done * _BATCH / len(self.plan.scenes), "Storing scenes")
            with transaction.atomic():
                lock.touch(self.import_lock)
                self._write_scenes(scenes)

    def _stored_names(self, scene: plain.Scene) -> list[str]:
        """The names that need an entity. An answer's scene-only people stay its own."""
        speakers = {name for turn in scene.utterances for name in turn.speakers}
        mode = self.plan.mode_of(scene)
        if mode == Mode.TEXT and scene.id in self.plan.known:
            update = self.plan.updates.get(scene.id)
            return update.new_speakers if update else []
        labels_hold = mode in (Mode.GOLD, Mode.GIVEN)
        names = [
            name
            for name in scene.names()
            if name in speakers
            or labels_hold
            or (mode == Mode.ANSWERS and name not in scene.people)
        ]
        own = [name for name in names if name in scene.groups and name in scene.people]
        members = sorted(member for name in own for member in scene.groups.within(name))
        members = [name for name in members if labels_hold or name not in scene.people]
        return list(dict.fromkeys([*names, *members]))

    def _write_cast(self) -> None:
        known = Entity.objects.filter(project=self.project, scene=None)
        self.cast_ids = dict(known.values_list("name", "id"))
        matches = cast_lists.match(self.project, self.plan.cast)
        self.cast_ids |= {name: entity.pk for name, entity in matches.items()}
        works = {"", *works_of(self.project), *(scene.work for scene in self.plan.scenes)}
        # A copy of a stored file, under another name, brings no scenes and so starts no work.
        listed = [character for character in self.plan.cast if character.work in works]
        wanted = {character.name: character for character in listed}
        # A file from before a member was renamed still has the old name, now an alias.
        aliases = cast_lists.aliases([*characters(self.project, merged_names=False), *listed])
        used_in = defaultdict(set)
        for scene in self.plan.scenes:
            for name in self._stored_names(scene):
                if name not in scene.people:
                    used_in[name if name in wanted else aliases.get(name, name)].add(scene.work)
                    if name not in wanted and name not in aliases:
                        wanted[name] = plain.Character(name)
        for name in cast_groups.names_in(self.plan.groups):
            if name not in wanted and name not in aliases:
                wanted[name] = plain.Character(name)
                if all(plain.plain_name(name, work) == name for work in works):
                    used_in[name] = {scene.work for scene in self.plan.scenes}
        primary = _primary(self.plan)
        new = Entity.objects.bulk_create(
            Entity(
                project=self.project,
                kind=Entity.Kind.PRIMARY if name in primary else Entity.Kind.SECONDARY,
                name=name,
                aliases=list(character.aliases),
                description=character.description,
                **_belonging(character, used_in[name], works),
                hidden_by=self.import_lock,
            )
            for name, character in wanted.items()
            if name not in self.cast_ids
        )
        self.cast_ids |= {entity.name: entity.pk for entity in new}
        self.cast_ids = {
            alias: self.cast_ids[name] for alias, name in aliases.items()
        } | self.cast_ids
        self.imported.new_cast = len(new)

    def _write_scenes(self, scenes: Sequence[plain.Scene]) -> None:
        new = [scene for scene in scenes if scene.id not in self.plan.known]
        rows = Scene.objects.bulk_create(map(self._scene_row, new))
        self.scene_ids |= {row.key: row.pk for row in rows}
        self.imported.new_scenes += len(rows)
        ids = self._write_people(scenes)
        texts = SceneText.objects.bulk_create(
            SceneText(
                scene_id=self.scene_ids[scene.id],
                utterances=text.to_stored(scene, ids[scene.id]),
                extra=scene.extra,
                digest=self.plan.digests[scene.id],
            )
            for scene in new
        )
        text_index.store(texts)
        for scene in scenes:
            if update := self.plan.updates.get(scene.id):
                applying.name_speakers(update, ids[scene.id])
        labelled = [scene for scene in scenes if self.plan.mode_of(scene) != Mode.TEXT]
        if self.author:
            self._write_answers(labelled, ids, self.author)
        else:
            self._write_mentions(labelled, ids)

    def _scene_row(self, scene: plain.Scene) -> Scene:
        self._position += 1
        self._numbers[scene.episode] += 1
        return Scene(
            project=self.project,
            key=scene.id,
            episode=scene.episode,
            number=self._numbers[scene.episode],
            title=scene.title,
            part_of=scene.part_of,
            work=scene.work,
            position=self._position,
            split=splits.initial_split(scene.part_of or scene.id),
            final=not any(sentence for turn in scene.utterances for sentence in turn.sentences),
            stale=True,
            hidden_by=self.import_lock,
        )

    def _write_people(self, scenes: Sequence[plain.Scene]) -> dict[str, dict[str, int]]:
        """For each scene, the id of every stored name."""
        scene_ids = [self.scene_ids[scene.id] for scene in scenes]
        # Newest first, so that the oldest of a name wins: it came with the text.
        # Text alone names nobody whom only labels and answers have named so far.
        labelled = [self.scene_ids[s.id] for s in scenes if self.plan.mode_of(s) != Mode.TEXT]
        known = Entity.objects.filter(scene_id__in=labelled).order_by("-id")
        people = {(entity.scene_id, entity.name): entity.pk for entity in known}
        names = {scene.id: self._stored_names(scene) for scene in scenes}
        new = Entity.objects.bulk_create(
            Entity(
                project=self.project,
                scene_id=scene_id,
                kind=Entity.Kind.GENERIC,
                name=name,
                hidden_by=self.import_lock,
            )
            for scene, scene_id in zip(scenes, scene_ids, strict=True)
            for name in names[scene.id]
            if name in scene.people and (scene_id, name) not in people
        )
        people |= {(entity.scene_id, entity.name): entity.pk for entity in new}
        ids = {
            scene.id: {
                name: people[scene_id, name] if name in scene.people else self.cast_ids[name]
                for name in names[scene.id]
            }
            for scene, scene_id in zip(scenes, scene_ids, strict=True)
        }
        self._write_groups(scenes, ids, {entity.pk: entity for entity in (*known, *new)})
        return ids

    def _write_groups(
        self,
        scenes: Sequence[plain.Scene],
        ids: Mapping[str, Mapping[str, int]],
        people: Mapping[int, Entity],
    ) -> None:
        """The scenes' own. A stored one is changed as `cast_groups` changes the cast's."""
        new = []
        for scene in scenes:
            own, resolve = ids[scene.id], self.resolve.within(scene.episode)
            for name in sorted(scene.people & scene.groups.keys() & own.keys()):
                row, group = people[own[name]], scene.groups[name]
                members = sorted(own[member] for member in group.members if member in own)
                all_known = group.all_known and len(members) == len(group.members)
                same = (True, resolve(members), all_known) == (
                    row.group,
                    resolve(row.members),
                    row.all_known,
                )
                is_open = not self.author and (self.plan.choices.update or not row.members)
                row.group, row.members, row.all_known = True, members, all_known
                if row.hidden_by_id:
                    new.append(row)
                elif is_open and not (same or row.merged_into_id):
                    self.regrouped.append(row)
        Entity.with_hidden.bulk_update(new, cast_groups.FIELDS)

    def _tags(self, scene: plain.Scene) -> Tagged:
        tagged = (mention for mention in scene.mentions if mention.tags)
        return {each.span: frozenset(self.tag_ids[name] for name in each.tags) for each in tagged}

    def _text_version(self, scene: plain.Scene) -> int:
        """The one that its mentions are about."""
        return self.plan.differences.text_versions.get(scene.id, 0)

    def _texts(self, scenes: Sequence[plain.Scene]) -> dict[int, TextVersion]:
        """As they will be once the import is shown."""
        texts = TextVersion.newest([self.scene_ids[scene.id] for scene in scenes])
        updates = (self.plan.updates.get(scene.id) for scene in scenes)
        pending = {each.id: each.correction for each in updates if each and each.correction}
        for stored in SceneText.objects.filter(pk__in=pending):
            texts[stored.pk] = TextVersion.of(stored).after(pending[stored.pk])
        return texts

    def _write_mentions(
        self, scenes: Sequence[plain.Scene], ids: Mapping[str, Mapping[str, int]]
    ) -> None:
        before = labels.imported_sets([self.scene_ids[s.id] for s in scenes])
        texts = self._texts(scenes)
        stored = stored_groups(self.project, [self.scene_ids[scene.id] for scene in scenes])
        rows = []
        for scene in scenes:
            scene_id = self.scene_ids[scene.id]
            own = ids[scene.id]
            sets = {m.span: frozenset(own[name] for name in m.entities) for m in scene.mentions}
            resolve = self.resolve.within(scene.episode)
            new = labels.ImportedSets(sets, self._text_version(scene), self._tags(scene))
            # Labels that say the same stay as they are, and so does what was put in doubt.
            version, groups = texts[scene_id], resolved(stored[scene_id], resolve)
            now = stored_mentions.meaning(new, version, resolve, groups)
            if now != stored_mentions.meaning(before[scene_id], version, resolve, groups):
                mentions = stored_mentions.written(sets, new.tags)
                rows.append(
                    ImportedMentions(
                        scene_id=scene_id,
                        mentions=mentions,
                        text_version=new.text_version,
                        hidden_by=self.import_lock,
                    )
                )
                self.imported.labels += len(mentions)
        ImportedMentions.objects.bulk_create(rows)

    def _write_answers(
        self, scenes: Sequence[plain.Scene], ids: Mapping[str, Mapping[str, int]], author: Member
    ) -> None:
        contents = {
            self.scene_ids[s.id]: stamped(
                stored_mentions.as_answer(s, ids[s.id], self._tags(s)), self._text_version(s)
            )
            for s in scenes
        }
        texts = self._texts(scenes)
        earlier = Answer.objects.filter(member=author, scene_id__in=contents)
        answers = {answer.scene_id: answer for answer in earlier.select_related("latest")}
        for scene_id, answer in answers.items():
            if answer.latest and stored_mentions.say_the_same(
                answer.latest.content, contents[scene_id], texts[scene_id]
            ):
                del contents[scene_id]
            elif answer.locked:
                raise Conflict(
                    f"Scene {answer.scene.key}: an expert has decided on this annotator's earlier "
                    "answer, so it can no longer change."
                )
        new = Answer.objects.bulk_create(
            Answer(
                project=self.project, scene_id=scene_id, member=author, hidden_by=self.import_lock
            )
            for scene_id in contents
            if scene_id not in answers
        )
        answers |= {answer.scene_id: answer for answer in new}
        AnswerVersion.objects.bulk_create(
            AnswerVersion(
                answer=answers[scene_id],
                content=content,
                guidelines_version=self.project.guidelines_version,
                hidden_by=self.import_lock,
            )
            for scene_id, content in contents.items()
        )
        self.imported.answers += len(contents)


def _tag_ids(project: Project, plan: Plan) -> dict[str, int]:
    """Those that the tags will have. They are only added when the import is shown."""
    if not plan.tags:
        return {}
    with transaction.atomic():
        ids = tag_editing.import_tags(copy(project), plan.tags)
        transaction.set_rollback(True)
    return ids


def _primary(plan: Plan) -> set[str]:
    """In each work, those whom its list calls primary or, if none, those who speak most often."""
    listed = [character for character in plan.cast if character.primary]
    found, stated = {each.name for each in listed}, {each.work for each in listed}
    sizes = Counter(scene.work for scene in plan.scenes if scene.work not in stated)
    speaks_in = Counter(
        (name, scene.work)
        for scene in plan.scenes
        if scene.work in sizes
        for name in {name for turn in scene.utterances for name in turn.speakers}
    )
    often = {work: max(2, _PRIMARY_SHARE * size) for work, size in sizes.items()}
    return found | {name for (name, work), scenes in speaks_in.items() if scenes >= often[work]}


def _belonging(
    member: plain.Character, used_in: set[str], works: Collection[str]
) -> dict[str, str | bool | None]:
    """A new member's work, which their full name ends in, and whether they are shared."""
    named = (w for w in chain(used_in, works) if plain.plain_name(member.name, w) != member.name)
    work = member.work or next(named, "")
    shared = member.shared or bool(used_in - {work})
    return {"work": None if shared and not work else work, "shared": shared}
