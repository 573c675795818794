"""Stored data needs this: the results of fit_model that version 2.0 pickled name this function."""

from .pipeline import _gaps_as_nan  # noqa: F401
