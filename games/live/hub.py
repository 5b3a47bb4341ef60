"""Telling every server process that something has changed.

A notice is a topic and a version, never the news itself, so no card passes through Redis and a lost notice costs
only a moment: see `rooms.catch_up`. Listeners in this process are called directly. The channel layer, if there
is one, carries the notice to the other processes, each of which subscribes once per topic. Only voice sends a small
dict in the place of the version, and repeats what may have been lost.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

from . import db, tasks

Version = int | dict[str, Any]
Listener = Callable[[Any], None]

SERVER = secrets.token_hex(8)
# Set by the heartbeat. With no other server there is nobody to tell; a new one is noticed within a second.
alone = False

_listeners: dict[str, set[Listener]] = {}
_subscribed: set[str] = set()
_loop: asyncio.AbstractEventLoop | None = None
_topics_changed = asyncio.Event()


def start() -> None:
    global _loop
    _loop = asyncio.get_running_loop()
    if layer := get_channel_layer():
        logging.getLogger("channels_redis.pubsub").addFilter(_in_one_line)
        tasks.repeat(lambda: _relay(layer), 1, "Listening to Redis")


def _in_one_line(record: logging.LogRecord) -> bool:
    """While Redis is down, the channel layer would log a traceback every second."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, RedisError):
        tasks.report("Listening to Redis", error)
    return not isinstance(error, RedisError)


def listen(topic: str, listener: Listener) -> None:
    _listeners.setdefault(topic, set()).add(listener)
    _topics_changed.set()


def ignore(topic: str, listener: Listener) -> None:
    _listeners.get(topic, set()).discard(listener)
    if not _listeners.get(topic):
        _listeners.pop(topic, None)
        _topics_changed.set()


def announce(topic: str, version: Version = 0) -> None:
    """From any thread. Outside a server, such as in a management command, the servers' polling finds the change."""
    if _loop:
        db.on_the_loop(_loop, partial(_publish, topic, version))


def _publish(topic: str, version: Version) -> None:
    _deliver(topic, version)
    if not alone and (layer := get_channel_layer()):
        tasks.spawn(_send(layer, topic, version), "Telling the other servers")


async def _send(layer: Any, topic: str, version: Version) -> None:
    with suppress(RedisError):
        await layer.group_send(topic, {"type": "notice", "topic": topic, "version": version, "from": SERVER})


def _deliver(topic: str, version: Version) -> None:
    for listener in list(_listeners.get(topic, ())):
        listener(version)


async def _relay(layer: Any) -> None:
    channel = await layer.new_channel()
    tasks.repeat(lambda: _subscribe(layer, channel), 1, "Subscribing to Redis", _topics_changed)
    while True:
        notice = await layer.receive(channel)
        if notice["from"] != SERVER:
            _deliver(notice["topic"], notice["version"])


async def _subscribe(layer: Any, channel: str) -> None:
    for topic in _listeners.keys() - _subscribed:
        await layer.group_add(topic, channel)
        _subscribed.add(topic)
    for topic in _subscribed - _listeners.keys():
        await layer.group_discard(topic, channel)
        _subscribed.discard(topic)
