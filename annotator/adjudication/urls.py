from django.urls import path

from annotator.adjudication import api, example_api

urlpatterns = [
    path("queue/", api.QueueView.as_view()),
    path("queue/next/", api.QueueNextView.as_view()),
    path("queue/replaced/", api.ReplacedView.as_view()),
    path("scenes/<int:scene_id>/review/", api.ReviewView.as_view()),
    path("scenes/<int:scene_id>/hold/", api.HoldView.as_view()),
    path("scenes/<int:scene_id>/decisions/", api.DecisionsView.as_view()),
    path("scenes/<int:scene_id>/spans/", api.SpansView.as_view()),
    path("scenes/<int:scene_id>/people/", api.PeopleView.as_view()),
    path("scenes/<int:scene_id>/reopen/", api.ReopenView.as_view()),
    path("scenes/<int:scene_id>/close/", api.CloseView.as_view()),
    path("scenes/<int:scene_id>/examples/", example_api.ExamplesView.as_view()),
    path("examples/<int:example_id>/", example_api.ExampleView.as_view()),
]
