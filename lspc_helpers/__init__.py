"""The classifiers, data and experiments of the book *Classification, Hands On*."""

from .datasets import data_path, load_pokemon, load_vowels, related_tasks, two_blobs, two_moons
from .experiments.controls import choice, slider, switch
from .experiments.experiment import experiment, figure
from .metrics import fmt, log_loss
from .models.gaussian import GaussianClassifier
from .models.kernel import gaussian_kernel
from .models.knn import KNN
from .models.logistic import LogisticRegression
from .models.lspc import LSPC
from .models.lspc_cv import LSPCCV
from .models.multitask import MultiTaskLSPC
from .models.svm import SVM
from .models.tree import DecisionTree
from .own_data import compare, split_table
from .plots import (
    COLORS,
    INK,
    legend,
    log_axis,
    mark_points,
    on_grid,
    plane,
    plot_points,
    plot_regions,
)
from .show import show_table
from .tree_plot import plot_tree

__all__ = [
    "COLORS",
    "INK",
    "KNN",
    "LSPC",
    "LSPCCV",
    "SVM",
    "DecisionTree",
    "GaussianClassifier",
    "LogisticRegression",
    "MultiTaskLSPC",
    "choice",
    "compare",
    "data_path",
    "experiment",
    "figure",
    "fmt",
    "gaussian_kernel",
    "legend",
    "load_pokemon",
    "load_vowels",
    "log_axis",
    "log_loss",
    "mark_points",
    "on_grid",
    "plane",
    "plot_points",
    "plot_regions",
    "plot_tree",
    "related_tasks",
    "show_table",
    "slider",
    "split_table",
    "switch",
    "two_blobs",
    "two_moons",
]
