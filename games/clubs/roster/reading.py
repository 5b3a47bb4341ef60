"""What each line of a roster is taken to mean. Every line that has anything on it gives at least one entry."""

import re
from collections.abc import Iterable, Iterator
from email.utils import getaddresses
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import names

from . import cells
from .cells import Line

# Translators: headings of a spreadsheet's column of whole names, in small letters and without their spaces.
WHOLE = gettext_noop("name names fullname member members membername player players playername")
# Translators: likewise, of a column of first names.
FIRST = gettext_noop("first firstname givenname forename")
# Translators: likewise, of a column of surnames.
LAST = gettext_noop("last lastname surname familyname")
HEADER_WITHIN = 10  # lines, after a title
LONGEST_CELL = 200
BULLET = re.compile(r"^(?:[-*•]|\d{1,3}[.)])\s+")
MAIL_HEADER = re.compile(r"^\s*(?:to|cc|bcc):", re.IGNORECASE)
ADDRESS_OR_NUMBER = re.compile(r"\S+@\S+|[+(]?\d[\d ()./-]{3,}\d\)?")
LOST_LETTERS = re.compile(r"\?\?|\w\?\w|\ufffd")


class Entry(NamedTuple):
    line: int
    given: str
    name: str = ""  # none if it was not understood
    doubt: str = ""
    is_heading: bool = False


def _shown(line: Line) -> str:
    return " · ".join(names.tidy(cell)[:LONGEST_CELL] for cell in line.cells if cell.strip())


def _in_order(name: str) -> str:
    """
    >>> _in_order("Rao, Ann"), _in_order("Roy Marsh, Sr."), _in_order("Marsh, Roy, Jr.")
    ('Ann Rao', 'Roy Marsh Sr.', 'Roy Marsh Jr.')
    """
    import nameparser  # Here, since most processes never need it.

    return str(nameparser.parse(name)).replace(",", "") if "," in name else name


def _entry(line: Line, cell: str, doubt: str = "") -> Entry:
    given = _shown(line)
    name = BULLET.sub("", names.tidy(cell[:LONGEST_CELL]))
    if LOST_LETTERS.search(name):
        return Entry(line.number, given, doubt=_("Its letters were lost in saving. Save the list as “CSV UTF-8”."))
    if ADDRESS_OR_NUMBER.search(name):
        name = names.tidy(ADDRESS_OR_NUMBER.sub(" ", name)).strip(" ,;|")
        doubt = _("An address or a number was left out.")
    if not name:
        return Entry(line.number, given, doubt=_("There is no name here. Type one to add this person."))
    if all(len(part.split()) > 1 for part in name.split(",")) and "," in name:
        doubt = _("This was read as one person, with the surname first.")
    try:
        names.validate(name := _in_order(name))
        return Entry(line.number, given, names.title(name, names.MAX_LENGTH), doubt)
    except ValidationError as error:
        return Entry(line.number, given, doubt=error.messages[0])


@cache
def _in_every_language(words: str) -> frozenset[str]:
    """A club's list need not be in the language of its organiser's pages."""
    found = set[str]()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found.update(_(words).casefold().split())
    return frozenset(found)


def _name_columns(line: Line) -> list[int]:
    """If this is a header. Beside a column of first names, “Name” may be the surname."""
    headings = [re.sub(r"[\s_:.*-]", "", cell.casefold()) for cell in line.cells]
    whole, first, last = (
        [place for place, heading in enumerate(headings) if heading in _in_every_language(words)][:1]
        for words in (WHOLE, FIRST, LAST)
    )
    return (first or whole) + last if last else first + whole


def _header_among(lines: list[Line]) -> Line | None:
    """A title may be “Members” too, so it is the widest, and of those the first."""
    headers = [line for line in lines[:HEADER_WITHIN] if _name_columns(line)]
    return max(headers, key=lambda line: sum(bool(cell.strip()) for cell in line.cells), default=None)


