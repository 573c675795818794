"""Log loss. Chapter 6."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_array

from .language import _
from .models.checks import class_codes


def log_loss(y: ArrayLike, proba: ArrayLike, classes: ArrayLike | None = None) -> float:
    """Return the mean of -ln max(p, 1e-15), where p is the probability of the true class.

    Parameters
    ----------
    y : array of shape (n,)
    proba : array of shape (n, n_classes)
    classes : array or None
        The class of each column. None takes the sorted labels of y.
    """
    y, P = np.asarray(y), check_array(proba, input_name="proba")
    classes = np.unique(y) if classes is None else np.asarray(classes)
    if P.shape != (len(y), len(classes)):
        problem = _(
            "proba has shape {shape}, but there are {n} labels and {c} "
            "classes. If y lacks a class, pass classes=model.classes_."
        )
        raise ValueError(problem.format(shape=P.shape, n=len(y), c=len(classes)))
    p_true = P[np.arange(len(y)), class_codes(classes, y.tolist())]
    return float(-np.log(np.maximum(p_true, 1e-15)).mean())
