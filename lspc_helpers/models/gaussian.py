"""The generative Gaussian classifier: P(c | x) ∝ P(c) N(x; μ_c, Σ_c). Chapter 5."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax, xlogy

from ._base import Classifier
from ._covariances import invert, times
from .checks import checked_priors


@dataclass(eq=False, repr=False)
class GaussianClassifier(Classifier):
    """Fit a Gaussian to each class by maximum likelihood, then apply Bayes' rule.

    Directions in which the data does not vary are ignored, so a constant feature changes
    nothing. Nor does a sum of other features, unless the covariance is diagonal.

    Parameters
    ----------
    covariance : "shared", "separate" or "diagonal"
        One matrix for all classes, one for each, or one for each with no correlations
        (naive Bayes). A class with one row has no spread, and borrows the shared one.
    priors : array or None
        One probability per class, in sorted order. None takes the training shares.

    Attributes
    ----------
    priors_, means_, covariances_ : arrays with one entry per class
    w_, b_ : the log odds of ``classes_[1]`` are w·x + b. Two classes and "shared" only.
    """

    covariance: Literal["shared", "separate", "diagonal"] = "shared"
    priors: ArrayLike | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Estimate each class's share P(c), its mean μ, and Σ, the mean of (x - μ)(x - μ)ᵀ.

        Bayes' rule then gives P(c | x) ∝ P(c) exp(-½ (x - μ)ᵀ Σ⁻¹ (x - μ)) / √det Σ.
        """
        X, codes = self._training_data(X, y)
        shares = np.bincount(codes) / len(X)
        self.priors_ = shares if self.priors is None else checked_priors(self.priors, self.classes_)
        self.means_ = np.array([X[codes == c].mean(axis=0) for c in range(len(shares))])
        groups = [X[codes == c] - mean for c, mean in enumerate(self.means_)]  # Each x - μ.
        shared, own = self._sigma(np.vstack(groups)), self.covariance != "shared"
        self._sigmas = [self._sigma(D) if own and len(D) > 1 else shared for D in groups]
        self._inverses, log_dets = invert(self._sigmas, X)  # Each Σ⁻¹ and ln|Σ|.
        log_priors = xlogy(1, self.priors_)  # ln, with no warning at a prior of 0.
        self._offsets = log_priors - log_dets / 2
        if self.covariance == "shared" and len(shares) == 2:  # The boundary is w·x + b = 0.
            mean_0, mean_1 = self.means_
            self.w_ = self._inverses[0] @ (mean_1 - mean_0)
            self.b_ = float(-self.w_ @ (mean_0 + mean_1) / 2 + log_priors[1] - log_priors[0])
        return self

    def _sigma(self, D: np.ndarray) -> np.ndarray:
        """Return Σ = DᵀD / N, or only its diagonal, where D holds rows less their class's mean."""
        return (D**2).mean(axis=0) if self.covariance == "diagonal" else D.T @ D / len(D)

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the softmax of ln P(c) - ½ ln|Σ| - ½ (x - μ)ᵀ Σ⁻¹ (x - μ)."""
        X = self._query_data(X)
        distances = [
            (times(X - mean, inverse) * (X - mean)).sum(axis=1)
            for mean, inverse in zip(self.means_, self._inverses, strict=True)
        ]
        return softmax(self._offsets - np.column_stack(distances) / 2, axis=1)

    @cached_property
    def covariances_(self) -> np.ndarray:
        """One full matrix per class. With many features they are large, so they wait till asked."""
        return np.array([np.diag(sigma) if sigma.ndim == 1 else sigma for sigma in self._sigmas])

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Stored pickles need this. Those of releases 1 and 2 hold each W, where Σ⁻¹ = WWᵀ.
        if "_whiteners" in state:
            state["_inverses"] = [times(W, W.T) for W in state.pop("_whiteners")]
        super().__setstate__(state)
