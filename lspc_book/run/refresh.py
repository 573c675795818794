"""Rerun notebooks and store their outputs, for ``python -m lspc_helpers.outputs``."""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from loky import cpu_count

from lspc_helpers.experiments.publishing import LIVE_ONLY
from lspc_helpers.experiments.widget import WIDGET_MIME

from ..files import write_whole
from .kernel import LANGUAGE, NotebookError, as_bytes, run_notebook

FOLDED = {"hide-input": ["source_hidden"], "hide-cell": ["source_hidden", "outputs_hidden"]}


def refresh(path: Path) -> bool:
    """Rerun one notebook, keeping nothing that differs from run to run. Say if it worked."""
    before = path.read_bytes()
    notebook = nbformat.reads(before.decode("utf-8"), as_version=4)
    try:
        run_notebook(notebook, path)
    except NotebookError as error:
        print(f"{error}\n{path} is unchanged.", file=sys.stderr)
        return False
    notebook.metadata.pop("widgets", None)
    notebook.metadata["language_info"] = LANGUAGE
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        for tag in FOLDED.keys() & cell.metadata.get("tags", []):  # Fold in JupyterLab too.
            cell.metadata["jupyter"] = dict.fromkeys(FOLDED[tag], True)
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_MIME, None)
            if output.get("metadata", {}).pop(LIVE_ONLY, False):
                del output.data["text/html"]
    if path.read_bytes() != before:
        print(f"{path} was edited while it ran, and is left as edited.", file=sys.stderr)
        return False
    write_whole(path, as_bytes(notebook))
    print(f"Ran {path.name}", flush=True)
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description="Rerun notebooks and store their outputs.")
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: all in book/")
    paths = parser.parse_args().notebooks or sorted(Path("book").glob("*.ipynb"))
    if not paths or not all(path.is_file() for path in paths):
        parser.error("no such notebook. Name one, or run this in the folder that holds book/.")
    with ThreadPoolExecutor(cpu_count()) as threads:
        sys.exit(not all(list(threads.map(refresh, paths))))
