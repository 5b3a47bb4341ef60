"""Who belongs to a club, and who runs it."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from games.live.receivers import user_has_changed
from games.models.match import unguessable
from games.play.refusal import Refused

from . import limits
from .models import Club, Member, Pair, Season

Status = Member.Status


def active(club: Club) -> QuerySet[Member]:
    return club.members.filter(status=Status.ACTIVE, user__is_active=True)


def _require_room(club: Club, more: int) -> None:
    if club.members.filter(status__in=(*Member.CURRENT, Status.WAITING)).count() + more > limits.MEMBERS:
        raise Refused(_("A club may have %(most)s members at most."), most=limits.MEMBERS)


def _folded_names(club: Club) -> set[str]:
    return set(map(names.fold, club.members.values_list("name", flat=True)))


def _free_name(club: Club, name: str) -> str:
    """Organisers type members' names, so no two may be alike."""
    return names.numbered(name, _folded_names(club))


@transaction.atomic
def found(club: Club, user: User) -> None:
    if user.memberships.filter(organiser=True).count() >= limits.CLUBS_ORGANISED:
        raise Refused(_("One person may organise %(most)s clubs at most."), most=limits.CLUBS_ORGANISED)
    club.save()
    Member.objects.create(club=club, user=user, name=user.name, status=Status.ACTIVE, organiser=True)
    Season.objects.create(club=club, name=str(_("First season")), first_day=club.today())


@transaction.atomic
def join(club: Club, user: User) -> Member:
    club.lock()
    member = club.members.filter(user=user).first() or Member(club=club, user=user, name=_free_name(club, user.name))
    if member.status == Status.REMOVED:
        raise Refused(_("An organiser has removed you from this club."))
    if member.status not in (Status.ACTIVE, Status.WAITING):
        _require_room(club, 1)
        approves = club.needs_approval and active(club).filter(organiser=True).exists()
        member.status = Status.WAITING if approves else Status.ACTIVE
        member.save()
        keep_an_organiser(club)
    return member


@transaction.atomic
def add_to_roster(club: Club, given: Iterable[str]) -> tuple[int, list[str]]:
    """Returns how many were added, and the names that it had already."""
    club.lock()
    taken, new, known = _folded_names(club), [], []
    for name in given:
        if names.fold(name) in taken:
            known.append(name)
        else:
            taken.add(names.fold(name))
            new.append(Member(club=club, name=name, claim_token=unguessable()))
    _require_room(club, len(new))
    return len(Member.objects.bulk_create(new)), known


@transaction.atomic
def claim(member: Member, user: User) -> None:
    """A personal link works once. A membership of the same person that has played nothing makes way for it."""
    club = member.club
    club.lock()
    if not Member.objects.filter(pk=member.pk, claim_token=member.claim_token).exists():
        raise Refused(_("This link has been used already."))
    if own := club.members.filter(user=user).exclude(pk=member.pk).first():
        if (
            own.organiser
            or own.places.exists()
            or Pair.objects.filter(Q(first=own) | Q(second=own)).exists()
            or own.changes.exists()
        ):
            raise Refused(_("You are in this club already, as %(name)s. This link is for somebody else."), name=own)
        own.delete()
    _tell(member)
    member.user, member.status, member.claim_token, member.reminders = user, Status.ACTIVE, None, None
    member.feed_token = unguessable()
    member.save()
    keep_an_organiser(club)


def renew_claim(member: Member) -> None:
    """For a link that went astray, and for a guest who has lost their browser's cookies."""
    if member.status not in Member.CURRENT or member.organiser or (member.user and not member.user.is_guest):
        raise Refused(_("Somebody who has an account logs in with it, and needs no link."))
    Member.objects.filter(pk=member.pk).update(claim_token=unguessable())


@transaction.atomic
def admit(member: Member) -> None:
    member.club.lock()
    if member.status in (Status.LEFT, Status.REMOVED):
        if member.status == Status.LEFT or not member.name:
            raise Refused(_("Somebody who has left must join again by themselves."))
        _require_room(member.club, 1)
    status = Status.ACTIVE if member.user_id else Status.LISTED
    token = member.claim_token or (None if member.user_id else unguessable())
    Member.objects.filter(pk=member.pk).update(status=status, claim_token=token)


@transaction.atomic
def part(member: Member, status: Member.Status) -> None:
    """Leave, or be removed. Their games stay."""
    member.club.lock()
    set_partner(member, None)
    Member.objects.filter(pk=member.pk).update(status=status, organiser=False, claim_token=None, reminders=None)
    member.attendances.filter(night__draws=None).delete()
    keep_an_organiser(member.club)
    _tell(member)


def _tell(member: Member) -> None:
    """So that their sockets ask again what they may watch."""
    if member.user_id:
        user_has_changed(member.user_id)


@transaction.atomic
def set_organiser(member: Member, organiser: bool) -> None:
    member.club.lock()
    if not active(member.club).filter(pk=member.pk).update(organiser=organiser):
        raise Refused(_("Only somebody who has joined can be an organiser."))
    if not active(member.club).filter(organiser=True).exists():
        raise Refused(_("A club needs an organiser. Name another first."))


def keep_an_organiser(club: Club) -> None:
    """If the last has gone, it falls to the longest-standing member, and to a guest only if nobody has an account."""
    if not active(club).filter(organiser=True).exists():
        heirs = active(club).order_by("pk")
        if heir := heirs.filter(user__guest_name="").first() or heirs.first():
            Member.objects.filter(pk=heir.pk).update(organiser=True)


@transaction.atomic
def set_partner(member: Member, partner: Member | None) -> None:
    if partner == member:
        raise Refused(_("Choose somebody else as the partner."))
    member.club.lock()
    both = [one.pk for one in (member, partner) if one]
    Member.objects.filter(partner__in=both).update(partner=None)
    Member.objects.filter(pk=member.pk).update(partner=partner)
    if partner:
        Member.objects.filter(pk=partner.pk).update(partner=member)


@transaction.atomic
def rename(member: Member, name: str) -> None:
    member.club.lock()
    if names.fold(name) != names.fold(member.name) and names.fold(name) in _folded_names(member.club):
        raise Refused(_("The club has a member of that name already."))
    Member.objects.filter(pk=member.pk).update(name=name)
