from annotator.annotation.models import Suggestions
from tests.builders import run_jobs


def test_no_model_that_trained_on_a_check_scene_suggests_for_it(labelled, parrot):
    check = labelled.scene("s1")
    labelled.admin("POST", "models/retrain/", {})
    run_jobs()
    assert "s1" in parrot.trained_on
    assert Suggestions.objects.get(scene=labelled.scene("s9")).version == 1
    Suggestions.objects.update_or_create(
        scene=check, defaults={"version": 1, "content": {}, "spans": []}
    )

    labelled.expert("POST", "checks/", {"scenes": [check.pk]})
    assert not Suggestions.objects.filter(scene=check).exists()
    run_jobs()
    assert Suggestions.objects.get(scene=check).version == 0

    labelled.admin("POST", "models/retrain/", {})
    run_jobs()
    assert parrot.trained_on == ["s2", "s3"]
    assert Suggestions.objects.get(scene=check).version == 2
