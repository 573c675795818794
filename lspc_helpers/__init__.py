"""The classifiers, data and experiments of the book *Classification, Hands On*.

Each name loads on first use. So a notebook starts sooner, and a build that sees which files a
chapter read runs it again only for a change that could matter to it.
"""

import ast
import inspect
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # The one list of public names, for editors and for __getattr__ alike.
    from .datasets import data_path, load_pokemon, load_vowels, related_tasks, two_blobs, two_moons
    from .drawing.legends import legend
    from .drawing.look import COLORS, GRAY, INK
    from .drawing.plots import (
        chart,
        log_axis,
        mark_points,
        on_grid,
        plane,
        plot_curve,
        plot_levels,
        plot_points,
        plot_regions,
        plot_star,
    )
    from .drawing.text import fmt, show_table
    from .drawing.trees import plot_tree
    from .experiments.controls import choice, draws, point, slider, switch
    from .experiments.publishing import experiment, figure, keep_folded
    from .metrics import log_loss
    from .models.gaussian import GaussianClassifier
    from .models.kernel import gaussian_kernel
    from .models.knn import KNN
    from .models.logistic import LogisticRegression
    from .models.lspc import LSPC
    from .models.lspc_cv import LSPCCV
    from .models.multitask import MultiTaskLSPC
    from .models.rival import sklearn_logistic
    from .models.svm import SVM
    from .models.tree import DecisionTree
    from .own_data import compare, fit_model, load_table, save_predictions, split_table

_HOMES = {
    alias.name: f".{line.module}"
    for line in ast.walk(ast.parse(inspect.getsource(sys.modules[__name__])))
    if isinstance(line, ast.ImportFrom) and line.level
    for alias in line.names
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(_HOMES[name], __name__), name)
    if name in {home.split(".")[1] for home in _HOMES.values()}:
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
