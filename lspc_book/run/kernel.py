"""Run a notebook in a new kernel."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

# Kernels and frame workers run side by side, one to a core.
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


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
    started: list[NotebookNode] = []
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=timeout,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--HistoryManager.hist_file=:memory:", "--log-level=ERROR", *arguments],
        resources={"metadata": {"path": str(path.parent)}},
        on_cell_execute=lambda cell, **_: started.append(cell),
        on_cell_executed=lambda cell, **_: after_cell(cell),
    )
    # With no folders to search, "python3" is this Python, whatever kernels the user has.
    client.create_kernel_manager().kernel_spec_manager.kernel_dirs = []
    try:
        client.execute(env={**os.environ, **ONE_THREAD, **variables})
    except CellExecutionError as error:
        raise NotebookError(f"{path.name} failed.\n{error}") from None
    except (CellTimeoutError, DeadKernelError) as error:
        what = too_long(timeout) if isinstance(error, CellTimeoutError) else "killed its kernel"
        raise NotebookError(f"{path.name}: this cell {what}.\n\n{started[-1].source}") from None


def too_long(timeout: int | None) -> str:
    return f"ran for more than {timeout} seconds (execute: timeout, in _config.yml)"


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]
