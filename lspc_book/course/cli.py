"""``lspc-course``, with its commands new, update, mark, read and return."""

import argparse
import io
import sys
import warnings
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from threading import Thread

from ..translation.catalogs import languages
from . import CourseError


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="lspc-course", description="Set a course's problems, mark them, and return the marks."
    )
    parser.set_defaults(name="*", trust=False)
    commands = parser.add_subparsers(dest="command", required=True)
    new, update, mark, read, send = (
        commands.add_parser(name, help=text, description=text)
        for name, text in {
            "new": "set up a course in a new or empty folder",
            "update": "bring the marking and the book into line with the masters in DIR/source",
            "mark": "mark a problem set, and write grades.csv and the feedback",
            "read": "read and mark the written answers, in your browser",
            "return": "fill in Moodle's or Canvas's sheet, and pack the feedback for that site",
        }.items()
    )
    for command in (new, update, mark, read, send):
        command.add_argument("folder", metavar="DIR", type=Path, help="the course")
    for command in (new, update):
        command.add_argument("--book", type=Path, help="a folder from lspc-book, to show the sets")
    for command in (mark, read, send):
        command.add_argument("name", metavar="SET", help="the problem set, such as ps1")
    new.add_argument("--language", choices=["en", *languages()])
    mark.add_argument(
        "handed_in",
        metavar="HANDED_IN",
        type=Path,
        nargs="?",
        help="a zip or folder from Moodle or Canvas, or notebooks named after the students "
        "(default: only what the course already holds)",
    )
    mark.add_argument(
        "--trust",
        action="store_true",
        help="where the students' code can't be confined, run it with your permissions",
    )
    mark.add_argument(
        "--accept-differences",
        action="store_true",
        help="mark the hand-ins that were listed as differing from the master",
    )
    send.add_argument("sheet", metavar="SHEET", type=Path, help="the CSV file from the site")
    send.add_argument("--column", help="the assignment's title, in Canvas's gradebook")
    return parser.parse_args()


def _run(arguments: argparse.Namespace) -> None:
    from nbgrader.converters import GenerateFeedback

    from . import marking, masters, reading, returning, tables
    from .folder import Course

    course = Course(arguments.folder.resolve(), arguments.name, arguments.trust)
    match arguments.command:
        case "new":
            masters.new_course(course.root, arguments.language, arguments.book)
            print(f"Done. The masters are in {arguments.folder / 'source'}.")
        case "update":
            masters.update(course, arguments.book)
        case "mark":
            marking.mark(course, arguments.handed_in, arguments.accept_differences)
        case "read":
            with course.in_use():
                marking.current_master(course)
                server, address = reading.reading_server(course)
                print(f"Open {address}\nMarks are saved as you give them. Press Ctrl-C to finish.")
                with server, suppress(KeyboardInterrupt):
                    Thread(target=webbrowser.open, args=[address], daemon=True).start()
                    server.serve_forever()
                tables.write_grades(course)
                course.convert(GenerateFeedback, notebook=course.notebook().stem)
            print("grades.csv and the feedback are up to date.")
        case "return":
            returning.return_marks(course, arguments.sheet, arguments.column)


def main() -> None:
    arguments = _arguments()
    if not all(map(find_spec, ["filelock", "nbgrader", "psutil"])):
        sys.exit('lspc-course needs more packages. In the checkout, run: pip install ".[marking]"')
    if isinstance(sys.stdout, io.TextIOWrapper):  # Not every console can show every name.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    warnings.filterwarnings("ignore", module="nbgrader")  # About its use of SQLAlchemy.
    try:
        _run(arguments)
    except (CourseError, OSError) as error:
        sys.exit(f"lspc-course: {error}")
    except KeyboardInterrupt:
        sys.exit("lspc-course: stopped.")
