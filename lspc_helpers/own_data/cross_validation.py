"""Cross-validation, with everything that learns from the data inside the folds."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.metrics import accuracy_score, average_precision_score, confusion_matrix
from threadpoolctl import threadpool_limits

from ..language import _
from ..metrics import log_loss
from .columns import MOST_CATEGORIES
from .folds import Splits, careful_folds, plain_folds
from .limits import why_too_big
from .names import some
from .pipeline import fit_model, is_text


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
    doubtful: pd.DataFrame | None = None,
) -> dict[str, Result]:
    """Cross-validate each model on the same folds, with ``fit_model``, and print progress.

    Rows that share a value of ``groups`` are held out together. So are copies, and stretches of
    rows in time order, and then the note has the score at face value: without that care, and with
    the ``doubtful`` columns that ``load_table`` left out. Given ``seconds``, a model is skipped if
    it is expected to take longer, or more than 1 GB. An interrupt keeps what is done.

    Returns
    -------
    dict
        For each name: ``accuracy``, ``balanced_accuracy``, ``log_loss`` and, with two classes, the
        rarer one's ``average_precision`` (lists, one entry per fold); ``predicted`` and ``proba``
        (one per row); and ``note`` (any doubt or warning). A model with no probabilities has no
        ``proba`` or ``log_loss``. One that did not run has only a ``note``, which says why.
    """
    X, y = pd.DataFrame(X), np.asarray(y)
    X = X.set_axis(range(X.shape[1]), axis=1)
    (splits, doubts), whole = careful_folds(X, y, folds, groups), X
    if doubtful is not None and doubtful.shape[1]:
        doubts.append(_("Left out as leaks: {names}.").format(names=some(doubtful)))
        whole = pd.concat([X, doubtful.set_axis(X.index)], axis=1, ignore_index=True)
    if doubts:
        print(*doubts, _("The scores at face value are without this care."), sep="\n")
    text = is_text(X)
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
                results[name] = result = _cross_validate(model, X, y, splits)
                if doubts:
                    plain = _cross_validate(model, whole, y, plain_folds(y, folds, groups))
                    result.note = _at_face_value(plain)
                    print("", result.note, end="")
            result.note = f"{result.note} {caught[0].message if caught else ''}".strip()
        except (ValueError, MemoryError) as error:
            results[name] = Result(note=_("Could not run: {error}").format(error=error))
        except KeyboardInterrupt:
            break
        finally:
            print()
    return results


def _at_face_value(result: Result) -> str:
    if result.average_precision:
        note = _("At face value: accuracy {accuracy:.2f}, average precision {other:.2f}.")
    else:
        note = _("At face value: accuracy {accuracy:.2f}, balanced accuracy {other:.2f}.")
    other = np.mean(result.average_precision or result.balanced_accuracy)
    return note.format(accuracy=np.mean(result.accuracy), other=other)


def _cross_validate(model: BaseEstimator, X: pd.DataFrame, y: np.ndarray, splits: Splits) -> Result:
    classes, counts = np.unique(y, return_counts=True)
    rare, tests = counts.argmin(), [test for _train, test in splits]
    predicted, P, leaning = np.empty_like(y), np.zeros((len(y), len(classes))), np.zeros(len(y))
    result = Result(predicted=predicted)
    for train, test in splits:
        pipeline = fit_model(model, X.iloc[train], y[train])
        fitted, rows = pipeline[-1], pipeline[0].transform(X.iloc[test])
        predicted[test] = fitted.predict(rows)
        result.accuracy.append(float(accuracy_score(y[test], predicted[test])))
        if hasattr(fitted, "predict_proba"):
            # With groups, a fold's training rows may lack a class.
            P[np.ix_(test, np.searchsorted(classes, fitted.classes_))] = fitted.predict_proba(rows)
            result.log_loss.append(log_loss(y[test], P[test], classes))
            result.proba, leaning[test] = P, P[test, rare]
        elif len(classes) == 2:
            leaning[test] = _leaning(fitted, rows, classes[rare])
        print(".", end="", flush=True)

    matrices = np.array([confusion_matrix(y[t], predicted[t], labels=classes) for t in tests])
    right, sizes = matrices.diagonal(axis1=1, axis2=2), matrices.sum(axis=2)
    recalls = right / np.maximum(sizes, 1)
    if not sizes.all():
        # A fold that lacks a class is too easy, so we pool the held-out rows. A fold departs from
        # a class's pooled recall as far as it has rows of it, which keeps the mean at that recall.
        pooled, tests = right.sum(axis=0) / counts, [np.arange(len(y))]
        recalls = pooled + (recalls - pooled) * sizes / sizes.max(axis=0)
    result.balanced_accuracy = recalls.mean(axis=1).tolist()
    if len(classes) == 2:
        found = (average_precision_score(y[test] == classes[rare], leaning[test]) for test in tests)
        result.average_precision = [*map(float, found)]
    return result


def _leaning(fitted: BaseEstimator, rows: np.ndarray, toward: object) -> np.ndarray:
    """Return scores that rise with one of two classes, from a model with no probabilities."""
    if hasattr(fitted, "decision_function"):
        return fitted.decision_function(rows) * (1 if toward == fitted.classes_[-1] else -1)
    return fitted.predict(rows) == toward
