from datetime import timedelta

from django.conf import settings
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts import limits
from annotator.accounts.api import EntryEndpoint
from annotator.corpus.api import shapes
from annotator.corpus.api.base import ProjectEndpoint, allow, find
from annotator.corpus.markdown import MARKDOWN
from annotator.corpus.models import Project, Role
from annotator.crowd import duplicates, seats, studies, study_links, tutorial
from annotator.crowd.models import Seat, Study, TurnedAway
from annotator.lib.api import Shape

#: Holds a random token, by which two ids from one browser are known.
BROWSER_COOKIE = "dramatis_browser"


class StudySettings(serializers.ModelSerializer[Study]):
    class Meta:
        model = Study
        fields = [
            *("name", "consent", "scenes", "places", "tutorial", "is_open", "separate_networks"),
            *("participant_key", "study_key", "session_key", "return_url"),
            *("finished_code", "screened_out_code", "no_work_code"),
        ]


class StudySummary(Shape):
    id = serializers.IntegerField()
    token = serializers.CharField(help_text="The study link is /study/TOKEN, with the keys.")
    settings = StudySettings(source="*")
    working = serializers.IntegerField()
    finished = serializers.IntegerField()
    screened_out = serializers.IntegerField()
    no_work = serializers.IntegerField()
    turned_away = serializers.IntegerField(help_text="Given a code at once. They take no place.")


class Ending(Shape):
    outcome = serializers.ChoiceField(Seat.Outcome.values)
    code = serializers.CharField()
    return_url = serializers.CharField(help_text="Empty if the study has none.")


class StudyLink(Shape):
    token = serializers.CharField(max_length=100)
    query = serializers.DictField(
        child=serializers.CharField(allow_blank=True), help_text="The link's query string."
    )


class StudyWelcome(Shape):
    name = serializers.CharField()
    consent_html = serializers.CharField()
    scenes = serializers.IntegerField()
    tutorial = serializers.BooleanField()
    qualification = serializers.BooleanField()
    partial_answers = serializers.BooleanField(
        help_text="Some scenes may ask for a few spans only."
    )
    separate_networks = serializers.BooleanField()
    returning = serializers.BooleanField(help_text="They have consented before.")
    ending = Ending(allow_null=True, help_text="For a newcomer whom the study cannot take.")


class StudyEntry(StudyLink):
    consent = serializers.BooleanField(default=False)


class Entered(Shape):
    project = shapes.ProjectName(allow_null=True, help_text="Null unless they are signed in now.")
    tutorial = serializers.BooleanField(help_text="It comes before their next scene.")
    ending = Ending(allow_null=True)


class Ended(Shape):
    ending = Ending(allow_null=True, help_text="Null while a scene is waiting.")


class SeatProgress(Shape):
    submitted = serializers.IntegerField()
    scenes = serializers.IntegerField()


class MyTraining(Shape):
    tutorial_done = serializers.BooleanField()
    seat = SeatProgress(allow_null=True, help_text="For someone who came by a study link.")


class TutorialDone(Shape):
    active_seconds = serializers.FloatField(min_value=0)


def _studies(project: Project) -> QuerySet[Study]:
    pending = seats.pending_outcomes(project)
    groups = {
        outcome: Q(seats__outcome=outcome)
        | Q(seats__in=[pk for pk, due in pending.items() if due == outcome])
        for outcome in Seat.Outcome.values
    }
    groups["working"] = Q(seats__outcome="") & ~Q(seats__in=list(pending))
    counts = {name: Count("seats", filter=group) for name, group in groups.items()}
    refusals = TurnedAway.objects.filter(study=OuterRef("pk")).values("study")
    turned_away = Coalesce(Subquery(refusals.annotate(n=Count("id")).values("n")), 0)
    return project.studies.annotate(**counts, turned_away=turned_away).order_by("-id")


class StudiesView(ProjectEndpoint):
    @allow(Role.ADMIN, "The studies on crowd platforms", responses=StudySummary(many=True))
    def get(self, request: Request) -> Response:
        return self.page_of(_studies(self.project), StudySummary)

    @allow(Role.ADMIN, "Set up a study", request=StudySettings, responses={201: StudySummary})
    def post(self, request: Request) -> Response:
        study = studies.create(self.member, self.read(StudySettings))
        return Response(StudySummary(_studies(self.project).get(pk=study.pk)).data, 201)


class StudyView(ProjectEndpoint):
    @allow(Role.ADMIN, "Change or close a study", request=StudySettings, responses=StudySummary)
    def patch(self, request: Request, study_id: int) -> Response:
        study = find(self.project.studies.all(), study_id, "study")
        studies.update(study, self.member, self.read(StudySettings, partial=True))
        return Response(StudySummary(_studies(self.project).get(pk=study.pk)).data)


def _visitor(request: Request, token: str, query: dict[str, str]) -> study_links.Visitor:
    browser = duplicates.browser_token(request.COOKIES.get(BROWSER_COOKIE, ""))
    return study_links.read_link(token, query, browser, limits.address(request))


class StudyCheckView(EntryEndpoint):
    @extend_schema(request=StudyLink, responses=StudyWelcome, summary="What a study asks")
    def post(self, request: Request) -> Response:
        visitor = _visitor(request, **self.read(StudyLink))
        study, returning = visitor.study, study_links.seat_of(visitor) is not None
        ending = None if returning else study_links.turn_away(visitor)
        return Response(
            {
                "name": study.name,
                "consent_html": MARKDOWN.render(study.consent),
                "scenes": study.scenes,
                "tutorial": study.tutorial,
                "qualification": study.project.qualification_scenes > 0,
                "partial_answers": study.project.checking == Project.Checking.SECOND,
                "separate_networks": study.separate_networks,
                "returning": returning,
                "ending": ending and Ending(ending).data,
            }
        )


class StudyEnterView(EntryEndpoint):
    creates_accounts = True

    @extend_schema(request=StudyEntry, responses=Entered, summary="Start or resume a study")
    def post(self, request: Request) -> Response:
        body = self.read(StudyEntry)
        visitor = _visitor(request, body["token"], body["query"])
        seat = study_links.enter(visitor, body["consent"])
        if isinstance(seat, TurnedAway) or seat.code:
            return Response(Entered({"project": None, "tutorial": False, "ending": seat}).data)
        self.sign_in(seat.member.user)
        due = seat.study.tutorial and not tutorial.is_done(seat.member)
        entered = Entered({"project": seat.study.project, "tutorial": due, "ending": None})
        response = Response(entered.data)
        response.set_cookie(
            BROWSER_COOKIE,
            visitor.browser,
            max_age=timedelta(days=180),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response


class FinishView(ProjectEndpoint):
    # A worker who is caught by it still needs their code.
    open_when_archived = True

    @allow(Role.ANNOTATOR, "End my part in a study, if no scene is left", responses=Ended)
    def post(self, request: Request) -> Response:
        return Response(Ended({"ending": seats.finish(self.member)}).data)


class MeView(ProjectEndpoint):
    @allow(Role.ANNOTATOR, "My tutorial, and my progress in a study", responses=MyTraining)
    def get(self, request: Request) -> Response:
        return Response(
            {"tutorial_done": tutorial.is_done(self.member), "seat": seats.progress(self.member)}
        )


class TutorialView(ProjectEndpoint):
    @allow(Role.ANNOTATOR, "I finished the tutorial", request=TutorialDone, responses={204: None})
    def post(self, request: Request) -> Response:
        tutorial.finish(self.member, self.read(TutorialDone)["active_seconds"])
        return Response(status=204)
