"""A project file that format version 1 wrote. Never write it again: later versions must open it."""

from pathlib import Path

import pytest

from annotator.annotation.models import Answer, Exposure
from annotator.corpus.models import Role
from annotator.corpus.text_versions import TextVersion
from annotator.dashboard import agreement
from annotator.exchange.importing import restoring
from models_ml.scenes import Span
from tests.annotator.crowd.helpers import MY, sample
from tests.builders import SHE, THEM, WE, YOU, YOU_PLURAL, I, World

PROJECT_FILE = Path(__file__).with_name("frozen") / "version-1.dramatis.zip"


@pytest.fixture
def restored(db):
    # Another project comes first, so that no row gets the id that it has in the file.
    world = World()
    world.add_scenes(2)
    world.project = restoring.restore("Frozen", PROJECT_FILE.read_bytes())
    world.slug = world.project.slug
    world.admin = world.person("owner", Role.ADMIN)
    return world


def test_it_has_the_labels_that_it_had(restored):
    assert restored.labels("s1") == {
        I: ("Nadia", "agreed"),
        YOU: ("Theo", "agreed"),  # One answer says Ted, who was merged into Theo.
        WE: ("Nadia+Priya+Theo", "union"),
        SHE: ("Waitress", "agreed"),  # The other answer added her as "Woman 1".
        YOU_PLURAL: ("Nadia+Priya", "agreed"),
        THEM: ("#OTHER#", "expert"),
        MY: ("Priya", "agreed"),
    }
    assert restored.labels("s2") == {I: ("Nadia", "agreed"), SHE: ("Priya", "agreed")}
    states = [restored.scene(key).state for key in ("s1", "s2", "s3")]
    assert states == ["complete", "disputed", "open"]


def test_it_has_the_agreement_that_it_had(restored):
    report = agreement.summary(restored.project)
    had = {
        "all": [10, 0.7, 0.647059, 0.646638],
        "singular": [8, 0.75, 0.686275, 0.7],
        "plural": [2, 0.5, 0, 0],
    }
    for kind, figures in had.items():
        found = [report[kind][name] for name in ("items", "observed", "kappa", "alpha_masi")]
        assert found == pytest.approx(figures, abs=1e-6)
    assert report["assisted"]["scenes"] == 2


def test_it_keeps_its_answers_checks_guidelines_and_history(restored):
    project = restored.project
    answers = Answer.objects.filter(project=project)
    standings = sorted(answers.values_list("standing", flat=True))
    assert standings == ["", "check", *["counted"] * 4, "excluded"]
    assert answers.get(standing="").draft["people"] == [{"id": -1, "name": "Courier"}]
    assert restored.scene("s1").is_check
    people = {row["username"]: row for row in restored.admin("GET", "annotators/")["results"]}
    assert sample(people["annotator-d"]["checks"]) == (3, 7)
    assert (project.guidelines, project.guidelines_version) == ("Mark every “we”.", 2)
    assert project.events.filter(text="Merged Ted into Theo.").exists()


def test_an_expert_who_saw_a_scene_cannot_audit_it_as_blind(restored):
    exposure = Exposure.objects.get(scene__project=restored.project)
    assert exposure.unseen([Span(*I), Span(*WE)], TextVersion.of(exposure.scene.text)) == set()


def test_its_merge_can_still_be_undone(restored):
    ted = restored.ids("Ted")
    restored.admin("POST", "merges/undo/", {"entities": ted, "preview": False})
    assert YOU not in restored.labels("s1")
    assert restored.scene("s1").state == "disputed"
