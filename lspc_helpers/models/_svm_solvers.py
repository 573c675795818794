"""Two solvers for the soft-margin problem. Labels y are -1 or +1. Chapter 4.

Both work on the dual: maximize Σα - ½ ΣΣ αᵢαⱼyᵢyⱼ k(xᵢ, xⱼ), with 0 <= α <= C and Σαy = 0.
Moving two α at a time suits a Gaussian kernel. With a linear kernel it crawls when the
classes overlap or the features have unlike units, so that case takes Newton steps instead.
"""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning

MAX_ROWS = 10_000  # Their kernel matrix takes 800 MB.


def check_problem(n_rows: int, n_classes: int) -> None:
    if n_classes > 2:
        raise ValueError(
            f"Only binary classification is supported. y has {n_classes} classes: "
            "use sklearn.multiclass.OneVsRestClassifier(SVM())."
        )
    if n_rows > MAX_ROWS:
        raise ValueError(
            f"SVM takes at most {MAX_ROWS:,} rows, not {n_rows:,}. "
            "Fit it on a sample, or use LSPC or LogisticRegression."
        )


def _warn_short(tol: float, steps: int) -> None:
    warnings.warn(
        f"The SVM solver stopped short of tol={tol} after {steps} steps. "
        "Standardize the features, lower C or raise max_iter.",
        ConvergenceWarning,
        stacklevel=4,
    )


def solve_by_pairs(
    K: np.ndarray, y: np.ndarray, C: float, tol: float, max_iter: int
) -> tuple[np.ndarray, float, int]:
    """Sequential minimal optimization, for K with ones on its diagonal.

    Returns αy, b and the steps. Warns unless every row meets its margin condition to within tol.
    """
    weight = np.zeros(len(y))  # αy
    low, high = np.minimum(0, C * y), np.maximum(0, C * y)
    wanted_b = y.copy()  # The bias that would put each row exactly on its margin.
    steps = 0
    while (steps := steps + 1) <= max_iter:
        can_rise = np.where(weight < high, wanted_b, -np.inf)
        can_fall = np.where(weight > low, wanted_b, np.inf)
        i = can_rise.argmax()
        disagreement = np.maximum(can_rise[i] - can_fall, 0)
        if disagreement.max() <= tol:
            break
        # Shift weight to row i from the row j for which that gains the most.
        curvature = np.maximum(2 - 2 * K[i], 1e-12)
        j = (disagreement**2 / curvature).argmax()
        step = min(disagreement[j] / curvature[j], high[i] - weight[i], weight[j] - low[j])
        weight[i] = min(weight[i] + step, high[i])
        weight[j] = max(weight[j] - step, low[j])
        wanted_b -= step * (K[i] - K[j])
    steps = min(steps, max_iter)
    if not disagreement.max() <= tol:
        _warn_short(tol, steps)
    return weight, float(can_rise[i] + can_fall.min()) / 2, steps


def solve_linear(
    X: np.ndarray, y: np.ndarray, C: float, tol: float, max_iter: int
) -> tuple[np.ndarray, np.ndarray, float, int]:
    """An interior-point method.

    Returns αy, w, b and the steps. Warns unless the objective is within a fraction tol of its best.
    """
    # Centered, rotated coordinates pose the same problem, with no more columns than rows.
    mean = X.mean(axis=0)
    axes = np.linalg.svd(X - mean, full_matrices=False).Vh
    A = y[:, None] * np.column_stack([(X - mean) @ axes.T, np.ones(len(X))])
    penalized = np.append(np.ones(len(axes)), 0)
    v = np.zeros(len(penalized))  # w, then b. The margins are A @ v.
    class_size = np.where(y > 0, (y > 0).sum(), (y < 0).sum())
    alpha = C / 2 * class_size.min() / class_size  # Strictly inside, with Σαy = 0.
    # At the optimum a row has α = 0 or no excess margin, and α = C or no shortfall.
    # Each step aims to shrink both products by the same factor, keeping all four positive.
    room, excess, shortfall = C - alpha, np.ones(len(y)), np.full(len(y), 2.0)
    length, converged = 0.5, False
    steps, max_iter = 0, min(max_iter, 500)  # It needs dozens. Hundreds mean that it is stuck.
    while (steps := steps + 1) <= max_iter:
        margin, pull = A @ v, A.T @ alpha
        objective = v[:-1] @ v[:-1] / 2 + C * np.maximum(0, 1 - margin).sum()
        lower_bound = alpha.sum() - pull[:-1] @ pull[:-1] / 2
        converged = bool(objective - lower_bound <= tol * objective)
        product = (alpha @ excess + room @ shortfall) / (2 * len(y))
        if converged or product < 1e-20 * objective:  # Past that, only rounding is left.
            break
        aim = product * max(0.02, (1 - length) ** 2 / 2)
        D = 1 / (shortfall / room + excess / alpha)
        need = 1 - margin - aim / room + aim / alpha
        H = np.diag(penalized) + A.T @ (D[:, None] * A)
        scale = np.sqrt(np.diag(H))
        target = pull - penalized * v + A.T @ (D * need)
        dv = np.linalg.lstsq(H / scale / scale[:, None], target / scale)[0] / scale
        d_alpha = D * (need - A @ dv)
        d_excess = (aim - excess * d_alpha) / alpha - excess
        d_shortfall = (aim + shortfall * d_alpha) / room - shortfall
        now = np.array([alpha, room, excess, shortfall])
        change = np.array([d_alpha, -d_alpha, d_excess, d_shortfall])
        length = 0.99 / max(0.99, (-change / now).max())
        alpha, room, excess, shortfall = now + length * change
        v += length * dv
    steps = min(steps, max_iter)
    if not converged:
        _warn_short(tol, steps)
    w = v[:-1] @ axes
    # Interior points never reach α = 0, so round off the rows that are heading there.
    alpha[alpha / alpha.max() < excess] = 0
    return alpha * y, w, float(v[-1] - w @ mean), steps
