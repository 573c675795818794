"""Log loss, and the book's one way to round."""

import math
from decimal import ROUND_HALF_EVEN, Context, Decimal

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_array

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
        raise ValueError(
            f"proba has shape {P.shape}, but there are {len(y)} labels and {len(classes)} "
            "classes. If y lacks a class, pass classes=model.classes_."
        )
    p_true = P[np.arange(len(y)), class_codes(classes, y.tolist())]
    return float(-np.log(np.maximum(p_true, 1e-15)).mean())


def fmt(x: float, digits: int = 4) -> str:
    """Write x with a fixed number of decimals, rounding ties to the even digit.

    1977/2400 is exactly 0.82375, which ``f"{x:.4f}"`` rounds up or down according to how
    it was summed. This always gives 0.8238.
    """
    if not math.isfinite(x):
        return str(x)
    # Rounding errors lie past the 13th significant digit. Drop them, unless they would show.
    steady = Decimal(f"{x:.13g}" if abs(x) < 10.0 ** (11 - digits) else repr(float(x)))
    rounded = steady.quantize(Decimal(10) ** -digits, ROUND_HALF_EVEN, Context(prec=400))
    return f"{rounded:zf}"
