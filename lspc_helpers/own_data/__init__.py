"""From a reader's table to saved predictions. Chapter 11."""

from .cross_validation import Result, compare
from .pipeline import fit_model
from .saving import save_predictions
from .table import Table, load_table
