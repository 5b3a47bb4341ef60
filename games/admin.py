"""Matches are read-only here, and show no live deck or secret: staff may be players too."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin import set_banned

from .models import Comment, Match, Report, Round, Seat


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SeatInline(ReadOnly, admin.TabularInline[Seat, Match]):
    model = Seat
    fields = ["index", "user", "bot", "name", "online", "won", "rating"]


class RoundInline(ReadOnly, admin.TabularInline[Round, Match]):
    model = Round
    fields = ["number", "dealer", "start_scores", "scores", "dealt_at"]


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin[Match]):
    list_display = ["id", "created_at", "kind", "preset", "status", "totals", "ending", "public", "rated"]
    list_filter = ["status", "kind", "preset", "public", "rated"]
    search_fields = ["=id", "seats__name"]
    exclude = ["secret", "share_token", "call_link"]
    ordering = ["-created_at"]
    inlines = [SeatInline, RoundInline]
    show_full_result_count = False
    view_on_site = False


@admin.register(Comment)
class CommentAdmin(ReadOnly, admin.ModelAdmin[Comment]):
    list_display = ["sent_at", "user", "text"]
    search_fields = ["user__username", "text"]


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin[Report]):
    list_display = ["sent_at", "accused", "accused_name", "reporter", "reason", "handled"]
    list_filter = ["handled"]
    readonly_fields = ["sent_at", "accused", "accused_name", "reporter", "match", "reason", "transcript"]
    actions = ["ban_accused"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_ban_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.change_user")

    @admin.action(description="Ban the accused and mark as handled", permissions=["ban"])
    def ban_accused(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        set_banned([report.accused for report in reports if report.accused], True)
        reports.update(handled=True)
