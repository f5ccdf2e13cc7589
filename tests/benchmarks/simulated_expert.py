"""An expert who is never wrong, and the score of what a project then exports."""

from collections import Counter

from models_ml import corpus_json, metrics
from models_ml.metrics.scoring import as_prediction


def decide_disputes(world, real, cast):
    """Works through the queue, audits aside. Returns how many spans that took."""
    decided = 0
    while review := world.expert("POST", "queue/next/", {})["review"]:
        if review["state"] != "disputed":
            break
        decided += _decide(world, review, real[review["scene"]["key"]], cast)
    return decided


def _decide(world, review, real, cast):
    path = f"scenes/{review['scene']['id']}/"
    truth = {mention.span: mention.entities for mention in real.mentions}
    generic = [entity for entity in review["entities"] if entity["kind"] == "generic"]
    # Of the people who bear a name, the one whom most settled mentions already have.
    uses = Counter(e for item in review["items"] for e in item["entities"] or [])
    known = cast | {e["name"]: e["id"] for e in sorted(generic, key=lambda e: uses[e["id"]])}
    decisions = []
    for item in review["items"]:
        if item["dispute"] and not item["how"]:
            names = sorted(truth.get(tuple(item["span"]), ()))
            for name in (name for name in names if name not in known):
                known[name] = world.expert("POST", f"{path}people/", {"name": name})["id"]
            decisions.append({"span": item["span"], "entities": [known[n] for n in names]})
    world.expert("POST", f"{path}decisions/", {"decisions": decisions})
    return len(decisions)


def score_export(world, scenes):
    """Against the real labels of those of these scenes that are exported."""
    exported = corpus_json.loads(world.admin.request("GET", "export/").getvalue())
    found = {scene.id: as_prediction(scene) for scene in exported.scenes}
    scored = [scene for scene in scenes if scene.id in found]
    return metrics.score(scored, [found[scene.id] for scene in scored])
