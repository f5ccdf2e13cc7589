"""Groups, tags and notes into a project, and out of it again."""

import csv
import io
import json
from dataclasses import replace

import pytest

from annotator.cast.models import GroupChange
from annotator.corpus import projects
from annotator.corpus.cast import characters
from annotator.corpus.models import Label
from annotator.corpus.tags import tags_of
from annotator.exchange.importing import restoring
from annotator.exchange.importing.plan import Mode
from annotator.exchange.importing.storing import import_corpora
from annotator.exchange.labelling import label
from models_ml import corpus_json
from models_ml.errors import InputError
from models_ml.scenes import cast_groups
from tests.annotator.exchange.formats.annotated.test_groups_and_tags import PLAY, group
from tests.annotator.exchange.formats.helpers import SAMPLES, zipped
from tests.annotator.exchange.helpers import (
    client_for,
    command,
    export_bytes,
    exported,
    row_counts,
    upload,
)
from tests.annotator.exchange.test_project_file import project_file_of, unpacked
from tests.builders import SHE, THEM, WE, I, World, make_scene

pytestmark = pytest.mark.django_db

HEADINGS = "name,aliases,group,members\n"


class Importer:
    def __init__(self, project):
        self.project, self.call = project, client_for(project, "owner")

    def preview(self, files, **form):
        return upload(self.call, _encoded(files), "imports/preview/", **form)

    def __call__(self, files, **form):
        job = upload(self.call, _encoded(files), **form)
        assert job["state"] == "done", job["message"]
        return job["message"]

    @property
    def groups(self):
        return dict(cast_groups(characters(self.project)))


def _encoded(files):
    files = {"cast.csv": HEADINGS + files} if isinstance(files, str) else files
    return {name: text.encode() if isinstance(text, str) else text for name, text in files.items()}


@pytest.fixture
def world():
    return World()


@pytest.fixture
def importer(world):
    return Importer(world.project)


def test_members_are_found_further_down_by_alias_in_the_project_and_in_the_text(world, importer):
    world.add_scenes()
    files = {
        "cast.csv": HEADINGS + "Town,,,Owners; uma; …\nOwners,,yes,nadia; Pri\nPriya,Pri,,\n",
        "talk.txt": "Uma: I am here.\nTheo: So am I.\n",
    }
    preview = importer.preview(files)
    (town, owners), advice = preview["groups"], preview["group_effects"][0]
    assert town == "Town: a new group. It holds Owners and Uma, among others (not all known)."
    assert owners == "Owners: a new group. It holds Nadia and Priya, and nobody else (all known)."
    assert "exactly those people becomes the group" in advice
    importer(files)
    assert importer.groups == {
        "Town": group("Owners", "Uma"),
        "Owners": group("Nadia", "Priya", all_known=True),
    }
    assert "Nothing new" in importer(files)


def test_a_later_list_settles_the_scenes_again_and_can_be_undone(world, importer):
    world.load(make_scene("s1"), mode=Mode.GOLD)
    rows = "Owners,,yes,Nadia; Theo\n"
    assert (
        "1 label will name a group in place of its members."
        in importer.preview(rows)["group_effects"]
    )
    importer(rows)
    assert world.labels()[WE][0] == "Owners"

    importer({"cast.csv": "name,aliases\nOwners,The bosses\n"})
    importer("Owners,,yes,\n")
    assert importer.groups == {"Owners": group("Nadia", "Theo", all_known=True)}

    assert "Updated 2 cast members" in importer("Owners,,no,\nPriya,,yes,\n")
    assert world.labels()[WE][0] == "Nadia+Theo"
    assert Label.objects.get(words="she").plural
    change = GroupChange.objects.filter(entity__name="Owners").latest("id")
    world.expert("POST", "groups/changes/undo/", {"change": change.pk, "preview": False})
    assert world.labels()[WE][0] == "Owners"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Uma,,,\nCrew,,,Uma; Nobody\n", 'cast.csv: Line 3: "Nobody", a member of "Crew", is no'),
        (
            "A,,,B\nB,,,Theo; A\n",
            "cast.csv: Line 3: the group “B” would contain itself, through “A”",
        ),
        ("Crew,Us,,Us; Theo\n", "cast.csv: Line 2: the group “Crew” would contain itself."),
        ("Theo,,,Owners\n", "Line 2: the group “Theo” would contain itself, through “Owners”"),
    ],
)
def test_a_bad_list_is_refused_with_its_row_and_changes_nothing(world, importer, rows, message):
    world.add_scenes()
    world.add_group("Owners", "Nadia+Theo")
    before = characters(world.project)
    assert message in importer.preview(rows)["problem"]
    assert message in upload(importer.call, _encoded(rows))["message"]
    assert characters(world.project) == before


def test_a_list_makes_no_group_of_the_person_whom_a_group_was_merged_into(world, importer):
    world.add_scenes()
    importer("Chorus,,yes,\n")
    world.project.entities.filter(name="Chorus").update(merged_into=world.ids("Theo")[0])
    assert importer.preview("Chorus,,yes,\n")["groups"] == []
    rows = "Chorus,,,Nadia\n"
    assert "has been merged" in importer.preview(rows)["groups"][0]
    importer(rows)
    assert importer.groups == {}


