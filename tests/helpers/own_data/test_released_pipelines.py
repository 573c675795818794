"""A result of fit_model that a release pickled gives the answers that it gave then."""

import pickle

import pandas as pd
import pytest
from numpy.testing import assert_allclose
from project import released

PIPELINES = released("pipelines.pickle")


# scikit-learn warns of any version but the one that wrote the pickles.
@pytest.mark.filterwarnings("ignore:Trying to unpickle estimator")
@pytest.mark.parametrize(("release", "name"), PIPELINES)
def test_a_released_pipeline_predicts_the_same(release, name):
    record = PIPELINES[release, name]
    pipeline, rows = pickle.loads(record["pickle"]), pd.DataFrame(record["rows"])
    assert pipeline.predict(rows).tolist() == record["predicted"]
    assert_allclose(pipeline.predict_proba(rows), record["proba"], atol=1e-6)
