"""Fitting the map from LSPC's leave-one-out scores to probabilities."""

import numpy as np
from scipy.special import log_softmax

from ._newton import shortened, solve_hessian

FOLDS = 5


def best_pair(losses: np.ndarray, right: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Return the first place with the least loss, among those that overlook the fewest classes.

    A rare class hardly counts in a mean loss. It is overlooked where none of its rows is right,
    though elsewhere most of them are, and at least three: fewer could be luck.
    """
    findable = right.max(axis=(0, 1)) > np.maximum(sizes / 2, 2)
    overlooked = (right[..., findable] == 0).sum(axis=2)
    losses = np.where(overlooked == overlooked.min(), losses, np.inf)
    return np.argwhere(losses <= losses.min() + 1e-12)[0]


def fit_temperature(
    scores: np.ndarray, Y: np.ndarray, doubt: np.ndarray, start: float
) -> tuple[float, float]:
    """Return the t with the least smoothed log loss, and that loss.

    A row's target gives its doubt to the wrong class with the top score. With no doubt, t has
    no limit. Doubt spread over far-off classes would hold t too low.
    """
    # Sums over classes are several times faster with the classes first.
    scores, own = np.ascontiguousarray(scores.T), Y.T.astype(bool, order="C")
    scores = scores - scores.max(axis=0)
    best_other = np.where(own, -np.inf, scores).max(axis=0)
    wanted = (1 - doubt) @ (own * scores).sum(axis=0) + doubt @ best_other
    # The loss is convex in t: take Newton steps, and bisect when one leaves the bracket.
    low, high, proposal = 1e-3, 1e4, start
    for _ in range(60):
        t = proposal
        weights = np.exp(t * scores)
        total = weights.sum(axis=0)
        weights *= scores
        mean = weights.sum(axis=0) / total
        variance = (weights * scores).sum(axis=0) / total - mean**2
        slope = mean.sum() - wanted
        low, high = (t, high) if slope < 0 else (low, t)
        proposal = t - slope / max(variance.sum(), 1e-100)
        if not low <= proposal <= high:
            proposal = np.sqrt(low * high)
        if abs(proposal - t) < 1e-6 * t:
            break
    return float(t), float((np.log(total).sum() - t * wanted) / len(total))


def fit_matrix(
    scores: np.ndarray,
    Y: np.ndarray,
    t: float,
    mu: float,
    start: np.ndarray | None = None,
    tol: float = 1e-6,
) -> np.ndarray:
    """Return W, and b as one more row, that minimize the penalized log loss.

    That is the summed log loss of softmax(t·s + s·W + b), plus mu/2 (|W|² + |b|²).
    """
    design = np.column_stack([scores, np.ones(len(scores))])
    W = np.zeros((design.shape[1], Y.shape[1])) if start is None else start.copy()
    if mu == np.inf:
        return np.zeros_like(W)
    # Of two columns Newton moves only the second. Shared out evenly, it costs half the penalty.
    two = Y.shape[1] == 2
    W, penalty = (W - W[:, [0]], mu / 2) if two else (W, mu)

    def loss(W: np.ndarray) -> float:
        return -(Y * _log_proba(scores, t, W)).sum() + penalty * (W**2).sum() / 2

    for _ in range(100):
        P = np.exp(_log_proba(scores, t, W))
        gradient = design.T @ (P - Y) + penalty * W
        step = solve_hessian(design, P, np.full((len(W), 1), penalty), gradient)
        W -= shortened(step, W, loss)
        if np.abs(design @ step).max() < tol:
            break
    return W - W.mean(axis=1, keepdims=True)


def choose_mu(
    scores: np.ndarray, Y: np.ndarray, t: float, mus: np.ndarray, random_state: int | None
) -> float:
    """Return the mu whose matrix has the least log loss on held-out folds. Ties go to the first."""
    # Dealing the rows out class by class stratifies the folds, even for a class of one row.
    # The shuffle starts from the rows sorted by score, so that their own order plays no part.
    shuffled = np.random.default_rng(random_state).permutation(np.argsort((scores * Y).sum(axis=1)))
    dealt = shuffled[np.argsort(Y[shuffled].argmax(axis=1), kind="stable")]
    losses = np.zeros(len(mus))
    for fold in range(min(FOLDS, len(Y))):
        held_out, kept = dealt[fold::FOLDS], np.delete(dealt, slice(fold, None, FOLDS))
        W = None
        for i, mu in enumerate(mus):
            W = fit_matrix(scores[kept], Y[kept], t, mu, start=W, tol=0.1)
            losses[i] -= (Y[held_out] * _log_proba(scores[held_out], t, W)).sum()
    return float(mus[losses.argmin()])


def _log_proba(scores: np.ndarray, t: float, W: np.ndarray) -> np.ndarray:
    return log_softmax(t * scores + scores @ W[:-1] + W[-1], axis=1)
