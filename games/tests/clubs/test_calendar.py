import email
import email.policy
from datetime import UTC, date, datetime, time
from itertools import islice

import icalendar
import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from games.clubs import evening, membership, reminders, schedule
from games.clubs.models import Member, Reminder, Schedule
from games.measure.site import free_port, wait_until
from games.tests.support import client_for, person

from .support import club_of, members, tonight

pytestmark = pytest.mark.django_db


@pytest.fixture
def today(monkeypatch):
    def set_to(*day):
        monkeypatch.setattr(timezone, "now", lambda: datetime(*day, 15, tzinfo=UTC))

    set_to(2027, 3, 1)
    return set_to


def hours(club):
    return [night.starts_at.strftime("%m-%d %H") for night in club.nights.filter(cancelled=False)]


def test_thursdays_at_seven_stay_at_seven_and_one_date_moves_alone(today):
    club, ann = club_of(1), client_for(person())
    base = f"{club.get_absolute_url()}nights/"
    ann.post(f"{base}new/", {"title": "Cards; cake, tea", "day": "2027-03-04", "time": "19:00", "repeat": "weekly"})
    assert hours(club)[:3] == ["03-05 00", "03-12 00", "03-18 23"]  # The clocks go forward on 14 March.
    first, second, *_ = club.nights.all()
    ann.post(f"{base}{first.pk}/change/", {"day": "2027-03-05", "time": "14:00"})
    ann.post(f"{base}{second.pk}/change/", {"do": "cancel"})
    today(2027, 3, 5)
    schedule.extend_all(), schedule.extend_all()
    assert hours(club)[:2] == ["03-05 19", "03-18 23"] and club.nights.count() == schedule.NIGHTS_AHEAD + 1
    ann.cookies["zone"] = "Asia/Kolkata"
    assert "Friday 19 March, 4:30 AM" in ann.get(base).text

    feed = client_for(None).get(f"/clubs/calendar/{members(club)[0].feed_token}.ics").content
    events = icalendar.Calendar.from_ical(feed).walk("VEVENT")
    assert [(event["status"], event["sequence"]) for event in events[:3]] == [
        ("CONFIRMED", 1),
        ("CANCELLED", 1),
        ("CONFIRMED", 0),
    ]
    assert (
        events[0].start == datetime(2027, 3, 5, 19, tzinfo=UTC)
        and events[0]["summary"] == "Thursday Club: Cards; cake, tea"
    )

    ann.post(f"{club.get_absolute_url()}settings/", {"name": "Club", "zone": "Europe/London", "preset": "standard"})
    assert hours(club)[:4] == ["03-05 19", "03-18 19", "03-25 19", "04-01 18"]
    ann.post(f"{base}{club.nights.all()[3].pk}/change/", {"do": "stop"})
    today(2027, 3, 20)
    schedule.extend_all()
    assert hours(club) == ["03-05 19", "03-18 19"]


@pytest.mark.parametrize(
    ("repeat", "first", "days"),
    [
        ("fortnightly", 4, ["03-04", "03-18"]),
        ("monthly", 9, ["03-09", "04-13"]),
        ("monthly", 30, ["03-30", "04-27"]),
        ("once", 4, ["03-04"]),
    ],
)
def test_the_days_of_a_schedule(repeat, first, days):
    plan = Schedule(first_day=date(2027, 3, first), time=time(19), repeat=repeat)
    assert [day.strftime("%m-%d") for day in islice(schedule.days(plan, plan.first_day), 2)] == days


class PostOffice:
    def __init__(self):
        self.letters, self.answer = [], "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.answer.startswith("250"):
            self.letters.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return self.answer


@pytest.fixture
def post_office(settings):
    office = PostOffice()
    office.port = settings.EMAIL_PORT = free_port()
    settings.EMAIL_BACKEND, settings.EMAIL_HOST = "django.core.mail.backends.smtp.EmailBackend", "127.0.0.1"
    settings.SITE_ORIGIN = "http://testserver"
    server = Controller(office, hostname="127.0.0.1", port=office.port)
    server.start()
    yield office
    server.stop()


def asking_for_reminders(club, name, **cookies):
    member, client = membership.join(club, person(name, email=f"{name}@example.org")), client_for(person(name))
    client.cookies.load(cookies)
    client.post(f"{club.get_absolute_url()}nights/reminders/", {"on": ""})
    return member


def test_a_reminder_waits_out_a_mail_servers_trouble_comes_once_and_can_be_stopped(post_office, settings):
    club = club_of(1)
    night = tonight(club, here=[])
    asking_for_reminders(club, "bala", zone="Asia/Kolkata", django_language="hi")
    evening.answer(night, asking_for_reminders(club, "cleo"), coming=False)
    settings.EMAIL_PORT = free_port()
    reminders.send_due()
    settings.EMAIL_PORT, post_office.answer = post_office.port, "451 Later"
    reminders.send_due()
    assert not Reminder.objects.exists()
    post_office.answer = "250 OK"
    reminders.send_due(), reminders.send_due()
    [letter] = post_office.letters
    assert letter["To"] == "bala@example.org" and "नमस्ते bala" in letter.get_content() and "IST" in letter.get_content()
    stop, reader = letter["List-Unsubscribe"].strip("<> "), client_for(None)
    reader.handler.enforce_csrf_checks = True
    assert (
        stop in letter.get_content()
        and reader.get(stop).status_code == 200
        and Member.objects.get(name="bala").reminders
    )
    reader.post(stop, {"List-Unsubscribe": "One-Click"})
    assert Member.objects.get(name="bala").reminders is None


def test_a_restarted_server_does_not_remind_again(post_office, start_site):
    club = club_of(1)
    tonight(club)
    asking_for_reminders(club, "bala")
    site = start_site(CANASTA_URL="http://127.0.0.1", EMAIL_URL=f"smtp://127.0.0.1:{post_office.port}")
    wait_until(lambda: post_office.letters, "the reminder")
    site.kill()
    asking_for_reminders(club, "cleo")
    site.start()
    wait_until(lambda: len(post_office.letters) > 1, "the next member's")
    assert [letter["To"] for letter in post_office.letters] == ["bala@example.org", "cleo@example.org"]
