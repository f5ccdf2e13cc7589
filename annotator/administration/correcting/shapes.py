from typing import Any

from rest_framework import serializers

from annotator.administration.correcting.actions import LINE_ACTIONS
from annotator.corpus.api import shapes
from annotator.exchange.formats import limits
from annotator.lib.api import Shape

#: Of a line that is typed or changed.
LINE_CHARACTERS = 20_000
_NEEDS = dict.fromkeys(LINE_ACTIONS, ("utterance",)) | {
    "insert": ("utterance", "text"),
    "split": ("utterance", "at"),
    "title": ("title",),
}


class NewCorrection(shapes.Previewed):
    text_version = shapes.index_field(help_text="If it is not the newest: 409, `corrected`.")
    action = serializers.ChoiceField(list(_NEEDS))
    utterance = shapes.index_field(
        required=False,
        help_text="The line, from 0. For `insert`, the new one's; `join` takes the next one too.",
    )
    text = serializers.CharField(
        required=False, allow_blank=True, trim_whitespace=False, max_length=LINE_CHARACTERS
    )
    speakers = serializers.ListField(
        child=serializers.CharField(max_length=limits.NAME_LENGTH),
        required=False,
        max_length=limits.SET_SIZE,
        help_text="Names. A new one joins the cast. For `split`, those of the second half.",
    )
    direction = serializers.BooleanField(required=False, help_text="It is a stage direction.")
    at = shapes.index_field(required=False, help_text="Where to split the text, in code points.")
    title = serializers.CharField(required=False, allow_blank=True, max_length=200)
    fault = shapes.id_field(required=False, help_text="The reported fault that this mends.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if missing := [name for name in _NEEDS[attrs["action"]] if name not in attrs]:
            raise serializers.ValidationError(dict.fromkeys(missing, "This action needs it."))
        return attrs


class EditableLine(Shape):
    speakers = shapes.strings()
    text = serializers.CharField()
    direction = serializers.BooleanField()


class EditableText(Shape):
    scene = shapes.SceneHeading()
    text_version = serializers.IntegerField()
    lines = EditableLine(many=True)
    names = shapes.strings(help_text="Who could be a speaker: the scene's own first.")


class Correction(Shape):
    id = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    username = serializers.CharField(allow_null=True, help_text="Null for an import.")
    description = serializers.CharField()
    before = EditableLine(many=True)
    after = EditableLine(many=True)
    undone = serializers.BooleanField()
