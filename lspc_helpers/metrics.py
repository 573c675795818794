"""Log loss. Chapter 6."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_array, column_or_1d

from .language import _
from .models.checks import class_codes


def log_loss(y: ArrayLike, proba: ArrayLike, classes: ArrayLike | None = None) -> float:
    """Return the mean of -ln max(p, 1e-15), where p is the probability of the true class.

    Parameters
    ----------
    y : array of shape (n,)
    proba : array of shape (n, n_classes)
        Numbers from 0 to 1. Each row sums to 1, give or take 0.02 for rounded figures.
    classes : array or None
        The class of each column. None takes the sorted labels of y.
    """
    y, P = np.asarray(column_or_1d(y)), check_array(proba, input_name="proba")
    classes = np.unique(y) if classes is None else np.asarray(classes)
    if P.shape != (len(y), len(classes)):
        problem = _(
            "proba has shape {shape}, but there are {n} labels and {c} "
            "classes. If y lacks a class, pass classes=model.classes_."
        )
        raise ValueError(problem.format(shape=P.shape, n=len(y), c=len(classes)))
    wrong = (np.abs(P - 0.5).max(axis=1) > 0.5 + 1e-9) | (np.abs(P.sum(axis=1) - 1) > 0.02)
    if wrong.any():
        problem = _(
            "proba must hold probabilities, from 0 to 1 with a sum of 1 in each row, "
            "but row {i} is {row}. Pass the result of predict_proba."
        )
        raise ValueError(problem.format(i=wrong.argmax(), row=P[wrong][0].tolist()))
    p_true = P[np.arange(len(y)), class_codes(classes, y.tolist())]
    return float(-np.log(np.maximum(p_true, 1e-15)).mean())
