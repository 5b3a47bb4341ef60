from django.urls import include, path

from . import comments, glances, groups, history, home, lobby, players, records, replay, reports, rules, study, table
from .converters import Small as Small
from .converters import Token as Token

# What a player reaches under /match/, anybody with the link reaches under /shared/.
reading = [
    path("", replay.start, name="start"),
    path("<small:number>/<small:move>/", replay.position, name="position"),
    path("<small:number>/<small:move>/pile/", replay.pile, name="pile"),
    path("<small:number>/end/", replay.end, name="end"),
    path("<small:number>/film/", replay.film, name="film"),
    path("record.json", records.download, name="record"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("play/bots/", home.play_bots, name="play_bots"),
    path("play/quick/", home.quick_match, name="quick_match"),
    path("learn/", home.learn, name="learn"),
    path("lobby/", lobby.lobby, name="lobby"),
    path("join/", lobby.join, name="join"),
    path("new/", lobby.new_table, name="new_table"),
    path("new/summary/", lobby.rules_summary, name="rules_summary"),
    path("new/forget/", lobby.forget_rules, name="forget_rules"),
    path("rules/", rules.preset, name="rules"),
    path("rules/<slug:name>/", rules.preset, name="preset_rules"),
    path("table/<token:match_id>/", table.table, name="table"),
    path("table/<token:match_id>/seats/", table.seats, name="seats"),
    path("table/<token:match_id>/pile/", glances.pile, name="pile"),
    path("table/<token:match_id>/log/", glances.log, name="log"),
    path("table/<token:match_id>/scores/", glances.scores, name="scores"),
    path("table/<token:match_id>/invitation.svg", table.qr_code, name="qr_code"),
    path("table/<token:match_id>/substitute/<small:index>/", table.substitute, name="substitute"),
    path("group/<token:token>/", groups.group, name="group"),
    path("table/<token:match_id>/rules/", rules.of_table, name="table_rules"),
    path("table/<token:match_id>/report/<small:index>/", reports.report, name="report"),
    path("table/<token:match_id>/report/player/<int:other_id>/", reports.report_player, name="report_player"),
    path("history/", history.history, name="history"),
    path("history.csv", history.as_csv, name="history_csv"),
    path("import/", records.upload, name="import"),
    path("players/<int:user_id>/", players.profile, name="profile"),
    path("leaderboard/", players.leaderboard, name="leaderboard"),
    path("match/<token:match_id>/", include((reading, "replay"), "match")),
    path("shared/<token:token>/", include((reading, "replay"), "shared")),
    path("match/<token:match_id>/share/", records.share, name="share"),
    path("match/<token:match_id>/discard/", records.discard, name="discard_import"),
    path("match/<token:match_id>/comments/", comments.comment, name="comment"),
    path("match/<token:match_id>/comments/<int:comment_id>/", comments.change, name="change_comment"),
    path("match/<token:match_id>/review/", study.review, name="review"),
    path("match/<token:match_id>/try/", study.try_from_here, name="try"),
]
