"""Run a student's notebook so that a mishap in one cell costs no other cell's marks."""

import ast
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.preprocessors import Execute
from nbgrader.utils import is_locked, is_solution

from . import CourseError
from .cells import is_check, is_read, label

PROJECT_SECONDS = 300
MOST_OUTPUT = 2_000_000  # Characters from one cell.
SHOWN = {"text/plain", "image/png", "image/jpeg"}  # Other kinds could put a script in a page.
NOTE = {"for_the_teacher": True}
SKIPPED = "An import was skipped:"


class KernelLost(Exception):
    pass


class ExecuteFairly(Execute):
    def preprocess(self, nb: NotebookNode, resources: Any = None, km: Any = None) -> Any:
        self.shutdown_kernel, self.record_timing = "immediate", False
        self.extra_arguments = ["--HistoryManager.hist_file=:memory:", "--log-level=ERROR"]
        self.timeout_func = lambda cell: self._seconds
        self._fatal: set[int] = set()
        while True:
            try:
                return super().preprocess(nb, resources, km)
            except KernelLost:
                continue  # In a new kernel, without that cell.

    def create_kernel_manager(self) -> Any:
        manager = super().create_kernel_manager()
        manager.kernel_spec_manager.kernel_dirs = []  # So that "python3" is this Python.
        return manager

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        if cell.cell_type != "code" or index in self._fatal:
            return cell, resources
        before, source = self.nb.cells[: index + 1], cell.source
        self._seconds, self._room = self.timeout, MOST_OUTPUT
        is_setup = is_locked(cell) and not any(map(is_solution, before))
        is_project = any(is_read(c) and c.cell_type == "code" for c in self.nb.cells) and not any(
            map(is_check, self.nb.cells[index:])
        )
        if self.timeout and (is_setup or is_project):
            self._seconds = max(self.timeout, PROJECT_SECONDS)
        name = next((label(c) for c in reversed(before) if label(c)), "the top")
        where = f"The cell {name!r}" if label(cell) else f"A cell after {name!r}"
        try:
            cell.source = source if is_locked(cell) else with_optional_imports(source)
            super().preprocess_cell(cell, resources, index)
        except (CellTimeoutError, DeadKernelError):
            if is_setup:
                raise CourseError(f"{where}, which every answer needs, did not finish.") from None
            self._fatal.add(index)
            self._stop(cell, where, "ended Python, or could not be stopped, and was left out")
            raise KernelLost from None
        finally:
            cell.source = source
        errors = [output for output in cell.outputs if output.output_type == "error"]
        if any(error.ename == "CellTimeoutError" for error in errors):
            self._stop(cell, where, f"was stopped after {self._seconds} seconds")
        if errors and is_setup:
            raise CourseError(f"{where}, which every answer needs, failed: {errors[0].evalue}")
        for output in cell.outputs:
            if output.get("text", "").startswith(SKIPPED):
                self.log.warning(output.text.splitlines()[0], extra=NOTE)
        return cell, resources

    def on_cell_executed(self, **arguments: Any) -> None:  # type: ignore[override]
        payload = arguments["execute_reply"]["content"].get("payload", [])
        if any(item["source"] == "ask_exit" for item in payload):
            raise DeadKernelError("The cell called exit().")  # Or the next cell would be blamed.
        super().on_cell_executed(**arguments)

    def output(self, outs: Any, msg: dict[str, Any], display_id: Any, cell_index: int) -> Any:
        content = msg["content"]
        if msg["msg_type"] == "stream":
            content["name"] = "stdout"  # nbgrader takes anything on stderr for a failure.
            content["text"] = content["text"][: max(self._room, 0)]
        if "data" in content:
            content["data"] = {kind: v for kind, v in content["data"].items() if kind in SHOWN}
        if msg["msg_type"] != "error" and self._room <= 0:
            return None
        self._room -= len(str(content))
        return super().output(outs, msg, display_id, cell_index)

    def _stop(self, cell: NotebookNode, where: str, what: str) -> None:
        self.log.warning(f"{where} {what}.", extra=NOTE)
        cell.outputs = [
            new_output("error", ename="Stopped", evalue=what, traceback=[f"This cell {what}."])
        ]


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
