"""scikit-learn's logistic regression, for the chapters that check against it or race it."""

from typing import Any

from sklearn.linear_model import LogisticRegression


def sklearn_logistic(lam: float, **options: Any) -> LogisticRegression:
    """Return scikit-learn's logistic regression, with our penalty ``lam``, which must exceed 0.

    From version 1.10 scikit-learn calls it ``alpha``. Before that it took ``C`` = 1 / ``lam``.
    """
    model = LogisticRegression(**options)
    penalty = {"alpha": lam} if "alpha" in model.get_params() else {"C": 1 / lam}
    return model.set_params(**penalty)
