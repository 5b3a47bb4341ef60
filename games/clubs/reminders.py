"""Mail on the day before a game night, to those who asked for it."""

import logging
import smtplib
from collections.abc import Iterator
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core import mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation

from accounts import mail as site_mail

from . import limits, membership
from .models import Member, Night, Reminder

log = logging.getLogger(__name__)

DAY = timedelta(days=1)


def _due() -> Iterator[Reminder]:
    now = timezone.now()
    for night in Night.objects.filter(starts_at__range=(now, now + DAY), cancelled=False).select_related("club"):
        day = timezone.localdate(night.starts_at, night.club.tzinfo)
        asking = membership.active(night.club).filter(reminders__isnull=False).exclude(user__email="")
        asking = asking.exclude(pk__in=night.attendances.filter(coming=False).values("member"))
        for member in asking.exclude(pk__in=Reminder.objects.filter(night=night, day=day).values("member")):
            yield Reminder(night=night, member=member, day=day)


def _letter(night: Night, member: Member) -> mail.EmailMessage:
    assert member.user and member.reminders
    asked = member.reminders
    origin = settings.SITE_ORIGIN
    stop = origin + reverse("clubs:unsubscribe", args=[member.mail_token])
    context = {"night": night, "member": member, "link": origin + night.get_absolute_url(), "stop": stop}
    with translation.override(member.user.language or asked["language"]), timezone.override(ZoneInfo(asked["zone"])):
        subject, body = render_to_string("clubs/reminder.txt", context).strip().split("\n", 1)
    headers = {"List-Unsubscribe": f"<{stop}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    return mail.EmailMessage(subject, body.strip(), to=[member.user.email], headers=headers)


def _claim(due: Reminder) -> Reminder | None:
    lately = Reminder.objects.filter(member__user=due.member.user_id, sent_at__gt=timezone.now() - DAY)
    if lately.count() >= limits.REMINDERS_A_DAY:
        return None
    stored, is_new = Reminder.objects.get_or_create(night=due.night, member=due.member, day=due.day)
    return stored if is_new else None


def _is_put_off(error: OSError) -> bool:
    """Whether the server said that it has not taken the mail, and to try later."""
    refusals = error.recipients.values() if isinstance(error, smtplib.SMTPRecipientsRefused) else ()
    return any(400 <= code < 500 for code in [getattr(error, "smtp_code", 0), *(code for code, _ in refusals)])


def send_due() -> None:
    """A reminder may be lost to a crash between its claim and its sending, but is never sent twice."""
    due = list(_due()) if site_mail.is_set_up() else []
    if not due:
        return
    try:
        with mail.get_connection() as connection:  # First, so that nothing is claimed while the server is down.
            for claimed in filter(None, map(_claim, due)):
                try:
                    connection.send_messages([_letter(claimed.night, claimed.member)])
                except (smtplib.SMTPResponseException, smtplib.SMTPRecipientsRefused) as error:
                    log.warning("The mail server refused a reminder: %s", type(error).__name__)
                    if _is_put_off(error):
                        claimed.delete()
    except OSError as error:
        log.warning("Reminders must wait: %s", error)
