from django.apps import AppConfig


class AdjudicationConfig(AppConfig):
    name = "annotator.adjudication"

    def ready(self) -> None:
        from annotator.adjudication.settle import settle
        from annotator.corpus.signals import scenes_changed

        scenes_changed.connect(settle)
