"""Cross-validation, with everything that learns from the data inside the folds."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import infer_dtype
from sklearn.base import BaseEstimator, clone
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.metrics import average_precision_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

from ..language import _
from ..metrics import log_loss
from ..models.knn import KNN
from .columns import MOST_CATEGORIES
from .folds import split
from .limits import why_too_big


def fit_model(model: BaseEstimator, X: pd.DataFrame, y: ArrayLike) -> Pipeline:
    """Fit a copy of the model, behind the steps that prepare a table for it.

    A gap among numbers gets the column's median, and numbers are standardized. A column of text
    becomes a 0/1 column per category. The returned pipeline takes rows like those of X.
    """
    X, y = pd.DataFrame(X), np.asarray(y)
    text = _is_text(X)
    gaps = FunctionTransformer(_gaps_as_nan, feature_names_out="one-to-one")
    numbers = make_pipeline(
        gaps,
        SimpleImputer(strategy="median", keep_empty_features=True),
        # The layout in memory changes a mean's last digit, which can move a row across a split.
        FunctionTransformer(np.ascontiguousarray, feature_names_out="one-to-one"),
        StandardScaler(),
    )
    encoder = OneHotEncoder(
        handle_unknown="ignore", max_categories=MOST_CATEGORIES, sparse_output=False
    )
    categories = make_pipeline(gaps, encoder)
    prepare = ColumnTransformer([("pipeline", numbers, ~text), ("onehotencoder", categories, text)])
    # KNN gives a tie to the earlier row, which in a file sorted by class favors the first class.
    # Rows that often repeat cause such ties for a model that has a KNN inside it, too.
    if isinstance(model, KNN) or pd.util.hash_pandas_object(X, False).duplicated().mean() > 0.05:
        order = np.random.default_rng(0).permutation(len(y))
        X, y = X.iloc[order], y[order]
    return make_pipeline(prepare, clone(model)).fit(X, y)


def _gaps_as_nan(X: pd.DataFrame) -> np.ndarray:
    """pandas also writes a gap as None or NA, which scikit-learn does not take for one."""
    return np.where(pd.isna(X), np.nan, X)


def _is_text(X: pd.DataFrame) -> np.ndarray:
    text = np.array([dtype.kind == "O" for dtype in X.dtypes])
    kinds = (infer_dtype(np.asarray(X.iloc[:, j].dropna())) for j in np.flatnonzero(text))
    text[text] = [kind in ("string", "empty") for kind in kinds]
    return text


@dataclass
class Result:
    """One method's scores in each fold, and its answers for each row when held out."""

    accuracy: list[float] = field(default_factory=list)
    log_loss: list[float] = field(default_factory=list)
    predicted: np.ndarray | None = None
    note: str = ""
    balanced_accuracy: list[float] = field(default_factory=list)
    average_precision: list[float] = field(default_factory=list)
    proba: np.ndarray | None = None


def compare(
    models: Mapping[str, BaseEstimator],
    X: pd.DataFrame,
    y: np.ndarray,
    folds: int = 5,
    *,
    groups: ArrayLike | None = None,
    seconds: float | None = None,
) -> dict[str, Result]:
    """Cross-validate each model on the same folds, with ``fit_model``, and print progress.

    Rows that share a value of ``groups`` are held out together. Without groups, so are the copies
    of a row. Given ``seconds``, a model is skipped if it is expected to take longer, or more than
    1 GB. An interrupt keeps what is done.

    Returns
    -------
    dict
        For each name: ``accuracy``, ``balanced_accuracy``, ``log_loss`` and, with two classes, the
        rarer one's ``average_precision`` (lists, one entry per fold); ``predicted`` and ``proba``
        (one per row); and ``note`` (any warning). A model with no probabilities has no ``proba``
        or ``log_loss``. One that did not run has only a ``note``, which says why.
    """
    X, y = pd.DataFrame(X), np.asarray(y)
    X = X.set_axis(range(X.shape[1]), axis=1)
    splits = split(X, y, folds, groups)
    text = _is_text(X)
    width = (~text).sum() + sum(min(X[j].nunique(), MOST_CATEGORIES) for j in X.columns[text])
    shape = len(splits[0][0]), int(width), len(np.unique(y))
    results = {name: Result(note=_("Not run: you interrupted the contest.")) for name in models}
    for number, (name, model) in enumerate(models.items(), 1):
        progress = _("{number} of {count}: {name}")
        print(progress.format(number=number, count=len(models), name=name), end=" ", flush=True)
        try:
            if seconds is not None and (note := why_too_big(model, *shape, folds, seconds)):
                results[name] = Result(note=note)
                print(note, end="")
                continue
            # On a busy machine, threads can make a small fit a hundred times slower.
            with warnings.catch_warnings(record=True) as caught, threadpool_limits(1):
                warnings.simplefilter("always")
                results[name] = _cross_validate(model, X, y, splits)
            results[name].note = str(caught[0].message) if caught else ""
        except (ValueError, MemoryError) as error:
            results[name] = Result(note=_("Could not run: {error}").format(error=error))
        except KeyboardInterrupt:
            break
        finally:
            print()
    return results


def _cross_validate(
    model: BaseEstimator,
    X: pd.DataFrame,
    y: np.ndarray,
    splits: list[tuple[np.ndarray, np.ndarray]],
) -> Result:
    classes, counts = np.unique(y, return_counts=True)
    rare = counts.argmin()
    result, predicted, P = Result(), np.empty_like(y), np.zeros((len(y), len(classes)))
    for train, test in splits:
        pipeline = fit_model(model, X.iloc[train], y[train])
        fitted, rows, truth = pipeline[-1], pipeline[0].transform(X.iloc[test]), y[test]
        predicted[test] = fitted.predict(rows)
        right = pd.Series(predicted[test] == truth)
        result.accuracy.append(float(right.mean()))
        result.balanced_accuracy.append(float(right.groupby(truth).mean().mean()))
        if hasattr(fitted, "predict_proba"):
            # With groups, a fold's training rows may lack a class.
            P[np.ix_(test, np.searchsorted(classes, fitted.classes_))] = fitted.predict_proba(rows)
            result.log_loss.append(log_loss(truth, P[test], classes))
            result.proba = P
        if len(classes) == 2 and (is_rare := truth == classes[rare]).any():
            scores = P[test, rare] if result.log_loss else _leaning(fitted, rows, classes[rare])
            result.average_precision.append(float(average_precision_score(is_rare, scores)))
        print(".", end="", flush=True)
    result.predicted = predicted
    return result


def _leaning(fitted: BaseEstimator, rows: np.ndarray, toward: object) -> np.ndarray:
    """Return scores that rise with one of two classes, from a model with no probabilities."""
    if hasattr(fitted, "decision_function"):
        return fitted.decision_function(rows) * (1 if toward == fitted.classes_[-1] else -1)
    return fitted.predict(rows) == toward
