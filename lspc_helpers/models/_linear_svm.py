"""An interior-point solver for the linear SVM. Labels y are -1 or +1.

It works on the dual: maximize Σα - ½ ΣΣ αᵢαⱼyᵢyⱼ xᵢ·xⱼ, with 0 <= α <= C and Σαy = 0.
scikit-learn's SVC moves two α at a time, which crawls when a line cannot part the classes.
"""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from ..language import _


def solve_linear(
    X: np.ndarray, y: np.ndarray, C: float, tol: float, max_iter: int
) -> tuple[np.ndarray, np.ndarray, float, int]:
    """Return αy, w, b and the steps. Warn unless the objective ends within a fraction tol."""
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
    for steps in range(1, min(max_iter, 500) + 1):  # noqa: B007 (It needs dozens.)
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
    if not converged:
        problem = _(
            "The SVM solver stopped short of tol={tol} after {steps} steps. "
            "Standardize the features, lower C or raise max_iter."
        )
        warnings.warn(problem.format(tol=tol, steps=steps), ConvergenceWarning, stacklevel=3)
    w = v[:-1] @ axes
    # Interior points never reach α = 0, so round off the rows that are heading there.
    alpha[alpha / alpha.max() < excess] = 0
    return alpha * y, w, float(v[-1] - w @ mean), steps
