"""Small made-up classes with bad habits, marked by lspc-course and real nbgrader."""

import copy
import csv
import json
import os
import re
import sys
from types import SimpleNamespace

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell
from problem_sets import (
    NUMBERS,
    blank,
    cell_of,
    filled_in,
    is_check,
    marks,
    name,
    released,
    source,
    unlabeled,
    write_zip,
)
from project import ROOT, read_notebook, run

from lspc_book.course import CourseError

pytestmark = pytest.mark.slow
FULL = {name(cell): marks([cell]) for cell in source(1).cells if is_check(cell)} | {"gain": None}
MESSY, STUCK = "=Student, One_1", "Student Two_2"
RELEASED_CONFIG = """c = get_config()
c.CourseDirectory.course_id = "classification"
c.Execute.timeout = 300
c.IgnorePattern.enabled = True
c.IgnorePattern.pattern = "Warning"
"""


@pytest.fixture(scope="module", autouse=True)
def nbgrader():
    pytest.importorskip("nbgrader", reason="No nbgrader. Run: pip install -e '.[marking]'")


def python(folder, *arguments, **variables):
    command = [sys.executable, "-m", *arguments]
    return run(command, folder, PYTHONPATH=str(ROOT), PYTHONIOENCODING="utf-8", **variables).stdout


def mark(course, handed_in=None, problem_set="ps1"):
    from lspc_book.course import folder, marking

    marking.mark(folder.Course(course, problem_set), handed_in)


def gradebook(course):
    from nbgrader.api import Gradebook

    return Gradebook(f"sqlite:///{course / 'gradebook.db'}", "classification")


def grades(course, student):
    """Return each cell's automatic marks. None means that it waits for a person."""
    with gradebook(course) as book:
        (work,) = book.find_submission("ps1", student).notebooks
        return {grade.name: grade.auto_score for grade in work.grades}


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["student_id"]: row for row in csv.DictReader(file)}


def feedback(course, student):
    page = course / "feedback" / student / "ps1" / "problem_set_1.html"
    return BeautifulSoup(page.read_bytes(), "html.parser")


def first_line(notebook, answer, line):
    cell = cell_of(notebook, answer)
    cell.source = cell.source.replace('"""\n', f'"""\n    {line}\n', 1)


def messy():
    """Right answers, but for one whose check was erased."""
    notebook = filled_in(source(1))
    cell_of(notebook, "imports").source += "\nimport logging"
    first_line(notebook, "vote", "logging.warning('Voting.'); np.log(0)")
    cell_of(notebook, "folds").source = f"import not_installed\n{cell_of(notebook, 'folds').source}"
    cell_of(notebook, "gain").source += "\n\nIf l<r and a>0 then <script>alert(1)</script>"
    cell_of(notebook, "gain").source += r" ![](attachment:lost.png) $\text{<script>}$ $\oops<b>$"
    first_line(notebook, "threshold", "return (a + b) / 2")
    cell_of(notebook, "threshold-check").source = "pass"
    notebook.cells.insert(5, copy.deepcopy(cell_of(notebook, "perceptron")))
    notebook.cells.append(new_code_cell("%%html\n<script>alert(2)</script>"))
    return notebook


def stuck():
    notebook = filled_in(source(1))
    first_line(
        notebook, "perceptron", "while True: print(__import__('time').sleep(0.1), 'a' * 99999)"
    )
    deaf = "import time\nwhile True:\n    try: time.sleep(1)\n    except: pass"
    notebook.cells[3:3] = [new_code_cell(deaf), new_code_cell("exit()")]
    notebook.cells.insert(0, notebook.cells.pop(4))
    return notebook


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """The course, and what was printed when its first set was marked from Moodle's zip."""
    folder = tmp_path_factory.mktemp("teacher")
    course, right = folder / "my course", filled_in(source(1))
    python(folder, "lspc_book.course", "new", course.name, PATH=os.defpath)
    config = course / "nbgrader_config.py"
    config.write_bytes(config.read_bytes().replace(b"timeout = 30", b"timeout = 12"))
    files = {
        f"{MESSY}/Untitled (3).ipynb": messy(),
        f"{MESSY}/problem_set_2.ipynb": blank(2),
        f"{MESSY}/data/table.csv": "a,b",
        f"{STUCK}/problem_set_1.ipynb": stuck(),
        "Pdf_4/set.pdf": "%PDF",
        "Cut_5/set.ipynb": json.dumps(right)[:999],
        "Wrong_6/problem_set_1.ipynb": filled_in(source(2)),
        "Twice_7/draft.ipynb": blank(1),
        "Twice_7/final.ipynb": right,
        "Old_8/problem_set_1.ipynb": filled_in(released(1)),
        "Climber_9/../../../../../outside.ipynb": right,
        "Large_10/table.csv": bytes(51_000_000),
    }
    moodle = {path.replace("/", "_assignsubmission_file/", 1): each for path, each in files.items()}
    before = write_zip(folder / "moodle.zip", moodle).read_bytes()
    printed = python(folder, "lspc_book.course", "mark", course.name, "ps1", "moodle.zip")
    assert (folder / "moodle.zip").read_bytes() == before
    assert {path.name for path in folder.iterdir()} == {course.name, "moodle.zip"}
    return course, printed


