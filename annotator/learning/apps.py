from importlib import import_module

from django.apps import AppConfig


class LearningConfig(AppConfig):
    name = "annotator.learning"

    def ready(self) -> None:
        from annotator.corpus.signals import checks_added, scenes_completed, scenes_imported
        from annotator.learning import suggesting, training

        import_module("annotator.learning.doubts")
        scenes_completed.connect(training.on_scenes_completed)
        scenes_imported.connect(suggesting.on_scenes_imported)
        checks_added.connect(suggesting.on_checks_added)
