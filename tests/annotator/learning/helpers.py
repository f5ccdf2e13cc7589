from annotator.annotation.models import Suggestions
from tests.builders import run_jobs

STARTER = {"number": 0, "starter": True, "pinned": False}


def retrain(world, seed=0):
    job = world.admin("POST", "models/retrain/", {"seed": seed})
    run_jobs()
    return world.admin("GET", f"jobs/{job['id']}/")


def suggested(work):
    return {tuple(each["span"]): each["entities"] for each in work["suggested"]["mentions"]}


def made_by(world):
    """For each scene's key: "rules", "starter" or a version's number."""
    rows = Suggestions.objects.filter(scene__project=world.project).order_by("scene__position")
    return {row.scene.key: row.version or ("starter" if row.starter else "rules") for row in rows}