def test_each_work_gets_the_groups_of_its_own_people(importer):
    files = {
        "a.txt": "Ada: I am here.\nBen: So am I.\n",
        "b.txt": "Cy: I am elsewhere.\nBen: I know that you are.\n",
        "play.xml": (SAMPLES / "play.xml").read_bytes(),
        "cast.csv": HEADINGS + "Twins,,,Ada; Ben\nLeads,,,Ada; Cy\n",
    }
    importer(files, choices={"separate_casts": True})
    assert importer.groups == {
        "Twins (a)": group("Ada (a)", "Ben (a)", all_known=True),
        "Leads": group("Ada (a)", "Cy (b)", all_known=True),
        "The Crew (play)": group(),
    }
    copy = Importer(projects.create_project("Copy"))
    copy({"a.json": export_bytes(importer.project, True)})

    def belonging(project):
        return {(m.name, m.work, m.shared, m.group) for m in characters(project)}

    assert belonging(copy.project) == belonging(importer.project)


@pytest.mark.parametrize(
    ("choices", "cast", "own"),
    [
        ({}, ["The Crew"], []),
        ({"merges": {"The Crew": "Sailors"}}, ["Sailors", "The Crew"], []),
        ({"merges": {"The Crew": "Jonas"}}, ["The Crew"], []),
        ({"scene_only": ["The Crew"]}, ["The Crew"], ["The Crew"]),
    ],
)
def test_a_tei_group_stays_one_through_the_choices_about_speakers(importer, choices, cast, own):
    importer({"play.xml": (SAMPLES / "play.xml").read_bytes()}, choices=choices)
    assert sorted(importer.groups) == cast
    found = importer.project.entities.filter(group=True, scene__isnull=False)
    assert [each.name for each in found] == own


@pytest.mark.parametrize("format", ["json", "corefud", "jsonlines"])
def test_an_export_brings_groups_and_tags_to_another_project(world, importer, format):
    files = {"a.json": corpus_json.dumps(PLAY)}
    assert importer.preview(files)["new_tags"] == ["a-b,c|d=e", "royal (we)"]
    assert "6 labels and 2 tags" in importer(files)
    assert exported(world.project).scenes == PLAY.scenes
    data = {"export": export_bytes(world.project, format=format)}
    assert "Nothing new" in importer(data)
    Importer(copy := projects.create_project("Copy"))(data)
    assert exported(copy).scenes == PLAY.scenes


def test_an_old_export_undoes_no_change_of_a_group_unless_it_is_an_update(world, importer):
    importer(files := {"a.json": corpus_json.dumps(PLAY)})
    importer("Army,,,Ada; Cy; others\n")
    world.project.entities.filter(name="Twins").update(name="Pair", aliases=["Twins"])
    (said,) = importer.preview(files)["groups"]
    assert "Army is another group in the file. The project keeps its members" in said
    importer(files)
    assert importer.groups == {
        "Pair": group("Ada", "Ben", all_known=True),
        "Army": group("Ada", "Cy"),
    }
    importer(files, choices={"update": True})
    assert importer.groups["Army"] == group("Absent", "Ben")


def test_an_edited_export_changes_tags_and_a_scenes_group(world, importer):
    importer({"a.json": (text := corpus_json.dumps(PLAY))})
    text = text.replace("royal (we)", "quoted").replace('"Ben", "Boy", "Twins"', '"Boy", "Cy"')
    importer({"a.json": text}, choices={"update": True})
    assert exported(world.project).scenes == corpus_json.loads(text).scenes


def test_imported_answers_have_their_own_groups_and_tags(world):
    world.define_tags("other", "Royal (we)")
    for name in ("one", "two"):
        import_corpora(world.project, [replace(PLAY, cast=())], annotator=name)
    content = world.project.answers.earliest("id").latest.content
    assert content["people"] == [{"id": -1, "name": "Crowd", "group": True}]
    (scene,) = exported(world.project).scenes
    assert scene.mentions[0].tags == {"Royal (we)", "a-b,c|d=e"}
    assert (scene.groups["Crowd"], scene.groups["Twins"].all_known) == (group(), True)


def test_text_alone_brings_the_casts_groups_and_no_tags(world):
    import_corpora(world.project, [PLAY], Mode.TEXT)
    assert list(exported(world.project).scenes[0].groups) == ["Twins", "Army"]
    assert not tags_of(projects.find(world.slug))


def test_a_cancelled_import_leaves_no_tag_or_group(world):
    def cancel(staging):
        raise KeyboardInterrupt

    before = row_counts()
    with pytest.raises(KeyboardInterrupt):
        import_corpora(world.project, [PLAY], on_stored=cancel)
    assert (row_counts(), projects.find(world.slug).tags) == (before, [])


def test_too_many_tags_are_refused_in_the_preview(world, importer):
    world.define_tags(*"abcdefghijk")
    assert "no room for" in importer.preview({"a.json": corpus_json.dumps(PLAY)})["problem"]


