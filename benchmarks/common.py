"""What the benchmarks share: a timer, a memory gauge, a report line, and the rival to LSPC."""

import statistics
import time
import tracemalloc
from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import pdist
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import Pipeline, make_pipeline


def seconds(*jobs: Callable[[], object], repeats: int = 5) -> list[float]:
    """Return each job's median time. The jobs take turns, so that they share any slow spell."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(repeats):
        for job, record in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            record.append(time.perf_counter() - start)
    return [statistics.median(record) for record in times]


def peak_megabytes(job: Callable[[], object]) -> float:
    """Return the most memory that the job holds at once in Python objects and NumPy arrays."""
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def report(
    what: str, value: float, unit: str, *, least: float = -np.inf, most: float = np.inf
) -> None:
    target = f"at least {least:g}" if most == np.inf else f"at most {most:g}"
    verdict = "met" if least <= value <= most else "MISSED"
    print(f"{what}: {value:.3g} {unit} ({target}: {verdict})", flush=True)


def nystroem(h: float, n_centers: int = 500) -> Nystroem:
    return Nystroem(gamma=1 / (2 * h**2), n_components=n_centers, random_state=0)


def tuned_kernel_logistic(X: np.ndarray, y: np.ndarray) -> Pipeline:
    """Fit kernel logistic regression, with h and C chosen by five-fold log loss."""
    folds = list(StratifiedKFold(5, shuffle=True, random_state=0).split(X, y))
    m = min(500, len(X))
    losses: dict[tuple[float, float], float] = {}
    for h in np.median(pdist(X)) * 2.0 ** np.arange(-2, 3):
        features = nystroem(h, m).fit_transform(X)
        for train, test in folds:
            model = LogisticRegression(max_iter=5000, tol=1e-5, warm_start=True)
            for C in 10.0 ** np.arange(0, 4.5, 0.5):
                proba = (
                    model.set_params(C=C)
                    .fit(features[train], y[train])
                    .predict_proba(features[test])
                )
                losses[h, C] = losses.get((h, C), 0.0) + log_loss(y[test], proba)
    h, C = min(losses, key=lambda pair: losses[pair])
    return make_pipeline(nystroem(h, m), LogisticRegression(C=C, max_iter=5000, tol=1e-5)).fit(X, y)
