"""From the user's files and choices to an import. The command, the job and the preview share it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from annotator.corpus.cast import characters
from annotator.corpus.models import Project
from annotator.exchange.formats import files, speakers
from annotator.exchange.formats.annotated import model_mark
from annotator.exchange.formats.decoding import clean_line
from annotator.exchange.formats.parsed_file import ParsedFile, Source
from annotator.exchange.formats.tables import listed_groups
from annotator.exchange.importing import language, restoring, source_files, works
from annotator.exchange.importing.choices import Choices
from annotator.exchange.importing.copies import recognition, repeats
from annotator.exchange.importing.plan import Mode, Plan, make_plan
from annotator.exchange.importing.staging import Staging
from annotator.exchange.importing.storing import import_corpora
from annotator.exchange.importing.works import Work
from annotator.lib.errors import Refused
from models_ml import groups_json
from models_ml.model import Progress
from models_ml.scenes import RESERVED, Character, Corpus, Scene


@dataclass(frozen=True)
class Outcome:
    message: str
    counts: dict[str, Any]


class FileImport:
    """The files as read, with speakers that the cast already knows under their cast names."""

    def __init__(self, project: Project | None, sources: Iterable[Source], choices: Choices):
        self.choices, self._project = choices, project
        #: For each file, by its `id`: what is to be recorded of the choices about its speakers.
        self._speakers: dict[int, dict[str, Any]] = {}
        known = characters(project, merged_names=False) if project else []
        self._known = known
        common = tuple(member for member in known if not (member.work or choices.separate_casts))
        self.parsed_files, self._earlier = source_files.read(
            project,
            sources,
            replace(choices.options, cast=common),
            {name: replace(options, cast=common) for name, options in choices.per_file.items()},
        )
        if choices.mode in (Mode.GOLD, Mode.GIVEN) and not choices.annotator:
            _doubt_model_labels(self.parsed_files)
        compared = [] if choices.as_new else self.parsed_files
        self._copies = recognition.find(project, compared, choices.separate_casts)
        new = [parsed for parsed in compared if id(parsed) not in self._copies]
        self._repeats = repeats.set_aside(new)
        self._works = works.find(
            project, known, self.parsed_files, choices.separate_casts, self._copies
        )
        self.cast = [member for work in self._works if work.files for member in work.cast]
        for work in self._works:
            for parsed in work.files:
                if parsed.format in files.RAW:
                    speakers.use_cast_names(parsed, work.cast_names)

    @property
    def scenes(self) -> list[Scene]:
        return [scene for parsed in self.parsed_files for scene in parsed.corpus.scenes]

    @cached_property
    def language(self) -> language.LanguageFinding:
        return language.find(self._project, self.parsed_files, self.choices.language)

    @property
    def recognised(self) -> int:
        """How many of the scenes are stored under other ids, or repeat another file's."""
        return self._repeats.scenes + sum(copy.recognised for copy in self._copies.values())

    @property
    def project_file(self) -> bytes:
        return next(
            (parsed.project_file for parsed in self.parsed_files if parsed.project_file), b""
        )

    def check(self) -> None:
        files.check(self.parsed_files)
        if self._repeats.refusal:
            raise Refused(self._repeats.refusal)
        choices = self.choices
        changed = choices.annotator or choices.merges or choices.scene_only or choices.language
        if self.project_file and (
            len(self.parsed_files) > 1 or changed or choices.mode != Mode.GOLD
        ):
            raise Refused("A project file is a whole project. Import it alone, and as it is.")
        language.check(self._project, choices.language)

    def corpora(self) -> list[Corpus]:
        """One for each file, with the user's merges applied, and then what they add to the cast."""
        corpora: dict[int, Corpus] = {}
        cast: list[Character] = []
        unknown = set(map(clean_line, (*self.choices.merges, *self.choices.scene_only)))
        for work in self._works:
            merges, scene_only, found = self._choices_in(work)
            unknown -= found
            own = [self._renamed(parsed, work, merges, scene_only) for parsed in work.files]
            more = Corpus("", (), (*work.listed, *_merged_as_aliases(own, merges)))
            *own, more = map(work.with_full_names, self._with_members(work, [*own, more]))
            corpora |= zip(map(id, work.files), own, strict=True)
            cast += more.cast
        for key, copy in self._copies.items():
            corpora[key] = copy.with_stored_cuts(corpora[key])
            if not self.choices.updating.update and len(copy.known) == len(copy.keys):
                corpora[key] = replace(corpora[key], cast=())
        if unknown:
            raise Refused(f"Nobody in these files is called “{min(unknown)}”.")
        return [*(corpora[id(parsed)] for parsed in self.parsed_files), Corpus("", (), tuple(cast))]

    def _with_members(self, work: Work, corpora: list[Corpus]) -> list[Corpus]:
        """A cast list's members are found in the lists, the project, and the files beside it."""
        listed = [member for corpus in corpora for member in corpus.cast]
        if not any(member.group for member in listed):
            return corpora
        named = speakers.needing_cast(scene for corpus in corpora for scene in corpus.scenes)
        elsewhere = [] if work.name else works.everyone(self._known, self._works)
        names = speakers.cast_names(listed, work.known, [*map(Character, sorted(named))], elsewhere)
        return [
            replace(corpus, cast=tuple(listed_groups.resolved(m, names) for m in corpus.cast))
            for corpus in corpora
        ]

    def _renamed(
        self, parsed: ParsedFile, work: Work, merges: Mapping[str, str], scene_only: set[str]
    ) -> Corpus:
        """With last time's choices too, for the names that the cast knows nothing of."""
        record = self._earlier.get(parsed.sha256)
        earlier = record.choices if record else {}
        names = set(speakers.count_lines(parsed.corpus.scenes))
        unknown = {name for name in names if name.casefold() not in work.cast_names}
        merges = {n: to for n, to in earlier.get("merges", {}).items() if n in unknown} | {**merges}
        names |= {merges[name] for name in names & merges.keys()}
        scene_only = scene_only | {
            name for name in earlier.get("scene_only", ()) if name.casefold() not in work.cast_names
        }
        self._speakers[id(parsed)] = {
            "merges": {name: to for name, to in merges.items() if name in names},
            "scene_only": sorted(scene_only & names),
        }
        scenes = tuple(groups_json.as_in_cast(parsed.corpus.scenes, parsed.groups))
        return speakers.rename(replace(parsed.corpus, scenes=scenes), merges, scene_only)

    def _choices_in(self, work: Work) -> tuple[dict[str, str], set[str], set[str]]:
        """The merges and the scene-only names that apply to it, and the typed names that it has."""
        present, found = work.names(), set()

        def find(name: str, among: set[str]) -> set[str]:
            """The reader may have changed the name's case, or found it in the cast."""
            spellings = {name.casefold(), work.cast_names.get(name.casefold(), "").casefold()}
            names = {name} if name in among else {n for n in among if n.casefold() in spellings}
            found.update([name] if names else [])
            return names

        wanted = {
            clean_line(name): clean_line(target) for name, target in self.choices.merges.items()
        }
        merges = speakers.follow_merges(
            {
                each: work.cast_names.get(target.casefold(), target)
                for name, target in wanted.items()
                for each in find(name, present | {*wanted.values()})
            }
        )
        # A chain of merges may have come from another work alone.
        targets = {target for name, target in merges.items() if name in present}
        merges = {name: target for name, target in merges.items() if target in targets}
        scene_only = {
            merges.get(each, each)
            for name in self.choices.scene_only
            for each in find(clean_line(name), present | targets)
        }
        return merges, scene_only, found

    def look_alikes(self) -> list[list[str]]:
        """Within a work. Since a merge applies to every file, none that would rename somebody in a
        work that does not suggest it."""
        suggested = []
        for work in self._works:
            scenes = [scene for parsed in work.files for scene in parsed.corpus.scenes]
            local = {name for scene in scenes for name in scene.people}
            lines = {n: c for n, c in speakers.count_lines(scenes).items() if n not in local}
            groups = speakers.look_alikes(lines, [member.name for member in work.cast])
            suggested.append((lines, groups))
        every = dict.fromkeys(tuple(group) for _, groups in suggested for group in groups)
        return [
            list(group)
            for group in every
            if all(
                list(group) in own or lines.keys().isdisjoint(group[1:]) for lines, own in suggested
            )
        ]

    def store(
        self,
        project: Project | str,
        progress: Progress,
        on_stored: Callable[[Outcome], None],
        *,
        trusted: bool = True,
    ) -> None:
        """For the arguments, see `import_corpora` and `restoring.restore`."""
        self.check()
        if isinstance(project, Project):
            project.check_writable()
        found = self.language

        def restored(new: Project) -> None:
            manifest = restoring.check(self.project_file, None)
            counts = {"project": new.slug, "new_scenes": manifest.rows.get("scenes", 0)}
            on_stored(Outcome(f"Restored {manifest.summary()}.", counts))

        def imported(done: Staging) -> None:
            self._record(done)
            said = {"language": found.code, "language_notes": found.lines}
            on_stored(Outcome(done.imported.summary(), asdict(done.imported) | said))

        if self.project_file:
            restoring.restore(
                project, self.project_file, progress, trusted=trusted, on_stored=restored
            )
        else:
            choices, copies = self.choices, self._copies.values()
            how = choices.mode, choices.annotator
            import_corpora(
                project,
                self.corpora(),
                *how,
                progress,
                imported,
                copies,
                choices.updating,
                found.code if found.is_new else "",
            )

    def plan(self, project: Project | None) -> Plan:
        """For a preview: `store` makes its own, once it has the import lock."""
        choices, copies = self.choices, self._copies.values()
        how = choices.mode, choices.annotator
        return make_plan(project, self.corpora(), *how, copies=copies, choices=choices.updating)

    def _record(self, done: Staging) -> None:
        """Each raw file that brought anything is the source of the scenes that are as it reads."""
        plan, ids = done.plan, dict(done.scene_ids)
        behind = plan.differences.scenes.keys() - plan.updates.keys()
        for parsed in self.parsed_files:
            copy = self._copies.get(id(parsed))
            own = copy.keys if copy else [scene.id for scene in parsed.corpus.scenes]
            keys = [key for key in own if key in ids and key not in behind]
            unrecorded = (key not in plan.known or not plan.known[key].sha256 for key in keys)
            if parsed.format in files.RAW and (any(unrecorded) or plan.updates.keys() & keys):
                scene_ids = [ids.pop(key) for key in keys]
                source_files.record(done.project, parsed, scene_ids, self._speakers[id(parsed)])


def _doubt_model_labels(parsed_files: Iterable[ParsedFile]) -> None:
    for parsed in parsed_files:
        if model := model_mark.find(parsed):
            parsed.doubts.add(
                f"Its labels are a model's ({model}), and would count as right. Import only the "
                "text, unless a person has corrected them. For scenes that are here already, "
                "import them as suggestions"
            )


def _merged_as_aliases(corpora: Sequence[Corpus], merges: Mapping[str, str]) -> list[Character]:
    local = {name for corpus in corpora for scene in corpus.scenes for name in scene.people}
    aliases = defaultdict(list)
    for name, target in merges.items():
        if target not in local | RESERVED and name.casefold() != target.casefold():
            aliases[target].append(name)
    return [Character(name, tuple(others)) for name, others in aliases.items()]
