"""Several workers, and the way of a table's sockets to one of them."""

import os
import signal
import socket
import time
from http.client import HTTPConnection

import pytest
import redis
from django.conf import settings

from games.engine.moves import DRAW
from games.matches.table import load
from games.measure.site import wait_until
from games.models import Presence, Server
from games.ops import handover
from games.tests.sockets import Line
from games.tests.support import dealt, discard, people, person

needs_redis = pytest.mark.skipif(not os.environ.get("REDIS_URL"), reason="runs with REDIS_URL set, as in CI")
pytestmark = pytest.mark.skipif(not hasattr(socket, "send_fds"), reason="this system cannot pass connections")
OF_WORKER = [b"/ws/table/%024x/" % number for number in range(3)]


@pytest.fixture
def workers():
    boxes = handover.Mailboxes(3)
    yield [handover.Handover(boxes, number) for number in range(3)]
    for pair in boxes.pairs:
        for end in pair:
            end.close()


def test_a_connection_reaches_its_tables_worker_with_its_request(workers):
    browser, server = socket.socketpair()
    with browser:
        with server:
            assert workers[0].pass_on(OF_WORKER[1], b"request", server.fileno())
        [(request, connection)] = workers[1].collect(4)
        with connection:
            connection.send(b"hello")
        assert (request, browser.recv(9), list(workers[2].collect(4))) == (b"request", b"hello", [])


def test_a_connection_stays_where_it_cannot_or_need_not_be_passed_on(workers):
    with socket.socket() as one:
        assert not workers[0].pass_on(OF_WORKER[0], b"own", one.fileno())
        assert not workers[0].pass_on(b"/ws/lobby/", b"no table's", one.fileno())
        assert not workers[0].pass_on(OF_WORKER[1], b"x" * (handover.LONGEST_REQUEST + 1), one.fileno())
        assert not all(workers[0].pass_on(OF_WORKER[1], b"x" * 30_000, one.fileno()) for _ in range(1000))


def test_a_silent_workers_tables_go_to_the_next_until_it_is_back(workers):
    boxes, match_id = workers[0].boxes, b"%024x" % 1
    boxes.alive_at[1] = time.monotonic() - handover.SECONDS_OF_SILENCE
    assert boxes.worker_for(match_id) == 2
    workers[1].show_life()
    assert boxes.worker_for(match_id) == 1


@pytest.fixture
def two(start_site):
    site = start_site("--workers", "2")
    wait_until(lambda: Server.objects.count() == 2, "both workers")
    return site


def seated(site, users, pk):
    return [Line(site, user, pk).ready() for user in users]


def servers_of(pk):
    return set(Presence.objects.filter(match=pk).values_list("server", flat=True))


def holder_of(site, line):
    port = line.socket.socket.getsockname()[1]
    [found] = [one for one in site.servers() if any(c.raddr and c.raddr.port == port for c in one.net_connections())]
    return found


def table_of_worker(users, worker):
    while int((pk := dealt(users).match.pk), 16) % 2 != worker:
        pass
    return pk


@needs_redis
def test_each_table_is_on_one_worker_and_its_moves_stay_out_of_redis(two):
    users = people()
    tables = [table_of_worker(users, number % 2) for number in range(6)]
    lines = [seated(two, users, pk) for pk in tables]
    assert [len(servers_of(pk)) for pk in tables] == [1] * 6 and servers_of(tables[0]) != servers_of(tables[1])
    with redis.Redis.from_url(settings.REDIS_URL).pubsub() as overheard:
        overheard.psubscribe(f"*match.{tables[0]}")
        assert overheard.get_message(timeout=20)["type"] == "psubscribe"
        lines[0][0].move(DRAW), lines[0][3].at("1.1")
        heard = iter(lambda: overheard.get_message(timeout=0.5), None)
        assert not [one for one in heard if b"notice" in one["data"]]


@needs_redis
def test_the_site_stops_when_it_is_told_to_although_bots_have_thought(two):
    table = dealt([None, person()])
    wait_until(lambda: load(table.match.pk).match.move_count, "a bot's move")
    two.process.terminate()
    assert two.process.wait(60) == 0


@needs_redis
def test_a_socket_on_a_proxys_reused_connection_is_passed_on_too(two):
    [ann, *_] = users = people()
    for worker in (0, 1, 0, 1):
        pk, proxy = table_of_worker(users, worker), HTTPConnection("127.0.0.1", two.port)
        seated(two, users[1:2], pk)
        proxy.request("GET", "/healthz")
        proxy.getresponse().read()
        Line(two, ann, pk, over=proxy.sock).ready()
        assert len(servers_of(pk)) == 1


@needs_redis
def test_a_dead_workers_table_goes_on_and_the_other_workers_is_not_touched(two):
    users = people()
    hit, spared = (table_of_worker(users, worker) for worker in (0, 1))
    lines, others = seated(two, users, hit), seated(two, users, spared)
    before = load(spared).match
    holder_of(two, lines[0]).kill()
    lines = seated(two, users, hit)
    lines[0].move(DRAW), lines[2].at("1.1")
    wait_until(lambda: load(hit).match.outage_at, "the outage to be noticed")
    after = load(spared).match
    assert (after.version, after.deadline) == (before.version, before.deadline)
    others[0].move(DRAW), others[1].at("1.1")


@needs_redis
def test_a_table_that_a_frozen_worker_has_divided_stays_in_step(two):
    [ann, bala, *_] = users = people()
    first = Line(two, ann, pk := dealt(users, clock=None).match.pk).ready()
    frozen = holder_of(two, first)
    frozen.send_signal(signal.SIGSTOP)
    try:
        time.sleep(handover.SECONDS_OF_SILENCE)
        second = Line(two, bala, pk).ready()
    finally:
        frozen.send_signal(signal.SIGCONT)
    assert holder_of(two, second) != frozen
    first.move(DRAW), first.at("1.1"), second.at("1.1")
    first.move(discard(load(pk).state.hand[0])), second.at("1.2")
    second.move(DRAW), first.at("1.3")


@needs_redis
def test_servers_that_share_a_table_tell_each_other_of_its_moves(start_site):
    one, other, pk = start_site(), start_site(), dealt(people()).match.pk
    with redis.Redis.from_url(settings.REDIS_URL).pubsub() as overheard:
        overheard.psubscribe(f"*match.{pk}")

        def hear(word):
            while word not in str(overheard.get_message(timeout=20)["data"]):
                pass

        ann = Line(one, person(), pk).ready()
        hear("call")
        Line(other, person("Bala"), pk).ready()
        hear("answer")
        wait_until(lambda: Server.objects.count() == 2, "both servers")
        beat = Server.objects.latest("beat_at").beat_at
        wait_until(lambda: not Server.objects.filter(beat_at__lte=beat).exists(), "each to know of the other")
        while overheard.get_message():
            pass
        ann.move(DRAW)
        hear("notice")
