"""From a reader's table to saved predictions. Chapter 11."""

from .contest import Result, compare, fit_model
from .numbers_only import split_table
from .saving import save_predictions
from .table import Table, load_table
