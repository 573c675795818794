import numpy as np
import pandas as pd
import pytest
import sklearn
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.metrics import average_precision_score, balanced_accuracy_score
from sklearn.model_selection import (
    GridSearchCV,
    StratifiedGroupKFold,
    StratifiedKFold,
    cross_val_predict,
    cross_validate,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.fixes import parse_version

from lspc_helpers import (
    KNN,
    SVM,
    GaussianClassifier,
    LogisticRegression,
    compare,
    fit_model,
)
from lspc_helpers.own_data.folds import plain_folds

TABLE = load_wine(as_frame=True)
WINE = TABLE.data, TABLE.target.to_numpy(str)


@pytest.mark.parametrize("folds", [3, 5])
def test_compare_agrees_with_scikit_learns_cross_validation(folds):
    model = LogisticRegression()
    result = compare({"logistic": model}, *WINE, folds=folds)["logistic"]
    pipeline = make_pipeline(StandardScaler(), model)
    cv = StratifiedKFold(folds, shuffle=True, random_state=0)
    expected = cross_validate(pipeline, *WINE, cv=cv, scoring=["accuracy", "neg_log_loss"])
    assert_allclose(result.accuracy, expected["test_accuracy"])
    assert_allclose(result.log_loss, -expected["test_neg_log_loss"])
    assert_array_equal(result.predicted, cross_val_predict(pipeline, *WINE, cv=cv))
    assert result.note == ""
    assert not hasattr(model, "classes_")


def test_a_method_that_cannot_take_the_data_says_so_and_the_rest_go_on(capsys):
    results = compare({"SVM": SVM(), "KNN": KNN(500), "majority": DummyClassifier()}, *WINE)
    assert "OneVsRestClassifier" in results["SVM"].note
    assert "Choose k <=" in results["KNN"].note
    assert (results["SVM"].accuracy, results["SVM"].predicted) == ([], None)
    assert set(results["majority"].predicted) == {"1"}
    progress = capsys.readouterr().out.splitlines()
    assert progress == ["1 of 3: SVM ", "2 of 3: KNN ", "3 of 3: majority ....."]


def test_a_model_with_no_probabilities_has_no_log_loss():
    result = compare({"SVM": SVM()}, WINE[0], WINE[1] == "0")["SVM"]
    assert (len(result.accuracy), result.log_loss) == (5, [])


@pytest.mark.filterwarnings("error")
def test_a_warning_becomes_a_note():
    result = compare({"hasty": LogisticRegression(max_iter=1)}, *WINE)["hasty"]
    assert "Raise max_iter" in result.note
    assert len(result.accuracy) == 5


@pytest.mark.parametrize("model", [LogisticRegression(), SVM()])
def test_gaps_groups_and_the_measures_for_a_rare_class_agree_with_scikit_learn(model):
    X, benign = load_breast_cancer(return_X_y=True)
    X, y, groups = X[:, :3], 1 - benign, np.arange(len(X)) // 20
    X[::7, 0] = np.nan
    result = compare({"model": model}, X, y, groups=groups)["model"]
    expected = cross_validate(
        make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), model), X, y,
        cv=plain_folds(y, 5, groups),
        scoring=["balanced_accuracy", "average_precision"],
    )  # fmt: skip
    assert_allclose(result.balanced_accuracy, expected["test_balanced_accuracy"])
    assert_allclose(result.average_precision, expected["test_average_precision"])
    flipped = compare({"model": model}, X, benign, groups=groups)["model"]
    assert np.mean(flipped.average_precision) > 0.85


