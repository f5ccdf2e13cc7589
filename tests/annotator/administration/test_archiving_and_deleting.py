import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from annotator.accounts.models import User
from annotator.config.demo import fixtures
from annotator.crowd.models import Study
from annotator.jobs.models import Job
from annotator.learning.models import Champion, ModelVersion
from tests.annotator.test_access import LEVEL_OF, call, furnish, is_own
from tests.builders import SHE, YOU, World, run_jobs

STILL_OPEN = {
    "labelling/",
    "scenes/{scene_id}/spans/",
    "archive/",
    "delete/",
    "answers/next/",
    "me/finish/",
    "members/{member_id}/",
    # These only read, and note that they did.
    "threads/{thread_id}/open/",
    "messages/open/",
    "members/{member_id}/messages/open/",
    "answers/{answer_id}/feedback/",
}


def archive(world, archived=True):
    world.admin("POST", "archive/", {"archived": archived, "preview": False})


def test_an_archived_project_can_be_read_and_refuses_every_write(world):
    ids = furnish(world)
    world.add_scenes()
    archive(world)
    for route in (route for route in LEVEL_OF if "{slug}" in route):
        response = call((world.a if is_own(route) else world.admin).client, route, ids)
        refused = response.status_code == 409 and response.json()["error"]["code"] == "archived"
        allowed = route.startswith("GET") or route.partition("{slug}/")[2] in STILL_OPEN
        # A key can always be taken away.
        allowed |= route == "DELETE projects/{slug}/llm/server/"
        assert refused != allowed, route
    assert world.a("GET", "")["archived"]
    assert (world.c.next(), world.expert.review("s1")["can_decide"]) == (None, False)
    assert not Job.objects.filter(state="queued").exclude(kind="settle").exists()
    play = fixtures() / "demo" / "play.json"
    for command in (["retrain", world.slug], ["import_corpus", world.slug, play]):
        with pytest.raises(CommandError, match="archived"):
            call_command(*command)
    archive(world, False)
    assert world.c.next()["scene"]["key"] == "s2"


def test_nobody_joins_an_archived_project_and_a_worker_still_gets_a_code(world):
    world.add_scenes()
    study = Study.objects.create(project=world.project, name="Study", consent="Yes?")
    link = world.admin("POST", "invitations/", {"role": "annotator", "days": 1, "max_uses": 1})[
        "link"
    ]

    def enter(client, participant):
        body = {"token": study.token, "query": {"PROLIFIC_PID": participant}, "consent": True}
        return client.post("/api/v1/studies/enter/", body).json()

    worker = APIClient()
    assert enter(worker, "early")["ending"] is None
    archive(world)
    assert enter(APIClient(), "late")["ending"]["code"] == study.no_work_code
    ending = worker.post(f"/api/v1/projects/{world.slug}/me/finish/").json()["ending"]
    assert ending["code"] == study.no_work_code
    body = {"secret": link.partition("#")[2]}
    assert world.outsider.refused("POST", "/invitations/accept/", body)["code"] == "archived"


def work_on(world):
    furnish(world)
    world.add_scenes()
    world.a.label({SHE: "~Cook", YOU: "Theo"})
    world.b.label({SHE: "~Cook", YOU: "Theo"})
    world.expert.decide("s1", {YOU: "Theo"})
    for source in ("Cook", "Priya"):
        body = {"entities": world.ids(source), "into": world.ids("Theo")[0], "preview": False}
        world.expert("POST", "merges/", body)
    owners = {"name": "Owners", "kind": "secondary", "members": world.ids("Nadia")}
    world.expert("POST", "groups/", owners | {"preview": False})
    world.expert("GET", "agreement/")
    run_jobs()
    weights = default_storage.save("models/weights.zip", ContentFile(b"weights"))
    version = ModelVersion.objects.create(project=world.project, number=99, file=weights)
    Champion.objects.filter(project=world.project).update(version=version)
    upload = SimpleUploadedFile("more.txt", b"Ida: Hello.\nBo: Hi.")
    job = world.admin("POST", "imports/", {"files": [upload]}, format="multipart")
    return [weights, Job.objects.get(pk=job["id"]).arguments["files"][0][1]]


def rows():
    ours = (m for m in apps.get_models() if m.__module__.startswith("annotator."))
    return {m.__name__: m._base_manager.count() for m in ours if "accounts" not in m.__module__}


def test_deleting_a_project_leaves_no_row_job_or_file_and_spares_the_others(world):
    kept = work_on(world)
    run_jobs()
    before = rows()
    doomed = World("Doomed")
    files = work_on(doomed)
    accounts = User.objects.count()
    counts = doomed.admin("POST", "delete/", {"preview": True})["counts"]
    assert (counts["scenes"], counts["answers"], counts["decisions"]) == (2, 4, 1)
    wrong = doomed.admin.refused("POST", "delete/", {"preview": False, "name": "Bakery"})
    assert "Type the project's name" in wrong["message"]
    doomed.admin("POST", "delete/", {"preview": False, "name": "Doomed"})
    assert doomed.admin.refused("GET", "")["status"] == 404
    User.objects.filter(username="admin").update(site_admin=True)
    world.admin.user.refresh_from_db()
    assert [p["slug"] for p in world.admin("GET", "/projects/")["results"]] == [world.slug]
    assert all(map(default_storage.exists, files))
    run_jobs()
    assert (rows(), User.objects.count()) == (before, accounts)
    assert [default_storage.exists(path) for path in (*files, kept[0])] == [False, False, True]