def messy_id(course):
    return next(course.glob("submitted/=*")).name


@pytest.mark.parametrize("number", NUMBERS)
def test_our_students_copy_is_nbgraders(marked, number):
    release = read_notebook(marked[0] / "release" / f"ps{number}" / f"problem_set_{number}.ipynb")
    assert [cell.source for cell in blank(number).cells] == [cell.source for cell in release.cells]


def test_bad_habits_cost_nothing_and_an_erased_check_is_restored(marked):
    course, printed = marked
    assert grades(course, messy_id(course)) == FULL | {"threshold-check": 0}
    assert "runs the students' code" in printed and "[2/2]" in printed
    assert "No module named 'not_installed'" in printed
    assert not re.search("checksum|Warning|WARNING|Traceback", printed)
    copies = course / "submitted" / messy_id(course) / "ps1"
    assert (copies / "data" / "table.csv").exists()


def test_an_endless_loop_costs_only_its_own_marks(marked):
    course, printed = marked
    assert grades(course, STUCK) == FULL | {"perceptron-check": 0}
    assert "'perceptron-check' was stopped after 12 seconds" in printed
    assert printed.count("was left out") == 2
    assert len(str(feedback(course, STUCK))) < 4e6


def test_what_cannot_be_marked_is_named_and_gets_no_score(marked):
    course, printed = marked
    causes = {
        "Pdf_4": "not a notebook: set.pdf",
        "Cut_5": "damaged",
        "Wrong_6": "It begins 'Problem set 2",
        "Twice_7": "draft.ipynb, final.ipynb",
        "Old_8": "another edition",
        "Climber_9": "leads out of its folder",
        "Large_10": "more than 50 MB",
    }
    listed = table(course / "not_marked.csv")
    assert listed.keys() == causes.keys()
    for student, cause in causes.items():
        assert cause in listed[student]["cause"] and re.search(f"{student}: .*{cause}", printed)
    assert len(table(course / "grades.csv")) == 2
    assert not list(course.parent.parent.glob("outside*")) + list(course.rglob("outside*"))


def test_the_grades_have_nbgraders_columns_and_names_stay_text(marked, tmp_path):
    from nbgrader.plugins import CsvExportPlugin

    course = marked[0]
    with gradebook(course) as book:
        CsvExportPlugin(to=str(tmp_path / "a.csv"), assignment=["ps1"], student=[STUCK]).export(
            book
        )
    ours = table(course / "grades.csv")
    assert list(ours[STUCK].items()) == list(table(tmp_path / "a.csv")[STUCK].items())
    assert ours[f"'{messy_id(course)}"]["last_name"] == "'=Student, One"


def test_feedback_has_the_hint_and_no_script(marked):
    page = feedback(marked[0], messy_id(marked[0]))
    errors = [error.text.strip() for error in page.select(".output_error")]
    assert len(errors) == 1 and errors[0].startswith("That is where the tree cuts before cubing.")
    assert "If l<r and a>0 then <script>alert(1)</script>" in page.text
    assert page.select("math") and not page.select("script, link, [src^=http]")