def test_a_class_that_a_folds_training_rows_lack_gets_no_probability():
    X, y = np.arange(12.0)[:, None], np.array(list("aabbccbbccbc"))
    result = compare({"KNN": KNN(1)}, X, y, 2, groups=np.arange(12) // 6)["KNN"]
    assert_array_equal(result.proba[:2], [[0, 1, 0]] * 2)


@pytest.mark.parametrize("model", [KNN(5), GridSearchCV(KNN(), {"k": [5]}, cv=2)])
def test_a_file_sorted_by_class_does_not_decide_the_ties_of_knn(model):
    rng = np.random.default_rng(0)
    X = rng.integers(0, 4, (400, 1))
    y = (X[:, 0] > 0) ^ (rng.random(400) < 0.1)
    order = np.argsort(y, kind="stable")
    assert np.mean(compare({"KNN": model}, X[order], y[order])["KNN"].accuracy) > 0.85


def test_a_method_that_would_cost_too_much_says_so_and_the_rest_run():
    X, y = np.random.default_rng(0).normal(size=(40_000, 2)), np.arange(40_000) % 2
    models = {"KNN": KNN(), "SVM": SVM(kernel="rbf"), "Gaussian": GaussianClassifier()}
    results = compare(models, X, y, seconds=5)
    assert "raise seconds" in results["KNN"].note and "GB" in results["SVM"].note
    assert [len(result.accuracy) for result in results.values()] == [0, 0, 5]


def test_a_model_is_costed_by_its_class_and_not_by_its_name():
    X, y = np.arange(40_000.0)[:, None], np.arange(40_000) % 2
    models = {"ours": type("Mine", (KNN,), {})(), "theirs": type("KNN", (DummyClassifier,), {})()}
    results = compare(models, X, y, seconds=5)
    assert [len(result.accuracy) for result in results.values()] == [0, 5]


@pytest.mark.parametrize("dtypes", [("Float64", "string"), (object, object)])
def test_every_way_that_pandas_writes_a_gap_is_a_gap(dtypes):
    plain = pd.DataFrame({"a": [1, np.nan, 3, np.nan], "b": ["x", np.nan, "y", np.nan]})
    X = pd.DataFrame({"a": [1, pd.NA, 3, None], "b": ["x", pd.NA, "y", None]}, dtype=object)
    X = X.astype(dict(zip("ab", dtypes)))
    ours, theirs = (fit_model(KNN(1), table, list("ppqq"))[0] for table in (X, plain))
    assert_array_equal(ours.transform(X), theirs.transform(plain))


def test_groups_are_held_out_whole_and_the_folds_are_stratified():
    groups = np.repeat(np.arange(50), 4)
    y = groups < 10
    for train, test in plain_folds(y, 5, groups):
        assert (len(test), y[test].sum()) == (40, 8)
        assert not set(groups[train]) & set(groups[test])


@pytest.mark.skipif(parse_version(sklearn.__version__).release < (1, 8), reason="Not stratified")
def test_the_folds_of_groups_are_those_of_scikit_learn():
    X, y = WINE
    groups = np.random.default_rng(0).choice(list("abcdefghijklmnop"), len(y))
    theirs = StratifiedGroupKFold(5, shuffle=True, random_state=0).split(X, y, groups)
    assert [list(test) for _, test in plain_folds(y, 5, groups)] == [
        list(test) for _, test in theirs
    ]


def test_a_fold_that_lacks_a_class_does_not_flatter_the_score():
    rng, groups = np.random.default_rng(0), np.repeat(np.arange(10), 30)
    y = np.where((groups < 4) & (np.arange(300) % 3 == 0), 1 + groups // 2, 0)
    X, models = rng.normal(y[:, None], 1), {"guess": DummyClassifier(), "KNN": KNN()}
    guess, knn = compare(models, X, y, groups=groups).values()
    assert_allclose(guess.balanced_accuracy, [1 / 3] * 5)
    assert_allclose(np.mean(knn.balanced_accuracy), balanced_accuracy_score(y, knn.predicted))
    assert len(set(knn.balanced_accuracy)) > 1 and max(knn.balanced_accuracy) <= 1
    guess, knn = compare(models, X, y == 1, groups=groups).values()
    assert np.mean(guess.average_precision) <= np.mean(y == 1)
    assert knn.average_precision == [average_precision_score(y == 1, knn.proba[:, 1])]


def test_an_interrupt_keeps_the_finished_methods():
    class Interrupted(DummyClassifier):
        def fit(self, X, y):
            raise KeyboardInterrupt

    results = compare({"done": KNN(), "slow": Interrupted(), "later": KNN()}, *WINE)
    assert [len(result.accuracy) for result in results.values()] == [5, 0, 0]
    assert "interrupted" in results["later"].note
