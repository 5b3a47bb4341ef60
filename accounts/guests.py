"""A guest's identity: its name, its way into another browser, and its end in an account."""

from datetime import timedelta

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from . import codes
from .models import GuestCode, Shun, User
from .signals import guest_merging, guest_renamed

CODE_LENGTH = 8
CODE_LIFE = timedelta(minutes=10)


def log_in(request: HttpRequest, guest: User) -> None:
    """Keeps the CSRF secret that `login` would replace: the visitor typed no password, and has pages open."""
    secret = request.META.get("CSRF_COOKIE")
    login(request, guest)
    if secret:
        request.META["CSRF_COOKIE"] = secret


def rename(guest: User, name: str) -> None:
    guest.guest_name = name
    if User.objects.filter(pk=guest.pk).exclude(guest_name="").update(guest_name=name):
        guest_renamed.send(User, guest=guest)


def _digest(code: str) -> str:
    return salted_hmac(__name__, codes.tidy(code), algorithm="sha256").hexdigest()


def issue_code(guest: User) -> str:
    """It replaces any earlier one."""
    code = codes.draw(CODE_LENGTH)
    fields = {"digest": _digest(code), "expires_at": timezone.now() + CODE_LIFE}
    GuestCode.objects.update_or_create(user=guest, defaults=fields)
    return code


def redeem_code(code: str) -> User | None:
    """A code works once, and only while its guest is one."""
    valid = GuestCode.objects.filter(digest=_digest(code), expires_at__gt=timezone.now())
    found = valid.filter(user__is_active=True).exclude(user__guest_name="").select_related("user").first()
    return found.user if found and valid.delete()[0] else None


def merge(guest: User, user: User) -> None:
    """All that was the guest's, and all that others held against the guest, passes to `user`."""
    guest_merging.send(User, guest=guest, user=user)
    _replace(guest, user)


@transaction.atomic
def _replace(guest: User, user: User) -> None:
    if not User.objects.lock(guest):
        return
    guest_merging.send(User, guest=guest, user=user)
    for shun in [*Shun.objects.filter(user=guest), *Shun.objects.filter(other=guest)]:
        who, whom = (user.pk if pk == guest.pk else pk for pk in (shun.user_id, shun.other_id))
        if who != whom:
            stronger = {"block": True} if shun.block else {}
            Shun.objects.update_or_create(user_id=who, other_id=whom, defaults=stronger)
    User.objects.filter(pk=guest.pk).delete()
