"""Names from a pasted list, or from a CSV file as spreadsheets save it."""

import csv
import io
import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import names
from games.engine.errors import Malformed, excerpt
from games.engine.recordfile import decode

DELIMITERS = ",;\t|"
WHOLE = {"name", "names", "fullname", "member", "members", "membername", "player", "players", "playername", "नाम"}
FIRST = {"first", "firstname", "givenname", "forename"}
LAST = {"last", "lastname", "surname", "familyname"}
HEADER_WITHIN = 10  # lines, after a title
BULLET = re.compile(r"^(?:[-*•]|\d{1,3}[.)])\s+")
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))
SPREADSHEETS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Row = tuple[int, list[str]]  # its line, and its cells


def text_of(data: bytes) -> str:
    try:
        if not data.startswith(SPREADSHEETS):
            return decode(data)
    except Malformed:
        pass
    raise ValidationError(_("This is not a CSV file. In your spreadsheet, choose Save As and then CSV."))


def _rows(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, list(map(names.tidy, cells))) for cells in reader]
    except csv.Error:
        raise ValidationError(_("Line %(line)s cannot be read.") % {"line": reader.line_num}) from None
    return [(line, cells) for line, cells in rows if any(cells) and not cells[0].startswith(("#", "sep="))]


def _name_columns(cells: list[str]) -> list[int]:
    """If this is a header."""
    headings = [re.sub(r"[\s_:.*-]", "", cell.casefold()) for cell in cells]
    whole, first, last = ([n for n, one in enumerate(headings) if one in known][:1] for known in (WHOLE, FIRST, LAST))
    return (first or whole) + last if last else whole or first


def _without_header(line: int, cells: list[str]) -> str:
    """Addresses and numbers are passed over. "Rao, Ann" may be one person or two, so that is asked back."""
    wordy = [cell for cell in cells if "@" not in cell and any(map(str.isalpha, cell))]
    if len(wordy) != 1:
        message = _("Line %(line)s, “%(text)s”, is not one name. Give one name a line, or head the column “Name”.")
        raise ValidationError(message % {"line": line, "text": excerpt(", ".join(filter(None, cells)))})
    return wordy[0]


def _checked(line: int, name: str) -> str:
    """
    >>> _checked(1, "2. Rao, Ann")
    'Ann Rao'
    """
    name = BULLET.sub("", name)
    if name.count(",") == 1:
        name = names.tidy(" ".join(name.split(",")[::-1]))
    try:
        names.validate(name)
        return names.title(name, names.MAX_LENGTH)
    except ValidationError as error:
        facts = {"line": line, "text": excerpt(name), "cause": error.messages[0]}
        raise ValidationError(_("Line %(line)s, “%(text)s”: %(cause)s") % facts) from None


def read(text: str) -> list[str]:
    """Raises `ValidationError`, which names the line."""
    text = text.translate(INVISIBLE)
    splits = sorted(
        (_rows(text, one) for one in DELIMITERS), key=lambda rows: -sum(len(cells) > 1 for _line, cells in rows)
    )
    for rows in splits:
        headers = [(len(cells), -n) for n, (_line, cells) in enumerate(rows[:HEADER_WITHIN]) if _name_columns(cells)]
        if headers:
            start = -max(headers)[1]
            return _under_header(rows[start][1], rows[start + 1 :])
    return [_checked(line, _without_header(line, cells)) for line, cells in splits[0]]


def _under_header(header: list[str], rows: list[Row]) -> list[str]:
    columns, found = _name_columns(header), []
    for line, cells in rows:
        if any(cells[len(header) :]):
            message = _(
                "Line %(line)s has more columns than the heading. Put a name that has a comma in quotation marks."
            )
            raise ValidationError(message % {"line": line})
        name = names.tidy(" ".join(cells[column] for column in columns if column < len(cells)))
        if name and cells != header:
            found.append(_checked(line, name))
    return found
