"""The classifiers, data and experiments of the book *Classification, Hands On*."""

from .datasets import data_path, load_pokemon, load_vowels, related_tasks, two_blobs, two_moons
from .drawing.look import COLORS, GRAY, INK
from .drawing.plots import (
    chart,
    legend,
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
from .drawing.rounding import fmt
from .drawing.tables import show_table
from .drawing.trees import plot_tree
from .experiments.controls import choice, draws, point, slider, switch
from .experiments.decorators import experiment, figure
from .experiments.publishing import keep_folded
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
from .own_data import compare, fit_model, load_table, save_predictions, split_table

__all__ = [
    "COLORS",
    "GRAY",
    "INK",
    "KNN",
    "LSPC",
    "LSPCCV",
    "SVM",
    "DecisionTree",
    "GaussianClassifier",
    "LogisticRegression",
    "MultiTaskLSPC",
    "chart",
    "choice",
    "compare",
    "data_path",
    "draws",
    "experiment",
    "figure",
    "fit_model",
    "fmt",
    "gaussian_kernel",
    "keep_folded",
    "legend",
    "load_pokemon",
    "load_table",
    "load_vowels",
    "log_axis",
    "log_loss",
    "mark_points",
    "on_grid",
    "plane",
    "plot_curve",
    "plot_levels",
    "plot_points",
    "plot_regions",
    "plot_star",
    "plot_tree",
    "point",
    "related_tasks",
    "save_predictions",
    "show_table",
    "slider",
    "split_table",
    "switch",
    "two_blobs",
    "two_moons",
]
