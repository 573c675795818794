"""Test log loss of LSPCCV against tuned kernel logistic regression, over repeated splits.

Both methods tune themselves on the training rows, and both are scored on the same test rows.
"""

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.datasets import load_breast_cancer, load_digits, load_wine
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from lspc_helpers import LSPC, LSPCCV, load_vowels, log_loss, two_moons

from .common import tuned_kernel_logistic

# LSPCCV's smoothing and selection rule were chosen on seeds 100 to 119, so those would flatter it.
FIRST_SEED = 1000
TEST_SHARE = 0.3
MOST_BEHIND = 0.02
# The rival takes far longer to tune on the two tables with ten classes.
SPLITS = {"digits": 4, "wine": 20, "breast cancer": 20, "two moons": 20, "vowels": 3}


def load(name: str, seed: int) -> tuple[np.ndarray, np.ndarray]:
    if name == "two moons":
        return two_moons(n=200, seed=seed)
    if name == "vowels":
        table = load_vowels()
        return np.log(table[["f0", "f1", "f2", "f3"]].to_numpy()), table["word"].to_numpy(str)
    loaders = {"digits": load_digits, "wine": load_wine, "breast cancer": load_breast_cancer}
    return loaders[name](return_X_y=True)


def split(name: str, seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Return X, y, X_test and y_test, standardized by the training rows."""
    X, y = load(name, seed)
    X, X_test, y, y_test = train_test_split(
        X, y, test_size=TEST_SHARE, stratify=y, random_state=seed
    )
    scaler = StandardScaler().fit(X)
    return scaler.transform(X), y, scaler.transform(X_test), y_test


def losses(name: str, seed: int) -> list[float]:
    """Return the test log loss of clipped LSPC, of LSPCCV and of the rival."""
    X, y, X_test, y_test = split(name, seed)
    calibrated = LSPCCV().fit(X, y)
    clipped = LSPC(h=calibrated.h_, lam=calibrated.lam_).fit(X, y)
    models: list[BaseEstimator] = [clipped, calibrated, tuned_kernel_logistic(X, y)]
    return [log_loss(y_test, model.predict_proba(X_test), model.classes_) for model in models]


def main() -> None:
    print(f"Mean test log loss. Seeds from {FIRST_SEED}; {TEST_SHARE:.0%} of the rows test.")
    print("Clipped is LSPC at LSPCCV's h and lam. KLR is tuned kernel logistic regression.")
    print(f"{'':14}{'splits':>7}{'clipped':>9}{'LSPCCV':>8}{'KLR':>7}  LSPCCV - KLR (std. error)")
    for name, n in SPLITS.items():
        table = np.array([losses(name, FIRST_SEED + i) for i in range(n)])
        clipped, ours, rival = table.mean(axis=0)
        # The splits share rows, so this is the error from splitting, not from the data set.
        error = (table[:, 1] - table[:, 2]).std(ddof=1) / np.sqrt(n)
        verdict = "met" if ours - rival <= MOST_BEHIND else "MISSED"
        target = "no target" if name == "vowels" else f"at most {MOST_BEHIND}: {verdict}"
        print(
            f"{name:14}{n:7}{clipped:9.3f}{ours:8.3f}{rival:7.3f}"
            f"  {ours - rival:+.4f} ({error:.4f})  {target}",
            flush=True,
        )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
