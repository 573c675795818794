"""Pickles made with a release keep working. publisher/site/test_links.py has the addresses."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from project import RELEASES, released
from sklearn.base import clone

import lspc_helpers

CLASSIFIERS = released("classifiers.pickle")
# Raised by any scikit-learn but the one that wrote the pickles.
pytestmark = pytest.mark.filterwarnings("ignore:Trying to unpickle estimator")


def assert_same_answers(model, record):
    for method, answer in record["answers"].items():
        found = getattr(model, method)(*record["query"])
        if answer.dtype.kind == "f":
            assert_allclose(found, answer, atol=1e-6, err_msg=method)
        else:
            assert_array_equal(found, answer)
    assert [name for name in record["attributes"] if not hasattr(model, name)] == []


@pytest.mark.parametrize(("release", "name"), CLASSIFIERS)
def test_a_released_pickle_predicts_the_same_and_can_be_refitted(release, name):
    record = CLASSIFIERS[release, name]
    model = pickle.loads(record["pickle"])
    assert type(model).__name__ in repr(model)
    assert_same_answers(model, record)
    assert_same_answers(pickle.loads(pickle.dumps(model)), record)
    assert_same_answers(clone(model).fit(*record["training"]), record)
    assert_same_answers(model.fit(*record["training"]), record)


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_lspc_takes_more_rows(release):
    record = CLASSIFIERS[release, "lspc"]
    model, (X, y) = pickle.loads(record["pickle"]), record["training"]
    twice = lspc_helpers.LSPC(centers=model.centers_).fit(np.vstack([X, X]), np.tile(y, 2))
    assert_allclose(model.partial_fit(X, y).theta_, twice.theta_, atol=1e-8)


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_multitask_model_takes_a_new_task(release):
    record = CLASSIFIERS[release, "multitask"]
    model, (X, y, task) = pickle.loads(record["pickle"]), record["training"]
    rows = X[task == 1]
    model.add_task("copy", rows, y[task == 1])
    assert_allclose(*(model.raw_scores(rows, [name] * len(rows)) for name in ("copy", 1)))
