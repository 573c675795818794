"""What a fit will cost, from the table's shape alone, so that every machine skips the same ones."""

from typing import Any

from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.model_selection import GridSearchCV, ParameterGrid
from sklearn.multiclass import OneVsRestClassifier

from ..language import _
from ..models.gaussian import GaussianClassifier
from ..models.knn import KNN
from ..models.logistic import LogisticRegression
from ..models.lspc import LSPC
from ..models.lspc_cv import LSPCCV
from ..models.svm import SVM
from ..models.tree import DecisionTree

MOST_BYTES = 1e9


def why_too_big(model: Any, n: int, d: int, c: int, folds: int, seconds: float) -> str:
    """Return a note if fits to n rows, d columns and c classes would cost too much."""
    time, memory = cost(model, n, d, c)
    if folds * time <= seconds and (memory <= MOST_BYTES or seconds == float("inf")):
        return ""
    if memory > MOST_BYTES:
        return _("Skipped: it would need about {size:.1f} GB.").format(size=memory / 1e9)
    note = _("Skipped: it would take about {time:,.0f} s. To wait for it, raise seconds.")
    return note.format(time=folds * time)


def cost(model: Any, n: float, d: int, c: int) -> tuple[float, float]:
    """Return the rough seconds and bytes of one fold. A model that is not listed counts as free."""
    match model:
        case GridSearchCV():
            time, memory = cost(model.estimator, n, d, c)
            return time * (1 + 1.5 * len(ParameterGrid(model.param_grid))), memory
        case OneVsRestClassifier():
            time, memory = cost(model.estimator, n, d, 2)
            return time * (c if c > 2 else 1), memory
        case KNN():
            return 2e-10 * n**2 * (d + 10), 0
        case DecisionTree():
            return 7e-8 * n * d * (c + 8), 0
        case SVM(kernel="linear"):
            return n * (1e-5 + 8e-9 * d * min(n, d)), 0
        case SVM():
            return n**2 * (4e-8 + 1e-10 * d), 8 * n**2
        case GaussianClassifier() if model.covariance != "diagonal":
            matrices = 1 + (c if model.covariance == "separate" else 1)
            return 4e-10 * d**3 * matrices + 2e-11 * n * d**2 * (c + 10), 24 * d**2 * matrices
        case LogisticRegression():
            return 1e-7 * n * (d + 10) * c, 80 * n * c
        case LSPC():
            return n * (2e-5 + 5e-8 * (d + c)), 0
        case LSPCCV():
            return n * (4e-4 + 2.5e-5 * c + 1e-6 * d), 80 * n * c
        case RandomForestClassifier():
            trees = model.n_estimators
            return 7e-7 * trees * n * d**0.5 * (1 + c / 30), trees * n * (64 + 8 * c)
        case HistGradientBoostingClassifier():
            trees = model.max_iter * (c if c > 2 else 1)
            return trees * (1.2e-3 + 5e-5 * d + 1.5e-8 * n * d), 0
    return 0, 0
