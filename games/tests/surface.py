"""What programs outside this project can depend on. `python -m games.tests.surface` prints it as JSON."""

import ast
import inspect
import json
import os
import re
from hashlib import sha256
from importlib import import_module
from pathlib import Path

import django

PACKAGES = ("accounts", "canasta_site", "games")


def signature(thing):
    """Each parameter as `name`, `name=` if it has a default, `*name` or `**name`. A lone `*` ends the positional."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    words = []
    for one in parameters:
        if one.kind == one.KEYWORD_ONLY and not any(word.startswith("*") for word in words):
            words.append("*")
        stars = {one.VAR_POSITIONAL: "*", one.VAR_KEYWORD: "**"}.get(one.kind, "")
        words.append(stars + one.name + "=" * (one.default is not one.empty))
    return " ".join(words)


def _defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from ((name.id, node) for name in ast.walk(target) if isinstance(name, ast.Name))


def _public(owner, body, prefix):
    for name, node in _defined(body):
        if not name.startswith("_") and hasattr(owner, name):
            thing = getattr(owner, name)
            yield prefix + name, None if isinstance(node, ast.Assign | ast.AnnAssign) else signature(thing)
            if isinstance(node, ast.ClassDef):
                yield from _public(thing, node.body, f"{prefix}{name}.")


def names(root):
    found = {}
    for path in sorted(path for package in PACKAGES for path in (root / package).rglob("*.py")):
        parts = path.relative_to(root).with_suffix("").parts
        if {"tests", "migrations", "__main__"}.isdisjoint(parts):
            module = ".".join(parts).removesuffix(".__init__")
            found[module] = dict(_public(import_module(module), ast.parse(path.read_text()).body, ""))
    return found


def routes(patterns=None, prefix="", space=""):
    from django.urls import URLResolver, get_resolver

    for one in get_resolver().url_patterns if patterns is None else patterns:
        if not isinstance(one, URLResolver):
            yield space + one.name, f"{prefix}{one.pattern}"
        elif one.namespace != "admin":
            yield from routes(
                one.url_patterns, f"{prefix}{one.pattern}", f"{one.namespace}:" if one.namespace else space
            )


def commands():
    from django.core.management import get_commands, load_command_class

    for name, app in sorted(get_commands().items()):
        if app in PACKAGES:
            actions = load_command_class(app, name).create_parser("canasta", name)._actions
            yield name, [word for action in actions for word in action.option_strings or [action.dest]]


def surface():
    from django.conf import settings

    from games.engine.rules import HOUSE_RULES, PRESETS
    from games.live.routing import routes as sockets
    from games.live.table_socket import ACTIONS

    root = Path(settings.BASE_DIR)
    migrations = sorted(path for package in PACKAGES for path in (root / package).glob("migrations/0*.py"))
    return {
        "names": names(root),
        "routes": dict(routes()),
        "sockets": [pattern for _, pattern, _ in sockets],
        "messages": list(ACTIONS),
        "commands": dict(commands()),
        "settings": re.findall(r"^\| `([A-Z_]+)` \|", (root / "docs/running.md").read_text(), re.MULTILINE),
        "presets": {name: rules.to_json() for name, rules in PRESETS.items()},
        "house_rules": {key: list(values) for key, values in HOUSE_RULES.items()},
        "migrations": {path.relative_to(root).as_posix(): sha256(path.read_bytes()).hexdigest() for path in migrations},
    }


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "canasta_site.tests.settings"
    django.setup()
    print(json.dumps(surface(), indent=1))
