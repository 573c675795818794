"""Chapter 11, from its first cell to its last, on large tables: CPU seconds on one thread.

Name a shape as ROWS COLUMNS CLASSES, or run with no arguments for the three in the docs.
"""

import contextlib
import io
import re
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
import pandas as pd
from sklearn.datasets import make_classification
from threadpoolctl import threadpool_limits

from .common import report

CHAPTER = Path(__file__).parents[1] / "book" / "11_your_own_data.ipynb"
SHAPES = [(10_000, 20, 3), (100_000, 20, 3), (3_000, 20, 100)]


def run_chapter(until: str | None = None, **settings: Any) -> dict[str, Any]:
    """Run the cells above the heading ``until``, with the settings typed into the reader's cell."""
    names: dict[str, Any] = {}
    for cell in nbformat.read(CHAPTER, as_version=4).cells:
        if cell.source.partition("\n")[0] == until:
            break
        if cell.cell_type == "code":
            source = cell.source
            for name, value in settings.items() if "load_table(" in source else ():
                (line,) = re.findall(rf"(?m)^{name} = .*|^    {name}=.*", source)
                source = source.replace(line, f"{name}={value!r}" + ("," if line[0] == " " else ""))
            exec(source, names)
    return names


def measure(rows: int, columns: int, classes: int, folder: Path) -> None:
    X, y = make_classification(
        rows, columns, n_informative=10, n_classes=classes, n_clusters_per_class=2, random_state=0
    )
    table = pd.DataFrame(X.round(4)).add_prefix("x")
    table["x0"] = table["x0"].mask(np.arange(rows) % 50 == 0)
    table["x1"] = pd.qcut(table["x1"], 4, labels=list("abcd"))
    files = {name: str(folder / f"{name}.csv") for name in ("path", "new_path", "save_as")}
    table.assign(kind=y).to_csv(files["path"], index=False)
    table[:1000].to_csv(files["new_path"], index=False)
    start = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()), threadpool_limits(1):
        names = run_chapter(None, label="kind", ignore=[], two_features=None, **files)
        for picture in ("first_look", "contest", "boundaries", "flagging"):
            names[picture].frame()
    what = f"{rows:,} rows, {columns} columns, {classes} classes"
    report(what, time.process_time() - start, "s", most=180)
    for name, result in (names["results"] | {"Tuned KNN": names["tuned"]}).items():
        if result.note:
            print(f"  {name}: {result.note}")


if __name__ == "__main__":
    for rows, columns, classes in [map(int, sys.argv[1:])] if sys.argv[1:] else SHAPES:
        with tempfile.TemporaryDirectory() as folder:
            measure(rows, columns, classes, Path(folder))
