"""A class list as Moodle or Canvas gives it, with a column for one set's marks.

The rules are those of Moodle's mod/assign/gradingtable.php, feedback/offline/importgradeslib.php
and feedback/file/importziplib.php, and of Canvas's lib/gradebook_importer.rb and
app/models/assignment.rb.
"""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from . import CourseError

MOST_MEGABYTES = 50
NUMBER = re.compile(r"\d+([.,]\d+)?")
PARTICIPANT = re.compile(r"(\D+?) ?(\d+)")  # Such as "Participant 12", in the teacher's language.
ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")
SET = r"(?i)(?<![a-z])(ps|set|homework|hw|习题集?|作业)[\s_#-]*0*{}(?!\d)"


@dataclass
class Student:
    number: str
    name: str
    email: str
    cells: list[str]  # Their row, which a mark is written into.


@dataclass
class Sheet:
    site: str
    rows: list[list[str]]
    students: list[Student]
    column: int
    most: str  # The marks possible, as the sheet writes them.
    separator: str = ","
    encoding: str = "utf-8"

    @property
    def maximum(self) -> float:
        return float(self.most.replace(",", "."))

    def written(self, marks: float) -> str:
        return f"{marks:.2f}".replace(".", "," if "," in self.most else ".")

    def as_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows(self.rows)
        return text.getvalue().encode(self.encoding)


def read_sheet(path: Path, name: str, column: str | None = None) -> Sheet:
    """Read the sheet for the set of this name. Canvas's has a column for every assignment."""
    if not path.is_file():
        raise CourseError(f"there is no file {path}. Give the sheet that you downloaded.")
    if path.stat().st_size > MOST_MEGABYTES * 1e6:
        raise CourseError(f"{path} is larger than {MOST_MEGABYTES} MB.")
    content = path.read_bytes()
    try:
        text = content.decode("utf-8-sig")
        separator = max(",;\t", key=lambda separator: len(next(_rows(text, separator), [])))
        rows = list(_rows(text, separator))
    except (UnicodeError, csv.Error):
        raise CourseError(f"{path} is not a CSV file in UTF-8. Give it as downloaded.") from None
    rows = [row + [""] * (len(rows[0]) - len(row)) for row in rows]
    start = [cell.strip().casefold() for cell in rows[0][:3]] if rows else []
    if start[:2] == ["student", "id"] or start == ["lastname", "firstname", "id"]:
        sheet = _canvas(rows, start.index("id"), name, column)
    elif participants := [row for row in rows[1:] if PARTICIPANT.fullmatch(row[0].strip())]:
        sheet = _moodle([rows[0], *participants])
    else:
        raise CourseError(
            f"{path} is neither Moodle's grading worksheet, whose first column is Identifier, nor "
            "Canvas's gradebook, whose first columns are Student and ID."
        )
    sheet.separator = ";" if separator == ";" and sheet.site == "Canvas" else ","
    sheet.encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
    return sheet


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """Yield the rows from the names down. Neither site takes a title above them."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))  # An online text may be long.
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    below = dropwhile(lambda row: sum(map(bool, row)) < 4, rows)
    return (row for row in below if "".join(row).strip())


def _moodle(rows: list[list[str]]) -> Sheet:
    """The names follow the teacher's language, so the columns are known by what they hold."""
    columns = [[cell.strip() for cell in cells] for cells in zip(*rows[1:], strict=False)]

    def is_grade(j: int) -> bool:
        """It stands before the maximum, which is the same for all. Words come after that."""
        grades, most, after = columns[j], columns[j + 1], columns[j + 2][0]
        is_maximum = len(set(most)) == 1 and NUMBER.fullmatch(most[0])
        are_numbers = all(NUMBER.fullmatch(grade) for grade in grades if grade)
        return bool(are_numbers and is_maximum and after and not NUMBER.fullmatch(after))

    j = next(filter(is_grade, range(len(columns) - 2)), None)
    if j is None:
        raise CourseError(
            "the worksheet's grades and maximum are not all numbers. In Moodle, grade it in points."
        )
    emails = next((cells for cells in columns[:j] if all("@" in cell for cell in cells)), None)
    students = []
    for i, row in enumerate(rows[1:]):
        word, number = PARTICIPANT.findall(row[0].strip())[0]
        # In anonymous marking, only the status stands between the identifier and the grade.
        name = row[1] if j > 2 else word
        students.append(Student(number, name, emails[i] if emails else "", row))
    return Sheet("Moodle", rows, students, j, columns[j + 1][0])


def _canvas(rows: list[list[str]], at: int, name: str, wanted: str | None) -> Sheet:
    possible = next((row for row in rows if "points possible" in row[0].casefold()), None)
    if not possible:
        raise CourseError("the gradebook lacks its row 'Points Possible'. Give it as downloaded.")
    titles = {
        j: found
        for j, title in enumerate(rows[0])
        if (found := ASSIGNMENT.fullmatch(title.strip())) and NUMBER.fullmatch(possible[j].strip())
    }
    number = re.sub(r"\D", "", name)
    if wanted:
        chosen = [
            j for j, t in titles.items() if wanted.casefold() in map(str.casefold, t.group(0, 1, 2))
        ]
    else:
        pattern = SET.format(number) if number else f"(?i){re.escape(name)}"
        chosen = [j for j, title in titles.items() if re.search(pattern, title[1])]
        if len(titles) == 1 and set(re.findall(r"\d+", titles[min(titles)][1])) <= {number}:
            chosen = [*titles]
    if len(chosen) != 1:
        names = ", ".join(repr(title[0]) for title in titles.values())
        raise CourseError(f"which column is for {name}? Add --column with one of: {names}.")
    students = [
        Student(re.split("[.,]", row[at].strip())[0], " ".join(row[:at]), "", row)
        for row in rows[1:]
        if NUMBER.fullmatch(row[at].strip())
    ]
    return Sheet("Canvas", rows, students, chosen[0], possible[chosen[0]].strip())
