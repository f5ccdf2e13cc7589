"""An expert's name for a scene's person or group."""

import pytest

from annotator.corpus import changes
from annotator.corpus.models import Entity
from tests.annotator.cast.helpers import agree
from tests.builders import SHE, THEM, run_jobs


@pytest.fixture
def group(world):
    world.add_scenes()
    agree(world, {THEM: "~*Group 1", SHE: "~Cook"})
    return Entity.objects.get(name="Group 1")


def body(name, *entities):
    return "POST", "entities/rename/", {"entities": [e.pk for e in entities], "name": name}


def test_the_name_is_recorded_and_outlasts_settling(world, group):
    world.expert(*body(" The  choir ", group))
    changes.changed(world.project, [world.scene().pk])
    run_jobs()
    rows = world.expert("GET", "entities/generic/")["results"]
    assert {row["name"]: row["group"] for row in rows} == {"Cook": False, "The choir": True}
    assert world.project.events.filter(text="Renamed Group 1 (GENERIC in 1 scene) to The choir.")


@pytest.mark.parametrize(("name", "status"), [("cook", 409), ("NADIA", 409), ("#ALL#", 400)])
def test_a_name_that_means_someone_else_there_is_refused(world, group, name, status):
    assert world.expert.refused(*body(name, group))["status"] == status
    assert Entity.objects.get(pk=group.pk).name == "Group 1"


def test_two_of_one_scene_cannot_get_one_name(world, group):
    cook = Entity.objects.get(name="Cook")
    assert world.expert.refused(*body("Staff", group, cook))["code"] == "name_taken"


def test_someone_who_is_only_in_a_pending_audit_cannot_be_renamed(world):
    world.configure(agreed_audit=1)
    world.add_scenes()
    agree(world, {SHE: "~Cook"})
    cook = Entity.objects.get(name="Cook")
    assert world.expert.refused(*body("Baker", cook))["status"] == 404
