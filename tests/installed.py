"""The whole loop, on a `dramatis` that was installed elsewhere. See scripts/check-install."""

import re
import sys
import tempfile
from pathlib import Path

from tests.server import Client, Installation

SLUG = "the-bakery-demo"
DEMO = f"projects/{SLUG}/"


def walk(installation):
    first, second, expert, admin = (
        Client(installation.url).use_link(installation.link(role))
        for role in ("Annotator", "Second annotator", "Expert", "Admin")
    )
    for page in ("/", f"/{DEMO}annotate", f"/{DEMO}adjudicate", "/api/v1/docs/"):
        html = admin.http.get(installation.url + page).raise_for_status().text
        assets = re.findall(r'(?:src|href)="(/static/[^"]+)"', html)
        assert assets, page
        for asset in assets:
            admin.http.get(installation.url + asset).raise_for_status()

    admin.finish_jobs(SLUG)
    complete = admin("GET", DEMO + "progress/")["complete"]
    for annotator in (first, second):
        work = annotator("POST", DEMO + "answers/next/")["answer"]
        mentions = [each for each in work["suggested"]["mentions"] if each["entities"]]
        body = {"content": {"mentions": mentions}, "revision": 0}
        annotator("POST", DEMO + f"answers/{work['id']}/submit/", body)
    while review := expert("POST", DEMO + "queue/next/", {})["review"]:
        unsettled = (item for item in review["items"] if item["how"] is None)
        decisions = [{"span": i["span"], "entities": max(i["answers"] or [[]])} for i in unsettled]
        expert(
            "POST", DEMO + f"scenes/{review['scene']['id']}/decisions/", {"decisions": decisions}
        )
    assert admin("GET", DEMO + "progress/")["complete"] == complete + 6

    admin("POST", DEMO + "models/retrain/", {})
    admin.finish_jobs(SLUG)
    admin("PUT", DEMO + "models/active/", {"number": 1, "pinned": False})
    jobs = admin.finish_jobs(SLUG)
    assert {job["state"] for job in jobs} == {"done"}, jobs
    assert "pre_annotate" in {job["kind"] for job in jobs}
    exported = admin("GET", DEMO + "export/?format=json")
    assert sum(len(episode["scenes"]) for episode in exported["episodes"]) == complete + 6


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        installed = Installation(Path(folder) / "home", program=[sys.argv[1]])
        try:
            walk(installed.start("--demo"))
        finally:
            installed.stop()
    print("The installed product runs the whole loop.")
