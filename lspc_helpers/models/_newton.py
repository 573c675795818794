"""Newton steps for the softmax's summed log loss, plus Σ penalty · W² / 2.

W has one row per column of the design, and one column per class. With two classes the first
column never moves, which turns the softmax into a sigmoid.
"""

import warnings
from collections.abc import Callable

import numpy as np
from scipy.linalg import pinvh
from scipy.sparse.linalg import LinearOperator, cg
from sklearn.exceptions import ConvergenceWarning

from ..language import _

MOST_SOLVED_EXACTLY = 200  # Weights. The exact step costs their number cubed.


def steady_mean(X: np.ndarray) -> np.ndarray:
    """Return a mean that is exact for a constant column, whose rounding would get a huge weight."""
    return X[0] + (X - X[0]).mean(axis=0)


def solve_hessian(
    design: np.ndarray, P: np.ndarray, penalty: np.ndarray, gradient: np.ndarray
) -> np.ndarray:
    """Return H⁻¹ times the gradient, where H is the Hessian at the probabilities P."""
    free = slice(1 if P.shape[1] == 2 else 0, None)
    solve = _exactly if gradient[:, free].size <= MOST_SOLVED_EXACTLY else _by_products
    step = np.zeros_like(gradient)
    step[:, free] = _centered(solve(design, P[:, free], penalty, gradient[:, free]))
    return step


def _centered(W: np.ndarray) -> np.ndarray:
    """Remove what all classes have in common, which changes no probability."""
    return W if W.shape[1] == 1 else W - W.mean(axis=1, keepdims=True)


def _exactly(
    design: np.ndarray, P: np.ndarray, penalty: np.ndarray, gradient: np.ndarray
) -> np.ndarray:
    d, n_free = gradient.shape
    H = np.empty((n_free, d, n_free, d))
    for a in range(n_free):
        for c in range(a + 1):
            curvature = P[:, a] * ((a == c) - P[:, c])
            H[a, :, c] = H[c, :, a] = design.T @ (curvature[:, None] * design)
    hessian = H.reshape(gradient.size, -1) + np.diag(np.tile(penalty.ravel(), n_free))
    # Scaling removes the features' units. The pseudoinverse skips directions that change
    # no probability, such as adding one number to every bias.
    scale = np.sqrt(np.diag(hessian))
    scale[scale == 0] = np.inf
    solution = pinvh(hessian / scale / scale[:, None]) @ (gradient.T.ravel() / scale) / scale
    return solution.reshape(n_free, d).T


def _by_products(
    design: np.ndarray, P: np.ndarray, penalty: np.ndarray, gradient: np.ndarray
) -> np.ndarray:
    """Conjugate gradients, which need only H times a vector: two passes over the design."""
    scale = np.sqrt((design**2).T @ (P * (1 - P)) + penalty)
    scale[scale == 0] = np.inf

    def scaled_hessian_times(v: np.ndarray) -> np.ndarray:
        V = v.reshape(scale.shape) / scale
        change = P * (design @ V)
        change -= P * change.sum(axis=1, keepdims=True)
        return ((design.T @ change + penalty * V) / scale).ravel()

    H = LinearOperator((scale.size, scale.size), scaled_hessian_times, dtype=float)
    # A rough step will do, since the next one corrects it.
    solution = cg(H, (_centered(gradient) / scale).ravel(), rtol=0.03, maxiter=500)[0]
    return solution.reshape(scale.shape) / scale


def shortened(step: np.ndarray, W: np.ndarray, loss: Callable[[np.ndarray], float]) -> np.ndarray:
    """Halve the step until it goes downhill. Far from the minimum a full one can overshoot."""
    limit = loss(W) * (1 + 1e-12)
    while loss(W - step) > limit:
        step = step / 2
    return step


def warn_if_unsettled(moving: bool, steps: int, lam: float) -> None:
    # If only some classes are separable, their scores grow by about 1 a step, until after 35
    # or so rounding hides the slope and the steps stop. A real minimum is reached sooner.
    if moving or (lam == 0 and steps > 30):
        cause = _("Raise max_iter.") if lam else _("The classes may be separable: use lam > 0.")
        problem = _("The weights had found no minimum after {steps} steps.").format(steps=steps)
        warnings.warn(f"{problem} {cause}", ConvergenceWarning, stacklevel=3)
