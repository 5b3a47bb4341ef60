import os
from urllib.parse import urlsplit

import pytest
from django.core.cache import cache
from django.db import connection
from django.utils import translation
from hypothesis import HealthCheck, settings

from games.measure.site import Site, environment

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Real servers and browsers can time out on a busy machine. They get a second try, which the summary lists."""
    for item in items:
        if {"site_env", "alone"}.intersection(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(autouse=True)
def fresh_start(request):
    """Each test has throttles of its own, and starts in English."""
    cache.key_prefix = f"test-{os.getpid()}-{hash(request.node.nodeid)}-{os.urandom(4).hex()}"
    translation.activate("en")


@pytest.fixture
def site_env(transactional_db):
    """For a real process on the tests' database."""
    env = environment(CANASTA_BOT_PACE="0")
    name = connection.settings_dict["NAME"]
    if connection.vendor == "postgresql":
        env["DATABASE_URL"] = urlsplit(env["DATABASE_URL"])._replace(path=name).geturl()
    else:
        env["DATABASE_URL"] = f"sqlite:///{name}"
    return env


@pytest.fixture
def start_site(site_env, tmp_path):
    started = []

    def start(**env):
        started.append(Site(tmp_path / f"server-{len(started)}.log", site_env | env))
        return started[-1].start()

    yield start
    for site in started:
        site.kill()
        assert "Traceback" not in site.log.read_text(), site.log.read_text()


@pytest.fixture
def site(start_site):
    return start_site()
