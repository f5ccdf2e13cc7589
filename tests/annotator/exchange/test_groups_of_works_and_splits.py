"""A group can differ between works and episodes, and a file must keep the cast's version."""

from dataclasses import replace

import pytest

from annotator.adjudication.annotated_scenes import load_annotated
from annotator.corpus.models import ImportedMentions
from annotator.corpus.reading import read_scenes
from annotator.exchange.importing.plan import Mode
from models_ml.groups import Group
from models_ml.scenes import Mention, Span
from tests.annotator.cast.helpers import add_group, split
from tests.annotator.exchange.helpers import export_bytes, exported
from tests.annotator.exchange.test_groups_and_tags import Importer
from tests.builders import WE, World, make_scene, run_jobs

pytestmark = pytest.mark.django_db

SUFFIXES = {"json": "json", "corefud": "conllu", "jsonlines": "jsonlines"}
each_format = pytest.mark.parametrize("format", SUFFIXES)


def file_of(world, format):
    return {f"export.{SUFFIXES[format]}": export_bytes(world.project, format=format)}


def groups_of(world):
    return sorted(
        world.project.entities.filter(group=True).values_list("name", "all_known", "work")
    )


def scene_of(work, key, speakers, meant):
    scene = make_scene(key, f"X: we open {key} .", "X: yes .", episode=work)
    turns = (replace(u, speakers=(n,)) for u, n in zip(scene.utterances, speakers, strict=True))
    mention = Mention(Span(0, 0, 0, 1), frozenset(meant))
    return replace(scene, work=work, utterances=tuple(turns), mentions=(mention,))


@pytest.fixture
def works(world):
    for work, names in (("w1", ("Ann", "Bob")), ("w2", ("Cy", "Di"))):
        pair = [f"{name} ({work})" for name in names]
        world.load(scene_of(work, work, pair, pair), mode=Mode.GOLD)
        add_group(world, "Pair", "+".join(pair), True, work=work)
    run_jobs()
    return world


@pytest.fixture
def couple(world):
    world.load(
        *(make_scene(f"s{n}", episode=f"e{(n + 1) // 2}") for n in range(1, 5)), mode=Mode.GOLD
    )
    add_group(world, "Couple", "Nadia+Theo", True)
    split(world, "Theo", "Young Theo", ["e1"])
    run_jobs()
    return world


@each_format
def test_every_works_groups_survive(works, format):
    other = World("Other")
    Importer(other.project)(file_of(works, format))
    assert groups_of(other) == [("Pair (w1)", True, "w1"), ("Pair (w2)", True, "w2")]


@each_format
@pytest.mark.parametrize("project", ["works", "couple"])
def test_a_projects_own_export_changes_no_group(request, project, format):
    world = request.getfixturevalue(project)
    importer, file = Importer(world.project), file_of(world, format)
    before = importer.groups, export_bytes(world.project)
    assert not importer.preview(file)["groups"]
    stored = ImportedMentions.objects.count()
    importer(file, update=True)
    run_jobs()
    assert (importer.groups, export_bytes(world.project)) == before
    assert ImportedMentions.objects.count() == stored


@each_format
def test_labels_keep_their_meaning_where_a_member_was_split(couple, format):
    other = World("Other")
    importer = Importer(other.project)
    importer(file_of(couple, format))
    assert importer.groups == {"Couple": Group(frozenset(["Nadia", "Theo"]), True)}
    scenes = exported(other.project).scenes
    found = [sorted(m.entities) for scene in scenes for m in scene.mentions if m.span == WE]
    assert found == [["Nadia", "Young Theo"]] * 2 + [["Couple"]] * 2


def test_merging_a_member_on_import_keeps_the_groups_mentions(couple):
    other = World("Other")
    importer = Importer(other.project)
    importer(file_of(couple, "json"), choices={"merges": {"Theo": "Theodore"}})
    assert importer.groups == {"Couple": Group(frozenset(["Nadia", "Theodore"]), True)}
    last = exported(other.project).scenes[-1]
    assert [m.entities for m in last.mentions if m.span == WE] == [{"Couple"}]


def test_a_scene_has_another_works_group_only_if_it_names_it(works):
    works.load(scene_of("w2", "w2b", ["Cy (w2)", "Di (w2)"], ["Pair (w1)"]), mode=Mode.GOLD)
    scenes = [each.scene for each in read_scenes(works.project, works.project.scenes.all())]
    assert [sorted(scene.groups) for scene in scenes] == [
        ["Pair (w1)"],
        ["Pair (w2)"],
        ["Pair (w1)", "Pair (w2)"],
    ]
    assert scenes[-1].mentions[0].plural


def test_scenes_under_the_same_splits_share_the_casts_groups(couple):
    rows = couple.project.scenes.order_by("position")
    annotated = load_annotated(couple.project, [row.pk for row in rows])
    for a, b, c, d in (
        [each.scene.groups for each in read_scenes(couple.project, rows)],
        [each.groups for each in sorted(annotated, key=lambda each: each.scene.position)],
    ):
        assert a is b
        assert c is d
        assert a != c
