from functools import partial

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.adjudication.models import ROUTES
from annotator.corpus.api import shapes
from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.models import Entity, Label, Role, Scene
from annotator.corpus.tags import tags_of
from annotator.lib.api import Shape
from annotator.lib.errors import NotFound
from annotator.search import mentions, reading, text_shapes
from annotator.search.concordance import Concordance


class SpanFilter(Shape):
    word = serializers.CharField(
        required=False, help_text="All of the mention's words, or their start followed by “*”."
    )
    state = serializers.ChoiceField(Scene.State.values, required=False, help_text="The scene's.")
    episode = serializers.CharField(required=False)
    tag = shapes.id_field(required=False, help_text="Its label carries this tag.")


class LabelFilter(SpanFilter):
    entity = shapes.id_field(
        required=False, help_text="It names them, or a group that they are known to belong to."
    )
    direct = serializers.BooleanField(required=False, help_text="It names `entity` itself.")
    exactly = serializers.RegexField(
        r"^\d{1,10}(,\d{1,10})*$",
        max_length=1000,
        required=False,
        help_text="Ids joined by commas. It is this set, or a group of just these members.",
    )
    kind = serializers.ChoiceField(
        Entity.Kind.values, required=False, help_text="It names an entity of this kind."
    )
    plural = serializers.BooleanField(required=False)
    how = serializers.ChoiceField(Label.How.values, required=False)

    def validate_exactly(self, joined: str) -> list[int]:
        return [shapes.id_field().run_validation(each) for each in joined.split(",")]


class DisagreementFilter(SpanFilter):
    confused = serializers.RegexField(
        r"^-?\d+:-?\d+$", max_length=100, required=False, help_text="A `pair` of the dashboard's."
    )
    disputed = serializers.BooleanField(required=False, help_text="It waits for an expert.")


class Found(Shape):
    scene = shapes.SceneHeading()
    state = serializers.ChoiceField(Scene.State.values)
    span = shapes.span_field()
    speakers = shapes.strings()
    before = serializers.CharField()
    words = serializers.CharField()
    after = serializers.CharField()
    label = shapes.strings(help_text="Empty if disputed, or no mention.")  # type: ignore[assignment]
    how = serializers.ChoiceField(ROUTES)
    answers = serializers.ListField(
        child=shapes.strings(), help_text="Of a disagreement, in no order; empty if unmarked."
    )
    groups = shapes.strings(help_text="Which names in `label` and `answers` are groups.")
    through = shapes.strings(
        help_text="The label's groups that hold the `entity` sought, unless it names them itself."
    )
    tags = shapes.strings(help_text="The label's.")


class TagUse(Shape):
    labels = serializers.IntegerField(help_text="Those that a search by this tag would find.")


class LabelsView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "Search the labels; I can no longer annotate the scenes shown",
        parameters=[LabelFilter],
        responses=Found(many=True),
    )
    def get(self, request: Request) -> Response:
        wanted = self.query(LabelFilter)
        rows = mentions.labels(self.member, **wanted)
        return self.page(rows, partial(mentions.reveal, self.member, sought=wanted.get("entity")))


class TagUseView(ProjectEndpoint):
    @allow(Role.ADMIN, "How many labels carry a tag; it shows none of them", responses=TagUse)
    def get(self, request: Request, tag_id: int) -> Response:
        if tag_id not in tags_of(self.project):
            raise NotFound("There is no such tag in this project.")
        return Response({"labels": mentions.labels(self.member, tag=tag_id).count()})


class DisagreementsView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "Search the spans on which answers differ; I can no longer annotate the scenes shown",
        parameters=[DisagreementFilter],
        responses=Found(many=True),
    )
    def get(self, request: Request) -> Response:
        rows = mentions.disagreements(self.member, **self.query(DisagreementFilter))
        return self.page(rows, partial(mentions.reveal, self.member))


class ConcordanceView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "Search the text, in story order; it shows no labels",
        parameters=[text_shapes.TextFilter],
        responses=text_shapes.Hit(many=True),
    )
    def get(self, request: Request) -> Response:
        return self.page(Concordance(self.project, **self.query(text_shapes.TextFilter)), list)


class ReadingView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "A page of an episode as running text, with or without labels",
        parameters=[text_shapes.ReadingPlace],
        responses=text_shapes.ReadingPage,
    )
    def get(self, request: Request) -> Response:
        wanted = self.query(text_shapes.ReadingPlace)
        at = self.scene(wanted["scene"]) if "scene" in wanted else self._first(wanted["episode"])
        return Response(reading.page(self.member, at, wanted["labels"]) if at else reading.EMPTY)

    def _first(self, episode: str) -> Scene | None:
        story = self.project.scenes.order_by("position")
        first = (story.filter(episode=episode) if episode else story).first()
        if episode and not first:
            raise NotFound("There is no such episode in this project.")
        return first
