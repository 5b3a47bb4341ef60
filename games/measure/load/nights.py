"""A club night for the fault test: an organiser who presses Start until it has worked, and the results' check."""

from django.db import transaction
from django.utils import timezone

from games.clubs.models import Club, Game, Member, Night, Place, Schedule
from games.clubs.nights import evening
from games.clubs.roster import membership
from games.engine.game import PRESETS
from games.models import Seat

from . import web
from .stored import logged_in

# The second is duplicate.
GAMES = ("most_rounds:1", "deals:2")


class ClubNight:
    @transaction.atomic
    def __init__(self, preset: str, clock: int) -> None:
        """Two tables' worth of members, less one, so that a bot sits in."""
        people = [logged_in() for _ in range(2 * PRESETS[preset].players - 1)]
        self.sessions = {user.pk: session for user, session in people}
        self.organiser = people[0][1]
        membership.found(club := Club(name="Club", zone="UTC", preset=preset, clock=clock), people[0][0])
        for user, _ in people[1:]:
            Member.objects.create(club=club, user=user, name=f"Member {user.pk}", status=Member.Status.ACTIVE)
        now = timezone.now()
        plan = Schedule.objects.create(club=club, title="Night", first_day=now.date(), time=now.time(), running=False)
        self.night = Night.objects.create(club=club, schedule=plan, day=now.date(), starts_at=now)
        evening.mark(self.night, {member.pk: True for member in club.members.all()})

    def press_start(self, port: int, number: int) -> None:
        form = {"do": "start", "number": number, "limit": GAMES[number - 1]}
        web.ask(port, f"{self.night.get_absolute_url()}run/", f"sessionid={self.organiser}", form)

    def tables(self, number: int) -> dict[str, dict[int, str]]:
        """Each match of that game, with its people's sessions by seat."""
        games = Game.objects.filter(draw__night=self.night, draw__number=number).values("match")
        found: dict[str, dict[int, str]] = {}
        for seat in Seat.objects.filter(match__in=games):
            if seat.user_id:
                found.setdefault(seat.match_id, {})[seat.index] = self.sessions[seat.user_id]
        return found

    def wrong_results(self) -> int:
        """Games without their match's score, and members who are not counted once for each game."""
        games = list(Game.objects.filter(draw__night=self.night).select_related("match"))
        unscored = sum(not (game.match and game.scores == game.match.totals) for game in games)
        counted = Place.objects.filter(club=self.night.club_id).count()
        return unscored + abs(counted - len(GAMES) * len(self.sessions))
