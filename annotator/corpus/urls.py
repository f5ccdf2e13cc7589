from django.urls import include, path

from annotator.corpus.api import (
    episodes,
    guidelines,
    history,
    jobs,
    language,
    members,
    projects,
    scenes,
    tags,
)

in_project = [
    path("", projects.ProjectView.as_view()),
    path("settings/", projects.SettingsView.as_view()),
    path("language/", language.LanguageView.as_view()),
    path("guidelines/", guidelines.GuidelinesView.as_view()),
    path("guidelines/preview/", guidelines.PreviewView.as_view()),
    path("guidelines/default/", guidelines.DefaultView.as_view()),
    path("guidelines/versions/", guidelines.VersionsView.as_view()),
    path("guidelines/versions/<int:number>/", guidelines.VersionView.as_view()),
    path("guidelines/comparison/", guidelines.ComparisonView.as_view()),
    path("guidelines/read/", guidelines.ReadView.as_view()),
    path("tags/", tags.TagsView.as_view()),
    path("tags/<int:tag_id>/", tags.TagView.as_view()),
    path("members/", members.MembersView.as_view()),
    path("members/<int:member_id>/", members.MemberView.as_view()),
    path("scenes/", scenes.ScenesView.as_view()),
    path("episodes/", episodes.EpisodesView.as_view()),
    path("cast/", scenes.CastView.as_view()),
    path("history/", history.HistoryView.as_view()),
    path("jobs/", jobs.JobsView.as_view()),
    path("jobs/<int:job_id>/", jobs.JobView.as_view()),
    path("jobs/<int:job_id>/cancel/", jobs.CancelJobView.as_view()),
]

urlpatterns = [
    path("projects/", projects.ProjectsView.as_view()),
    path("projects/<slug:slug>/", include(in_project)),
]
