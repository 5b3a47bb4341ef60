"""Bring the message catalogues up to date with the code, and compile them. Needs no gettext.

.venv/bin/python scripts/translations.py          rewrite the .po and .mo files
.venv/bin/python scripts/translations.py --check  change nothing; fail on anything missing or stale
"""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polib
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.conf import settings
from django.utils.translation import templatize

ROOT = Path(__file__).resolve().parent.parent
KEYWORDS: Any = DEFAULT_KEYWORDS | {"gettext_lazy": None, "n": (1, 2), "p": ((1, "c"), 2)}
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sd]|\{\w+\}|</?\w+>")


def sources() -> Iterator[str]:
    for folder in ("accounts", "canasta_site", "games"):
        yield from (path.read_text() for path in sorted((ROOT / folder).rglob("*.py")) if "tests" not in path.parts)
    for path in sorted((ROOT / "templates").rglob("*.*")):
        yield "\n".join(line.lstrip() for line in templatize(path.read_text()).splitlines())


def wanted() -> list[polib.POEntry]:
    found = {}
    for source in sources():
        for _, message, _, context in extract("python", io.BytesIO(source.encode()), KEYWORDS):
            singular, plural = (message, "") if isinstance(message, str) else message[:2]
            found[context, singular] = polib.POEntry(msgctxt=context, msgid=singular, msgid_plural=plural)
    return list(found.values())


def faults(entry: polib.POEntry) -> Iterator[str]:
    texts = list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]
    english = set(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))
    if not all(texts):
        yield f"not translated: {entry.msgid}"
    elif any(set(PLACEHOLDER.findall(text)) != english for text in texts):
        yield f"placeholders differ: {entry.msgid}"


def update(path: Path, write: bool) -> list[str]:
    """Returns what is wrong with this catalogue."""
    old, new = polib.pofile(str(path)), polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    known = {(entry.msgctxt, entry.msgid, entry.msgid_plural): entry for entry in old}
    for entry in wanted():
        entry.msgstr_plural = {0: "", 1: ""} if entry.msgid_plural else {}
        new.append(known.pop((entry.msgctxt, entry.msgid, entry.msgid_plural), entry))
    found, compiled = [fault for entry in new for fault in faults(entry)], path.with_suffix(".mo")
    if write:
        new.save(str(path))
        compiled.write_bytes(new.to_binary())
        return found
    found += [f"no longer used: {entry.msgid}" for entry in known.values()]
    return found + ([] if compiled.read_bytes() == old.to_binary() else [f"{compiled.name} is stale"])


def main() -> None:
    settings.configure()
    catalogues = sorted((ROOT / "canasta_site/locale").rglob("django.po"))
    found = [fault for path in catalogues for fault in update(path, write="--check" not in sys.argv)]
    sys.exit("\n".join(found) or 0)


if __name__ == "__main__":
    main()
