"""LSPC against other kernel methods with as many centers, and how its fit grows with the rows."""

from functools import partial

import numpy as np
from scipy.spatial.distance import pdist
from sklearn.base import BaseEstimator
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import scale
from threadpoolctl import threadpool_limits

from lspc_helpers import LSPC, LSPCCV, log_loss

from .common import nystroem, peak_megabytes, report, seconds

ROWS, MANY_ROWS, HELD_OUT = 20_000, 200_000, 5_000
LAMS = np.logspace(-6, 2, 20)
CS = 10.0 ** np.arange(5)

Rows = tuple[np.ndarray, np.ndarray]


def tuned_c(h: float, train: Rows, validation: Rows) -> float:
    """Return the C with the least validation log loss. This is not timed."""
    features = nystroem(h).fit(train[0])
    K, K_validation = features.transform(train[0]), features.transform(validation[0])
    model = LogisticRegression(max_iter=5000, warm_start=True)
    losses = [
        log_loss(validation[1], model.set_params(C=C).fit(K, train[1]).predict_proba(K_validation))
        for C in CS
    ]
    return float(CS[np.argmin(losses)])


def show(name: str, time: float, model: BaseEstimator, test: Rows) -> None:
    X, y = test
    loss = f"{log_loss(y, model.predict_proba(X)):.3f}" if hasattr(model, "predict_proba") else "-"
    print(f"{name:42}{time:8.3f}{model.score(X, y):10.3f}{loss:>10}", flush=True)


def race(models: dict[str, BaseEstimator], train: Rows, test: Rows) -> list[float]:
    times = seconds(*(partial(model.fit, *train) for model in models.values()), repeats=3)
    for (name, model), time in zip(models.items(), times, strict=True):
        show(name, time, model, test)
    return times


def main() -> None:
    X, y = make_classification(
        MANY_ROWS + 2 * HELD_OUT, 20, n_informative=10, n_classes=5, random_state=0
    )
    cuts = [HELD_OUT, 2 * HELD_OUT]
    test, validation, many = zip(np.split(scale(X), cuts), np.split(y, cuts), strict=True)
    train = many[0][:ROWS], many[1][:ROWS]
    h = float(np.median(pdist(train[0][:500])))
    C, lam = tuned_c(h, train, validation), LSPCCV([h], LAMS).fit(*train).lam_

    print(f"{ROWS:,} rows, 20 features, 5 classes, 500 centers, one thread; medians of 3 fits.")
    print(f"h = {h:.2f}, the median distance. Tuned beforehand: C = {C:g}, lam = {lam:.1e}.")
    print(f"{'':42}{'seconds':>8}{'accuracy':>10}{'log loss':>10}")
    ours, logistic, ridge, path, search = race(
        {
            "LSPC": LSPC(h, lam),
            "Nystroem, logistic regression": make_pipeline(
                nystroem(h), LogisticRegression(C=C, max_iter=5000)
            ),
            "Nystroem, RidgeClassifier": make_pipeline(nystroem(h), RidgeClassifier(lam)),
            "LSPCCV, 20 values of lam": LSPCCV([h], LAMS),
            "5-fold GridSearchCV over LSPC, the same": GridSearchCV(LSPC(h), {"lam": LAMS}, cv=5),
        },
        train,
        test,
    )
    model = LSPC(h, lam)
    # Ten small fits last as long as one large one, so a machine's slow spells hit both alike.
    ten_small, large = seconds(
        lambda: [model.fit(*train) for _ in range(10)], partial(model.fit, *many)
    )
    show(f"LSPC, {MANY_ROWS:,} rows", large, model, test)

    report("LSPC against logistic regression", logistic / ours, "times faster", least=30)
    report("LSPC against RidgeClassifier", ridge / ours, "times faster", least=3)
    report("The lam path against the grid search", search / path, "times faster", least=20)
    report("Ten times the rows", 10 * large / ten_small, "times as long", most=12)
    peak = peak_megabytes(partial(model.fit, *many))
    report(f"A fit to {MANY_ROWS:,} rows", peak, "MB beyond the data", most=150)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
