from typing import Any

from django.core.files.base import ContentFile
from rest_framework import serializers

from annotator.corpus.api.jobs import JobSerializer
from annotator.corpus.api.shapes import strings
from annotator.exchange.formats import limits
from annotator.exchange.formats.writers import SUFFIXES
from annotator.exchange.labelling.jobs import MAX_FILES, MAX_MB
from annotator.exchange.labelling.lines import UNSURE_BELOW
from annotator.lib.api import Shape
from annotator.search.text_shapes import PlacedLabel, ReadingLine


class TranscriptUpload(Shape):
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        required=False,
        help_text="Any that an import reads, and cast lists.",
    )
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="Pasted text.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        sent = attrs.setdefault("files", [])
        if text := attrs.pop("text", ""):
            # The byte-order mark leaves no encoding to guess.
            sent.append(ContentFile(text.encode("utf-8-sig"), "Pasted text"))
        if not sent:
            raise serializers.ValidationError("Choose a file, or paste some text.")
        if len(sent) > MAX_FILES or sum(file.size for file in sent) > MAX_MB * limits.MB:
            raise serializers.ValidationError(
                f"This page takes {MAX_FILES} files and {MAX_MB} MB at once. "
                "Label them in parts, or with the command dramatis predict."
            )
        return attrs


class LabellingResult(Shape):
    model = serializers.CharField()
    language = serializers.CharField(allow_blank=True)
    scenes = serializers.IntegerField()
    mentions = serializers.IntegerField()
    unsure = serializers.IntegerField()
    warnings = strings(help_text="Reasons to distrust the result.")
    notes = strings()


class Labelling(Shape):
    job = JobSerializer()
    names = strings(help_text="Of the files.")
    expires_at = serializers.DateTimeField()
    result = LabellingResult(allow_null=True, help_text="Once the job is done.")


class MyLabelling(Shape):
    labelling = Labelling(allow_null=True)


class ModelLabel(PlacedLabel):
    confidence = serializers.FloatField()
    unsure = serializers.BooleanField(help_text=f"Its confidence is under {UNSURE_BELOW}.")


class ModelLabelledLine(ReadingLine):
    labels = ModelLabel(many=True)


class ModelLabelledScene(Shape):
    key = serializers.CharField()
    episode = serializers.CharField()
    title = serializers.CharField(allow_blank=True)
    lines = ModelLabelledLine(many=True)


class LabellingFormat(Shape):
    format = serializers.ChoiceField(list(SUFFIXES), default="json")
