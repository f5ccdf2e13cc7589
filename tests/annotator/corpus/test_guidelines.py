"""The versions of the guidelines, and who is shown their changes."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from annotator.annotation.models import Answer
from annotator.corpus import guidelines
from annotator.corpus.models import Role
from annotator.exchange.importing import restoring
from tests.annotator.exchange.test_frozen_project_file import PROJECT_FILE
from tests.builders import I


def save(world, markdown, **more):
    return world.admin("PUT", "guidelines/", {"markdown": markdown, **more})["version"]


def listed(person):
    rows = person("GET", "guidelines/versions/")["results"]
    return [(row["version"], row["kept"], row["by"], bool(row["saved_at"])) for row in rows]


def changed_words(comparison):
    pieces = (piece for passage in comparison["passages"] for piece in passage["pieces"])
    return [(each["change"], each["text"].strip()) for each in pieces if each["change"] != "same"]


def recorded(work):
    return Answer.objects.get(pk=work["id"]).latest.guidelines_version


def test_every_version_is_kept_whichever_route_saved_it(world):
    world.configure(guidelines="Mark each name.")
    assert save(world, "Mark no name.") == save(world, "Mark no name.\n") == 3
    assert listed(world.expert) == [
        (3, True, "admin", True),
        (2, True, "admin", True),
        (1, True, None, True),
    ]
    assert {by for _, _, by, _ in listed(world.a)} == {None}
    assert world.a("GET", "guidelines/versions/1/")["markdown"] == guidelines.default_text()
    assert world.a("GET", "guidelines/versions/2/")["html"] == "<p>Mark each name.</p>\n"
    backwards = world.a("GET", "guidelines/comparison/", {"old": 3, "new": 2})
    assert changed_words(backwards) == [("removed", "no"), ("added", "each")]
    for path in ("versions/0/", "versions/4/", f"versions/{10**30}/", "comparison/?old=4"):
        assert world.a.refused("GET", f"guidelines/{path}")["status"] == 404
    assert world.a.refused("POST", "guidelines/read/", {"version": 4})["status"] == 404


def test_a_save_from_an_older_version_is_refused_and_changes_nothing(world):
    save(world, "First.", base_version=1)
    error = world.admin.refused("PUT", "guidelines/", {"markdown": "Second.", "base_version": 1})
    assert (error["status"], error["code"]) == (409, "changed")
    assert world.admin("GET", "guidelines/")["markdown"] == "First."
    # A request that is repeated because its reply was lost.
    assert save(world, "First.", base_version=1) == 2
    too_long = {"markdown": "x" * (guidelines.MAX_LENGTH + 1)}
    assert world.admin.refused("PUT", "guidelines/", too_long)["status"] == 400


def test_the_default_text_can_be_compared_before_it_is_saved(world):
    save(world, guidelines.default_text() + "\nLeave out pets.")
    comparison = world.admin(
        "POST", "guidelines/comparison/", world.admin("GET", "guidelines/default/")
    )
    assert changed_words(comparison) == [("removed", "Leave out pets.")]
    assert world.admin("GET", "guidelines/")["version"] == 2


def test_changes_are_shown_once_before_the_next_scene_and_not_to_a_newcomer(world):
    world.add_scenes(4)
    save(world, "Mark each name.")
    first = world.a.next()
    assert not first["guidelines_changed"]
    save(world, "Mark each full name.")
    save(world, "Mark each full name twice.")
    assert not world.a.next()["guidelines_changed"]
    world.a.submit(first, {I: "Nadia"})
    assert recorded(first) == 2

    second = world.a.next()
    assert second["guidelines_changed"]
    assert world.a("GET", f"answers/{second['id']}/")["guidelines_changed"]
    assert not world.a("GET", f"answers/{first['id']}/")["guidelines_changed"]
    comparison = world.a("GET", "guidelines/comparison/")
    assert (comparison["old"], comparison["new"]) == (2, 4)
    assert changed_words(comparison) == [("added", "full"), ("added", "twice")]
    for version in (4, 3):
        world.a("POST", "guidelines/read/", {"version": version})
    assert not world.a.next()["guidelines_changed"]
    world.a.submit(second, {I: "Nadia"})
    assert recorded(second) == 4
    assert not world.b.next()["guidelines_changed"]


def test_a_version_that_was_read_during_a_scene_is_the_one_recorded(world):
    world.add_scenes()
    work = world.a.next()
    world.a("POST", "guidelines/read/", {"version": save(world, "New.")})
    save(world, "Newer.")
    world.a.submit(work, {I: "Nadia"})
    assert recorded(work) == 2


def test_a_change_that_was_undone_is_no_news(world):
    world.add_scenes(2)
    save(world, "Old.")
    world.a.label({I: "Nadia"})
    save(world, "New.")
    save(world, "Old.")
    assert not world.a.next()["guidelines_changed"]


@pytest.mark.django_db(transaction=True)
def test_an_upgraded_project_has_its_last_text_and_names_the_others_as_not_kept(world):
    world.add_scenes(3)
    save(world, "Second.")
    world.a.label({I: "Nadia"})
    begun = world.a.next()
    world.a.save(begun, {I: "Nadia"})
    save(world, "Third.")
    MigrationExecutor(connection).migrate([("corpus", "0008_groups_and_tags")])
    call_command("migrate", verbosity=0)

    assert listed(world.admin) == [(3, True, None, False)] + [
        (number, False, None, False) for number in (2, 1)
    ]
    assert world.a.refused("GET", "guidelines/versions/2/")["code"] == "not_kept"
    assert not world.a.next()["guidelines_changed"]
    world.a.submit(begun, {I: "Nadia"})
    assert world.a.next()["guidelines_changed"]
    comparison = world.a("GET", "guidelines/comparison/")
    assert (comparison["old"], comparison["whole_html"]) == (2, "<p>Third.</p>\n")

    save(world, "Fourth.")
    assert listed(world.admin)[:2] == [(4, True, "admin", True), (3, True, None, False)]
    assert world.a("GET", "guidelines/versions/3/")["markdown"] == "Third."
    assert world.a("GET", "guidelines/")["first_kept"] == 3


def test_an_old_project_file_has_its_last_text(world):
    world.project = restoring.restore("Frozen", PROJECT_FILE.read_bytes())
    world.slug = world.project.slug
    world.admin = world.person("owner", Role.ADMIN)
    save(world, "Mark every “us”.")
    assert listed(world.admin)[1:] == [(2, True, None, False), (1, False, None, False)]
    comparison = world.admin("GET", "guidelines/comparison/", {"old": 2})
    assert changed_words(comparison) == [("removed", "we"), ("added", "us")]
