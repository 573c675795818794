"""The written answers are read on one page, and the marks go back to Moodle or Canvas."""

import csv
import io
import shutil
import threading
import zipfile
from urllib.error import HTTPError
from urllib.request import urlopen

import nbformat
import pytest
from playwright.sync_api import expect
from problem_sets import write_zip
from support.courses import answered, give, gradebook, mark, small_course, table

from lspc_book.course import CourseError
from lspc_book.course.folder import Course
from lspc_book.course.reading import reading_server
from lspc_book.course.returning import return_marks
from lspc_book.course.sheets import read_sheet

pytestmark = pytest.mark.slow
MOODLE = """\ufeffIdentifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments
Participant 11,Chen Wei,a@example.org,Submitted,,100.00,Yes,-,
Participant 12,Chen Wei,b@example.org,Submitted,,100.00,Yes,-,"Old, kept"
Participant 13,Un_read,c@example.org,Submitted,,100.00,Yes,-,
Participant 14,Nobody,d@example.org,No submission,,100.00,Yes,-,
"""  # noqa: E501
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (7),Problem set 1 (8),Final Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"One, Student",101,s1,one,A,4.00,,80
"Two, Student",102,s2,two,A,3.00,,60
"""


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    course = small_course(tmp_path_factory)
    files = {
        "Chen Wei_11_assignsubmission_file/a.ipynb": answered("<b>First</b> $x^2$"),
        "Chen Wei_12_assignsubmission_file/a.ipynb": answered("Second.", double="double = abs"),
        "Un read_13_assignsubmission_file/a.ipynb": answered("Third."),
        "onestudent_LATE_101_9001_a.ipynb": answered("Fourth."),
    }
    mark(course, write_zip(course.parent / "all.zip", files))
    for student, marks in {"Chen Wei_11": 5, "Chen Wei_12": 1.5, "onestudent_101": 2}.items():
        give(course, student, marks)
    return course


@pytest.fixture
def course(marked, tmp_path):
    return shutil.copytree(marked, tmp_path / "course")


def returned(course, text):
    (sheet := course.parent / "sheet.csv").write_text(text, encoding="utf-8")
    return_marks(Course(course, "ps1"), sheet)
    assert sheet.read_text("utf-8") == text
    folder = course / "returned" / "ps1"
    return rows((folder / "grades.csv").read_text("utf-8")), zipfile.ZipFile(
        folder / "feedback.zip"
    )


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def test_moodles_worksheet_gets_the_final_marks_and_nothing_else(course, capsys):
    filled, feedback = returned(course, MOODLE)
    expected = rows(MOODLE)
    expected[1][4], expected[2][4] = "100.00", "45.00"
    assert filled == expected
    names = [f"Chen Wei_{n}_assignsubmission_file/ps1-feedback.html" for n in (11, 12)]
    assert feedback.namelist() == names and b"4.5 of 10" in feedback.read(names[1])
    printed = capsys.readouterr().out
    for remark in [
        "handed in nothing (1):\n  Nobody (14)",
        "not in the sheet (1):\n  onestudent_101",
        "have read their answers (1):\n  Un read_13",
    ]:
        assert remark in printed
    assert table(course / "grades.csv")["Chen Wei_12"]["email"] == "b@example.org"


def test_canvass_gradebook_gets_them_in_the_sets_column(course):
    filled, feedback = returned(course, CANVAS)
    expected = rows(CANVAS)
    expected[3][6] = "14.00"
    assert filled == expected
    assert feedback.namelist() == [name := "onestudent_101_9001_feedback.ipynb"]
    (cell,) = nbformat.reads(feedback.read(name).decode(), 4).cells
    assert "7 of 10" in cell.outputs[0].data["text/html"]


def test_another_sets_sheet_is_refused(course):
    with pytest.raises(CourseError, match="nobody in this sheet"):
        returned(course, MOODLE.replace("Participant 1", "Participant 9"))
    assert not (course / "returned").exists()


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "识别码,状态,成绩,最高成绩,可以更改成绩,最后修改\n参与者11,已提交,,20.00,是,-\n",
            (2, "7.50"),
        ),
        (
            'ID;Name;Nr;Status;Note;Max;X;Zeit\n\nTeilnehmer/in11;A;7;-;"9,00";"9,00";Ja;-\n',
            (4, "7,50"),
        ),
        (f"sep=,\nMy class,,,\n{MOODLE[1:]}Total,,,,0\n", (4, "7.50")),
        (CANVAS.replace(",", ";").replace(".", ","), (6, "7,50")),
        (
            "LastName,FirstName,ID,Section,Homework (3)\nPoints Possible,,,,9\nA,B,1,C,\n",
            (4, "7.50"),
        ),
    ],
)
def test_a_sheet_is_read_in_any_language_and_notation(text, found, tmp_path):
    (tmp_path / "a.csv").write_text(text, encoding="utf-8")
    sheet = read_sheet(tmp_path / "a.csv", "ps1")
    assert (sheet.column, sheet.written(7.5)) == found and sheet.students


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CANVAS.replace("Problem set 1", "Perceptrons").encode(), "--column with one of: 'Quiz 1"),
        (MOODLE.replace("100.00", "Pass").encode(), "grade it in points"),
        (MOODLE.encode("utf-16"), "not a CSV file in UTF-8"),
        (b"", "neither Moodle's"),
    ],
)
def test_an_unclear_sheet_gets_its_cause(content, cause, tmp_path):
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(CourseError, match=cause):
        read_sheet(tmp_path / "a.csv", "ps1")
    assert (
        "--column" not in cause or read_sheet(tmp_path / "a.csv", "ps1", "perceptrons").column == 6
    )


def test_marks_given_on_the_reading_page_reach_the_gradebook(course, browser, tmp_path):
    server, address = reading_server(Course(course, "ps1"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with pytest.raises(HTTPError, match="404"):
        urlopen(f"http://127.0.0.1:{server.server_port}/why")
    page = browser.new_page()
    page.goto(address)
    expect(page.locator("aside")).to_contain_text("Marks: 5 for a reason.")
    expect(page.locator("form .work")).to_contain_text(
        ["<b>First</b>", "Second", "Third", "Fourth"]
    )
    form = page.locator("form").nth(2)
    expect(page.locator("form.unread h2")).to_have_text("Un read_13")
    form.get_by_label("Marks").fill("3.5")
    form.get_by_label("Comment").fill("很好 <i>")
    form.get_by_role("button").click()
    expect(page.locator("form.unread")).to_have_count(0)
    page.wait_for_function("() => unsaved.size === 0")
    with gradebook(course) as book:
        where = "why", "problem_set_1", "ps1", "Un read_13"
        assert (book.find_grade(*where).score, book.find_comment(*where).comment) == (
            3.5,
            "很好 <i>",
        )

    again = {"Un read_13_assignsubmission_file/a.ipynb": answered("Changed.")}
    mark(course, write_zip(tmp_path / "again.zip", again))
    assert table(course / "grades.csv")["Un read_13"]["unread"] == "1"
    form.get_by_role("button").click()
    expect(form.locator("output")).to_contain_text("this answer has changed")
    server.shutdown()
    server.server_close()
    page.close()
