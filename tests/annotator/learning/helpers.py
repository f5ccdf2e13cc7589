from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.annotation.models import Suggestions
from models_ml import corpus_json
from models_ml.scenes import Corpus
from tests.builders import run_jobs

STARTER = {"number": 0, "starter": True, "pinned": False}


def retrain(world, seed=0):
    job = world.admin("POST", "models/retrain/", {"seed": seed})
    run_jobs()
    return world.admin("GET", f"jobs/{job['id']}/")


def import_predictions(world, *scenes, name="big"):
    file = SimpleUploadedFile("big.json", corpus_json.dumps(Corpus("", scenes)).encode())
    form = {"files": [file], "mode": "suggestions", "source": name}
    job = world.admin("POST", "imports/", form, format="multipart")
    run_jobs()
    job = world.admin("GET", f"jobs/{job['id']}/")
    assert job["state"] == "done", job["message"]
    return job


def suggested(work):
    return {tuple(each["span"]): each["entities"] for each in work["suggested"]["mentions"]}


def made_by(world):
    """For each scene's key: "rules", "starter" or a version's number."""
    rows = Suggestions.objects.filter(scene__project=world.project).order_by("scene__position")
    return {row.scene.key: row.version or ("starter" if row.starter else "rules") for row in rows}
