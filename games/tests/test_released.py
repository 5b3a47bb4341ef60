"""A program written against a release keeps working: its names, arguments, routes, commands and presets stay."""

import json
from functools import reduce
from importlib import import_module

import pytest

from . import surface
from .support import DATA, ROOT

RELEASED = json.loads((DATA / "surface-1.json").read_text())


def accepts_every_call(new, old):
    """
    >>> [accepts_every_call(new, "a b=") for new in ("a b= c=", "a= b=", "a b", "a c= b=", "a * b=", "a b= * c")]
    [True, True, False, False, False, False]
    """

    def positional(words):
        return [word.rstrip("=") for word in words[: next((n for n, w in enumerate(words) if w[0] == "*"), None)]]

    if new == "*args **kwargs":
        return True
    new, old = new.split(), old.split()
    kept = all(word in new or f"{word}=" in new for word in old if word != "*")
    optional = all(word in old or word[0] == "*" or word[-1] == "=" for word in new)
    return kept and optional and positional(new)[: len(positional(old))] == positional(old)


@pytest.mark.parametrize("module", RELEASED["names"])
def test_names_and_arguments(module):
    imported = import_module(module)
    for name, old in RELEASED["names"][module].items():
        thing = reduce(getattr, name.split("."), imported)
        assert old is None or accepts_every_call(surface.signature(thing), old), name


@pytest.fixture(scope="module")
def today():
    return surface.surface()


@pytest.mark.parametrize("part", ["routes", "migrations"])
def test_what_never_changes(today, part):
    assert {key: today[part].get(key) for key in RELEASED[part]} == RELEASED[part]


@pytest.mark.parametrize("part", ["sockets", "messages"])
def test_sockets_and_their_messages(today, part):
    assert set(RELEASED[part]) <= set(today[part])


@pytest.mark.parametrize("part", ["commands", "house_rules"])
def test_flags_and_choices(today, part):
    for name, words in RELEASED[part].items():
        assert set(words) <= set(today[part][name]), name


def test_presets(today):
    for name, fields in RELEASED["presets"].items():
        assert {key: today["presets"][name][key] for key in fields} == fields


def test_settings_are_still_read():
    code = "".join(
        path.read_text() for path in [*ROOT.glob("canasta_site/*.py"), *ROOT.glob("games/management/*/*.py")]
    )
    assert [name for name in RELEASED["settings"] if f'"{name}"' not in code] == []
