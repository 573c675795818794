"""Run a student's notebook so that a mishap in one cell costs no other cell's marks."""

import ast
import re
from contextlib import closing
from pathlib import Path
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.preprocessors import Execute
from nbgrader.utils import is_locked, is_solution
from traitlets import Bool, Float

from . import CourseError
from .cells import is_check, is_read, label
from .confinement import require_confinement
from .sandbox import Sandbox, Spoiled

PROJECT_SECONDS, MOST_STOPS = 300, 20
PICTURES = {"image/png", "image/jpeg"}  # Any other kind but text could put a script in a page.
NOTE = {"for_the_teacher": True}
SKIPPED, STOPPED = "An import was skipped:", "Stopped"


class ExecuteFairly(Execute):
    """Takes the place of nbgrader's Execute, and reads its ``timeout``."""

    trust = Bool(False, help="Run students' code where it can't be confined.").tag(config=True)
    gigabytes = Float(2, help="The memory that one notebook may use.").tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: Any = None, km: Any = None) -> Any:
        require_confinement(self.trust, "--ExecuteFairly.trust=True")
        root = self.config.CourseDirectory.get("root")
        course = Path(root) if isinstance(root, str) else Path.cwd()  # nbgrader works there.
        self._left_out: set[int] = set()
        self._stops = 0
        while True:
            files = Path(resources["metadata"]["path"])
            with closing(Sandbox(files, course, self.gigabytes)) as sandbox:
                if all(self._run(sandbox, nb.cells, i) for i in range(len(nb.cells))):
                    return nb, resources

    def _run(self, sandbox: Sandbox, cells: list[NotebookNode], index: int) -> bool:
        """Run one cell. Return False if the notebook must start again without it."""
        cell, before = cells[index], cells[: index + 1]
        if cell.cell_type != "code" or index in self._left_out:
            return True
        is_setup = is_locked(cell) and not any(map(is_solution, before))
        is_project = any(is_read(c) and c.cell_type == "code" for c in cells) and not any(
            map(is_check, cells[index:])
        )
        seconds = self.timeout if self.timeout and self.timeout > 0 else None
        if seconds and (is_setup or is_project):
            seconds = max(seconds, PROJECT_SECONDS)
        name = next((label(c) for c in reversed(before) if label(c)), "the top")
        where = f"The cell {name!r}" if label(cell) else f"A cell after {name!r}"
        try:
            source = cell.source if is_locked(cell) else with_optional_imports(cell.source)
            reply = sandbox.run(source, seconds)
        except Spoiled as harm:
            if is_setup:
                raise CourseError(f"{where}, which every answer needs, {harm}.") from None
            self._left_out.add(index)
            self._stop(cell, where, f"{harm}, and was left out")
            return False
        cell.outputs, cell.execution_count = list(map(_harmless, reply["outputs"])), index + 1
        errors = [output for output in cell.outputs if output.output_type == "error"]
        if reply["failure"] == "CellTimeoutError":
            self._stop(cell, where, f"was stopped after {seconds} seconds")
        elif reply["failure"] and not errors:  # Its traceback was switched off.
            cell.outputs.append(_error(str(reply["failure"]), ""))
        if reply["failure"] and is_setup:
            cause = errors[0].evalue if errors else reply["failure"]
            raise CourseError(f"{where}, which every answer needs, failed: {cause}")
        if reply["failure"] == "FileNotFoundError":
            self.log.warning(f"{where} needs a file that was not handed in.", extra=NOTE)
        for output in cell.outputs:
            if output.get("text", "").startswith(SKIPPED):
                self.log.warning(repr(output.text.splitlines()[0][:200])[1:-1], extra=NOTE)
        return True

    def _stop(self, cell: NotebookNode, where: str, what: str) -> None:
        self._stops += 1
        if self._stops > MOST_STOPS:
            raise CourseError(f"Its cells had to be stopped more than {MOST_STOPS} times.")
        self.log.warning(f"{where} {what}.", extra=NOTE)
        cell.outputs = [_error(STOPPED, f"This cell {what}.")]


def _error(name: str, message: str) -> NotebookNode:
    return new_output("error", ename=name, evalue=message, traceback=[message or name])


def _harmless(output: dict[str, Any]) -> NotebookNode:
    """Make an output anew, from only its text and its pictures."""
    kind = output["output_type"]
    if kind == "stream":  # nbgrader takes anything on stderr for a failure.
        return new_output(kind, name="stdout", text=output["text"])
    if kind == "error":
        return new_output(kind, **{key: output[key] for key in ("ename", "evalue", "traceback")})
    data = {"text/plain": str(output["data"].get("text/plain", "")) or " "}
    for picture in PICTURES & output["data"].keys():
        if re.fullmatch(r"[\w+/=\s]*", str(output["data"][picture])):
            data[picture] = output["data"][picture]
    return new_output(kind, data=data)


def with_optional_imports(source: str) -> str:
    """Let a cell go on past the import of a package that the student has and the marker lacks."""
    try:
        tree = ast.parse(TransformerManager().transform_cell(source))
    except (SyntaxError, ValueError):
        return source
    imports = [i for i, n in enumerate(tree.body) if isinstance(n, ast.Import | ast.ImportFrom)]
    for i in imports:
        line = ast.unparse(tree.body[i])
        guarded = f"try: {line}\nexcept ImportError as _missing: print({SKIPPED!r}, _missing)"
        tree.body[i] = tree.body[i] if "__future__" in line else ast.parse(guarded).body[0]
    return ast.unparse(tree) if imports else source
