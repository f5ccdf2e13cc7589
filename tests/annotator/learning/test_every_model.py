"""Each real model through the loop: the command, the job, the store and pre-annotation."""

from dataclasses import replace
from functools import partial
from io import StringIO

import pytest
from django.core.management import call_command

from annotator.annotation.models import Suggestions
from annotator.exchange.importing.plan import Mode
from annotator.jobs.models import Job
from models_ml.acnn.vectors import WordVectors
from models_ml.registry import TRAINABLE
from tests.builders import LINES, I, make_scene, run_jobs
from tests.models_ml.dialogue import SMALL, brief_training


@pytest.mark.parametrize(
    "model", [m if m == "ranker" else pytest.param(m, marks=pytest.mark.slow) for m in TRAINABLE]
)
def test_it_retrains_and_pre_annotates(model, world, monkeypatch):
    # Random vectors, instead of a download.
    monkeypatch.setattr(WordVectors, "from_hub", WordVectors)
    monkeypatch.setattr("models_ml.acnn.models.Settings", partial(replace, SMALL))
    world.load(
        *(make_scene(f"s{n}", *LINES, f"Theo: Take {n}") for n in range(1, 11)), mode=Mode.GOLD
    )
    world.project.scenes.update(split="train")
    world.project.scenes.filter(key="s10").update(split="dev")
    world.add_scenes()

    call_command("retrain", world.slug, "--model", model, stdout=StringIO())
    with brief_training():
        run_jobs()
    version = world.expert("GET", "models/1/")
    assert (version["model"], version["scores"]["mentions"]) == (model, 7)

    world.admin("PUT", "models/active/", {"number": 1, "pinned": False})
    run_jobs()
    assert not Job.objects.exclude(state=Job.State.DONE).exists()
    assert Suggestions.objects.get(scene__key="s11").version == 1
    first = world.a.next()["suggested"]["mentions"][0]
    assert (tuple(first["span"]), first["entities"]) == (I, world.ids("Nadia"))
