"""A model, behind the steps that prepare a table for it."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import infer_dtype
from sklearn.base import BaseEstimator, clone
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

from .columns import MOST_CATEGORIES


def fit_model(model: BaseEstimator, X: pd.DataFrame, y: ArrayLike) -> Pipeline:
    """Fit a copy of the model, behind the steps that prepare a table for it.

    A gap among numbers gets the column's median, and numbers are standardized. A column of text
    becomes a 0/1 column per category. The returned pipeline takes rows like those of X.
    """
    X, y = pd.DataFrame(X), np.asarray(y)
    text = is_text(X)
    gaps = FunctionTransformer(_gaps_as_nan, feature_names_out="one-to-one")
    numbers = make_pipeline(
        gaps,
        SimpleImputer(strategy="median", keep_empty_features=True),
        # The layout in memory changes a mean's last digit, which can move a row across a split.
        FunctionTransformer(np.ascontiguousarray, feature_names_out="one-to-one"),
        StandardScaler(),
    )
    encoder = OneHotEncoder(
        handle_unknown="ignore", max_categories=MOST_CATEGORIES, sparse_output=False
    )
    categories = make_pipeline(gaps, encoder)
    prepare = ColumnTransformer([("pipeline", numbers, ~text), ("onehotencoder", categories, text)])
    return make_pipeline(prepare, clone(model)).fit(X, y)


def _gaps_as_nan(X: pd.DataFrame) -> np.ndarray:
    """pandas also writes a gap as None or NA, which scikit-learn does not take for one.

    Pickled pipelines name this function, so it can be neither moved nor renamed.
    """
    return np.where(pd.isna(X), np.nan, X)


def is_text(X: pd.DataFrame) -> np.ndarray:
    text = np.array([dtype.kind == "O" for dtype in X.dtypes])
    kinds = (infer_dtype(np.asarray(X.iloc[:, j].dropna())) for j in np.flatnonzero(text))
    text[text] = [kind in ("string", "empty") for kind in kinds]
    return text