@pytest.fixture
def worked(world):
    """A complete scene and an open one, with a group of each kind, a tag and notes."""
    world.add_scenes(2)
    world.define_tags("quoted")
    world.add_group("Owners", "Nadia+Theo", all_known=True)

    def answer(person, we, note):
        work = person.next()
        body = person.edit(work, {I: "Nadia@quoted", WE: we, THEM: "~*Queue"})
        body["content"]["mentions"][1] |= {"unsure": True, "note": note}
        person("POST", f"answers/{work['id']}/submit/", body)

    answer(world.a, "Nadia+Theo", "=Both?")
    answer(world.b, "Owners", "")
    answer(world.a, "Owners", "Still open.")
    world.expert.decide("s1", {WE: "Nadia+Theo", SHE: ""}, "So it is.")
    return world


def test_the_table_has_columns_for_groups_tags_and_notes(worked):
    text = export_bytes(worked.project, format="csv").decode("utf-8-sig")
    i, we, them = (list(row.items())[-10:] for row in csv.DictReader(io.StringIO(text)))
    assert we[1:] == [
        *[("plural", "1"), ("groups", "Owners"), ("known_members", "Nadia; Theo")],
        *[("tags", ""), ("tags_1", ""), ("tags_2", "")],
        *[("expert_note", "So it is."), ("note_1", "'=Both?"), ("note_2", "")],
    ]
    assert [value for _, value in i[1:7]] == ["0", "", "", "quoted", "quoted", "quoted"]
    assert them[1:3] == [("plural", "1"), ("groups", "Queue")]


def test_notes_are_exported_under_pseudonyms_but_not_an_open_scenes(worked, tmp_path):
    file = json.loads(text := export_bytes(worked.project, True).decode())
    first, second, _ = file["episodes"][0]["scenes"][0]["utterances"]
    asked = {"role": "annotator", "by": worked.a.member.pseudonym, "text": "=Both?"}
    decided = {"role": "expert", "by": worked.expert.member.pseudonym, "text": "So it is."}
    assert first["mention_notes"] == [[[4, 5, asked, decided]]]
    assert second["mention_notes"] == [[[1, 2, decided]]]
    assert "Still open." not in text
    for name in ("a.json", "a.csv", "a.conllu"):
        command("export_corpus", worked.slug, "-o", tmp_path / name, "--no-notes")
        assert "note" not in (tmp_path / name).read_text()


def test_a_project_file_keeps_the_groups_that_annotators_added(worked):
    restored = restoring.restore("Copy", project_file_of(worked.project))
    assert exported(restored).scenes == exported(worked.project).scenes
    assert restored.entities.filter(name="Queue", scene__key="s1", group=True).count() == 1


def test_the_data_card_counts_groups_and_tags(worked):
    card = export_bytes(worked.project, format="card").decode()
    for row in (
        "| In the cast | 1 | 1 |",
        "| Of one scene | 1 | 0 |",
        "| quoted | It is quoted. | 1 |",
    ):
        assert row in card
    plain = export_bytes(projects.create_project("Plain"), format="card").decode()
    assert "Groups" not in plain and "Tags" not in plain
    assert "with two or more, or with a group, is plural" in card
    assert "with two or more is plural" in plain


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("entities.jsonl", '"members": [4, 5]', '"members": [4, 7]', "Owners would contain itself"),
        ("entities.jsonl", '"members": [4, 5]', '"members": [4, 99]', "member who is not in the"),
        ("entities.jsonl", '"members": [4, 5]', '"members": [4, 8]', "somebody of another scene"),
        ("entities.jsonl", '"members": [4, 5]', '"members": [1, 4]', "cannot be a group"),
        ("project.jsonl", '"key": "Q"', '"key": "QQ"', "a letter or digit of its own"),
        ("project.jsonl", '"name": "quoted"', '"name": 3', "each tag needs"),
        ("answer_versions.jsonl", '"tags": [1]', '"tags": ["quoted"]', "a list of their numbers"),
    ],
)
def test_damaged_groups_and_tags_in_a_project_file_are_refused(worked, name, old, new, message):
    files = unpacked(project_file_of(worked.project))
    assert old.encode() in files[name]
    files[name] = files[name].replace(old.encode(), new.encode())
    before = row_counts()
    with pytest.raises(InputError, match=message):
        restoring.restore("Copy", zipped(files))
    assert row_counts() == before


def test_a_labelled_transcript_has_the_groups_of_its_cast_list(tmp_path):
    (talk := tmp_path / "talk.txt").write_text("Ada: I saw the Twins.\nBen: Did you, Ada?\n")
    (cast := tmp_path / "cast.csv").write_text(HEADINGS + "Twins,,,Benny; ada\nBen,Benny,,\n")
    labelled = label(talk, cast, model="rules", language="en")
    (scene,) = corpus_json.loads(labelled.as_text("json")[0]).scenes
    assert scene.groups == {"Twins": group("Ada", "Ben", all_known=True)}
    rows = csv.DictReader(io.StringIO(labelled.as_text("csv")[0]))
    assert [row["groups"] for row in rows if row["plural"] == "1"] == ["Twins"]
