from django.urls import path

from .views import lessons, puzzles, results

urlpatterns = [
    path("puzzles/", puzzles.index, name="puzzles"),
    path("puzzles/today/", puzzles.today, name="todays_puzzle"),
    path("puzzles/<slug:preset>/next/", puzzles.next_one, name="next_puzzle"),
    path("puzzles/<slug:preset>/<slug:key>/", puzzles.puzzle, name="puzzle"),
    path("lessons/<slug:preset>/<slug:topic>/", lessons.lesson, name="strategy_lesson"),
    path("table/<token:match_id>/result/", results.result, name="puzzle_result"),
]
