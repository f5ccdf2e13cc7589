from django.urls import path

from annotator.dashboard import api

urlpatterns = [
    path("progress/", api.ProgressView.as_view()),
    path("agreement/", api.SummaryView.as_view()),
    path("dashboard/pace/", api.PaceView.as_view()),
    path("dashboard/budget/", api.BudgetView.as_view()),
    path("dashboard/agreement/", api.AgreementView.as_view()),
    path("dashboard/pairs/", api.PairsView.as_view()),
    path("dashboard/disagreements/", api.DisagreementsView.as_view()),
    path("dashboard/audit/", api.AuditView.as_view()),
    path("dashboard/statistics/", api.StatisticsView.as_view()),
]
