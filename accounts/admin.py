from collections.abc import Iterable

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as BaseUserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from .models import Invitation, User


def set_banned(users: Iterable[User], banned: bool) -> None:
    """One save each, so that their sockets hear of it. Staff are never banned in bulk."""
    for user in users:
        if not user.is_staff:
            user.is_active = not banned
            user.save(update_fields=["is_active"])


@admin.register(User)
class UserAdmin(BaseUserAdmin[User]):
    list_display = ["name", "email", "date_joined", "last_login", "is_active", "is_staff"]
    list_filter = ["is_active", "is_staff", ("guest_name", admin.EmptyFieldListFilter)]
    search_fields = ["username", "guest_name", "email"]
    ordering = ["-date_joined"]
    readonly_fields = ["username", "guest_name", "date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["username", "guest_name", "email", "password", "date_joined", "last_login"]}),
        ("Access", {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
    ]
    actions = ["ban", "lift_ban"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description="Ban the selected users", permissions=["change"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        set_banned(users, True)

    @admin.action(description="Lift the ban on the selected users", permissions=["change"])
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        set_banned(users, False)


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin[Invitation]):
    list_display = ["__str__", "link", "uses_left", "expires_at"]
