from collections import Counter
from collections.abc import Sequence
from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from annotator.adjudication import blindness, decisions, queue, replaced, review, shapes, threads
from annotator.corpus import text
from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.api.shapes import Entity
from annotator.corpus.models import Role, Scene
from annotator.corpus.text_versions import TextVersion
from models_ml.scenes import Span


class QueueView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "What waits for me, and why",
        parameters=[shapes.QueueFilter],
        responses=shapes.Waiting(many=True),
    )
    def get(self, request: Request) -> Response:
        scenes = queue.waiting(self.member).select_related("settlement__held_by__user")
        audits = blindness.audits_for(self.member)
        if self.query(shapes.QueueFilter)["audits"]:
            scenes = scenes.filter(pk__in=audits)
        asked = Counter(threads.waiting(self.member).values_list("answer__scene_id", flat=True))

        def describe(page: Sequence[Scene]) -> list[dict[str, Any]]:
            stranded = set(queue.stranded(self.project).filter(pk__in=[s.pk for s in page]))
            return [_waiting(s, audits.get(s.pk, 0), asked[s.pk], s in stranded) for s in page]

        return self.page(scenes, describe)


def _waiting(scene: Scene, audits: int, questions: int, stranded: bool) -> dict[str, Any]:
    holder = queue.holder(scene.settlement)
    return {
        "scene": text.heading(scene),
        "disputes": scene.disputes,
        "audits": audits,
        "flags": scene.settlement.flags,
        "questions": questions,
        "rechecks": scene.rechecks,
        "stranded": stranded,
        "held_by": holder.user.username if holder else None,
    }


class QueueNextView(ProjectEndpoint):
    @allow(Role.EXPERT, "Take the next scene", request=shapes.After, responses=shapes.NextReview)
    def post(self, request: Request) -> Response:
        scene = queue.take_next(self.member, self.read(shapes.After).get("after"))
        return Response({"review": scene and review.reveal(scene, self.member)})


class ReplacedView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "Scenes in which another expert replaced a decision of mine in the last week",
        responses=shapes.ReplacedInScene(many=True),
    )
    def get(self, request: Request) -> Response:
        return self.page(replaced.recently(self.member), list)


class SceneEndpoint(ProjectEndpoint):
    def review(self, scene_id: int) -> Response:
        return Response(review.reveal(self.scene(scene_id), self.member))


class ReviewView(SceneEndpoint):
    @allow(
        Role.EXPERT,
        "A scene's labels and answers; I can no longer annotate it afterwards",
        responses=shapes.Review,
    )
    def get(self, request: Request, scene_id: int) -> Response:
        return self.review(scene_id)


class HoldView(SceneEndpoint):
    @allow(Role.EXPERT, "Keep other experts off a scene for ten minutes", responses=shapes.Review)
    def post(self, request: Request, scene_id: int) -> Response:
        decisions.take(self.scene(scene_id), self.member)
        return self.review(scene_id)

    @allow(Role.EXPERT, "Let go of a scene", responses={204: None})
    def delete(self, request: Request, scene_id: int) -> Response:
        queue.release(self.member, scene_id=self.scene(scene_id).pk)
        return Response(status=204)


class DecisionsView(SceneEndpoint):
    @allow(Role.EXPERT, "Decide on spans", request=shapes.Decisions, responses=shapes.Review)
    def post(self, request: Request, scene_id: int) -> Response:
        decisions.decide(self.scene(scene_id), self.member, **self.read(shapes.Decisions))
        return self.review(scene_id)


class SpansView(ProjectEndpoint):
    open_when_archived = True

    @allow(
        Role.EXPERT,
        "Where spans of an earlier version of the text are now",
        request=shapes.OldSpans,
        responses=shapes.FollowedSpans,
    )
    def post(self, request: Request, scene_id: int) -> Response:
        stored, body = self.scene(scene_id).text, self.read(shapes.OldSpans)
        newest = TextVersion.of(stored, body["text_version"]).at(stored.version)
        followed = (newest.follow(Span(*span), body["text_version"]) for span in body["spans"])
        found = [now._asdict() if now else {"span": None, "recheck": None} for now in followed]
        return Response({"text_version": stored.version, "spans": found})


class PeopleView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "Add a person or group to a scene",
        request=shapes.PersonName,
        responses={201: Entity},
    )
    def post(self, request: Request, scene_id: int) -> Response:
        scene = self.scene(scene_id)
        person = decisions.add_person(scene, self.member, **self.read(shapes.PersonName))
        return Response(Entity(person).data, 201)


class ReopenView(SceneEndpoint):
    @allow(Role.EXPERT, "Send a scene back for one more answer", responses=shapes.Review)
    def post(self, request: Request, scene_id: int) -> Response:
        decisions.reopen(self.scene(scene_id), self.member)
        return self.review(scene_id)


class CloseView(SceneEndpoint):
    @allow(Role.EXPERT, "Settle a scene that nobody is left to take", responses=shapes.Review)
    def post(self, request: Request, scene_id: int) -> Response:
        decisions.close(self.scene(scene_id), self.member)
        return self.review(scene_id)
