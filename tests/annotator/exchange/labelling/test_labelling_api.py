import json
import os
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from annotator.config import backups
from annotator.exchange.labelling import jobs
from annotator.jobs.models import Job
from annotator.learning import store
from annotator.learning.models import Champion, ModelVersion
from models_ml.registry import create_model
from models_ml.scenes import fingerprint
from tests.builders import make_scene, run_jobs

TALK = "Nadia: (Sighs) I told you that we open at five.\nTheo: Did she see Priya?"


@pytest.fixture(autouse=True)
def own_storage(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"


def stored():
    return default_storage.listdir(jobs.FOLDER)[1]


def label(person, text=TALK):
    person("POST", "labelling/", {"text": text}, format="multipart")
    run_jobs()
    return person("GET", "labelling/")["labelling"]


def test_pasted_text_is_labelled_with_the_cast_and_stays_out_of_the_corpus(world):
    world.add_scenes()
    result = label(world.expert)["result"]
    assert [result[key] for key in ("model", "scenes", "mentions")] == ["rules", 1, 5]
    (scene,) = world.expert("GET", "labelling/scenes/")["results"]
    found = [
        (line["text"][each["start"] : each["end"]], "+".join(each["names"]), each["unsure"])
        for line in scene["lines"]
        for each in line["labels"]
    ]
    assert {("I", "Nadia", False), ("she", "#OTHER#", True), ("Priya", "Priya", False)} < {*found}
    assert result["unsure"] == sum(unsure for *_, unsure in found)
    assert scene["lines"][0]["inline_directions"] == [[0, 7]]
    file = world.expert.request("GET", "labelling/file/")
    assert json.loads(file.getvalue())["model_labelled_by"] == "rules"
    file = world.expert.request("GET", "labelling/file/?format=conll")
    assert "model-labelled.conll" in file["Content-Disposition"]
    assert "no plurals" in file["Export-Notes"]
    assert world.project.scenes.count() == 1
    assert len(stored()) == 1  # The upload is gone already.


def test_a_model_that_no_project_trained_follows_the_text_s_language(world):
    result = label(world.expert, "Ute: Ich bin nicht da, und das ist gut.\nJan: Ja.")["result"]
    assert (result["language"], result["mentions"]) == ("German", 1)


def test_nobody_else_sees_it(world):
    job = label(world.expert)["job"]
    assert world.admin("GET", "labelling/") == {"labelling": None}
    assert world.admin("GET", "jobs/?kind=label")["count"] == 0
    for path in ("labelling/scenes/", "labelling/file/"):
        assert world.admin.refused("GET", path)["status"] == 409
    assert world.admin.refused("GET", f"jobs/{job['id']}/")["status"] == 404
    world.admin("DELETE", "labelling/")
    assert world.expert("GET", "labelling/")["labelling"]["result"]


def test_a_new_transcript_replaces_the_last_and_one_can_be_stopped(world):
    label(world.expert)
    assert label(world.expert, "Ann: I go.\nBen: Go.")["result"]["mentions"] == 1
    assert len(stored()) == 1
    world.expert("POST", "labelling/", {"text": TALK}, format="multipart")
    world.expert("DELETE", "labelling/")
    assert (run_jobs(), stored()) == ([], [])


def test_it_is_deleted_after_a_day_and_so_is_a_stray_file(world):
    label(world.expert)
    label(world.admin)
    stray = default_storage.save(f"{jobs.FOLDER}/stray-0", ContentFile(b"text"))
    os.utime(default_storage.path(stray), (0, 0))
    yesterday = timezone.now() - timedelta(hours=25)
    Job.objects.filter(arguments__member=world.expert.member.pk).update(created_at=yesterday)
    assert world.expert("GET", "labelling/") == {"labelling": None}
    jobs.clear_expired()
    assert len(stored()) == Job.objects.filter(kind="label").count() == 1
    assert world.admin("GET", "labelling/scenes/")["count"] == 1


def test_it_is_in_no_backup_and_goes_with_its_project(world):
    label(world.expert)
    assert not list(backups._stored_files())
    world.admin("POST", "delete/", {"name": world.project.name, "preview": False})
    run_jobs()
    assert stored() == []


def test_scenes_that_the_model_learned_from_are_left_out(world):
    model = create_model("rules")
    model.seen = frozenset([fingerprint(make_scene("s", "Ann: I go .", "Ben: Go ."))])
    version = ModelVersion.objects.create(project=world.project, number=1, file=store.save(model))
    Champion.objects.update_or_create(project=world.project, defaults={"version": version})
    job = label(world.expert, "Ann: I go.\nBen: Go!")["job"]
    assert job["state"] == "failed"
    assert "would repeat their labels" in job["message"]
    result = label(world.expert, f"Scene 1\nAnn: I go.\nBen: Go!\n\nScene 2\n{TALK}")["result"]
    assert result["scenes"] == 1
    assert "has learned from 1 of these scenes" in result["warnings"][-1]


def test_no_encoding_of_the_text_is_left_in_the_cache(world, monkeypatch):
    model = create_model("rules")
    model.cache = store.cache()
    monkeypatch.setattr(store, "load", lambda project, choice: model)
    assert label(world.expert)["job"]["state"] == "done"
    assert model.cache is None


def test_what_is_too_large_or_unreadable_is_refused_and_not_kept(world, monkeypatch):
    def refusal(**form):
        return world.expert.refused("POST", "labelling/", form, format="multipart")["message"]

    assert "Choose a file" in refusal()
    assert "10 MB" in refusal(files=[SimpleUploadedFile("a.txt", b"a" * (10 * 2**20 + 1))])
    assert "20 files" in refusal(files=[SimpleUploadedFile(f"{n}.txt", b"a") for n in range(21)])
    assert "Pasted text: Not valid JSON" in label(world.expert, '{"episodes": [')["job"]["message"]
    monkeypatch.setattr(jobs, "MAX_TOKENS", 5)
    assert "this page takes 5" in label(world.expert)["job"]["message"]
    assert stored() == []
