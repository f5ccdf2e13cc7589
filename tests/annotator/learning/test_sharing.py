"""A model leaves one project as a file, and becomes a version of another."""

import io
import json
import math
import zipfile
from dataclasses import replace

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.annotation.models import Exposure
from annotator.exchange.importing.plan import Mode
from annotator.learning import suggesting
from annotator.learning.models import ModelVersion
from models_ml import languages, model_file
from models_ml.scenes import fingerprint
from tests.annotator.learning.helpers import made_by, retrain
from tests.builders import LINES, World, make_scene, run_jobs


def download(world, path="models/1/file/"):
    response = world.admin.request("GET", path)
    assert response.status_code == 200, response.content
    return b"".join(response.streaming_content), response


def changed(data, **values):
    """The file with these values in its manifest. None removes one."""
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        saved = json.loads(packed.read("model.json")) | values
    with zipfile.ZipFile(file := io.BytesIO(), "w") as packed:
        packed.writestr("model.json", json.dumps({k: v for k, v in saved.items() if v is not None}))
    return file.getvalue()


def send(call, data):
    body = {"file": SimpleUploadedFile("mine.zip", data)}
    return call("POST", "models/upload/", body, format="multipart")


def upload(world, data):
    job = send(world.admin, data)
    run_jobs()
    return world.admin("GET", f"jobs/{job['id']}/")


def stored_files():
    return set(default_storage.listdir("models")[1])


@pytest.fixture
def file(labelled):
    retrain(labelled)
    return download(labelled)[0]


@pytest.fixture
def sequel(file):
    world = World("Sequel", starter=True)
    world.load(make_scene("t1", "Wes: I saw her", "Nadia: I did not"))
    world.project.scenes.update(split="train")
    return world


def test_a_download_says_what_it_holds_and_counts_as_seeing_its_labels(labelled):
    retrain(labelled)
    version = ModelVersion.objects.get()
    with default_storage.open(version.file) as stored:
        as_first_released = changed(stored.read(), seen=None, lexicon=None)
    with default_storage.open(version.file, "wb") as stored:
        stored.write(as_first_released)

    data, response = download(labelled)
    assert model_file.manifest(io.BytesIO(data))["seen"] == [fingerprint(make_scene("any"))]
    assert "bakery-version-1.zip" in response["Content-Disposition"]
    assert "cast's names and words of the text" in response["Export-Notes"]
    seen = Exposure.objects.filter(member=labelled.admin.member, whole=True)
    assert sorted(seen.values_list("scene__key", flat=True)) == ["s1", "s2", "s3"]
    assert labelled.expert.refused("GET", "models/1/file/")["status"] == 403

    default_storage.delete(version.file)
    assert "cannot be read" in labelled.admin.refused("GET", "models/1/file/")["message"]


def test_an_upload_becomes_the_active_version(transactional_db, sequel, file):
    before = stored_files()
    assert upload(sequel, file)["result"] == {"version": 1, "active": True}
    version = sequel.expert("GET", "models/1/")
    assert (version["uploaded_from"], version["notes"]) == ("mine.zip", [])
    assert made_by(sequel) == {"t1": 1}
    assert len(stored_files() - before) == 1


def test_it_is_neither_scored_nor_checked_with_on_what_it_learned_elsewhere(sequel, file):
    new = [make_scene(f"new{n}", *LINES, f"Theo: Take {n}") for n in range(5)]
    sequel.load(make_scene("copy"), *new, mode=Mode.GOLD)
    sequel.project.scenes.exclude(key="t1").update(split="dev")
    assert "leave out 1 scene" in upload(sequel, file)["message"]
    version = sequel.expert("GET", "models/1/")
    assert [version[key]["scenes"] for key in ("scores", "starter_scores")] == [5, 5]

    sequel.load(make_scene("later"), mode=Mode.GOLD)
    sequel.project.scenes.filter(key="later").update(split="train")
    sequel.expert("POST", "checks/", {"scenes": [sequel.scene("later").pk]})
    run_jobs()
    assert made_by(sequel) == {"t1": 1, "later": "starter"}

    worse = upload(sequel, changed(file, sets={}))
    assert worse["result"] == {"version": 2, "active": False}


def test_one_for_another_language_or_one_cast_gets_a_note_and_waits(
    sequel, file, parrot, monkeypatch
):
    upload(sequel, changed(file, lexicon=languages.load("de").to_json()))
    monkeypatch.setattr(parrot, "name", "pairwise")
    upload(sequel, file)
    second, first = (each["notes"] for each in sequel.expert("GET", "models/")["results"])
    assert "trained on text in German, and this project is in English" in first[0]
    assert "only a ranker carries over" in second[0]
    assert sequel.expert("GET", "models/active/")["starter"]


def test_only_a_site_admin_can_bring_in_another_encoder(sequel, file, tmp_path):
    other, before = changed(file, encoder=str(tmp_path)), stored_files()
    assert "only a site admin" in send(sequel.admin.refused, other)["message"]
    assert stored_files() == before
    sequel.admin.user.site_admin = True
    sequel.admin.user.save()
    assert upload(sequel, other)["state"] == "done"
    assert sequel.expert("GET", "models/1/")["encoder"] == str(tmp_path)


def test_a_bad_file_is_refused_and_leaves_nothing(transactional_db, sequel, file, monkeypatch):
    before = stored_files()
    for data, cause in [
        (b"", "empty"),
        (b"Nadia: Hello", "not a model's file"),
        (file[:-30], "damaged or cut short"),
        (changed(file, format=99), "newer version"),
    ]:
        assert cause in send(sequel.admin.refused, data)["message"]
    assert "The model is damaged" in upload(sequel, changed(file, sets={"I": 5}))["message"]
    job = send(sequel.admin, file)
    sequel.admin("POST", f"jobs/{job['id']}/cancel/")
    monkeypatch.setattr(model_file, "MAX_BYTES", 100)
    assert "the limit is" in send(sequel.admin.refused, file)["message"]
    assert (sequel.project.versions.count(), stored_files()) == (0, before)


def test_confidences_that_are_no_numbers_are_never_stored(sequel, file, parrot, monkeypatch):
    def damaged(*arguments, sound=parrot.predict):
        found = sound(*arguments)
        return [replace(each, confidences=(math.nan,) * len(each.mentions)) for each in found]

    with monkeypatch.context() as patch:
        patch.setattr(parrot, "predict", damaged)
        assert "are not numbers" in upload(sequel, file)["message"]
    assert not sequel.project.versions.exists()

    # Damage may show only on some scenes.
    upload(sequel, file)
    monkeypatch.setattr(parrot, "predict", damaged)
    sequel.load(make_scene("t2", "Wes: I left"))
    sequel.project.scenes.update(split="train")
    suggesting.refresh(sequel.project)
    run_jobs()
    assert "are not numbers" in sequel.admin("GET", "jobs/")["results"][0]["message"]
    assert made_by(sequel) == {"t1": 1, "t2": "rules"}


def test_the_limits_on_an_upload_do_not_bind_what_a_project_trained(labelled, monkeypatch):
    for limit in ("MAX_BYTES", "MAX_JSON_BYTES", "MAX_WORD_FORMS"):
        monkeypatch.setattr(model_file, limit, 10)
    assert retrain(labelled)["result"] == {"version": 1, "active": True}
    assert made_by(labelled)["s9"] == 1
    assert zipfile.is_zipfile(io.BytesIO(download(labelled)[0]))
