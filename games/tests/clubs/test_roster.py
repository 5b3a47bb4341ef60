"""A roster as people paste and save it. The names are made up."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from games.clubs.roster.forms import RosterForm
from games.tests.support import client_for, person

from .support import club_of, members


def workbook(*rows, far_away=None):
    book, file = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    if far_away:
        book.active["A1048576"] = far_away
    book.save(file)
    return file.getvalue()


def form_of(data):
    files = {} if isinstance(data, str) else {"file": SimpleUploadedFile("list", data)}
    form = RosterForm({} if files else {"text": data}, files)
    form.is_valid()
    return form


def entries(data):
    return [entry for entry in form_of(data).entries if not entry.is_heading]


@pytest.mark.parametrize(
    "data",
    [
        "Ann Rao\nZoë O’Neil\n",
        "1. Ann Rao\r\n\r\n2.  Zoë   O’Neil",
        "Ann Rao, ann@example.org\n555-0101,Zoë O’Neil",
        "Ann Rao, 555-0100\nZoë O’Neil\t555-1234",
        '\ufeffName,Phone\r\n"Rao, Ann",555\r\n,\r\nZoë O’Neil,\r\n',
        'Name,Notes\nAnn Rao,"likes tea,\nand cake"\nZoë O’Neil,',
        'To: Ann Rao <ann@example.org>, "O’Neil, Zoë" <zoe@example.org>',
        "Rao, Ann <ann@example.org>; O’Neil, Zoë <zoe@example.org>;",
        "sep=;\nThursday Club;;\n\nLast name;E-mail;First name\nRao;a@b.c;Ann\nO’Neil;;Zoë\n".encode("cp1252"),
        "Members\n\nNo.\tFull Name\tTown\n1\tAnn Rao\tPune\n2\tZoë O’Neil\tCork\n".encode("utf-16"),
        "Name;Vorname;Ort\nRao;Ann;Bonn\nO’Neil;Zoë;Graz\n".encode("cp1252"),
        "Apellido;Nombre\nRao;Ann\nO’Neil;Zoë\n",
        "Nombre y apellido,Teléfono\nAnn Rao,555\nZoë O’Neil,556\n",
        "Name,First name\nAnn Rao,Ann\nZoë O’Neil,\n",
        "Name\rAnn Rao\rZoë O’Neil\r".encode("mac-roman"),
        workbook(["Members"], [], ["No.", "Name"], [1, "Ann Rao"], [2, "Zoë O’Neil"]),
        workbook(["Name"], ["Ann Rao"], far_away="Zoë O’Neil"),
    ],
    ids=lambda data: "",
)
def test_it_is_understood_with_no_doubt(data):
    assert [(entry.name, entry.doubt) for entry in entries(data)] == [("Ann Rao", ""), ("Zoë O’Neil", "")]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Павел Громов", "cp1251"), ("Luděk Kovář", "cp1250"), ("Renée Côté", "mac-roman")]
)
def test_a_code_page_is_read_and_said_to_be_a_guess(name, encoding):
    form = form_of(f"Name\r\n{name}\r\n".encode(encoding))
    assert (form.entries[1].name, form.letters_are_guessed) == (name, True)


@pytest.mark.parametrize(
    "data", ['Name\n"Roy Marsh, Sr."', "Roy Marsh, Sr.", "Name\nRoy Marsh, Sr.", '"Marsh, Roy, Sr."']
)
def test_a_suffix_stays_last(data):
    assert [(entry.name, entry.doubt) for entry in entries(data)] == [("Roy Marsh Sr.", "")]


@pytest.mark.parametrize(
    ("data", "name", "doubt"),
    [
        ("Name\n???? ?????", "", "“CSV UTF-8”"),
        ("Name,E-mail\n,una@example.org", "", "no name here"),
        ("<una@example.org>", "", "no name here"),
        ("Rao, Bala", "Bala Rao", "surname first"),
        ("Ann Rao, Bala Iyer", "", "more than one person"),
        ("Name,Phone\nDee Fox\t555-1234", "Dee Fox", "number was left out"),
        ("Name\n=SUM(A1)", "", "cannot contain “=”"),
        ("x" * 31, "", "too long"),
    ],
)
def test_what_is_unclear_is_shown_with_its_cause(data, name, doubt):
    [entry] = entries(data)
    assert entry.name == name and doubt in entry.doubt and entry.given


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04", "CSV UTF-8"),
        (b"\x89PNG\r\n\x1a\n\0\0", "CSV UTF-8"),
        ("Ann\n" * 900, "500 members"),
        ("Name", "no names"),
    ],
    ids=lambda value: "",
)
def test_what_is_no_roster_is_refused(data, cause):
    assert cause in str(form_of(data).errors)


@pytest.mark.django_db
def test_nobody_is_added_before_she_confirms_and_she_can_mend_any_line():
    club, ann = club_of(1), client_for(person())
    page, text = f"{club.get_absolute_url()}members/", "Our club\nName,E-mail\nUna Park,\n,tom@example.org\nann,"
    for extra in ({}, {"confirm": ""}):
        preview = ann.post(page, {"text": text} | extra).text
        assert all(shown in preview for shown in ("Our club", "tom@example.org", 'value="Una Park"', 'name="confirm"'))
    assert "cannot contain" in ann.post(page, {"confirm": "", "name": ["Una Park", "Tom <3"]}).text
    assert club.members.count() == 1
    for _ in range(2):
        ann.post(page, {"confirm": "", "name": ["Una Park", "Tom Lowe", ""]})
    assert [member.name for member in members(club)] == ["Ann", "Una Park", "Tom Lowe"]
