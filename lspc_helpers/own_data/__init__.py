"""From a reader's table to saved predictions. Chapter 11."""

from .contest import Result, compare, fit_model
from .saving import save_predictions
from .table import Table, load_table, split_table
