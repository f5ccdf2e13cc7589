from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.corpus.api.base import ProjectEndpoint, allow, find
from annotator.corpus.models import Member, Role
from annotator.crowd import exclusion, measures, pausing, payment, quality
from annotator.crowd.models import Seat
from annotator.lib.api import Shape


class Measured(Shape):
    value = serializers.FloatField(allow_null=True, help_text="Null without a sample.")
    hits = serializers.IntegerField()
    total = serializers.IntegerField(help_text="The sample's size.")


class OtherWorkers(Shape):
    count = serializers.IntegerField()
    names = serializers.ListField(child=serializers.CharField(), help_text="The first few ids.")


class AnnotatorQuality(Shape):
    id = serializers.IntegerField(help_text="The member's.")
    username = serializers.CharField()
    participant = serializers.CharField(allow_null=True, help_text="Their id on a crowd platform.")
    outcome = serializers.ChoiceField(Seat.Outcome.values, allow_null=True)
    status = serializers.ChoiceField(quality.STATUSES)
    paused = serializers.BooleanField()
    paused_because = serializers.CharField(help_text="If their check scenes paused them.")
    flags = serializers.ListField(
        child=serializers.ChoiceField(measures.ALERTS), help_text="The alerts about their work."
    )
    tutorial_done = serializers.BooleanField()
    last_submitted_at = serializers.DateTimeField(allow_null=True)
    scenes = serializers.IntegerField(help_text="Check scenes and removed scenes included.")
    check_scenes = serializers.IntegerField()
    skipped = serializers.IntegerField()
    mentions = serializers.IntegerField()
    partial_scenes = serializers.IntegerField(help_text="Those of `scenes` with a partial answer.")
    partial_mentions = serializers.IntegerField(help_text="Those of `mentions` that are in them.")
    unscored = serializers.IntegerField(help_text="Answers that the figures do not include yet.")
    seconds = serializers.IntegerField(help_text="Skipped and unfinished scenes included.")
    seconds_per_mention = serializers.FloatField(allow_null=True)
    timed_mentions = serializers.IntegerField()
    same_browser = OtherWorkers()
    same_network = OtherWorkers()
    scenes_in_common = serializers.IntegerField(
        help_text="Scenes in which their answer counts beside that of one of those workers."
    )
    checks = Measured(help_text="Mentions exactly right in check scenes.")
    peers = Measured(help_text="The same set as another's counted answer, where both marked one.")
    experts = Measured(help_text="The same set as an expert's decision.")
    confirmed_wrong = Measured(help_text="Wrong suggestions confirmed in check scenes.")
    changed = Measured(help_text="Suggestions changed or removed.")
    speaker = Measured(help_text="Mentions other than words for “I” that they gave to the speaker.")


class ExclusionEffect(Shape):
    answers = serializers.IntegerField()
    scenes = serializers.IntegerField(help_text="Those that would lose a counted answer.")
    complete = serializers.IntegerField(help_text="How many of them are complete now.")
    short = serializers.IntegerField(help_text="How many of them would need another annotator.")
    checks = serializers.IntegerField(help_text="How many of them are check scenes.")
    decisions = serializers.IntegerField(help_text="Experts' decisions in force there. All stay.")


class AnnotatorsView(ProjectEndpoint):
    @allow(Role.ADMIN, "Each annotator's quality", responses=AnnotatorQuality(many=True))
    def get(self, request: Request) -> Response:
        return self.page(
            quality.annotators(self.project), lambda page: list(map(quality.describe, page))
        )


class PaymentView(ProjectEndpoint):
    @allow(Role.ADMIN, "The payment sheet", responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(
            payment.sheet(self.project),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": f'attachment; filename="{self.slug}-payment.csv"'},
        )


class AnnotatorEndpoint(ProjectEndpoint):
    def annotator(self, member_id: int) -> Member:
        """A removed member too: their answers still count."""
        return find(self.project.members.all(), member_id, "member")


class PauseView(AnnotatorEndpoint):
    @allow(Role.ADMIN, "Pause someone, and free their open scene", responses={204: None})
    def put(self, request: Request, member_id: int) -> Response:
        pausing.pause(self.annotator(member_id), self.member)
        return Response(status=204)

    @allow(Role.ADMIN, "Let someone carry on", responses={204: None})
    def delete(self, request: Request, member_id: int) -> Response:
        pausing.resume(self.annotator(member_id), self.member)
        return Response(status=204)


class ExclusionView(AnnotatorEndpoint):
    @allow(Role.ADMIN, "What excluding someone would affect", responses=ExclusionEffect)
    def get(self, request: Request, member_id: int) -> Response:
        return Response(exclusion.effect(self.annotator(member_id)))

    @allow(Role.ADMIN, "Exclude someone's answers", responses={204: None})
    def put(self, request: Request, member_id: int) -> Response:
        exclusion.exclude(self.annotator(member_id), self.member)
        return Response(status=204)

    @allow(Role.ADMIN, "Undo an exclusion", responses={204: None})
    def delete(self, request: Request, member_id: int) -> Response:
        exclusion.restore(self.annotator(member_id), self.member)
        return Response(status=204)
