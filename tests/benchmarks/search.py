"""Searching and reading the text of 13,000 scenes."""

import json
import statistics
import tempfile
import time
from pathlib import Path

from tests.benchmarks import figures, series
from tests.data import REAL_DATA
from tests.server import Installation, Team

SCENES = 13_000
ROUNDS = 7
TARGET_MS = 300
#: Words, a speaker, and which page.
SEARCHES = [
    ("xylophone", "", 1),
    ("coffee", "", 1),
    ("oh my god", "", 1),
    ("the", "", 1),
    ("you", "", 1),
    ("you", "", "last"),
    ("i", "", "last"),
    ("t*", "", "last"),
    (".", "", "last"),
    ("you", "Ross Geller", "last"),
    ("the", "Rachel Green", 1),
    ("", "Ross Geller", "last"),
]


def load(team, folder):
    """The last episodes are joined into one, as long as a day's recording."""
    slug = team.project()
    corpus = series.repeated(REAL_DATA / "friends/dev.json", SCENES)
    *_, long = corpus["episodes"]
    while len(long["scenes"]) < 500:
        long["scenes"] += corpus["episodes"].pop(-2)["scenes"]
    paths = series.write_parts(corpus, folder, "series")
    for path in paths:
        team.installation.run("import_corpus", slug, path, "--as", "text")
    return slug, long["episode_id"]


def timed(call):
    seconds = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        reply = call()
        seconds.append(time.perf_counter() - start)
    return reply, statistics.median(seconds) * 1000, max(seconds) * 1000


def measure(team, slug, long):
    def get(route, **query):
        return lambda: team.admin("GET", f"projects/{slug}/{route}/", params=query)

    cast = {member["name"]: member["id"] for member in get("cast", page_size=1000)()["results"]}
    for words, speaker, page in SEARCHES:
        query = {"words": words, "page": page, **({"speaker": cast[speaker]} if speaker else {})}
        reply, median, slowest = timed(get("concordance", page_size=25, **query))
        name = " by ".join(filter(None, (json.dumps(words) if words else "Lines", speaker)))
        note = f"slowest {slowest:.0f}, {reply['count']:,} hits"
        figures.show(f"{name}, page {page}", median, "ms", note, under=TARGET_MS)
    reply, median, _ = timed(get("reading", episode=long))
    name = f"A page of an episode of {len(reply['contents'])} scenes"
    figures.show(name, median, "ms", under=TARGET_MS)


def main():
    figures.begin()
    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(Path(folder) / "home")
        try:
            team = Team(installation.start())
            slug, long = load(team, Path(folder))
            # Making the suggestions would compete with the searches for the cores.
            for job in team.admin("GET", f"projects/{slug}/jobs/")["results"]:
                team.admin.request("POST", f"projects/{slug}/jobs/{job['id']}/cancel/")
            team.admin.finish_jobs(slug)
            measure(team, slug, long)
        finally:
            installation.stop()
    figures.end()


if __name__ == "__main__":
    main()
