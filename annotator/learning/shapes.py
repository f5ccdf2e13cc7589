from rest_framework import serializers

from annotator.corpus.api import shapes
from annotator.corpus.api.shapes import ChosenScenes
from annotator.corpus.models import Scene
from annotator.lib.api import MAX_ID, Shape
from models_ml.registry import TRAINABLE


class Scores(Shape):
    scenes = serializers.IntegerField()
    mentions = serializers.IntegerField()
    exact = serializers.FloatField(allow_null=True, help_text="The share with the whole set right.")
    exact_singular = serializers.FloatField(allow_null=True)
    exact_plural = serializers.FloatField(allow_null=True)
    micro = serializers.FloatField(allow_null=True)
    macro = serializers.FloatField(allow_null=True)
    b3 = serializers.FloatField(allow_null=True)
    ceaf_e = serializers.FloatField(allow_null=True)
    blanc = serializers.FloatField(allow_null=True)
    detection = serializers.FloatField(allow_null=True, help_text="F1 at finding the mentions.")
    exact_detected = serializers.FloatField(
        allow_null=True, help_text="`exact`, when it has to find the mentions too."
    )


class Version(Shape):
    number = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    model = serializers.CharField()
    encoder = serializers.CharField()
    seed = serializers.IntegerField()
    borrowed_from = serializers.CharField()
    uploaded_from = serializers.CharField(help_text="The file's name, if it was uploaded.")
    source = serializers.CharField(  # type: ignore[assignment]
        help_text="Its name, if it is a source of outside predictions and no trained model."
    )
    predicted_scenes = serializers.IntegerField(help_text="How many scenes a source covers.")
    scenes = serializers.IntegerField(source="scene_count", help_text="How many it trained on.")
    mentions = serializers.IntegerField()
    seconds = serializers.FloatField()
    notes = shapes.strings()
    scores = Scores(allow_null=True, help_text="On the dev scenes; null if there were none.")
    rules_scores = Scores(allow_null=True, help_text="The rules', on the same scenes.")
    starter_scores = Scores(
        allow_null=True, help_text="The starter's, on the same scenes, unless it has seen any."
    )
    test_scores = Scores(allow_null=True)
    verdict = serializers.CharField()
    pruned = serializers.BooleanField(help_text="Its files are gone, so it cannot be activated.")


class Example(Shape):
    scene = shapes.SceneHeading()
    span = shapes.span_field()
    speakers = shapes.strings()
    before = serializers.CharField()
    words = serializers.CharField()
    after = serializers.CharField()
    label = shapes.strings()  # type: ignore[assignment]
    predicted = shapes.strings()
    confidence = serializers.FloatField()


class MistakeGroup(Shape):
    name = serializers.CharField()
    mentions = serializers.IntegerField()
    wrong = serializers.IntegerField()
    examples = Example(many=True)


class VersionDetail(Version):
    by_kind = MistakeGroup(many=True, source="mistakes.by_kind", default=list)
    by_character = MistakeGroup(many=True, source="mistakes.by_character", default=list)
    trained_on = shapes.integers(source="scenes", help_text="Scene ids.")


def starter_field() -> serializers.BooleanField:
    return serializers.BooleanField(
        required=False, help_text="True where 0 means the starter. Replies otherwise leave it out."
    )


class Champion(Shape):
    number = serializers.IntegerField(
        min_value=0, max_value=MAX_ID, help_text="0 for the rules, and for the starter."
    )
    starter = starter_field()
    pinned = serializers.BooleanField(help_text="No new version takes over by itself.")


class Outcomes(Shape):
    version = serializers.IntegerField(help_text="0 for the rules, and for the starter.")
    starter = starter_field()
    answers = serializers.IntegerField()
    confirmed = serializers.IntegerField()
    changed = serializers.IntegerField()
    rejected = serializers.IntegerField()


class Retrain(Shape):
    model = serializers.ChoiceField(TRAINABLE, required=False, help_text="Default: the project's.")
    seed = serializers.IntegerField(min_value=0, max_value=MAX_ID, required=False)


class Borrow(Shape):
    project = serializers.SlugField(help_text="Another project that the caller is an admin of.")


class ModelUpload(Shape):
    file = serializers.FileField(help_text="As a model's download gave it.")


class NewSplit(ChosenScenes):
    split = serializers.ChoiceField(Scene.Split.values)