def test_marking_again_keeps_what_was_done_by_hand(marked, tmp_path, capsys):
    course, unchanged = marked[0], messy_id(marked[0])
    with gradebook(course) as book:
        for student in (unchanged, STUCK):
            grade = book.find_grade("gain", "problem_set_1", "ps1", student)
            grade.manual_score, grade.needs_manual_grade = 3, False
            book.find_comment("gain", "problem_set_1", "ps1", student).manual_comment = "Well put."
        book.db.commit()
    edited = (course / "grades.csv").read_bytes() + b"my own note\r\n"
    (course / "grades.csv").write_bytes(edited)
    bare = b"\xef\xbb\xbf" + unlabeled(filled_in(source(1)))  # As Notepad would save it.
    late = {f"{STUCK}.txt": bare, "Twice_7.ipynb": blank(1)}
    mark(course, write_zip(tmp_path / "late.zip", late))
    scores = {student: row["score"] for student, row in table(course / "grades.csv").items()}
    assert [scores[each] for each in (f"'{unchanged}", STUCK, "Twice_7")] == ["18.0", "19.0", "0.0"]
    assert (course / "submitted" / STUCK / "ps1" / "problem_set_1.ipynb").read_bytes() == bare
    assert set(grades(course, "Twice_7").values()) == {0}
    assert all("Well put." in feedback(course, student).text for student in (unchanged, STUCK))
    assert capsys.readouterr().out.count("Your marks were kept") == 1
    assert len(table(course / "not_marked.csv")) == 6
    assert [path.read_bytes() for path in course.glob("earlier/*.csv")] == [edited]

    from lspc_book.course import collecting, downloads, folder

    (first,) = course.glob("earlier/*/ps1/*/problem_set_1.ipynb")
    again = downloads.HandIn(STUCK, STUCK, [(("a.ipynb",), downloads.File(1, first.read_bytes))])
    assert "still stands" in collecting.collect(folder.Course(course, "ps1"), again, blank(1))


def test_a_wrong_argument_is_named_and_changes_nothing(marked, tmp_path):
    from lspc_book.course.folder import new_course

    course = marked[0]
    before = {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}
    for action, cause in [
        (lambda: new_course(course, "en"), "not an empty folder"),
        (lambda: new_course(tmp_path / "a [1]", "en"), "can't work in"),
        (lambda: mark(tmp_path), "is not a course"),
        (lambda: mark(course, problem_set="ps9"), "It has: ps1, ps2"),
        (lambda: mark(course, problem_set="ps2"), "nothing has been handed in"),
        (lambda: mark(course, tmp_path), "holds no files"),
        (lambda: mark(course, course.parent), "holds the course itself"),
    ]:
        with pytest.raises(CourseError, match=cause):
            action()
    assert before == {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}


def test_a_failure_inside_nbgrader_is_named_when_a_course_is_made(tmp_path, monkeypatch):
    from lspc_book.course import folder

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(folder, "sysconfig", SimpleNamespace(get_path=lambda name: str(tmp_path)))
    with pytest.raises(CourseError, match="FileNotFoundError.*alembic"):
        folder.new_course(tmp_path / "course", "en")


def test_a_chinese_course_marks_canvass_zip(tmp_path):
    from lspc_book.course.folder import new_course

    course = tmp_path / "课程"
    new_course(course, "zh")
    notebook = filled_in(read_notebook(course / "source" / "ps1" / "problem_set_1.ipynb"))
    release = read_notebook(course / "release" / "ps1" / "problem_set_1.ipynb")
    assert cell_of(release, "gain").source == "在这里作答"
    cell_of(notebook, "gain").source = "在这里作答"
    first_line(notebook, "harmless", "return 2")
    notebook.cells.insert(5, copy.deepcopy(cell_of(notebook, "perceptron")))
    mark(course, write_zip(tmp_path / "a.zip", {"学生一_LATE_7_8_作业.ipynb": unlabeled(notebook)}))
    assert grades(course, "学生一_7") == FULL | {"gain": 0, "harmless-check": 0}
    assert table(course / "grades.csv")["学生一_7"]["last_name"] == "学生一"
    page = feedback(course, "学生一_7")
    assert page.select_one(".output_error").text.strip().startswith("取指数与取立方一样")
    assert page.h1.text == "习题集 1：得分、近邻与决策树"


def test_a_course_made_by_hand_from_the_released_sets_is_marked(tmp_path):
    (tmp_path / "nbgrader_config.py").write_text(RELEASED_CONFIG, encoding="utf-8")
    notebook = filled_in(released(1))
    first_line(notebook, "vote", "import logging; logging.warning('Voting.')")
    for folder, content in [("source", released(1)), ("submitted/student1", notebook)]:
        (tmp_path / folder / "ps1").mkdir(parents=True)
        nbformat.write(content, tmp_path / folder / "ps1" / "problem_set_1.ipynb")
    with pytest.raises(CourseError, match="nbgrader generate_assignment ps1 --force"):
        mark(tmp_path)
    # nbgrader runs the program alembic, so the environment must be active.
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    python(tmp_path, "nbgrader", "generate_assignment", "ps1", "--force", PATH=path)
    mark(tmp_path, tmp_path / "submitted")
    assert table(tmp_path / "grades.csv")["student1"]["score"] == "11.0"
    assert read_notebook(tmp_path / "submitted/student1/ps1/problem_set_1.ipynb") == notebook
    assert not (tmp_path / "earlier").exists()
