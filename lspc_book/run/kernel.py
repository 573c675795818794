"""Notebooks, and running one in a new kernel."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

# Kernels and frame workers run side by side, one to a core.
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
LANGUAGE = {"name": "python", "pygments_lexer": "ipython3"}  # A notebook's language_info.


class NotebookError(Exception):
    """A notebook or one of its frames could not be run. The message says which, and why."""


def run_notebook(
    notebook: NotebookNode,
    path: Path,
    timeout: int | None = None,
    variables: Mapping[str, str] = {},
    arguments: Sequence[str] = (),
    after_cell: Callable[[NotebookNode], None] = lambda cell: None,
) -> None:
    """Execute the notebook in place, in the folder of path, allowing each cell timeout seconds."""
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=timeout,
        record_timing=False,
        coalesce_streams=True,
        extra_arguments=["--HistoryManager.hist_file=:memory:", "--log-level=ERROR", *arguments],
        resources={"metadata": {"path": str(path.parent)}},
    )
    # With no folders to search, "python3" is this Python, whatever kernels the user has.
    client.create_kernel_manager().kernel_spec_manager.kernel_dirs = []
    with client.setup_kernel(env={**os.environ, **ONE_THREAD, **variables}):
        for index, cell in enumerate(notebook.cells):
            if not is_run(cell):
                continue
            try:
                client.execute_cell(cell, index, client.code_cells_executed + 1)
            except CellExecutionError as error:
                raise NotebookError(f"{path.name} failed.\n{error}") from None
            except (CellTimeoutError, DeadKernelError) as error:
                died = isinstance(error, DeadKernelError)
                what = "killed its kernel" if died else too_long(timeout)
                raise NotebookError(f"{path.name}: this cell {what}.\n\n{cell.source}") from None
            after_cell(cell)


def too_long(timeout: int | None) -> str:
    return f"ran for more than {timeout} seconds (execute: timeout, in _config.yml)"


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def is_run(cell: NotebookNode) -> bool:
    skipped = "skip-execution" in cell.metadata.get("tags", [])
    return cell.cell_type == "code" and bool(cell.source.strip()) and not skipped


def is_problem_set(notebook: NotebookNode) -> bool:
    return any("nbgrader" in cell.metadata for cell in notebook.cells)


def as_bytes(notebook: NotebookNode) -> bytes:
    return (nbformat.writes(notebook) + "\n").encode()
