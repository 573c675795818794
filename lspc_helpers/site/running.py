"""Run a notebook, and name its results after all that they depend on."""

import hashlib
import os
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from nbclient import NotebookClient
from nbformat import NotebookNode

PACKAGE = Path(__file__).parents[1]
# Kernels run side by side, one to a core.
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def run_notebook(notebook: NotebookNode, folder: Path, **variables: str) -> None:
    """Execute the notebook in place, in a new kernel with these environment variables."""
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--HistoryManager.hist_file=:memory:", "--log-level=ERROR"],
        resources={"metadata": {"path": str(folder)}},
    )
    client.execute(env={**os.environ, **ONE_THREAD, **variables})


def write_whole(path: Path, content: bytes) -> None:
    """Write a file that is either complete or untouched, even if the program is killed."""
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def surroundings_key(folder: Path) -> str:
    """Hash what a notebook in folder depends on, apart from its own code.

    That is Python, every installed library, this package with its data, and the files that
    the notebook might read: all in and below its folder, other than pages.
    """
    libraries = sorted(f"{found.name} {found.version}" for found in metadata.distributions())
    files = [*_inputs(PACKAGE, "_sources", "static"), *_inputs(folder, "_build")]
    return digest(sys.version, *libraries, *files)


def _inputs(folder: Path, *skip: str) -> Iterable[str | bytes]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(f for f in folders if f not in (*skip, "__pycache__") and f[0] != ".")
        for name in sorted(names):
            if name[0] != "." and not name.endswith((".ipynb", ".md")):
                yield os.fsencode(name)
                yield Path(parent, name).read_bytes()


def code_keys(notebook: NotebookNode, surroundings: str) -> list[str]:
    """Return, for each code cell, a hash of the surroundings and all the code so far."""
    keys = [surroundings]
    for cell in code_cells(notebook):
        keys.append(digest(keys[-1], cell.source))
    return keys[1:]


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def digest(*parts: str | bytes) -> str:
    encoded = (part.encode("utf-8") if isinstance(part, str) else part for part in parts)
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in encoded)).hexdigest()[
        :16
    ]
