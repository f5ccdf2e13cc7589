from rest_framework import serializers

from annotator.corpus.api import shapes
from annotator.learning.llm.wanted import Scope
from annotator.lib.api import MAX_ID, Shape
from models_ml.llm.server import MAX_PARALLEL

_MAX_TOKENS = 10**12


def _scope() -> serializers.ChoiceField:
    return serializers.ChoiceField(
        [scope.value for scope in Scope],
        required=False,
        help_text="By default `new`: those not sent yet. `held_out`: of those, the settled dev "
        "scenes. `failed`: those without a usable reply. `again`: all, paying once more.",
    )


def _limit(*, required: bool) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0, max_value=_MAX_TOKENS, required=required, help_text="For the project, in all."
    )


class LlmServer(Shape):
    address = serializers.CharField(max_length=500, help_text="As http://localhost:11434/v1.")
    model = serializers.CharField(max_length=200)
    key = serializers.CharField(
        max_length=4000,
        allow_blank=True,
        required=False,
        help_text="Never sent back. Leave it out to keep the stored one, for the same address.",
    )
    context = serializers.IntegerField(  # type: ignore[assignment]
        min_value=0, max_value=MAX_ID, required=False, help_text="In tokens; 0 if unknown."
    )
    timeout = serializers.IntegerField(
        min_value=1, max_value=3600, required=False, help_text="Seconds for one request."
    )
    parallel = serializers.IntegerField(
        min_value=1, max_value=MAX_PARALLEL, required=False, help_text="Requests at a time."
    )


class LlmRate(Shape):
    mentions = serializers.IntegerField(help_text="Those that settled labels can judge.")
    right = serializers.IntegerField()
    confidence = serializers.FloatField(help_text="What its suggestions get.")


class LlmScenes(Shape):
    labelled = serializers.IntegerField()
    failed = serializers.IntegerField(help_text="They keep their earlier suggestions.")
    new = serializers.IntegerField(help_text="Worth sending, and not sent yet.")
    held_out = serializers.IntegerField(help_text="Of the new ones, the settled dev scenes.")


class LlmStatus(Shape):
    on = serializers.BooleanField(help_text="False with an address if the key's file is gone.")
    address = serializers.CharField()
    model = serializers.CharField()
    has_key = serializers.BooleanField()
    saved_at = serializers.DateTimeField(
        allow_null=True, help_text="Of these settings and the key."
    )
    context = serializers.IntegerField()  # type: ignore[assignment]
    timeout = serializers.IntegerField()
    parallel = serializers.IntegerField()
    tried = serializers.BooleanField(help_text="Until then, nothing else can be sent.")
    try_on = shapes.SceneHeading(allow_null=True, help_text="The scene that a try would send.")
    tried_on = shapes.SceneHeading(allow_null=True, help_text="The one whose result is kept.")
    number = serializers.IntegerField(allow_null=True, help_text="Among the model versions.")
    tokens = serializers.IntegerField(help_text="Used so far.")
    token_limit = serializers.IntegerField()
    at_limit = serializers.BooleanField(help_text="A job goes on when the limit is raised.")
    scenes = LlmScenes()
    sure = LlmRate()
    not_sure = LlmRate()


class LlmLimit(Shape):
    token_limit = _limit(required=True)


class LlmScope(Shape):
    scenes = _scope()


class LlmSending(LlmScope):
    token_limit = _limit(required=False)


class LlmEstimate(Shape):
    scenes = serializers.IntegerField()
    tokens = serializers.IntegerField()


class LlmMention(Shape):
    span = shapes.span_field()
    speakers = shapes.strings()
    before = serializers.CharField()
    words = serializers.CharField()
    after = serializers.CharField()
    entities = shapes.strings()
    sure = serializers.BooleanField()


class LlmTrial(Shape):
    scene = shapes.SceneHeading()
    tokens = serializers.IntegerField()
    mentions = LlmMention(many=True, source="trial")
