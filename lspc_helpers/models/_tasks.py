"""Reading task ids and partly labeled rows, for multi-task LSPC."""

from collections.abc import Container, Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from .checks import class_codes


def rows_by_task(task: Iterable[Hashable], n: int) -> dict[Hashable, np.ndarray]:
    if isinstance(task, str) or not isinstance(task, Iterable):
        raise ValueError(f"task must hold one id per row. For one task, pass [{task!r}] * len(X).")
    ids = pd.Series(task if isinstance(task, np.ndarray) else list(task))
    if len(ids) != n:
        raise ValueError(f"X has {n} rows but task has {len(ids)} ids.")
    if ids.isna().any():
        raise ValueError("task contains NaN or None. Give every row an id.")
    codes, names = ids.factorize()
    return {name: np.flatnonzero(codes == code) for code, name in enumerate(names.tolist())}


def check_new_task(task: Hashable, known: Container[Hashable]) -> None:
    if not isinstance(task, Hashable) or pd.isna(task):
        raise ValueError(f"add_task takes one task id, not {task!r}.")
    if task in known:
        raise ValueError(f"Task {task!r} is already in the model. Choose a new id.")


def labeled_rows(
    y: Iterable[Any] | None, n: int, classes: np.ndarray
) -> tuple[list[int], np.ndarray]:
    """Return which of the n rows have a label, and those labels as positions in classes."""
    labels = [None] * n if y is None else list(y)
    if len(labels) != n:
        raise ValueError(f"X has {n} rows but y has {len(labels)} labels.")
    rows = [i for i, label in enumerate(labels) if not pd.isna(label)]
    return rows, class_codes(classes, [labels[i] for i in rows])
