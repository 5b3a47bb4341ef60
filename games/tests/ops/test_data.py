"""Backups, the move to PostgreSQL, the audit, and data stored by earlier releases."""

import gzip
import json
import sqlite3
from contextlib import closing
from io import StringIO

import pytest
from django.core.management import call_command

from games.measure import services
from games.measure.load.stored import bots_only
from games.measure.site import Site, wait_until
from games.models import Match, Move, Round
from games.tests.support import DATA, finished, people, skip_unless_in_ci

from .test_running import alone, canasta  # noqa: F401

RECORDS = (
    "import json; from games.models import *; from games.replay.export import record; from accounts.models import User;"
    "User.objects.create_user('Newcomer');"
    "print(json.dumps([[record(m) for m in Match.objects.order_by('created_at')],"
    "[str(line) for line in ChatLine.objects.all()]]))"
)


@pytest.fixture
def first_release(tmp_path):
    path = tmp_path / "first.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(gzip.decompress((DATA / "database-1.sql.gz").read_bytes()).decode())
    return path


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_site(request, alone):  # noqa: F811
    if request.param == "sqlite":
        yield alone
        return
    if not services.installed():
        skip_unless_in_ci("needs initdb and redis-server")
    with services.running() as started:
        yield alone | started.env


def test_a_first_release_database_opens_whole_on_either_database(empty_site, first_release):
    assert "Restored 4 users and 2 matches" in canasta(empty_site, "restore", first_release).stdout
    assert "2 matches replayed, 0 differ" in canasta(empty_site, "audit").stdout
    (record, unfinished), chat = json.loads(canasta(empty_site, "shell", "-v0", "-c", RECORDS).stdout)
    assert record == json.loads((DATA / "record-1.json").read_text())
    assert (len(unfinished["rounds"]), chat) == (1, ["नमस्ते"])


def test_a_backup_taken_while_matches_run_restores_whole(empty_site, tmp_path):
    site = Site(tmp_path / "log", empty_site | {"CANASTA_BOT_PACE": "1"}).start()
    start = f"from {bots_only.__module__} import bots_only; [bots_only('beginner', 10**6) for _ in range(3)]"
    canasta(empty_site, "shell", "-c", start)
    count = "from games.models import Move; print(Move.objects.count())"

    def moves():
        return int(canasta(empty_site, "shell", "-v0", "-c", count).stdout)

    wait_until(lambda: moves() > 20, "the bots")
    backup = tmp_path / "backup"
    assert canasta(empty_site, "backup", backup).returncode == 0
    assert "exists already" in canasta(empty_site, "backup", backup).stderr
    assert "A server is using" in canasta(empty_site, "restore", backup).stderr
    site.kill()
    before = moves()
    assert "--replace" in canasta(empty_site, "restore", backup).stderr
    (tmp_path / "cut").write_bytes(backup.read_bytes()[:5000])
    for bad in (tmp_path / "log", tmp_path / "cut"):
        assert len(canasta(empty_site, "restore", bad, "--replace").stderr.splitlines()) == 1
    assert moves() == before
    assert canasta(empty_site, "restore", backup, "--replace").returncode == 0
    assert 20 < moves() < before and "3 matches replayed, 0 differ" in canasta(empty_site, "audit").stdout
    assert len(list((tmp_path / "data/backups").glob("before-restore-*"))) == 1


def test_a_club_in_the_middle_of_a_night_is_in_the_backup(empty_site, alone, tmp_path):  # noqa: F811
    old, backup = alone | {"CANASTA_DATA_DIR": str(tmp_path / "old")}, tmp_path / "backup"
    night = (
        "from games.tests.clubs.support import *; night = tonight(club_of(6));"
        "evening.draw(night, 1, 'most_rounds:1', True); finish(night.draws.get()); evening.draw(night, 2, '', True)"
    )
    for command in (["migrate"], ["shell", "-c", night], ["backup", backup]):
        assert canasta(old, *command).returncode == 0
    assert canasta(empty_site, "restore", backup).returncode == 0
    before, after = (json.loads(canasta(site, "dumpdata", "clubs").stdout) for site in (old, empty_site))
    assert sorted(map(str, after)) == sorted(map(str, before))
    assert [row["fields"]["status"] for row in after if row["model"] == "clubs.game"].count("played") == 2


def test_all_of_a_member_who_has_used_everything_is_in_the_backup(empty_site, alone, tmp_path):  # noqa: F811
    old, backup = alone | {"CANASTA_DATA_DIR": str(tmp_path / "old")}, tmp_path / "backup"
    fill = "from games.tests.players.veteran import veteran; veteran()"
    for command in (["migrate"], ["shell", "-c", fill], ["backup", backup]):
        assert canasta(old, *command).returncode == 0
    assert canasta(empty_site, "restore", backup).returncode == 0
    apps = "accounts", "games", "pad", "clubs", "duplicate", "sessions"
    before, after = (json.loads(canasta(site, "dumpdata", *apps).stdout) for site in (old, empty_site))
    assert sorted(json.dumps(row, sort_keys=True) for row in after) == sorted(
        json.dumps(row, sort_keys=True) for row in before
    )
    assert {"games.puzzletry", "pad.pad", "accounts.letter", "accounts.passkey"} <= {row["model"] for row in after}


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("tamper", "report"),
    [
        (lambda: Round.objects.update(scores=[1, 2]), "not the stored [1, 2]"),
        (lambda: Match.objects.update(totals=[0, 0]), "the totals are"),
        (lambda: Match.objects.update(winner=None), "stored winner"),
        (lambda: Match.objects.update(secret="other"), "does not follow from the seeds"),
        (lambda: Move.objects.filter(number=2).delete(), "does not replay"),
        (lambda: Move.objects.filter(number=2).update(seat=3), "wrong numbers or seats"),
    ],
)
def test_the_audit_reports_what_differs(tamper, report):
    pk, printed = finished(people()).match.pk, StringIO()
    call_command("audit", stdout=printed)
    tamper()
    with pytest.raises(SystemExit):
        call_command("audit", stdout=printed)
    assert f"{pk}: " in printed.getvalue() and report in printed.getvalue()


def test_guests_and_paused_matches_of_the_first_release_get_the_safeguards(alone, first_release):  # noqa: F811
    with closing(sqlite3.connect(first_release)) as db, db:
        db.execute("UPDATE accounts_user SET guest_name = 'Guest' WHERE id = 1")
        db.execute("UPDATE games_match SET paused = 1, clock = 90 WHERE status != 'finished'")
    canasta(alone, "restore", first_release)
    seats = "print(*Seat.objects.filter(user=1).order_by('pk').values_list('name', 'wants_pause'))"
    assert canasta(alone, "shell", "-v0", "-c", seats).stdout == "('Ann', False) ('Guest 1', True)\n"
