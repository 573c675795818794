"""The generative Gaussian classifier: P(c | x) ∝ P(c) N(x; μ_c, Σ_c). Chapter 5."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin

from .checks import check_option, query_data, training_data

# No class is thinner, in any direction, than this fraction of the whole data's variance.
MIN_VARIANCE = 1e-10


class GaussianClassifier(ClassifierMixin, BaseEstimator):
    """Fit a Gaussian to each class by maximum likelihood, then apply Bayes' rule.

    Directions in which the data does not vary are ignored, so a constant feature changes
    nothing. Nor does a sum of other features, unless the covariance is diagonal. A class
    with one row has no spread of its own, and borrows the shared covariance.

    Parameters
    ----------
    covariance : "shared", "separate" or "diagonal"
        One matrix for all classes, one for each, or one for each with no correlations
        (naive Bayes).
    priors : array or None
        One probability per class, in sorted order. None takes the training shares.

    Attributes
    ----------
    priors_, means_, covariances_ : arrays with one entry per class
    w_, b_ : array and float
        The log odds of ``classes_[1]`` are w·x + b. Two classes and "shared" only.
    """

    def __init__(self, covariance: str = "shared", priors: ArrayLike | None = None) -> None:
        self.covariance = covariance
        self.priors = priors

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Estimate the priors, means and covariances."""
        check_option("covariance", self.covariance, ["shared", "separate", "diagonal"])
        X, codes = training_data(self, X, y)
        counts = np.bincount(codes)
        self.priors_ = counts / len(X) if self.priors is None else self._checked_priors()
        with np.errstate(divide="ignore"):  # A prior of 0 rules its class out.
            log_priors = np.log(self.priors_)
        self.means_ = np.array([X[codes == c].mean(axis=0) for c in range(len(counts))])
        deviations = X - self.means_[codes]
        self.covariances_ = self._covariances(deviations, codes)

        # Invert in coordinates where the whole data has variance 1. There "too thin to
        # invert" means the same whatever the units of the features.
        basis = self._basis(X)
        variances, axes = np.linalg.eigh(self._covariances(deviations @ basis, codes))
        variances = np.maximum(variances, MIN_VARIANCE)
        self._whiteners = basis @ axes / np.sqrt(variances)[:, None, :]  # Σ⁻¹ = W Wᵀ
        self._offsets = log_priors - np.log(variances).sum(axis=1) / 2

        for name in ("w_", "b_"):  # An earlier fit may have left them.
            self.__dict__.pop(name, None)
        if self.covariance == "shared" and len(counts) == 2:
            W = self._whiteners[0]
            self.w_ = W @ (W.T @ (self.means_[1] - self.means_[0]))
            self.b_ = float(-self.w_ @ self.means_.mean(axis=0) + log_priors[1] - log_priors[0])
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the posterior probability of each class."""
        X = query_data(self, X)
        distances = [
            (((X - mean) @ W) ** 2).sum(axis=1)
            for mean, W in zip(self.means_, self._whiteners, strict=True)
        ]
        return softmax(self._offsets - np.column_stack(distances) / 2, axis=1)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the most probable class."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]

    def _checked_priors(self) -> np.ndarray:
        priors = np.array(self.priors, dtype=float)
        if (
            priors.shape != self.classes_.shape
            or priors.min() < 0
            or not np.isclose(priors.sum(), 1)
        ):
            raise ValueError(
                f"priors must be a distribution, not {self.priors!r}. Give one number >= 0 for "
                f"each of {self.classes_.tolist()}, with a sum of 1."
            )
        return priors

    def _covariances(self, deviations: np.ndarray, codes: np.ndarray) -> np.ndarray:
        shared = deviations.T @ deviations / len(deviations)
        groups = [deviations[codes == c] for c in range(len(self.classes_))]
        matrices = np.array(
            [
                shared if self.covariance == "shared" or len(D) == 1 else D.T @ D / len(D)
                for D in groups
            ]
        )
        return matrices * np.eye(len(shared)) if self.covariance == "diagonal" else matrices

    def _basis(self, X: np.ndarray) -> np.ndarray:
        """Return one column for each direction in which X varies, scaled to variance 1."""
        varies = np.ptp(X, axis=0) > 1e-14 * np.abs(X).max(axis=0)
        basis = np.eye(X.shape[1])[:, varies] / X[:, varies].std(axis=0)
        if self.covariance == "diagonal":  # Naive Bayes keeps the features as its axes.
            return basis
        standardized = (X - X.mean(axis=0)) @ basis
        variances, axes = np.linalg.eigh(standardized.T @ standardized / len(X))
        keep = variances > 1e-12
        return basis @ axes[:, keep] / np.sqrt(variances[keep])
