"""The site as its operator meets it: commands in real processes."""

import email.policy
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
import zipfile

import pytest
from aiosmtpd.controller import Controller
from django.db import connection, transaction

from games.engine.moves import DRAW
from games.matches import rows
from games.measure import services
from games.measure.site import COMMAND, Site, environment, free_port, wait_until
from games.ops import serving
from games.tests.sockets import Line
from games.tests.support import DATA, ROOT, dealt, people, person, skip_unless_in_ci

needs_redis = pytest.mark.skipif(not os.environ.get("REDIS_URL"), reason="runs with REDIS_URL set, as in CI")
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@pytest.fixture
def alone(tmp_path):
    """The environment of a new site, whatever the tests themselves run on."""
    return environment(CANASTA_DATA_DIR=str(tmp_path / "data"), DATABASE_URL="", REDIS_URL="")


def canasta(env, *args):
    return subprocess.run([*COMMAND, *map(str, args)], env=env, capture_output=True, text=True, timeout=900)


def fetch(url, data=None, **headers):
    try:
        with direct.open(urllib.request.Request(url, data, headers), timeout=20) as response:
            return response.status, response.read().decode(errors="replace"), response.headers
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode(), error.headers


@pytest.mark.parametrize(
    ("env", "args", "cause"),
    [
        ({"DATABASE_URL": "mysql://x/y"}, [], "DATABASE_URL must start with postgresql://"),
        ({"DATABASE_URL": "postgresql://ann:hunter2@127.0.0.1:1/x"}, [], "cannot reach PostgreSQL"),
        ({"REDIS_URL": "redis://127.0.0.1:1"}, [], "cannot reach Redis"),
        ({"PORT": "eighty"}, None, "PORT must be a whole number"),
        ({"CANASTA_DATA_DIR": str(DATA / "record-1.json")}, [], "CANASTA_DATA_DIR: cannot use"),
        ({"CANASTA_URL": "example.org"}, [], "CANASTA_URL must start with https://"),
        ({"CANASTA_SIGNUP": "invitation"}, [], "not a setting. Remove it, or did you mean CANASTA_SIGN_UP?"),
        ({"CANASTA_DEBUG": "1", "CANASTA_URL": "https://example.org"}, [], "insides of a public site. Remove it"),
        ({"CANASTA_DEBUG": "1"}, ["--host", "0.0.0.0"], "insides of a public site. Remove it"),
        ({"CANASTA_BACKUP_ZONE": "Mars/Tharsis"}, [], "must be a time zone such as"),
        ({"CANASTA_TRUSTED_PROXIES": "proxy.example.org"}, [], "must be addresses or networks"),
        ({}, ["--workers", 2], "Several workers need REDIS_URL"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_setting_gives_one_clear_line(alone, env, args, cause):
    done = canasta(alone | env, "serve", *([] if args is None else ["--port", 0, *args]))
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and cause in line and "hunter2" not in line


def test_a_taken_port_gives_one_clear_line(alone):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        [line] = canasta(alone, "serve", "--port", taken.getsockname()[1]).stderr.splitlines()
    assert "already in use" in line


def test_the_https_configuration_passes_the_deployment_checks(alone):
    done = canasta(
        alone | {"CANASTA_URL": "https://canasta.example.org"}, "check", "--deploy", "--fail-level", "WARNING"
    )
    assert done.returncode == 0, done.stderr


def test_runserver_works_on_a_fresh_folder(alone, tmp_path):
    run = ("sh", "-c", 'exec "$0" "$1" runserver --noreload "$3"', sys.executable, str(ROOT / "manage.py"))
    site = Site(tmp_path / "log", alone, run).start()
    assert "Play against bots" in fetch(site.url)[1]
    site.kill()


def test_a_checkout_that_is_run_from_another_folder_takes_its_nightly_backup_and_restores_it(alone, tmp_path):
    env = alone | {"PYTHONPATH": "", "CANASTA_BACKUP_HOUR": "3"}
    manage = sys.executable, str(ROOT / "manage.py")
    site = Site(tmp_path / "log", env, (*manage, "serve")).start()
    try:
        wait_until(lambda: "games.ops.nightly" in site.log.read_text(), "the nightly backup")
    finally:
        site.kill()
    [backup] = (tmp_path / "data/backups").glob("canasta-*.backup")
    elsewhere = env | {"CANASTA_DATA_DIR": str(tmp_path / "new")}
    done = subprocess.run([*manage, "restore", backup], env=elsewhere, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_wheel_serves_pages_static_files_bots_and_hindi_from_any_folder(alone, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "-wn", "-o", tmp_path, ROOT], check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        assert not any("/tests/" in name for name in wheel.namelist())
    info = next((tmp_path / "site").glob("*.dist-info"))
    assert "canasta = canasta_site.cli:main" in (info / "entry_points.txt").read_text()
    assert "Requires-Dist: django==5.2" in (info / "METADATA").read_text()
    env = alone | {"PYTHONPATH": str(tmp_path / "site")}
    site = Site(tmp_path / "log", env).start()
    page = fetch(site.url, **{"Accept-Language": "hi-IN"})[1]
    style = fetch(site.url + page.split('stylesheet" href="')[1].split('"')[0])
    site.kill()
    assert "कैनस्टा" in page and style[0] == 200 and "--felt" in style[1]
    done = subprocess.run(
        [*COMMAND, "arena", "club", "expert", "--matches=1"], env=env, cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0


def test_health_metrics_headers_and_the_size_limit(start_site):
    site = start_site(CANASTA_METRICS_TOKEN="token")
    line = Line(site, person(), dealt(people()).match.pk).ready()
    line.move(DRAW), line.at("1.1")
    assert json.loads(fetch(f"{site.url}/healthz")[1])["ok"]
    assert fetch(f"{site.url}/metrics")[0] == fetch(f"{site.url}/metrics", Authorization="Bearer no")[0] == 404
    assert "canasta_moves_total 1.0" in fetch(f"{site.url}/metrics", Authorization="Bearer token")[1]
    policy = fetch(site.url)[2]["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert fetch(f"{site.url}/new/", b"x" * 3_000_000)[:2] == (
        413,
        "That is too large. A request may be 2.5 MB at most.\n",
    )
    status, page, _ = fetch(f"{site.url}/import/", b"x" * 6_000_000, Accept="text/html", **{"Accept-Language": "hi"})
    assert status == 413 and "रिकॉर्ड अधिकतम 5 MB" in page
    sources = re.search("connect-src ([^;]*)", policy)[1].split()
    assert set(sources) == {"'self'", f"ws://127.0.0.1:{site.port}", f"wss://127.0.0.1:{site.port}"}


@needs_redis
def test_two_servers_share_a_table_through_redis(start_site):
    one, two, pk = start_site(), start_site(), dealt(people()).match.pk
    ann, bala = Line(one, person(), pk).ready(), Line(two, person("Bala"), pk).ready()
    ann.move(DRAW), bala.at("1.1")
    bala.client.post("/accounts/logout/")
    assert bala.close_code() == 4401


@needs_redis
@pytest.mark.skipif(connection.vendor != "postgresql", reason="runs on PostgreSQL, as in CI")
def test_a_server_that_freezes_with_a_match_locked_does_not_hold_it_up(start_site):
    one, two, pk = start_site(), start_site(), dealt(people()).match.pk
    ann, bala = Line(one, person(), pk).ready(), Line(two, person("Bala"), pk).ready()

    def somebody_waits_for_us():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
            return cursor.fetchone()

    with transaction.atomic():
        rows.lock_match(pk)
        bala.send("pause")
        wait_until(somebody_waits_for_us, "the second server")
        two.process.send_signal(signal.SIGSTOP)
    ann.move(DRAW)
    assert ann.at("1.1")
    two.process.send_signal(signal.SIGCONT)
    assert bala.at("1.1")


def test_a_reset_link_arrives_over_smtp(start_site):
    class Inbox(list):
        async def handle_DATA(self, server, session, envelope):
            self.append(envelope)
            return "250 OK"

    person(email="ann@example.org")
    post_office = Controller(inbox := Inbox(), "127.0.0.1", free_port(), server_hostname="localhost")
    post_office.start()
    try:
        site = start_site(CANASTA_URL="http://127.0.0.1", EMAIL_URL=f"smtp://127.0.0.1:{post_office.port}")
        token = "t" * 32
        form = urllib.parse.urlencode({"email": "ann@example.org", "csrfmiddlewaretoken": token}).encode()
        assert fetch(f"{site.url}/accounts/reset/", form, Cookie=f"csrftoken={token}")[0] == 200
    finally:
        post_office.stop()
    [letter] = inbox
    text = email.message_from_bytes(letter.content, policy=email.policy.default).get_content()
    assert letter.rcpt_tos == ["ann@example.org"]
    assert re.search(re.escape(site.url) + r"/accounts/reset/\S+/\S+/", text)


@pytest.mark.on_one_database
def test_a_socket_that_idles_through_three_pings_stays_open(site):
    """That is a minute, which is also when Twisted gives up on a silent HTTP connection."""
    if not os.environ.get("CI") or connection.vendor != "sqlite":
        pytest.skip("takes a minute, so runs only with CI set, on SQLite")
    line, pings = Line(site, person(), dealt(people(), clock=None).match.pk).ready(), []
    line.socket.process_event = lambda event, carry_on=line.socket.process_event: (pings.append(event), carry_on(event))
    opened = time.monotonic()
    wait_until(lambda: len(pings) >= 3 and time.monotonic() - opened > 61, "the pings", seconds=120)
    line.move(DRAW)
    assert line.at("1.1")


def measured(env, *args):
    """On PostgreSQL with Redis when the tests are, and on SQLite when they are."""
    postgres = connection.vendor == "postgresql"
    if postgres and not services.installed():
        skip_unless_in_ci("needs initdb and redis-server")
    done = canasta(env, *args, "--json", *["--postgres"] * postgres)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_nothing_is_lost_in_a_short_storm_of_faults(alone):
    result = measured(alone, "faulttest", "--faults", 8, "--tables", 2)
    assert sum(result["faults"].values()) == 8 and result["acknowledged_moves"] > 100 and result["reconnects"]
    assert result["errors"] == 0 and result["club_nights"] and len(result["by_rules"]) > 1
    assert result["letters"] and result["pad_rounds"] and result["puzzles"]


def test_the_load_test_plays_a_mix_like_real_use(alone):
    workers = 2 if connection.vendor == "postgresql" else 1
    args = ("--tables", 10, "--rate", 30, "--seconds", 3, "--workers", workers)
    result = measured(alone, "loadtest", "--mix", 1, *args)
    assert result["moves_per_second"] > 0 and result["ratio"] > 0 and result["reviews"]["asked"] == 1


def test_the_ways_of_saving_are_compared(alone):
    result = measured(alone, "savetest", "--tables", 4)
    assert {"sql_unlocked_ms", "orm_locked_ms", "versions_sql_ms", "versions_orm_ms"} <= result.keys()


def test_the_load_test_reports_its_figures(alone):
    result = measured(alone, "loadtest", "--tables", 3, "--rate", 20, "--seconds", 2, "--experts", 1)
    for key in ("moves_per_second", "p50_ms", "p99_ms", "cpu_ms_per_move", "baseline_cpu_ms_per_move", "rss_mb"):
        assert result[key] > 0
    assert result["errors"] == 0


def test_the_load_test_spreads_its_seats_over_servers_that_share_redis(alone):
    args = ("loadtest", "--tables", 3, "--rate", 20, "--seconds", 2, "--servers", 2, "--spread", 1)
    if connection.vendor == "postgresql":
        result = measured(alone, *args)
        assert result["moves_per_second"] > 0 and result["errors"] == 0
    else:
        done = canasta(alone, *args)
        assert done.returncode == 1 and "--postgres" in done.stderr


def test_the_page_test_reports_its_figures(alone):
    assert measured(alone, "pagetest", "--matches", 20, "--whole", 5)["matches"] == 71


def test_the_load_test_times_moves_during_each_crowd(alone):
    result = measured(alone, "loadtest", "--tables", 3, "--rate", 40, "--during", "all", "--percent", 1)
    assert result["errors"] == 0 and result["lobby"]["moves"] and result["deletion"]["matches"] == 200


def test_everybody_comes_back_after_a_restart(alone):
    result = measured(alone, "faulttest", "--kind", "restart", "--tables", 3, "--after", 0)
    assert (result["back"], result["clocks_running"], result["lost_on_time"]) == (12, 3, 0)


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_listening_on_every_ipv6_address_takes_ipv4_too():
    with serving.listen("::", 0) as listener, socket.create_connection(("127.0.0.1", listener.getsockname()[1])):
        assert listener.family == socket.AF_INET6
