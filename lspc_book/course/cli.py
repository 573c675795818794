"""``lspc-course new DIR`` and ``lspc-course mark DIR ps1 HANDED_IN``."""

import argparse
import io
import sys
from importlib.util import find_spec
from pathlib import Path

from ..translation.catalogs import languages
from . import CourseError


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="lspc-course", description="Set up a course, and mark its problem sets with nbgrader."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    new = commands.add_parser("new", help="set up a course in a new or empty folder")
    new.add_argument("folder", metavar="DIR", type=Path)
    new.add_argument("--language", choices=["en", *languages()], default="en")
    mark = commands.add_parser(
        "mark",
        help="mark a problem set, and write grades.csv and the feedback",
        description="Mark a problem set. This runs the students' code with your permissions.",
    )
    mark.add_argument("folder", metavar="DIR", type=Path, help="the course")
    mark.add_argument("name", metavar="SET", help="the problem set, such as ps1")
    mark.add_argument(
        "handed_in",
        metavar="HANDED_IN",
        type=Path,
        nargs="?",
        help="a zip or folder from Moodle or Canvas, or notebooks named after the students "
        "(default: only what the course already holds)",
    )
    return parser.parse_args()


def main() -> None:
    arguments = _arguments()
    if not find_spec("nbgrader"):
        sys.exit('lspc-course needs nbgrader. In the checkout, run: pip install -e ".[marking]"')
    from .folder import Course, new_course
    from .marking import mark

    if isinstance(sys.stdout, io.TextIOWrapper):  # Not every console can show every name.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        if arguments.command == "new":
            new_course(arguments.folder, arguments.language)
            print(f"Done. The students' copies are in {arguments.folder / 'release'}.")
        else:
            mark(Course(arguments.folder.resolve(), arguments.name), arguments.handed_in)
    except (CourseError, OSError) as error:
        sys.exit(f"lspc-course: {error}")
    except KeyboardInterrupt:
        sys.exit("lspc-course: stopped.")
