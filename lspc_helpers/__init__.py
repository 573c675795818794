"""The classifiers, data and experiments of the book *Classification, Hands On*."""

from importlib import import_module as _import_module
from inspect import ismodule as _ismodule
from typing import Any as _Any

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
from .models.svm import SVM
from .models.tree import DecisionTree

# Chapter 11's names load on first use, so that a change to them redraws no other chapter.
_OWN_DATA = ["compare", "fit_model", "load_table", "save_predictions", "split_table"]
__all__ = [name for name, value in vars().items() if name[0] != "_" and not _ismodule(value)]
__all__ += _OWN_DATA


def __getattr__(name: str) -> _Any:
    if name not in [*_OWN_DATA, "own_data"]:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    own_data = _import_module(".own_data", __name__)
    return getattr(own_data, name, own_data)


def __dir__() -> list[str]:
    return __all__
