"""Input checks that the classifiers share."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data


def training_data(
    model: BaseEstimator, X: ArrayLike, y: ArrayLike
) -> tuple[np.ndarray, np.ndarray]:
    """Set ``model.classes_``, and return X as floats and y as positions in ``classes_``."""
    # scikit-learn lets None through, trips on pandas' NA, and makes a class of a NaN among text.
    if y is not None and np.any(pd.isna(y)):
        raise ValueError("y contains NaN or None. Give every training row a label.")
    rows, labels = validate_data(model, X, y, dtype=np.float64)
    check_classification_targets(labels)
    model.classes_, codes = np.unique(labels, return_inverse=True)
    return rows, codes


def query_data(model: BaseEstimator, X: ArrayLike) -> np.ndarray:
    """Return X as floats, once the model is fitted and the columns match."""
    check_is_fitted(model)
    return validate_data(model, X, dtype=np.float64, reset=False)


def class_codes(classes: np.ndarray, y: Any) -> np.ndarray:
    """Return each label's position among classes that are already settled."""
    position = {label: code for code, label in enumerate(classes.tolist())}
    try:
        return np.array([position[label] for label in y], dtype=int)
    except KeyError as error:
        raise ValueError(
            f"Unknown class {error}. This model's classes are {classes.tolist()}."
        ) from None


def check_positive(name: str, value: Any, *, or_zero: bool = False) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) < np.inf and (or_zero or value != 0)):
        bound = ">= 0" if or_zero else "> 0"
        raise ValueError(f"{name} must be a finite number {bound}, not {value!r}.")


def check_count(name: str, value: Any) -> None:
    if not (isinstance(value, Integral) and int(value) >= 1):
        raise ValueError(f"{name} must be a whole number >= 1, not {value!r}.")


def check_option(name: str, value: Any, options: Sequence[str]) -> None:
    if value not in options:
        raise ValueError(f"{name} must be one of {list(options)}, not {value!r}.")