def _heading(line: Line) -> Entry:
    return Entry(line.number, _shown(line), is_heading=True)


def _is_comment(line: Line) -> bool:
    return _shown(line).startswith(("# ", "sep="))


def _without_header(line: Line) -> Iterator[Entry]:
    """Addresses and numbers are passed over."""
    wordy = [cell for cell in line.cells if any(map(str.isalpha, ADDRESS_OR_NUMBER.sub("", cell[:LONGEST_CELL])))]
    if _is_comment(line):
        yield _heading(line)
    elif not wordy:
        addresses = [Line(line.number, [cell]) for cell in line.cells if "@" in cell]
        yield from (_entry(one, "") for one in (addresses if len(addresses) > 1 else [line]))
    elif len(wordy) == 1:
        yield _entry(line, wordy[0])
    elif len(wordy) == 2 and line.delimiter == "," and min(len(cell.split()) for cell in wordy) == 1:
        is_turned = not _in_order(", ".join(wordy)[:LONGEST_CELL]).startswith(wordy[0].strip())
        yield _entry(line, ", ".join(wordy), _("This was read as one person, with the surname first.") * is_turned)
    else:
        doubt = _("This may be more than one person. Type the name, or put “Name” above the column of names.")
        yield Entry(line.number, _shown(line), doubt=doubt)


def _has_both(parts: list[str]) -> bool:
    """Whether the second cell is a whole name, with the first cell's first name in it."""
    if len(parts) < 2:
        return False
    first, whole = (set(part.replace(",", " ").split()) for part in parts)
    return bool(first) and first < whole


def _under_header(header: Line, line: Line) -> Iterator[Entry]:
    columns = _name_columns(header)
    parts = [line.cells[column] for column in columns if column < len(line.cells)]
    if _has_both(parts):
        del parts[0]
    name = " ".join(parts)
    if line.cells == header.cells or _is_comment(line):
        yield _heading(line)
    elif any(cell.strip() for cell in line.cells[len(header.cells) :]):
        yield from _without_header(line)  # Its columns are not the header's.
    else:
        yield _entry(line, name.replace(",", " ") if len(parts) > 1 else name)


def _table(lines: Iterable[Line], header: Line | None) -> Iterator[Entry]:
    for line in filter(_shown, lines):
        if header is None:
            yield from _without_header(line)
        elif line.number <= header.number:
            yield _heading(line)
        else:
            yield from _under_header(header, line)


def _recipients(number: int, text: str) -> Iterator[Entry]:
    """Outlook parts them with semicolons, and leaves a comma in a name unquoted."""
    for part in filter(str.strip, MAIL_HEADER.sub("", text).split(";")):
        if part.count("@") == 1:
            name, _bracket, address = part.rpartition("<")
            people = [(name.strip().strip("\"'"), address.strip(" ,>"))]
        else:
            people = getaddresses([part.strip(" ,")])
        for name, address in people:
            yield _entry(Line(number, [name, address] if name or address else [part]), name)


def of_text(text: str) -> Iterator[Entry]:
    """Under a header all lines have its delimiter. With none, a paste may have a different one on each."""
    raw = cells.split(text)

    def alone(number: int) -> Line:
        [line] = cells.parse([raw[number - 1]], cells.delimiter_of(raw[number - 1]), number)
        return line

    filled = [number for number, line in enumerate(raw, 1) if line.strip()]
    if header := _header_among([alone(number) for number in filled[:HEADER_WITHIN]]):
        above = [alone(number) for number in filled if number <= header.number]
        yield from _table(above + cells.parse(raw[header.number :], header.delimiter, header.number + 1), header)
        return
    for number in filled:
        if "<" in raw[number - 1] and "@" in raw[number - 1]:
            yield from _recipients(number, raw[number - 1])
        else:
            yield from _table([alone(number)], None)


def of_workbook(data: bytes) -> Iterator[Entry]:
    for lines in cells.sheets(data):
        yield from _table(lines, _header_among(lines))
